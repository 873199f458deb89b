"""Taking an act back, whole or not at all, and who may."""

from hashlib import sha256

from django.dispatch import Signal

from campaigns import log
from campaigns.acts.dependents import Reversal, Shortfall
from campaigns.acts.kinds import KINDS
from campaigns.models import Act, Member
from rules.common.wording import counted
from rules.engine.errors import Illegal, Stale

taken_back = Signal()
"""Sent with `campaign` and `acts`, a list of ids, once their records have been written."""


class TakeBack:
    """What one member is offered. Making one changes nothing, and raises if they can't have it at all."""

    def __init__(self, by: Member, act: Act) -> None:
        if act.is_taken_back:
            raise Stale("That has been taken back already.")
        if act.is_final:
            raise Illegal("That can't be taken back. Edit what it changed instead.")
        if not act.is_offered_to(by):
            raise Illegal("Only the GM can take that back, since dice were rolled or someone else had a part in it.")
        self.by, self.act, self.reversal = by, act, Reversal(by.campaign, act)
        self.dependents = self.reversal.dependents
        records = [(kind, one) for kind, documents in self.reversal.documents.items() for one in documents.items()]
        self.broken_rules = [text for kind, record in records for text in kind.broken_rules(by.campaign, *record)]
        obstacles = [
            *map(self._shortfall_text, self.reversal.shortfalls),
            *(kind.objection(by, *record) for kind, record in records),
            *(kind.objection_to_acts(by, self.reversal.going.values()) for kind in KINDS.values()),
        ]
        if not all(dependent.is_offered_to(by) for dependent in self.dependents):
            obstacles.insert(0, "Only the GM can take these back.")
        elif self.broken_rules and not by.is_gm:
            obstacles.append("Only the GM can allow that.")
        self.obstacle = next(filter(None, obstacles), "")

    def _shortfall_text(self, shortfall: Shortfall) -> str:
        campaign = self.by.campaign
        lacking = f"{shortfall.missing:,} {f'× {shortfall.name}' if shortfall.name else campaign.currency}"
        return f"{shortfall.kind.name_of(campaign, shortfall.key)} would be {lacking} short."

    @property
    def listed_dependents(self) -> list[Act]:
        return [dependent for dependent in self.dependents if not dependent.is_minor]

    @property
    def minor_dependents(self) -> int:
        return sum(dependent.is_minor for dependent in self.dependents)

    @property
    def terms(self) -> str:
        """Stands for all that goes beyond the act itself, so that nobody agrees to more than they were shown."""
        beyond = [*(dependent.key for dependent in self.dependents), *self.broken_rules]
        return sha256(repr(beyond).encode()).hexdigest()[:16] if beyond else ""

    def carry_out(self) -> None:
        if self.obstacle:
            raise Illegal(self.obstacle)
        by, campaign, ids = self.by, self.by.campaign, list(self.reversal.going)
        campaign.acts.filter(pk__in=ids).update(is_taken_back=True)
        campaign.log.filter(act__in=ids).update(undone=True)
        with campaign.act.unrecorded():
            for kind, documents in self.reversal.documents.items():
                kind.before_writing(by, documents)
            for kind, documents in self.reversal.documents.items():
                kind.write(by, documents)
            taken_back.send(Act, campaign=campaign, acts=ids)

    def announce(self) -> None:
        campaign, opening = self.by.campaign, f"{self.by.name} takes back: {self.act.title}"
        # A count of the secret ones would give them away.
        told = [dependent for dependent in self.dependents if self.act.is_secret or not dependent.is_secret]
        text = f"{opening}, and {counted(len(told), 'later change')}." if told else f"{opening}."
        log.note(campaign, text, tone="ruling", topic="procedure", secret=self.act.is_secret)
