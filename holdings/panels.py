"""Each page of the holdings is one region, of groups of cards."""

from collections.abc import Iterable, Set
from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils.safestring import SafeString

from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.models import Campaign, Member
from campaigns.prepared import prepared_values
from characters import roster
from holdings import records, treasury
from holdings.cards import Cards
from holdings.models import Deed, Defence
from holdings.naming import Names
from rules.common.holdings import records as kinds
from rules.common.holdings.estate import REACHES, Estate
from rules.common.holdings.records import Record

CHART = 300, 70
PAGE_LINES = 60
_OVER = ("finished", "declined", "completed", "failed")
_HINTS = {
    "office": "An office gives one character powers and obligations.",
    "property": "What one character owns, and who inherits it.",
    "contact": "Someone who opens doors, and expects something back.",
    "component": "Walls and gates written here stand on the map when it is defended.",
    "asset": "Finished projects add these, or you can grant them.",
    "project": "Propose something to build, hire or restore.",
    "settlement": "Add one at the party's first real stay there.",
    "shop": "Add a shop, and then its wares.",
    "deposit": "Characters harvest these from their sheets.",
    "route": "A route joins two holdings.",
    "quest": "Completing a quest pays all who took part.",
    "commission": "Fulfilling one lets the party govern a settlement or a Realm.",
    "realm": "A Realm joins several settlements under one commission.",
    "threat": "A threat grows as days pass, unseen by players until you reveal it.",
}


class Holdings(Panel):
    template: str

    def __init__(self, campaign: Campaign, key: int, here: Set[int]) -> None:
        super().__init__(campaign, key, here)
        self.estate: Estate = records.estate_of(campaign)
        self.notes = dict(campaign.records.values_list("slug", "gm_note"))
        self.names = {gm: Names(campaign, self.estate, gm) for gm in (False, True)}

    def private(self, member: Member) -> Regions:
        self.member, self.cards = member, Cards(member, self.estate, self.names[member.is_gm], self.notes)
        context = self.context()
        is_bare = self.template == "groups" and not any(group["cards"] for group in context["groups"])
        return {
            "holdings": self.render(
                f"holdings/{self.template}.html", member=member, estate=self.estate, is_bare=is_bare, **context
            )
        }

    def context(self) -> dict[str, Any]:
        raise NotImplementedError

    def group(
        self, kind: type[Record], found: Iterable[Record] | None = None, at: str = "", title: str = ""
    ) -> dict[str, Any]:
        if found is None:
            found = [record for record in self.estate.all(kind) if not at or getattr(record, "at", "") == at]
        cards = [
            self.cards.of(record, "at" * bool(at))
            for record in sorted(found, key=lambda record: getattr(record, "status", "") in _OVER)
            if self.member.is_gm or not records.is_secret(record)
        ]
        can_add = not title and (self.member.is_gm or (kind is kinds.Project and self.member.can_play))
        return {
            "title": title or kind.plural,
            "kind": kind.kind,
            "noun": kind.noun,
            "cards": cards,
            "at": at,
            "can_add": can_add,
            "hint": _HINTS.get(kind.kind, ""),
        }

    def deeds(self, **about: Any) -> QuerySet[Deed]:
        return self.campaign.deeds.filter(**about, **({} if self.member.is_gm else {"is_secret": False}))

    def paged(self, lines: QuerySet[Any]) -> tuple[list[Any], dict[str, int]]:
        """The key is how many pages back."""
        found = list(lines[self.key * PAGE_LINES : (self.key + 1) * PAGE_LINES + 1])
        return found[:PAGE_LINES], {"back": self.key, "has_older": len(found) > PAGE_LINES}

    def treasury(self) -> dict[str, Any]:
        """The chart steps through the last entries that moved the purse."""
        moves = self.campaign.ledger.filter(Q(source=treasury.PARTY) | Q(destination=treasury.PARTY), coins__gt=0)
        balances = list(moves.order_by("-pk").values_list("day", "balance")[:80])[::-1]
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


@on_screens("holdings")
class Front(Holdings):
    template = "front"

    def context(self) -> dict[str, Any]:
        estate = self.estate
        under_way = [
            record
            for record in estate.values()
            if getattr(record, "status", "") in ("proposed", "under way", "offered", "accepted", "open")
        ]
        return {
            "home": self.cards.of(estate.stronghold),
            "reaches": [(reach, REACHES.index(reach) <= REACHES.index(estate.reach)) for reach in REACHES],
            "reach_hint": self.campaign.system.economy.reach_hint(
                [one.document["sheet"] for one in self.names[False].living]
            ),
            "governed": [estate[id].name for id in estate if id in estate.governed],
            "groups": [
                self.group(kinds.Project, [*estate.all(kinds.Spending), *under_way], title="Under way"),
                self.group(kinds.Office, title="Offices"),
                self.group(kinds.Threat),
            ],
            "deeds": self.deeds()[:25],
            **self.treasury(),
        }


