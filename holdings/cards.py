"""A record as one member sees it: its facts, its state, and what they can do about it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from campaigns.models import Member
from holdings import authority, dealings, works
from holdings.naming import Names
from rules.common.fields import fields_of
from rules.common.holdings import all_records as rules
from rules.common.holdings import records as kinds
from rules.common.holdings import structures
from rules.common.holdings.all_records import AllRecords
from rules.common.holdings.records import Record

_ALWAYS = {"reputation", "impact", "rank", "cost", "days", "price", "tier", "sort", "condition", "state", "mark"}
_SHOWN_OTHERWISE = {"name", "text", "marks", "integrity", "durability", "course", "stages", "carcass", "supply"}


class Action(NamedTuple):
    key: str
    label: str
    has_form: bool = False
    says: str = ""
    """For an action whose result is on another page."""


@dataclass
class Card:
    record: Record
    facts: list[tuple[str, str]]
    note: str = ""
    state: str = ""
    tone: str = "well"
    bar: tuple[int, int] | None = None
    warning: str = ""
    lines: list[str] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)


class Cards:
    def __init__(self, member: Member, estate: AllRecords, names: Names, notes: dict[str, str]) -> None:
        self.member, self.estate, self.names, self.notes = member, estate, names, notes

    def of(self, record: Record, without: str = "") -> Card:
        """`without` names a field that the page makes plain, such as where it is."""
        is_gm = self.member.is_gm
        facts = [
            (one.label, f"{words} {self.member.campaign.currency}" if one.high == kinds.MAX_COINS else words)
            for one in fields_of(type(record))
            if one.path not in _SHOWN_OTHERWISE and one.path != without
            if ((value := getattr(record, one.path)) != one.default or one.path in _ALWAYS)
            and (words := self.names.in_words(one, value))
        ]
        card = Card(record, facts if is_gm or record.kind != "threat" else [], self.notes.get(record.id, "") * is_gm)
        if dress := getattr(self, f"_{record.kind}", None):
            dress(card, record)
        if not self.member.can_play:
            card.actions = []
        return card

    def _holding(self, card: Card, holding: Record) -> None:
        if self.member.is_gm and self.estate.can_defend(holding.id):
            card.actions += [
                Action("defend", "Defend it"),
                *[Action("map", "Its map")] * self.member.campaign.system.has_map,
            ]

    def _stronghold(self, card: Card, home: kinds.Stronghold) -> None:
        card.facts = [
            ("Kind", home.sort.title()),
            ("Spaces", f"{self.estate.spaces_used(home.id)} used of {home.spaces}"),
        ]
        card.state, card.tone = home.condition.title(), {"ruined": "down", "poor": "hurt"}.get(home.condition, "well")
        self._holding(card, home)

    def _settlement(self, card: Card, settlement: kinds.Settlement) -> None:
        stock = self.estate.stock_tier(settlement, self.member.campaign.day)
        card.facts.insert(bool(settlement.tier), ("Stock tier", str(stock or "Nothing on sale")))
        card.state = "Governed" * (settlement.id in self.estate.governed)
        self._holding(card, settlement)

    def _realm(self, card: Card, realm: kinds.Realm) -> None:
        card.state, card.tone = (
            ("Governed", "well") if realm.id in self.estate.governed else ("Needs a commission", "hurt")
        )

    def _component(self, card: Card, part: kinds.Component) -> None:
        dice = " + ".join(f"d{die}" for die in (part.durability, *part.braces))
        card.facts.insert(0, ("Durability", f"{dice}, withstands {structures.withstands(part)}"))
        card.bar = max(part.integrity - part.marks, 0), part.integrity
        if structures.is_destroyed(part):
            card.state, card.tone = "Destroyed", "down"
            return
        card.state, card.tone = (f"{part.marks} of {part.integrity} marks", "hurt") if part.marks else ("Whole", "well")
        card.actions = [Action("repair", "Repair", True)] * bool(part.marks) + [Action("reinforce", "Reinforce", True)]
        if self.member.is_gm:
            card.actions += [Action("damage", "Damage", True)] + [Action("unbrace", "Strip reinforcement")] * bool(
                part.braces
            )

    def _project(self, card: Card, project: kinds.Project) -> None:
        card.state, card.tone = project.status.capitalize(), "hurt" if project.status == "proposed" else "well"
        if project.status == "under way":
            card.state, card.bar = f"Day {project.worked} of {project.days}", (project.worked, project.days)
        if project.status == "proposed" and works.decides(self.member, self.estate):
            card.actions = [Action("start", "Pay and start"), Action("decline", "Decline")]

    def _spending(self, card: Card, asked: kinds.Spending) -> None:
        coins, items = f"{asked.coins} {self.member.campaign.currency}", f"{asked.quantity} × {asked.item}"
        what = " and ".join([coins] * bool(asked.coins) + [items] * bool(asked.quantity))
        card.facts = [("Asked by", asked.by), ("What", what or "Nothing"), ("To", self.names[asked.to])]
        card.state, card.tone = "Waiting for the GM", "hurt"
        card.actions = [Action("approve", "Approve"), Action("decline", "Decline")] * self.member.is_gm

    def _ware(self, card: Card, ware: kinds.Ware) -> None:
        if works.is_on_sale(self.estate, ware, self.member.campaign.day):
            card.actions = [
                Action("buy", "Buy", says="It is in the stash.")
                if works.decides(self.member, self.estate)
                else Action("buy", "Ask to buy", says="The GM has been asked.")
            ]
        else:
            card.state, card.tone = "Not in stock", "gone"

    def _deposit(self, card: Card, deposit: kinds.Deposit) -> None:
        left = dealings.left_in(self.member.campaign, deposit)
        card.state = "Carcass" if deposit.carcass else f"{left} of {deposit.supply} left"
        if not left:
            card.state, card.tone = "Used up", "gone"

    def _commission(self, card: Card, commission: kinds.Commission) -> None:
        card.state, card.tone = (
            commission.status.title(),
            "gone" if commission.status in ("declined", "failed") else "well",
        )
        card.warning = authority.warning(self.member, self.estate, commission)
        labels = {
            "accepted": "Accept",
            "declined": "Decline",
            "completed": "It is fulfilled",
            "failed": "It has failed",
        }
        if self.member.is_gm or commission.status == "offered":
            card.actions = [Action(status, labels[status]) for status in rules.next_statuses(commission)]

    def _quest(self, card: Card, quest: kinds.Quest) -> None:
        card.state, card.tone = quest.status.title(), "gone" if quest.status == "failed" else "well"
        if quest.status != "failed" and (terms := self.member.campaign.system.economy.quest_terms(quest)):
            card.facts.append(("Pays", terms))
        if self.member.is_gm and quest.status == "open":
            card.actions = [Action("completed", "Complete and pay"), Action("failed", "It has failed")]

    def _office(self, card: Card, held: kinds.Held) -> None:
        if held.holder not in [one.piece for one in self.names.living]:
            card.state, card.tone = "Vacant" if held.kind == "office" else "Unclaimed", "down"
            card.facts = [("Last holder" if label == "Holder" else label, words) for label, words in card.facts]
            card.actions = [Action("succeed", "Confirm a successor", True)] * self.member.is_gm

    _property = _office

    def _threat(self, card: Card, threat: kinds.Threat) -> None:
        """Players learn the stages that it has reached, and not how many are to come."""
        stages, stage = rules.stages_of(threat), rules.stage_of(threat)
        card.state, card.tone, card.lines = f"Stage {stage}", "down", stages[:stage]
        if self.member.is_gm:
            card.state, card.bar = (
                f"Stage {stage} of {len(stages)}{', secret' * (not threat.revealed)}",
                (stage, len(stages)),
            )
            card.lines = card.lines + [f"Next: {next_one}" for next_one in stages[stage : stage + 1]]
