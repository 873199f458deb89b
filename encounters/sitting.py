"""A stored fight, opened for one command or one rendering."""

import logging
import zlib
from typing import Any

import msgspec
from msgspec.structs import replace

from campaigns import log
from campaigns.models import Member
from campaigns.prepared import prepared, within
from characters import editing
from characters.models import Character
from characters.runners import DICE, Runners
from encounters.fogged_play import FoggedLive
from encounters.models import Fight, Revision
from rules.common.documents import plain
from rules.common.refereeing.arrivals import Resume
from rules.engine.errors import Refused
from rules.engine.events import Event, Line
from rules.engine.fight_state import FightState
from rules.engine.kept_dice import Thrown
from rules.engine.prompts import Prompt
from rules.engine.steps import Step

ALL_FOES = "foes"
_seated = prepared(lambda fight: Character.objects.filter(fights=fight))
logger = logging.getLogger(__name__)


def state_of(fight: Fight, revision: Revision | None) -> FightState[Any, Any]:
    assert revision
    return fight.campaign.system.codec.load(revision.state, fight.map_at(revision))


def _overruled(event: Event) -> Event:
    for_players = event.for_players and replace(event.for_players, overruled=True)
    return replace(event, for_gm=replace(event.for_gm, overruled=True), for_players=for_players)


class Sitting:
    def __init__(self, fight: Fight, state: FightState[Any, Any] | None = None) -> None:
        self.fight, self.campaign, self.system = fight, fight.campaign, fight.campaign.system
        self.runners = Runners(within(self.campaign, _seated(fight.pk)), fight.gm_types_dice)
        state = state or state_of(fight, fight.head)
        state.salt = fight.salt
        self.live = FoggedLive(self.system.codec, fight.map_at(fight.head), state, DICE, self._rolls_by_hand)
        self.live.veiled = dict(fight.head.shroud.veiled) if fight.head else {}
        self.live.kept = msgspec.convert(fight.kept_dice, list[Thrown])
        self._sheets = self.system.sheets(state.board)
        self.fault = ""
        """Why the top step can't run, if a rule has raised an error."""
        try:
            self.live.look()
        except Exception as error:
            self.fault = str(error) if isinstance(error, Refused) else repr(error)

    def is_piloted(self, owner: str) -> bool:
        piece, piloted = self.live.board.pieces.get(owner), self.fight.piloted
        if piece is None or self.fight.is_paused:
            return False
        if character := self.runners.characters.get(owner):
            return owner in piloted or character.is_away
        return owner in piloted or (piece.side == "foes" and (ALL_FOES in piloted or f"unit:{piece.unit}" in piloted))

    def automatic_answer(self, prompt: Prompt) -> Any:
        """What autopilot or a standing answer would say to a question, if either is on."""
        if prompt.question is None or self.fight.is_paused:
            return None
        if self.is_piloted(prompt.owner):
            suggested = prompt.question.suggest(self.live.board)
            return None if prompt.question.objection(self.live.board, suggested) else suggested
        return prompt.question.by_habit(self.live.board) if prompt.owner in self.fight.habits else None

    def is_automatic(self, prompt: Prompt) -> bool:
        if prompt.question:
            return self.automatic_answer(prompt) is not None
        return not self.live.waits_for_dice(prompt.owner)

    def _rolls_by_hand(self, owner: str) -> bool:
        return self.fight.is_paused or (self.runners.rolls_by_hand(owner) and not self.is_piloted(owner))

    def interject(self, step: Step[Any], overruling: bool = False) -> bool:
        """Run a step ahead of the one that is waiting, and say whether it has happened or must wait itself.

        If the rules refuse it, so is the command refused.
        """
        told = len(self.live.events)
        self.live.interject(step)
        has_happened = self.live.step()
        if overruling:
            self.live.events[told:] = map(_overruled, self.live.events[told:])
        return has_happened

    def skip(self) -> None:
        self.live.skip()
        if self.live.is_over:
            self.live.interject(Resume())

    def _advance(self) -> None:
        try:
            self.live.advance()
        except Refused as refusal:
            # Something that the GM asked for has waited until it can no longer be done.
            self.remark(f"Dropped: {refusal}", secret=True)
            self.skip()
            self._advance()
        except Exception:
            # The step that failed has been put back. All before it stands, and the GM can skip it.
            logger.exception("A rule failed in fight %s", self.fight.pk)

    def remark(self, text: str, secret: bool = False) -> None:
        """An overruling that is no step of the rules."""
        line = Line(text, overruled=True)
        self.live.events.append(Event(line, None if secret else line))

    def commit(self, by: Member | None) -> None:
        """Play on from whatever `live` has been given, then store the fight, its log and the sheets."""
        fight, live = self.fight, self.live
        self._advance()
        live.fight.set_rolls = [one for one in live.fight.set_rolls if live.board.round <= one.last_round]
        state = zlib.compress(self.system.codec.save(live.fight))
        fight.head = fight.revisions.create(
            parent=fight.head, compressed=state, dice=plain(live.thrown), stored_shroud=plain(live.shroud)
        )
        fight.is_open, fight.ahead = not live.is_over, []
        fight.kept_dice = plain(live.kept) if live.board.round <= fight.kept_until else []
        fight.save()
        log.record(self.campaign, live.events, fight.topic, mark=fight.head.pk if fight.head.parent_id else 0)
        for character, changes in editing.board_changes(
            self.runners.characters.values(), self._sheets, self.system.sheets(live.board)
        ):
            editing.write(character, changes, by, fight.name)
        # Whoever has left the board is free to rest, or to fight elsewhere.
        if gone := [one for piece, one in self.runners.characters.items() if piece not in live.board.pieces]:
            fight.characters.remove(*gone)