@on_screens("holding")
class Place(Holdings):
    """The Stronghold, or with a key a settlement."""

    template = "place"

    def context(self) -> dict[str, Any]:
        slug = self.campaign.records.filter(pk=self.key, kind="settlement").values_list("slug", flat=True).first()
        if self.key and not slug:
            raise Http404
        place = self.estate[slug] if slug else self.estate.stronghold
        shown: list[type[Record]] = [kinds.Component, kinds.Asset]
        shown += [kinds.Project] + [kinds.Shop] * bool(slug) + [kinds.Contact]
        groups = [self.group(kind, at=place.id) for kind in shown]
        groups[shown.index(kinds.Project)]["can_add"] &= self.estate.can_defend(place.id)
        for shop in (shop for shop in self.estate.all(kinds.Shop) if shop.at == place.id):
            groups.insert(-1, self.group(kinds.Ware, at=shop.id) | {"title": f"{shop.name}: wares"})
        groups[-1]["cards"] += [
            self.cards.of(office, "at") for office in self.estate.all(kinds.Office) if office.at == place.id
        ]
        inside = [place.id, *[card.record.id for group in groups for card in group["cards"]]]
        return {"home": self.cards.of(place), "groups": groups, "deeds": self.deeds(about__in=inside)[:25]}


@on_screens("settlements")
class Settlements(Holdings):
    template = "groups"

    def context(self) -> dict[str, Any]:
        contacts = self.group(kinds.Contact, [*self.estate.all(kinds.Contact), *self.estate.all(kinds.Office)])
        # No settlement's page would show these, and then they could be neither placed nor struck out.
        strays = [one for one in self.estate.values() if isinstance(one, kinds.Shop | kinds.Ware) and not one.at]
        unplaced = self.group(kinds.Shop, strays * self.member.is_gm, title="Not yet placed")
        deposits = self.group(kinds.Deposit)
        deposits["can_add"] &= bool(self.campaign.system.economy.goods)
        return {"groups": [self.group(kinds.Settlement), self.group(kinds.Route), deposits, contacts, unplaced]}


@on_screens("authority")
class Authority(Holdings):
    template = "groups"

    def context(self) -> dict[str, Any]:
        return {
            "groups": [
                self.group(kind) for kind in (kinds.Quest, kinds.Commission, kinds.Office, kinds.Realm, kinds.Property)
            ]
        }


@on_screens("treasury")
class Treasury(Holdings):
    template = "treasury"

    def context(self) -> dict[str, Any]:
        names = self.names[False]
        entries, pages = self.paged(self.campaign.ledger.select_related("reversal").order_by("-pk"))
        return {
            "ledger": [
                (entry, names[entry.source], names[entry.destination], hasattr(entry, "reversal")) for entry in entries
            ],
            **pages,
            "stash": list(treasury.stash(self.campaign).items()),
            "groups": [self.group(kinds.Spending, title="Requests")],
            **self.treasury(),
        }


@on_screens("chronicle")
class Chronicle(Holdings):
    template = "chronicle"

    def context(self) -> dict[str, Any]:
        deeds, pages = self.paged(self.deeds())
        return {"deeds": deeds, "is_whole": True, **pages}


_any_defence = prepared_values(lambda id: Defence.objects.filter(holding__campaign=id).values_list("pk")[:1])


@on_screens("home", "holdings", "holding", "settlements", "authority", "treasury", "chronicle", "table")
class Reckonings(Panel):
    """Reminds the GM of a defence that has been fought, and whose cost isn't yet confirmed."""

    def shared(self, gm: bool) -> Regions:
        if not (gm and _any_defence(self.campaign.pk)):
            return {"reckonings": SafeString()}
        fought = Defence.objects.filter(holding__campaign=self.campaign, encounter__fights__is_open=False)
        due = Defence.objects.filter(pk__in=fought.exclude(encounter__fights__is_open=True)).select_related("encounter")
        return {"reckonings": self.render("holdings/reckonings.html", due=due)}


@on_screens("home")
class Offices(Panel):
    """HO-5: an office is on the party's own page too."""

    def shared(self, gm: bool) -> Regions:
        offices = [stored.record for stored in self.campaign.records.filter(kind=kinds.Office.kind)]
        holders = {one.piece: one.name for one in roster.living(self.campaign)} if offices else {}
        return {"offices": self.render("holdings/offices.html", offices=offices, holders=holders)}
