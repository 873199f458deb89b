"""The tabs of the holdings."""

from collections import defaultdict
from typing import Any

from django.http import Http404

from campaigns.live.screens import on_screens
from characters.belongings import holders
from characters.belongings.listing import list_things
from holdings import ledger
from holdings.panels.base import UNDER_WAY, HoldingsPanel
from rules.common.holdings import records as kinds
from rules.common.holdings.all_records import REACHES
from rules.common.holdings.records import Record


@on_screens("holdings")
class OverviewPanel(HoldingsPanel):
    template = "overview"

    def context(self) -> dict[str, Any]:
        all_records = self.all_records
        under_way = [
            record
            for record in all_records.values()
            if getattr(record, "status", "") in ("proposed", "under way", "offered", "accepted", "open")
        ]
        return {
            "home": self.cards.of(all_records.stronghold),
            "reaches": [(reach, REACHES.index(reach) <= REACHES.index(all_records.reach)) for reach in REACHES],
            "reach_hint": self.campaign.system.economy.reach_hint([one.document["sheet"] for one in self.names.living]),
            "governed": [all_records[id].name for id in all_records if id in all_records.governed],
            "groups": [
                self.group(kinds.Project, under_way, title=UNDER_WAY),
                self.group(kinds.Office, title="Offices"),
                self.group(kinds.Threat),
            ],
            "lines": self.chronicle()[:25],
            **self.treasury(),
        }


@on_screens("holding")
class HoldingPanel(HoldingsPanel):
    """The Stronghold, or with a key a settlement."""

    template = "holding"

    def context(self) -> dict[str, Any]:
        slug = self.campaign.records.filter(pk=self.key, kind="settlement").values_list("slug", flat=True).first()
        if self.key and slug not in self.all_records:
            raise Http404
        place = self.all_records[slug] if slug else self.all_records.stronghold
        shown: list[type[Record]] = [kinds.Component, kinds.Asset, kinds.Project]
        if slug:
            shown.append(kinds.Shop)
        shown.append(kinds.Contact)
        standing: dict[tuple[type[Record], str], list[Record]] = defaultdict(list)
        for record in self.all_records.values():
            standing[type(record), getattr(record, "at", "")].append(record)
        standing[kinds.Contact, place.id] += standing[kinds.Office, place.id]
        groups = [self.group(kind, standing[kind, place.id], place.id) for kind in shown]
        groups[shown.index(kinds.Project)]["can_add"] &= self.all_records.can_defend(place.id)
        inside = [place.id, *[record.id for kind in shown for record in standing[kind, place.id]]]
        return {"home": self.cards.of(place), "groups": groups, "lines": self.chronicle(about__in=inside)[:25]}


@on_screens("settlements")
class SettlementsPanel(HoldingsPanel):
    template = "groups"

    def context(self) -> dict[str, Any]:
        contacts = self.group(
            kinds.Contact, [*self.all_records.all(kinds.Contact), *self.all_records.all(kinds.Office)]
        )
        deposits = self.group(kinds.Deposit)
        deposits["can_add"] &= bool(self.campaign.system.economy.goods)
        return {"groups": [self.group(kinds.Settlement), self.group(kinds.Route), deposits, contacts]}


@on_screens("authority")
class AuthorityPanel(HoldingsPanel):
    template = "groups"

    def context(self) -> dict[str, Any]:
        return {
            "groups": [
                self.group(kind) for kind in (kinds.Quest, kinds.Commission, kinds.Office, kinds.Realm, kinds.Property)
            ]
        }


@on_screens("treasury")
class TreasuryPanel(HoldingsPanel):
    template, is_personal = "treasury", True

    def context(self) -> dict[str, Any]:
        names = self.names
        entries, pages = self.paged(ledger.readable(self.member).order_by("-pk"))
        return {
            "ledger": [
                (entry, names[entry.source], names[entry.destination], balance)
                for entry, balance in reversed(ledger.with_balances(self.campaign, entries[::-1]))
            ],
            **pages,
            "stash": list_things(self.campaign.system, holders.party(self.campaign).things),
            "groups": [self.group(kinds.Request, title="Requests")],
            **self.treasury(),
        }


@on_screens("chronicle")
class ChroniclePanel(HoldingsPanel):
    template, is_personal = "chronicle", True

    def context(self) -> dict[str, Any]:
        lines, pages = self.paged(self.chronicle())
        return {"lines": lines, "is_whole": True, **pages}
