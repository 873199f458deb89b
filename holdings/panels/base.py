"""The base of the holdings' panels. Each page is one region, made of groups of cards."""

from collections.abc import Iterable, Set
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.safestring import SafeString

from campaigns.live import fragments
from campaigns.live.screens import Panel, Regions
from campaigns.memory import writes_to
from campaigns.models import Act, Campaign, Member
from characters.belongings.models import Holder
from characters.ledger import PARTY
from characters.models import CatalogueEntry, Character
from holdings import ledger, records, treasury
from holdings.cards import CardBuilder
from holdings.models import ChronicleLine, LedgerEntry, StoredRecord
from holdings.record_names import RecordNames
from rules.common.holdings import records as kinds
from rules.common.holdings.all_records import AllRecords
from rules.common.holdings.records import Record

CHART = 300, 70
PAGE_LINES = 60
UNDER_WAY = "Under way"
_OVER = ("finished", "declined", "completed", "failed")
_HINTS = {
    "office": "An office gives one character powers and obligations.",
    "property": "What one character owns, and who inherits it.",
    "contact": "Someone who opens doors, and expects something back.",
    "component": "Walls and gates that you add here stand on the map when it is defended.",
    "asset": "Finished projects add these, or you can grant them.",
    "project": "Propose something to build, hire or restore.",
    "settlement": "Add one at the party's first real stay there.",
    "shop": "Name one, and stock it from the catalogue.",
    "deposit": "Characters harvest these from their sheets.",
    "route": "A route joins two holdings.",
    "quest": "Completing a quest pays all who took part.",
    "commission": "Fulfilling one lets the party govern a settlement or a Realm.",
    "realm": "A Realm joins several settlements under one commission.",
    "threat": "A threat grows as days pass, unseen by players until you reveal it.",
}


class HoldingsPanel(Panel):
    inputs = writes_to(Act, StoredRecord, ChronicleLine, LedgerEntry, Character, CatalogueEntry, Holder)
    template: str
    is_personal = False
    """Whether it offers players their own acts to take back. Otherwise only their role changes what they see."""

    def __init__(self, campaign: Campaign, key: int, here: Set[int]) -> None:
        super().__init__(campaign, key, here)
        self._every_record: AllRecords = records.load_records(campaign)
        self.notes = dict(campaign.records.exclude(gm_note="").values_list("slug", "gm_note"))
        self._by_viewer: dict[int | str, Regions] = {}

    def private(self, member: Member) -> Regions:
        viewer = member.pk if self.is_personal else member.role
        if viewer not in self._by_viewer:
            self.all_records = self._every_record if member.is_gm else self._every_record.known
            self.member, self.names = member, RecordNames(self.campaign, self.all_records, member.is_gm)
            self.cards = CardBuilder(member, self.all_records, self.names, self.notes)
            context = self.context()
            is_bare = self.template == "groups" and not any(group["cards"] for group in context["groups"])
            context |= {"member": member, "all_records": self.all_records, "is_bare": is_bare}
            context["offers_acts"] = member.is_gm or self.is_personal
            self._by_viewer[viewer] = {"holdings": self.render(f"holdings/{self.template}.html", **context)}
        return self._by_viewer[viewer]

    def card(self, record: Record, without: str = "", is_tagged: bool = False) -> SafeString:
        """Rendered again only if something on it has changed."""
        context = {"kind": record.kind, "tag": record.noun if is_tagged else "", "gm": self.member.is_gm}
        return self.recall("holdings/card.jinja", card=self.cards.of(record, without), **context)

    def context(self) -> dict[str, Any]:
        raise NotImplementedError

    def group(
        self, kind: type[Record], found: Iterable[Record] | None = None, at: str = "", title: str = ""
    ) -> dict[str, Any]:
        if found is None:
            found = [record for record in self.all_records.all(kind) if not at or getattr(record, "at", "") == at]
        shown = sorted(found, key=lambda record: getattr(record, "status", "") in _OVER)
        cards = [self.card(one, "at" if at else "", one.kind != kind.kind or title == UNDER_WAY) for one in shown]
        can_add = not title and (self.member.is_gm or (kind is kinds.Project and self.member.can_play))
        return {
            "title": title or kind.plural,
            "kind": kind.kind,
            "noun": kind.noun,
            "cards": fragments.joined(cards),
            "at": at,
            "can_add": can_add,
            "hint": _HINTS.get(kind.kind, ""),
        }

    def chronicle(self, **about: Any) -> QuerySet[ChronicleLine]:
        lines = self.campaign.chronicle.standing().select_related("act")
        return lines.filter(**about, **({} if self.member.is_gm else {"is_secret": False}))

    def paged(self, lines: QuerySet[Any]) -> tuple[list[Any], dict[str, int]]:
        """One page of lines, and its neighbours' numbers. The panel's key is how many pages back it is."""
        found = list(lines[self.key * PAGE_LINES : (self.key + 1) * PAGE_LINES + 1])
        return found[:PAGE_LINES], {"back": self.key, "has_older": len(found) > PAGE_LINES}

    def treasury(self) -> dict[str, Any]:
        """The purse and its chart, which steps through the last entries that changed it."""
        moves = self.campaign.ledger.filter(Q(source=PARTY) | Q(destination=PARTY), coins__gt=0)
        latest = list(moves.standing().select_related("act").order_by("-pk")[:80])[::-1]
        balances = [(entry.day, balance) for entry, balance in ledger.with_balances(self.campaign, latest)]
        top, (width, height) = max([1, *[balance for _, balance in balances]]), CHART
        steps = [
            f"V{height - height * balance / top:.1f}H{width * place / len(balances):.1f}"
            for place, (_, balance) in enumerate(balances, 1)
        ]
        return {
            "purse": treasury.purse(self.campaign),
            "curve": f"M0 {height}{''.join(steps)}",
            "top": top,
            "since": balances and balances[0][0],
        }
