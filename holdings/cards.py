"""A record as one member sees it: its facts, its state, and what they can do about it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from campaigns.models import Member
from holdings import quests, requests, spending, trade
from holdings.record_names import RecordNames
from rules.common.comments import without_comments
from rules.common.fields import fields_of
from rules.common.holdings import all_records as rules
from rules.common.holdings import records as kinds
from rules.common.holdings import structures
from rules.common.holdings.all_records import AllRecords
from rules.common.holdings.records import Record
from rules.common.wording import counted

_ALWAYS = {"reputation", "impact", "rank", "cost", "days", "tier", "sort", "condition", "state", "mark"}
_SHOWN_OTHERWISE = {
    "name",
    "text",
    "is_hidden",
    "marks",
    "integrity",
    "durability",
    "course",
    "stages",
    "carcass",
    "supply",
    "things",
}
_WHILE_HIDDEN = {"map", "visit", "completed"}
"""The actions that a hidden record keeps. All but the first reveal it."""


class CardAction(NamedTuple):
    key: str
    label: str
    has_form: bool = False


@dataclass
class RecordCard:
    record: Record
    facts: list[tuple[str, str]]
    note: str = ""
    state: str = ""
    tone: str = "well"
    bar: tuple[int, int] | None = None
    warning: str = ""
    lines: list[str] = field(default_factory=list)
    actions: list[CardAction] = field(default_factory=list)


class CardBuilder:
    def __init__(self, member: Member, all_records: AllRecords, names: RecordNames, notes: dict[str, str]) -> None:
        self.member, self.all_records, self.names, self.notes = member, all_records, names, notes

    def of(self, record: Record, without: str = "") -> RecordCard:
        """`without` names a field that the page makes plain, such as where it is."""
        is_gm = self.member.is_gm
        facts = [
            (one.label, f"{words} {self.member.campaign.currency}" if one.high == kinds.MAX_COINS else words)
            for one in fields_of(type(record))
            if one.path not in _SHOWN_OTHERWISE and one.path != without
            if ((value := getattr(record, one.path)) != one.default or one.path in _ALWAYS)
            and (words := self.names.in_words(one, value))
        ]
        note = self.notes.get(record.id, "") if is_gm else ""
        card = RecordCard(record, facts if is_gm or record.kind != "threat" else [], note)
        if fill_in := getattr(self, f"_{record.kind}", None):
            fill_in(card, record)
        if record.is_secret and record.kind != "shop":
            card.actions = [CardAction("reveal", "Reveal"), *[one for one in card.actions if one.key in _WHILE_HIDDEN]]
            if record.is_hidden:
                card.state, card.tone = "Hidden from players", "hurt"
        if not self.member.can_play:
            card.actions = []
        return card

    @cached_property
    def _remaining(self) -> dict[str, int]:
        return trade.remaining_in(self.member.campaign, self.all_records.all(kinds.Deposit))

    @cached_property
    def _living(self) -> set[str]:
        return {one.piece for one in self.names.living}

    @cached_property
    def _warning(self) -> str:
        party = [one.document["sheet"] for one in self.names.living]
        return self.member.campaign.system.economy.commission_warning(party)

    def _holding(self, card: RecordCard, holding: Record) -> None:
        if self.member.is_gm and self.all_records.can_defend(holding.id):
            card.actions.append(CardAction("defend", "Defend it"))
        if self.member.is_gm:
            card.actions += [CardAction("visit", "Go there"), CardAction("map", "Its map")]

    def _stronghold(self, card: RecordCard, home: kinds.Stronghold) -> None:
        card.facts = [
            ("Kind", home.sort.title()),
            ("Spaces", f"{self.all_records.spaces_used(home.id)} used of {home.spaces}"),
        ]
        card.state, card.tone = home.condition.title(), {"ruined": "down", "poor": "hurt"}.get(home.condition, "well")
        self._holding(card, home)

    def _settlement(self, card: RecordCard, settlement: kinds.Settlement) -> None:
        stock = self.all_records.stock_tier(settlement, self.member.campaign.day)
        card.facts.insert(1 if settlement.tier else 0, ("Stock tier", str(stock or "Nothing on sale")))
        if settlement.id in self.all_records.governed:
            card.state = "Governed"
        self._holding(card, settlement)

    def _realm(self, card: RecordCard, realm: kinds.Realm) -> None:
        card.state, card.tone = (
            ("Governed", "well") if realm.id in self.all_records.governed else ("Needs a commission", "hurt")
        )

    def _asset(self, card: RecordCard, asset: kinds.Asset) -> None:
        """With none left, it takes no space, earns nothing and costs nothing."""
        if not asset.count:
            card.state, card.tone = "Lost", "gone"
            card.facts = [(label, words) for label, words in card.facts if label in ("Where", "Kind")]

    def _component(self, card: RecordCard, part: kinds.Component) -> None:
        dice = " + ".join(f"d{die}" for die in (part.durability, *part.braces))
        card.facts.insert(0, ("Durability", f"{dice}, withstands {structures.withstands(part)}"))
        card.bar = max(part.integrity - part.marks, 0), part.integrity
        if structures.is_destroyed(part):
            card.state, card.tone = "Destroyed", "down"
            return
        card.state, card.tone = (
            (f"{part.marks} of {counted(part.integrity, 'mark')}", "hurt") if part.marks else ("Whole", "well")
        )
        if part.marks:
            card.actions.append(CardAction("repair", "Repair", has_form=True))
        card.actions.append(CardAction("reinforce", "Reinforce", has_form=True))
        if self.member.is_gm:
            card.actions.append(CardAction("damage", "Damage", has_form=True))
            if part.braces:
                card.actions.append(CardAction("unbrace", "Strip reinforcement"))

    def _project(self, card: RecordCard, project: kinds.Project) -> None:
        card.state, card.tone = project.status.capitalize(), "hurt" if project.status == "proposed" else "well"
        if project.has_idle_figures:
            idle = {one.label for one in fields_of(kinds.Project) if one.path in ("income", "upkeep")}
            card.facts = [(label, words) for label, words in card.facts if label not in idle]
            if project.status in ("proposed", "under way"):
                card.warning = "It adds no facility, staff or stock, so it will have no income or upkeep."
        if project.status == "under way":
            card.state, card.bar = f"Day {project.worked} of {project.days}", (project.worked, project.days)
        if project.status == "proposed" and spending.may_spend(self.member, self.all_records):
            card.actions = [CardAction("start", "Pay and start"), CardAction("decline", "Decline")]

    def _spending(self, card: RecordCard, asked: kinds.Request) -> None:
        """Its buttons are in the banner above every page."""
        card.facts = [("What", requests.in_words(self.member.campaign, self.all_records, asked))]
        card.warning = requests.obstacle_to(self.member.campaign, self.all_records, asked)
        card.state, card.tone = "Waiting for the GM", "hurt"

    def _shop(self, card: RecordCard, shop: kinds.Shop) -> None:
        card.facts = [("Settlement", town)] if (town := self.names[shop.at]) else []
        if shop.pays is not None:
            card.facts.append(("Pays", f"{shop.pays}% of a price" if shop.pays else "Nothing: it only sells"))
        card.state, card.tone = ("Closed", "gone") if shop.is_closed else ("Open", "well")
        if shop.black_market:
            card.state += ", a black market"
        if self.member.is_gm:
            card.actions = (
                [CardAction("open", "Open")]
                if shop.is_closed
                else [CardAction("show", "Show everyone"), CardAction("close", "Close")]
            )

    def _deposit(self, card: RecordCard, deposit: kinds.Deposit) -> None:
        left = self._remaining[deposit.id]
        card.state = "Carcass" if deposit.carcass else f"{left} of {deposit.supply} left"
        if not left:
            card.state, card.tone = "Used up", "gone"

    def _commission(self, card: RecordCard, commission: kinds.Commission) -> None:
        card.state, card.tone = (
            commission.status.title(),
            "gone" if commission.status in ("declined", "failed") else "well",
        )
        card.warning = self._warning if quests.offers_a_settlement(self.all_records, commission) else ""
        labels = {
            "accepted": "Accept",
            "declined": "Decline",
            "completed": "It is fulfilled",
            "failed": "It has failed",
        }
        if self.member.is_gm or commission.status == "offered":
            card.actions = [CardAction(status, labels[status]) for status in rules.next_statuses(commission)]

    def _quest(self, card: RecordCard, quest: kinds.Quest) -> None:
        card.state, card.tone = quest.status.title(), "gone" if quest.status == "failed" else "well"
        if things := [line.strip() for line in without_comments(quest.things).splitlines() if line.strip()]:
            card.facts.append(("For the stash", ", ".join(things)))
        if quest.status != "failed" and (terms := self.member.campaign.system.economy.quest_terms(quest)):
            card.facts.append(("Pays", terms))
        if self.member.is_gm and quest.status == "open":
            card.actions = [CardAction("completed", "Complete and pay"), CardAction("failed", "It has failed")]

    def _office(self, card: RecordCard, held: kinds.Held) -> None:
        if held.holder not in self._living:
            card.state, card.tone = "Vacant" if held.kind == "office" else "Unclaimed", "down"
            card.facts = [("Last holder" if label == "Holder" else label, words) for label, words in card.facts]
            if self.member.is_gm:
                card.actions = [CardAction("succeed", "Confirm a successor", has_form=True)]

    _property = _office

    def _threat(self, card: RecordCard, threat: kinds.Threat) -> None:
        """Fill in a threat's card. Players learn the stages that it has reached, and not how many are to come."""
        stages, stage = rules.stages_of(threat), rules.stage_of(threat)
        card.state, card.tone, card.lines = f"Stage {stage}", "down", stages[:stage]
        if self.member.is_gm:
            card.state, card.bar = f"Stage {stage} of {len(stages)}", (stage, len(stages))
            if not threat.revealed:
                card.state += ", secret"
            card.lines = card.lines + [f"Next: {next_one}" for next_one in stages[stage : stage + 1]]
