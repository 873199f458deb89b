"""The table that one run of one step talks to in live play."""

from collections import Counter
from collections.abc import Callable, Sequence
from hashlib import blake2s
from typing import Any

import msgspec

from rules.engine.board import Board
from rules.engine.events import Event, Narrator
from rules.engine.fight_state import Gathered
from rules.engine.pool import Faces
from rules.engine.prompts import Prompt, Sealed, Waiting
from rules.engine.rolls import Roll, Rolled, Sum
from rules.engine.steps import A, Question, Step

Roller = Callable[[Roll], Faces | None]
"""Gives the faces for a roll that needs nobody, or None to wait for its owner."""


class LiveTable:
    """Serves a step from what has been gathered, and holds back its effects until it has finished."""

    def __init__(self, board: Board, gathered: Gathered, salt: str, roller: Roller) -> None:
        self.board, self.gathered, self.salt, self.roller = board, gathered, salt, roller
        self.narrator = Narrator(board.pieces)
        self.next: list[Step[Any]] = []
        self.events: list[Event] = []
        self.rolled: list[Rolled] = []
        self.sealed: list[Sealed] = []
        self.question_keys: dict[str, str] = {}
        self.batch: dict[str, Roll] = {}
        """The rolls that are being waited for, with those made at the same time."""
        self._uses: Counter[str] = Counter()

    def roll(self, *rolls: Roll) -> Sequence[Rolled]:
        # The source is part of the key so that faces are never kept for dice of another kind.
        keyed = {self._key(f"{roll.key}/{roll.source.key}"): roll for roll in rolls}
        missing: dict[str, dict[str, Roll]] = {}
        for key, roll in keyed.items():
            if key in self.gathered.faces:
                continue
            # A pool may be a flat figure, with nothing to roll.
            if (faces := self.roller(roll) if roll.source.count else ()) is None:
                missing.setdefault(roll.owner, {})[key] = roll
            else:
                self.gathered.faces[key] = faces
        if missing:
            self.batch = keyed
            raise Waiting([Prompt(self._token(*batch), owner, rolls=batch) for owner, batch in missing.items()])
        results = [roll.showing(self.gathered.faces[key], key in self.gathered.typed) for key, roll in keyed.items()]
        self.rolled += results
        return results

    def ask(self, *questions: Question[Any, A]) -> Sequence[A]:
        answers: list[A] = []
        prompts = []
        for question in questions:
            key = self._key(f"{question.owner}.{question.purpose}")
            token = self._token(key)
            if question.answers_itself(self.board):
                answers.append(question.suggest(self.board))
            elif (answer := self._given(key, question)) is not None:
                answers.append(answer)
                if question.sealed:
                    self.sealed.append(Sealed(token, key, question, answer))
            else:
                self.question_keys[token] = key
                prompts.append(Prompt(token, question.owner, question))
        if prompts:
            raise Waiting(prompts)
        self.sealed.clear()
        return answers

    def then(self, *steps: Step[Any]) -> None:
        self.next += steps

    def tell(self, rule: str, text: str, *working: Rolled | Sum, tone: str = "", **words: object) -> None:
        self.events.append(self.narrator.event(rule, text, tone, working, words))

    def _given(self, key: str, question: Question[Any, A]) -> A | None:
        """The answer already given, unless the board has since changed and made it illegal."""
        if key not in self.gathered.answers:
            return None
        answer: A = msgspec.convert(self.gathered.answers[key], question.answer_type)
        return None if question.objection(self.board, answer) else answer

    def _key(self, name: str) -> str:
        self._uses[name] += 1
        return f"{name}#{self._uses[name]}"

    def _token(self, *keys: str) -> str:
        return blake2s(repr((self.salt, self.gathered.serial, keys)).encode(), digest_size=8).hexdigest()
