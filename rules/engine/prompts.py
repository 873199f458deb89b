"""What a paused fight is waiting for."""

from typing import Any

from msgspec import Struct

from rules.engine.rolls import Roll
from rules.engine.steps import Question


class Prompt(Struct, frozen=True):
    """One question, or all of one owner's rolls in a batch."""

    token: str
    owner: str
    question: Question[Any, Any] | None = None
    rolls: dict[str, Roll] = {}


class Sealed(Struct, frozen=True):
    """An answer that is in, but not yet revealed."""

    token: str
    key: str
    question: Question[Any, Any]
    answer: Any


class Waiting(Exception):
    """Unwinds a step that lacks an answer or a roll."""

    def __init__(self, prompts: list[Prompt]) -> None:
        self.prompts = prompts
