"""Making the rules' upgrades to a campaign's rows: in the database at start-up, and in an archive as it comes in.

Fights and waiting rolls carry their own versions, and are upgraded as they are loaded.
"""

from collections.abc import Iterable
from copy import deepcopy
from typing import Annotated, Any, NamedTuple

import msgspec
from django.db import transaction
from msgspec import Struct

from campaigns.acts import kinds as act_kinds
from campaigns.acts.values import WHOLE, Values, values_between
from campaigns.models import Campaign, Change, LogEntry, RollTable
from characters import catalogue
from characters.belongings.models import Contents, Holder
from characters.models import CatalogueEntry, Character
from characters.profile import Profile
from encounters.models import Draft, Encounter
from encounters.plans import Plan
from files import old_belongings
from holdings.models import StoredRecord
from places.layout_kind import Layout
from places.models import Place
from places.state import PlaceState
from play.fights.fog_of_war import FogState
from play.maps.backdrop import Backdrop
from play.models import Fight, KeptStunt, Revision
from rules.common.documents import changed, plain
from rules.common.holdings.records import KINDS
from rules.common.roll_tables.table import DiceTable
from rules.common.setup import OptionsDocument, SheetDocument
from rules.common.stunts.stakes import Terms
from rules.engine.errors import Unreadable
from rules.engine.events import Line
from rules.engine.kept_dice import Thrown
from rules.engine.maps import BattleMap
from rules.engine.upgrading import Json, holds, versions_in
from rules.registry import SYSTEMS, AnySystem


class CharacterDocument(Struct):
    profile: Profile
    sheet: SheetDocument


CHANGED_DOCUMENTS: dict[str, Any] = {
    "character": CharacterDocument,
    "holder": Contents,
    "place": PlaceState,
    "layout": Layout,
}
"""The type of each kind of record that acts change. The holdings' records have one each."""


class StoredColumn(NamedTuple):
    columns: dict[str, Any]
    """The type that each holds. None for one that `RowUpgrader` has a case for."""
    campaign: str = "campaign"
    """The way from a row to its campaign."""
    needs: tuple[str, ...] = ()
    """Other columns that its case reads."""


STORED: dict[Any, StoredColumn] = {
    Campaign: StoredColumn({"options": OptionsDocument}, "pk"),
    LogEntry: StoredColumn({"for_gm": Line, "for_players": Line}),
    RollTable: StoredColumn({"document": DiceTable}),
    Character: StoredColumn({"document": CharacterDocument}, needs=("piece",)),
    Holder: StoredColumn({"document": Contents}),
    CatalogueEntry: StoredColumn({"document": None}, needs=("kind",)),
    Encounter: StoredColumn({"stored_plan": Plan}),
    Draft: StoredColumn({"stored_plan": Plan}, "encounter__campaign"),
    Place: StoredColumn({"document": PlaceState}),
    Fight: StoredColumn({"stored_map": None, "stored_backdrop": Backdrop, "kept_dice": list[Thrown]}),
    Revision: StoredColumn({"dice": list[Thrown], "stored_shroud": FogState}, "fight__campaign"),
    KeptStunt: StoredColumn({"document": Terms}),
    # Before the changes, which name records without saying of what kind.
    StoredRecord: StoredColumn({"document": None}, needs=("kind", "slug")),
    Change: StoredColumn({"values": None}, needs=("kind", "record")),
}


class RowUpgrader:
    """Upgrades one campaign's rows in place. It wants the records before the changes."""

    def __init__(self, system: AnySystem, stamp: Any) -> None:
        self.upgrader, self.stored = system.upgrader, versions_in(stamp)
        self.has_work = bool(self.upgrader.since(self.stored))
        self._listed_items: dict[str, str] | None = (
            {} if old_belongings.kept_as_text(self.upgrader, self.stored) else None
        )
        self._record_types: dict[str, Any] = {}

    def upgrade(self, model: Any, row: Json) -> None:
        if model is Character and self._listed_items is not None:
            self._listed_items[row["piece"]] = old_belongings.take_text(row["document"])
        for name, kind in STORED[model].columns.items():
            if kind and row.get(name):
                self._upgrade(row[name], kind)
        if model is Campaign:
            row["stored_versions"] = plain(self.upgrader.versions)
        elif model is CatalogueEntry:
            self._upgrade([row["kind"], row["document"]], Annotated[list[Any], holds("kind and entry")])
        elif model is Fight:
            self._upgrade(map := msgspec.json.decode(row["stored_map"]), BattleMap)
            row["stored_map"] = msgspec.json.encode(map).decode()
        elif model is StoredRecord:
            self._record_types[row["slug"]] = KINDS.get(row["kind"], Any)
            self._upgrade(row["document"], self._record_types[row["slug"]])
        elif model is Change:
            row["values"] = self._change(row["kind"], row["record"], row["values"])

    def finish(self, campaign: Campaign) -> None:
        """Make the changes that need more than one row, once every row is stored."""
        catalogue.add_new_starters(campaign, [id for one in self.upgrader.since(self.stored) for id in one.starters])
        if self._listed_items is not None:
            old_belongings.convert(campaign, self._listed_items)

    def _upgrade(self, value: Any, kind: Any) -> None:
        self.upgrader.upgrade(value, kind, self.stored)

    def _change(self, kind: str, record: str, values: Values) -> Values:
        """The old values and the new are each upgraded as the part of a record that they make up."""
        stored = values.get(WHOLE) or [
            changed({}, {path: pair[side] for path, pair in values.items()}) for side in (0, 1)
        ]
        before, after = deepcopy(stored)
        for document in filter(None, (before, after)):
            self._upgrade(document, CHANGED_DOCUMENTS.get(kind) or self._record_types.get(record, Any))
        return values if [before, after] == stored else values_between(act_kinds.KINDS[kind], before, after)


def upgrade_archived(upgrader: RowUpgrader, model: Any, rows: Iterable[Json]) -> None:
    if upgrader.has_work and model in STORED:
        for row in rows:
            try:
                upgrader.upgrade(model, row)
            except Exception as error:
                what = f"One of that archive's {model._meta.verbose_name_plural}"
                raise Unreadable(f"{what} is damaged, and can't be brought up to date.") from error


def campaigns_behind() -> list[Campaign]:
    campaigns = Campaign.objects.filter(system_id__in=SYSTEMS)
    try:
        return [one for one in campaigns if RowUpgrader(one.system, one.stored_versions).has_work]
    except Unreadable as error:
        raise Unreadable("This data was last used by a newer Steel Age. Upgrade to open it.") from error


@transaction.atomic
def upgrade_campaigns(campaigns: Iterable[Campaign]) -> None:
    """Upgrade the campaigns' rows, all or none, like a migration."""
    for campaign in campaigns:
        upgrader = RowUpgrader(campaign.system, campaign.stored_versions)
        for model, stored in STORED.items():
            rows = model.objects.filter(**{stored.campaign: campaign.pk})
            for row in rows.order_by("pk").values("pk", *stored.columns, *stored.needs).iterator():
                before = deepcopy(row)
                try:
                    upgrader.upgrade(model, row)
                except Exception as error:
                    what = f"The {model._meta.verbose_name} numbered {row['pk']} in “{campaign}”"
                    raise Unreadable(f"{what} can't be brought up to date, so no campaign has been.") from error
                if row != before:
                    model.objects.filter(pk=row.pop("pk")).update(**row)
        try:
            upgrader.finish(campaign)
        except Exception as error:
            raise Unreadable(
                f"The belongings in “{campaign}” can't be brought up to date, so no campaign has been."
            ) from error
