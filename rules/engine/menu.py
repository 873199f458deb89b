"""A question laid out as choices, so that one form can serve every question of every system.

Each option holds a fragment of the answer. The fragments of what was picked, merged, are the answer.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from rules.engine.errors import Illegal, Malformed
from rules.engine.maps import Square

Fragment = dict[str, Any]


class Blank(Struct, frozen=True):
    """A part of an answer that is filled in, not picked: words, a number, any few of `ticks`, or one of a list."""

    key: str
    label: str
    kind: Literal["text", "number", "ticks", "list"] = "text"
    low: int = 0
    high: int = 200
    """The greatest number, or the longest text."""
    ticks: Sequence[tuple[str, str]] = ()
    listed: Sequence[tuple[str, str]] = ()
    """For a choice too long or too slight to lay out as buttons."""

    def read(self, name: str, picked: Mapping[str, str], suggested: Fragment) -> Fragment:
        """Read what was filled in. Ticks come one to a line. A blank that wasn't sent keeps what was suggested."""
        if (text := picked.get(f"{name}+{self.key}")) is None:
            return {self.key: suggested[self.key]} if self.key in suggested else {}
        if self.kind == "ticks":
            return {self.key: tuple(value for value, _ in self.ticks if value in text.split("\n"))}
        if self.kind == "list":
            if text not in dict(self.listed):
                raise Malformed(f"That isn't among the choices for “{self.label}”.")
            return {self.key: text}
        if self.kind == "text":
            if len(text.strip()) > self.high:
                raise Malformed(f"“{self.label}” can be up to {self.high} characters long.")
            return {self.key: " ".join(text.replace("\0", "").split())}
        text = text.strip().replace("−", "-")
        if not (re.fullmatch("[-+]?[0-9]{1,9}", text) and self.low <= int(text) <= self.high):
            raise Malformed(f"“{self.label}” must be a whole number from {self.low} to {self.high}.")
        return {self.key: int(text)}


def _filled(blanks: Sequence[Blank], name: str, picked: Mapping[str, str], suggested: Fragment) -> Fragment:
    return {key: value for blank in blanks for key, value in blank.read(name, picked, suggested).items()}


class Option(Struct, frozen=True):
    label: str
    sets: Fragment
    hint: str = ""
    objection: str | None = None
    """Why it can't be picked now. It is shown, but not offered."""
    piece: str = ""
    """The token that stands for this option on the map."""
    path: Sequence[Square] = ()
    """The way to the square that stands for it."""
    then: "Choice | None" = None
    odds: str = ""
    blanks: Sequence[Blank] = ()
    area: Collection[Square] = ()
    """The squares that it would cover, which the map shows while it is picked."""

    @property
    def key(self) -> str:
        parts = [part for value in self.sets.values() for part in (value if isinstance(value, tuple) else [value])]
        return ":".join(map(str, parts)) or "none"

    def agrees_with(self, answer: Fragment) -> bool:
        return all(answer.get(name) == value for name, value in self.sets.items())


class Choice(Struct, frozen=True):
    label: str
    options: Sequence[Option]

    @property
    def offered(self) -> list[Option]:
        return [option for option in self.options if not option.objection]

    def default(self, suggested: Fragment) -> Option:
        offered = self.offered
        return next((option for option in offered if option.agrees_with(suggested)), offered[0])

    def labels(self, answer: Fragment) -> list[str]:
        option = self.default(answer)
        return [option.label, *(option.then.labels(answer) if option.then else ())]

    def read(self, name: str, picked: Mapping[str, str], suggested: Fragment) -> Fragment:
        """The fragment for what was picked under `name`. A choice left alone keeps its default."""
        option = self._find(picked[name]) if name in picked else self.default(suggested)
        fragment = option.sets | _filled(option.blanks, f"{name}/{option.key}", picked, suggested)
        return fragment | option.then.read(f"{name}/{option.key}", picked, suggested) if option.then else fragment

    def _find(self, key: str) -> Option:
        option = next((option for option in self.options if option.key == key), None)
        if option is None:
            raise Malformed(f"That isn't among the choices for “{self.label}”.")
        if option.objection:
            raise Illegal(option.objection)
        return option


class Menu(Struct, frozen=True):
    title: str
    rule: str
    choices: Sequence[Choice] = ()
    buttons: Choice | None = None
    """A last choice, whose options each send the answer. It saves a tap."""
    text: str = ""
    blanks: Sequence[Blank] = ()

    def describe(self, answer: Fragment) -> str:
        choices = [*self.choices, *([self.buttons] if self.buttons else [])]
        ticked = [label for one in self.blanks for value, label in one.ticks if value in answer.get(one.key, ())]
        # Two choices can say the same thing, as "End turn" does for the action and for what comes after it.
        labels = dict.fromkeys(label for choice in choices for label in choice.labels(answer))
        return " · ".join([*labels, *ticked])

    def read(self, picked: Mapping[str, str], suggested: Fragment) -> Fragment:
        """The whole answer, from picks named by each choice's place ("0", "0/aim"), "button" and "+key" for a blank."""
        answer = _filled(self.blanks, "", picked, suggested)
        for place, choice in enumerate(self.choices):
            answer |= choice.read(str(place), picked, suggested)
        if self.buttons:
            answer |= self.buttons.read("button", picked, suggested)
        # A suggestion can say more than a menu does, such as which way round to walk.
        return suggested if all(suggested.get(name) == value for name, value in answer.items()) else answer


class Decision(Struct, frozen=True):
    """The answer to a question of yes or no."""

    yes: bool


def yes_or_no(title: str, rule: str, yes: str, no: str, text: str = "") -> Menu:
    return Menu(title, rule, buttons=Choice(title, [Option(yes, {"yes": True}), Option(no, {"yes": False})]), text=text)
