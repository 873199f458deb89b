"""The menus, suggestions and stakes of a board's prompts, each worked out once for as long as the board is the same."""

from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import blake2s
from threading import Lock
from typing import Any, TypeVar

import msgspec
from cachetools import TTLCache

from rules.common.consequences import HasStakes, SettlesCheck
from rules.engine.live import Live
from rules.engine.maps import BattleMap
from rules.engine.menu import Fragment, Menu
from rules.engine.prompts import Prompt, Sealed
from rules.engine.steps import Question

T = TypeVar("T")
MOST_FIGHTS, SECONDS_KEPT = 256, 1800


@dataclass
class _Known:
    board: bytes
    map: BattleMap
    values: dict[tuple[str, str], tuple[object, Any]] = field(default_factory=dict)
    """By a prompt's token and what was worked out, each with what it was worked out from."""


_latest: TTLCache[str, _Known] = TTLCache(MOST_FIGHTS, SECONDS_KEPT)
"""By a fight's salt. Only its latest board is kept."""
_lock = Lock()


def _digest(value: object) -> str:
    return blake2s(msgspec.msgpack.encode(value), digest_size=6).hexdigest()


def _question(asked: Prompt | Sealed) -> Question[Any, Any]:
    assert asked.question is not None
    return asked.question


class Menus:
    """For the board as it is now: make another once a step has run. What it gives is shared: don't change it."""

    def __init__(self, live: Live[Any]) -> None:
        self.live, self.prompts, board = live, live.prompts, live.codec.save(live.board)
        with _lock:
            known = _latest.get(live.fight.salt)
            if known is None or (known.board, known.map) != (board, live.map):
                known = _latest[live.fight.salt] = _Known(board, live.map)
        self._known, self.saved_board = known, known.board

    def _once(self, token: str, name: str, source: object, work_out: Callable[[], T]) -> T:
        found = self._known.values.get((token, name))
        if found is None or found[0] != source:
            found = self._known.values[token, name] = source, work_out()
        value: T = found[1]
        return value

    def menu(self, asked: Prompt | Sealed) -> Menu:
        question = _question(asked)
        return self._once(asked.token, "menu", question, lambda: question.menu(self.live.board_for(question.owner)))

    def suggestion(self, prompt: Prompt) -> Any:
        return self._once(
            prompt.token,
            "suggestion",
            prompt.question,
            lambda: _question(prompt).suggest(self.live.board_for(prompt.owner)),
        )

    def suggested(self, prompt: Prompt) -> Fragment:
        """The suggestion, as a menu's options would put it."""
        fragment: Fragment = msgspec.to_builtins(self.suggestion(prompt))
        return fragment

    def description(self, sealed: Sealed) -> str:
        return self._once(
            sealed.token, "description", sealed, lambda: self.menu(sealed).describe(msgspec.to_builtins(sealed.answer))
        )

    def stakes(self, prompt: Prompt) -> list[str]:
        """Of each of its rolls."""
        agenda, rolls = self.live.fight.agenda, prompt.rolls.values()
        if not isinstance(step := agenda[-1], HasStakes):
            then = agenda[-2] if len(agenda) > 1 else None
            return [then.purpose if isinstance(then, SettlesCheck) else ""] * len(rolls)
        board = self.live.board
        return self._once(prompt.token, "stakes", (step, prompt), lambda: [step.stakes_of(board, one) for one in rolls])

    def version(self, prompt: Prompt) -> str:
        """Changes only with what the prompt shows, and so tells its player nothing more."""
        return self._once(
            prompt.token, "version", prompt.question, lambda: _digest((self.menu(prompt), self.suggested(prompt)))
        )

    @property
    def board_version(self) -> str:
        """Needs no menu, but changes with secrets too, and so is for GMs only."""
        return self._once("", "version", None, lambda: _digest((self._known.board, self.live.map.fog)))
