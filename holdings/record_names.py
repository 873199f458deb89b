"""The names of the records, characters and foes that a record can point to."""

from campaigns.models import Campaign
from characters.belongings import loot
from characters.ledger import PARTY, WORLD
from holdings.treasury import LOSSES
from rules.common.entries import Foe
from rules.common.fields import Choices, Field
from rules.common.holdings.all_records import AllRecords
from rules.common.wording import in_words

_SOURCES = {
    "holding": ("stronghold", "settlement"),
    "domain": ("settlement", "realm"),
    **{kind: (kind,) for kind in ("settlement", "shop", "component", "route", "deposit")},
}


class RecordNames:
    def __init__(self, campaign: Campaign, all_records: AllRecords, gm: bool) -> None:
        characters = list(campaign.characters.filter(stage=""))
        self.living = [one for one in characters if not (one.is_dead or one.is_retired)]
        self.sources: dict[str, Choices] = {
            source: [(id, record.name) for id, record in all_records.items() if record.kind in kinds]
            for source, kinds in _SOURCES.items()
        }
        self.sources["character"] = [(one.piece, one.name) for one in characters]
        self.sources["foe"] = list(campaign.catalogue.filter(kind=Foe.kind).values_list("slug", "name")) if gm else []
        self.names = {id: name for choices in self.sources.values() for id, name in choices}
        self.names |= {key: str(name) for key, name in campaign.holders.values_list("key", "document__name")}
        self.names |= {PARTY: "The party", WORLD: "Elsewhere", LOSSES: "The garrison"}

    def __getitem__(self, id: str) -> str:
        # A pile's own name may be the GM's secret, and the ledger outlasts the pile.
        return "Loot" if id.startswith(loot.KEY_PREFIX) else self.names.get(id, "")

    def in_words(self, field: Field, value: object) -> str:
        return in_words(value, field, self.names)
