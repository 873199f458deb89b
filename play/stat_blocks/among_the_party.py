"""Giving characters conditions, and ending them, wherever they are."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404

from campaigns import log
from campaigns.models import Campaign, Member
from characters import editing, roster
from characters.models import Character
from characters.setups import NOWHERE, setup_for
from play.stat_blocks.in_a_fight import FightSite
from play.stat_blocks.sites import SITES, Site, Subject
from rules.common import alone
from rules.common.abilities.conditions import GiveCondition
from rules.common.documents import differences
from rules.common.scene import Card
from rules.common.setup import Document, Entrant
from rules.engine.errors import Illegal
from rules.engine.events import Event
from rules.engine.steps import Step


def run_outside_a_fight(campaign: Campaign, entrant: Entrant, step: Step[Any]) -> tuple[Document, list[Event]]:
    system = campaign.system
    sheet, events = alone.after_step(system, setup_for(campaign, NOWHERE, [entrant]), entrant, step)
    if isinstance(step, GiveCondition):
        status = alone.whole_status(system, system.sheet(sheet), tuple(campaign.switches), campaign.clock)
        if all(badge.key != step.condition for badge in status.badges):
            raise Illegal(f"{entrant.name} can't have that condition outside a fight.")
    return sheet, events


class PartySite(Site):
    def __init__(self, member: Member, where: str, id: int = 0) -> None:
        super().__init__(member, where)
        self.characters = {one.piece: one for one in roster.living(member.campaign)}

    def subject(self, piece: str) -> Subject:
        if not (one := self.characters.get(piece)):
            raise Http404
        card = Card(piece, one.name, "party", one.profile.emblem, one.status)
        return Subject(card, character=one, takes_conditions=True)

    def people(self) -> dict[str, str]:
        return {piece: one.name for piece, one in self.characters.items()}

    def run(self, steps: Sequence[tuple[str, Step[Any]]]) -> None:
        for piece, step in steps:
            character = self.characters[piece]
            if fight := self.campaign.fights.filter(is_open=True, characters=character).values_list("pk").first():
                FightSite(self.member, self.where, fight[0]).run([(piece, step)])
            else:
                self._run(character, step)

    def _run(self, character: Character, step: Step[Any]) -> None:
        sheet, events = run_outside_a_fight(self.campaign, roster.entrant_for(character), step)
        log.record(self.campaign, events)
        editing.apply(character, differences(character.document["sheet"], sheet, "sheet."), self.member)


SITES["party"] = PartySite
