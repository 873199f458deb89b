"""The resolver of a fight, which keeps a revision for every command."""

import zlib
from contextlib import nullcontext
from functools import partial
from typing import Any

import msgspec

from campaigns import bulk, log
from campaigns.acts.values import overlap
from campaigns.models import Campaign, Member
from characters import bestiary, editing
from characters.house_rules import additions_of
from characters.models import Character
from play.controllers import DICE, Controllers
from play.fights import acts, remembered
from play.fights.discretion import DiscreetLive
from play.fights.fog_of_war import FogState
from play.fights.piloting import Piloting
from play.models import Fight, Revision
from play.resolver import Resolver, SheetChanges, loading
from rules.common.abilities.adopting import adopt_creatures, adopt_rules
from rules.common.battlefield import Battlefield
from rules.common.documents import Changes, plain, typed
from rules.common.refereeing.arrivals import Resume
from rules.engine.errors import Refused, Stale, Unreadable
from rules.engine.fight_state import FightState
from rules.engine.kept_dice import Thrown
from rules.engine.prompts import Prompt
from rules.engine.steps import Step


def state_of(fight: Fight, revision: Revision | None) -> FightState[Any, Any]:
    with loading():
        assert revision
        return fight.campaign.system.codec.load(revision.state, fight.map_at(revision))


def _follow_the_campaign(campaign: Campaign, board: Battlefield[Any]) -> None:
    options = typed(campaign.options, campaign.system.options_type)
    adopt_rules(board, additions_of(campaign).for_boards, options)
    adopt_creatures(board, partial(bestiary.creature, campaign))


class FightResolver(Resolver):
    live: DiscreetLive
    edited = ""
    """The piece whose sheet the command edits from outside the fight. That is an act of its own."""

    def __init__(self, fight: Fight, state: FightState[Any, Any] | None = None) -> None:
        self.fight, campaign = fight, fight.campaign
        controllers = Controllers(remembered.characters_in(fight), fight.gm_types_dice)
        with loading():
            state = state or state_of(fight, fight.head)
            state.salt = fight.salt
            if fight.is_open:
                _follow_the_campaign(campaign, state.board)
            piloting = Piloting(fight, controllers, state)
            self.is_piloted = piloting.is_piloted
            live = DiscreetLive(campaign.system.codec, fight.map_at(fight.head), state, DICE, piloting.rolls_by_hand)
            fog = fight.head.fog_state if fight.head else FogState()
            live.veiled, live.sight, live.characters = dict(fog.veiled), fog.sight, controllers.characters.keys()
            live.lost_from_view, live.beaten_when_asked = fog.lost_from_view, fog.beaten_when_asked
            live.kept = msgspec.convert(fight.kept_dice, list[Thrown])
            super().__init__(campaign, live, controllers)

    def automatic_answer(self, prompt: Prompt) -> Any:
        """What autopilot or a standing answer would say to a question, if either is on."""
        if prompt.question is None or self.fight.is_paused:
            return None
        if self.is_piloted(prompt.owner):
            suggested = self.menus.suggestion(prompt)
            return None if prompt.question.objection(self.live.board, suggested) else suggested
        return prompt.question.by_habit(self.live.board) if prompt.owner in self.fight.habits else None

    def is_automatic(self, prompt: Prompt) -> bool:
        if prompt.question:
            return self.automatic_answer(prompt) is not None
        return not self.live.waits_for_dice(prompt.owner)

    def interject(self, step: Step[Any], overruling: bool = False) -> bool:
        """It may bring in someone who can summon, or give someone the ability."""
        has_happened = super().interject(step, overruling)
        adopt_creatures(self.live.board, partial(bestiary.creature, self.campaign))
        return has_happened

    def skip(self) -> None:
        self.live.skip()
        if self.live.is_over:
            self.live.interject(Resume())

    def _drop_refused_step(self, refusal: Refused) -> None:
        """Something that the GM asked for has waited until it can no longer be done."""
        self.remark(f"Dropped: {refusal}", secret=True)
        self.skip()

    def _store(self, changed: SheetChanges) -> tuple[str, int]:
        fight, live = self.fight, self.live
        live.fight.set_rolls = [one for one in live.fight.set_rolls if live.board.round <= one.last_round]
        state = zlib.compress(self.system.codec.save(live.fight))
        head = Revision(fight_id=fight.pk, parent_id=fight.head_id, compressed=state)
        head.dice, head.stored_shroud = plain(live.thrown), plain(live.fog_state)
        edits = [path for character, changes in changed if character.piece == self.edited for path in changes]
        head.trader = self.edited if any(overlap(path, "sheet.things") for path in edits) else ""
        bulk.create(head)
        was_open, fight.is_open, fight.ahead = fight.is_open, not live.is_over, []
        self._act = acts.opening_act(fight)
        if was_open != fight.is_open:
            fight.head = head
            acts.record_end_or_reopening(fight, live.board)
        fight.kept_dice = plain(live.kept) if live.board.round <= fight.kept_until else []
        remembered.save_move(fight, head)
        return fight.topic, head.pk if head.parent_id else 0

    def _write(self, character: Character, changes: Changes, by: Member | None) -> None:
        with nullcontext() if character.piece == self.edited else self.campaign.act.adding_to(self._act):
            editing.write(character, changes)

    def _follow_up(self, by: Member | None) -> None:
        """Whoever has left the board is free to rest, or to fight elsewhere. Otherwise the screens can show this."""
        if gone := [one for piece, one in self.controllers.characters.items() if piece not in self.live.board.pieces]:
            self.fight.characters.remove(*gone)
        elif not self.fault:
            self.campaign.memory.put(("resolver", self.fight.pk), remembered.RESOLVER, self)


def _is_readable(fight: Fight) -> bool:
    try:
        with loading():
            board = FightResolver(fight).live.board
            return all(fight.campaign.system.scene(board, gm) for gm in (True, False))
    except Unreadable:
        return False


def close_unreadable(gm: Member, fight: Fight) -> None:
    """Close a fight that can't be read.

    The sheets stay as the fight last wrote them. Its revisions stay too, for a version that can read them.
    """
    if _is_readable(fight):
        raise Stale("This fight can be opened. End it from the GM's tools.")
    fight.is_open, fight.ahead = False, []
    fight.save()
    acts.call_screens(fight, with_summary=False)
    log.note(fight.campaign, f"{gm.name} closes “{fight}”. The sheets stay as they are.", topic=fight.topic)
