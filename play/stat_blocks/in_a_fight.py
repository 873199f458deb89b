"""Stat blocks at the table."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404
from django.urls import reverse

from campaigns.models import Member
from play.fights.lookup import look_at_fight, open_fight
from play.fights.party_sight import as_seen
from play.fights.seen import bystanders, fallen_before, sight_of
from play.fights.tool_list import ToolList
from play.stat_blocks.sites import SITES, Site, Subject
from play.tools import Tool
from rules.common.documents import differences, plain
from rules.common.entries import Foe
from rules.common.refereeing.sheet_edits import EditFoe, EditSheet
from rules.common.scene import Card
from rules.common.setup import Entrant
from rules.engine.steps import Step


class FightSite(Site):
    scope = "This changes it from now on in this fight. Undo takes it back."
    fixed = ("name", "traits")

    def __init__(self, member: Member, where: str, id: int) -> None:
        super().__init__(member, where)
        self.id, self.resolver = id, look_at_fight(member.campaign, id)

    def _cards(self) -> list[Card]:
        """Just those that this member's table shows."""
        resolver, gm = self.resolver, self.member.is_gm
        live, sight = resolver.live, sight_of(resolver, self.member)
        has_own_sight = live.sight and live.sight.own_sight and not gm
        board = as_seen(live.board, live.sight, sight) if has_own_sight and live.sight and sight else live.board
        return [*resolver.system.scene(board, gm).cards, *(bystanders(resolver, gm, sight) if sight else ())]

    def subject(self, piece: str) -> Subject:
        if not (card := next((card for card in self._cards() if card.id == piece), None)):
            raise Http404
        board, fight = self.resolver.live.board, self.resolver.fight
        if not (fighter := board.fighters.get(piece)):
            others = [*board.reserves, *[one for find in fallen_before for one, _ in find(fight)]]
            return Subject(card, next(one for one in others if one.id == piece))
        takes_conditions = fight.is_open and piece in self.people()
        if character := self.resolver.controllers.characters.get(piece):
            return Subject(card, character=character, takes_conditions=takes_conditions)
        abilities = reverse("fighter-abilities", args=[self.campaign.pk, self.id, piece]) if fight.is_open else ""
        entrant = fighter.as_entrant(plain(fighter.current_sheet()))
        return Subject(card, entrant, None, fight.is_open, takes_conditions, abilities)

    def save(self, entrant: Entrant, foe: Foe) -> None:
        resolver, full = open_fight(self.campaign, self.id), self.campaign.system.full_sheet
        edit = EditFoe(entrant.id, foe.description, foe.emblem, foe.size, foe.purse)
        if edit != EditFoe(entrant.id, entrant.description, entrant.emblem or foe.emblem, entrant.size, entrant.purse):
            resolver.interject(edit, overruling=True)
        if changes := differences(full(entrant.sheet), full(foe.sheet)):
            resolver.interject(EditSheet(entrant.id, changes), overruling=True)
        resolver.commit(self.member)

    def acts_on(self, piece: str) -> Sequence[Tool]:
        return ToolList(self.resolver, piece).on_token() if self.resolver.fight.is_open else ()

    def people(self) -> dict[str, str]:
        fighters = self.resolver.live.board.fighters.values()
        return {one.id: one.name_for_gm for one in fighters if not (one.is_dead or one.has_fled)}

    def run(self, steps: Sequence[tuple[str, Step[Any]]]) -> None:
        resolver = open_fight(self.campaign, self.id)
        for _, step in steps:
            resolver.interject(step, overruling=True)
        resolver.commit(self.member)


SITES["fight"] = FightSite
