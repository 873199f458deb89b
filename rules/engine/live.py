"""Playing a fight with people: run steps until one must wait, and take what they send."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Generic

import msgspec

from rules.engine import kept_dice
from rules.engine.errors import Illegal, Malformed, Stale
from rules.engine.events import Event
from rules.engine.fight_state import Codec, FightState, Gathered, SetRoll
from rules.engine.kept_dice import Thrown
from rules.engine.live_table import LiveTable, Roller
from rules.engine.maps import BattleMap
from rules.engine.menu import Fragment
from rules.engine.pool import Faces
from rules.engine.prompts import Prompt, Sealed, Waiting
from rules.engine.rolls import Roll, Rolled
from rules.engine.steps import B, Question, Step

MOST_STEPS = 2000


class Live(Generic[B]):
    """Plays a fight with people. Give it answers and rolls, call `advance`, then store `fight` and log `events`."""

    def __init__(
        self,
        codec: Codec[B],
        map: BattleMap,
        fight: FightState[B, Step[B]],
        random: Random,
        rolls_by_hand: Callable[[str], bool] = lambda owner: False,
    ) -> None:
        self.codec, self.map, self.fight, self.random, self.rolls_by_hand = codec, map, fight, random, rolls_by_hand
        self.prompts: list[Prompt] = []
        self.sealed: list[Sealed] = []
        self.events: list[Event] = []
        self.rolled: list[Rolled] = []
        self.thrown: list[Thrown] = []
        """Every die newly rolled or typed, even for a step that is still waiting."""
        self.kept: list[Thrown] = []
        """Used in place of the server's own dice."""
        self._question_keys: dict[str, str] = {}
        self._batch: dict[str, Roll] = {}

    @property
    def board(self) -> B:
        return self.fight.board

    @property
    def is_over(self) -> bool:
        return not self.fight.agenda

    def board_for(self, owner: str) -> B:
        """The board as this owner knows it, from which their menus are made."""
        return self.board

    def advance(self) -> None:
        """Run until someone is needed. A fight that needs nobody stops after a while, with no prompts."""
        for _ in range(MOST_STEPS):
            if not self.step():
                return

    def step(self) -> bool:
        """Run the top step, and say whether it happened."""
        table = self._run_top_step(self._server_roll, keep=True)
        if table is None:
            return False
        self.fight.agenda.pop()
        self.fight.gathered.pop(len(self.fight.agenda), None)
        self.fight.agenda += reversed(table.next)
        if self.board.is_closed:
            self.fight.agenda, self.fight.gathered = [], {}
        self.events += table.events
        self.rolled += table.rolled
        return True

    def look(self) -> None:
        """Find the prompts of a stored fight, rolling and changing nothing."""
        self._run_top_step(lambda roll: None, keep=False)

    def interject(self, step: Step[B]) -> None:
        """Put a step ahead of the one that is waiting, which keeps what it has gathered."""
        self.fight.agenda.append(step)

    def skip(self) -> None:
        """Drop the top step unrun."""
        self.fight.agenda.pop()
        self.fight.gathered.pop(len(self.fight.agenda), None)

    def waits_for_dice(self, owner: str) -> bool:
        return not self.board.plays_itself(owner) and self.rolls_by_hand(owner)

    def prompt(self, token: str) -> Prompt:
        for prompt in self.prompts:
            if prompt.token == token:
                return prompt
        raise Stale("That has been answered already, or the fight has moved on.")

    def suggestion(self, question: Question[B, Any]) -> Fragment:
        suggested: Fragment = msgspec.to_builtins(question.suggest(self.board))
        return suggested

    def pick(self, token: str, picked: Mapping[str, str]) -> None:
        """Answer from the question's menu. Picking nothing takes the suggestion."""
        question = self._question(token)
        self.answer(token, question.menu(self.board).read(picked, self.suggestion(question)))

    def answer(self, token: str, answer: object) -> None:
        question = self._question(token)
        try:
            typed = msgspec.convert(msgspec.to_builtins(answer), question.answer_type)
        except msgspec.ValidationError as error:
            raise Malformed(f"That answer can't be read: {error}.") from error
        if objection := question.objection(self.board, typed):
            raise Illegal(objection)
        self._gathered.answers[self._question_keys[token]] = msgspec.to_builtins(typed)

    def roll(self, token: str, typed: Sequence[Faces] | None = None) -> None:
        """Have the server roll a prompt's dice, or give the faces of each roll in turn."""
        rolls = self.prompt(token).rolls
        if not rolls:
            raise Malformed("This is a question, not a roll.")
        if typed is None:
            self._gathered.faces.update({key: self._draw(roll) for key, roll in rolls.items()})
            return
        if len(typed) != len(rolls):
            due = "is 1 roll" if len(rolls) == 1 else f"are {len(rolls)} rolls"
            raise Malformed(f"There {due} to make, not {len(typed)}.")
        for roll, faces in zip(rolls.values(), typed, strict=True):
            roll.source.check(faces)
        for (key, roll), faces in zip(rolls.items(), typed, strict=True):
            self._take_set(roll)
            kept_dice.take(self.kept, roll)
            self._gathered.faces[key] = faces
            self._gathered.typed.append(key)
            self.thrown.append(Thrown(roll.owner, faces, roll.key, typed=True))

    def set_roll(self, owner: str, faces: Faces, last_round: int) -> None:
        """Fix the faces of the owner's roll in the waiting batch, made or not, or else of their next roll."""
        for key, roll in self._batch.items():
            if roll.owner == owner and kept_dice.fits(faces, roll):
                self._gathered.faces[key] = faces
                return
        self.fight.set_rolls.insert(0, SetRoll(owner, faces, last_round))

    def take_back(self, token: str) -> None:
        for sealed in self.sealed:
            if sealed.token == token:
                del self._gathered.answers[sealed.key]
                return
        raise Stale("That has been revealed already.")

    @property
    def _gathered(self) -> Gathered:
        return self.fight.gathered[len(self.fight.agenda) - 1]

    def _question(self, token: str) -> Question[B, Any]:
        question = self.prompt(token).question
        if question is None:
            raise Malformed("This is a roll, not a question.")
        return question

    def _server_roll(self, roll: Roll) -> Faces | None:
        return None if self.waits_for_dice(roll.owner) else self._draw(roll)

    def _take_set(self, roll: Roll) -> Faces | None:
        for set_roll in self.fight.set_rolls:
            if set_roll.owner == roll.owner and kept_dice.fits(set_roll.faces, roll):
                self.fight.set_rolls.remove(set_roll)
                return set_roll.faces
        return None

    def _draw(self, roll: Roll) -> Faces:
        if faces := self._take_set(roll):
            return faces
        faces = kept_dice.take(self.kept, roll) or roll.source.draw(self.random)
        self.thrown.append(Thrown(roll.owner, faces, roll.key))
        return faces

    def _run_top_step(self, roller: Roller, keep: bool) -> LiveTable | None:
        """The finished run of the top step. If it can't finish, the board is put back and there is none."""
        self.prompts, self.sealed, self._batch = [], [], {}
        if self.is_over:
            return None
        fight, place = self.fight, len(self.fight.agenda) - 1
        gathered = fight.gathered.get(place) or Gathered(fight.pauses + 1)
        table = LiveTable(fight.board, gathered, fight.salt, roller)
        checkpoint = self.codec.save(fight.board)
        finished = False
        try:
            fight.agenda[place].run(fight.board, table)
            if fight.board.is_watched:
                fight.board.watch(table, table.next)
            finished = True
        except Waiting as waiting:
            fight.gathered[place], self._batch = gathered, table.batch
            fight.pauses = max(fight.pauses, gathered.serial)
            self.prompts, self.sealed, self._question_keys = waiting.prompts, table.sealed, table.question_keys
        finally:
            # Most steps wait before they change anything, and the board then keeps what its sheets have worked out.
            if not (finished and keep) and self.codec.save(fight.board) != checkpoint:
                fight.board = self.codec.load_board(checkpoint, self.map)
        return table if finished else None
