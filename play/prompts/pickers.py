"""A menu's choices as radio buttons, lists of squares and blanks."""

from base64 import urlsafe_b64encode
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2s
from html import escape
from typing import Any

from django.utils.safestring import SafeString

from rules.engine.maps import Square
from rules.engine.menu import Blank, Choice, Fragment, Menu, Option

LARGE_MENU, LARGE_SUBMENU = 40, 8
"""In options, not counting squares. A large menu's large submenus are loaded when they are opened."""


@dataclass
class Field:
    blank: Blank
    name: str
    value: Any


def blank_fields(blanks: Sequence[Blank], name: str, suggested: Fragment) -> list[Field]:
    empty = {"text": "", "number": 0, "ticks": (), "list": ""}
    return [Field(blank, f"{name}+{blank.key}", suggested.get(blank.key, empty[blank.kind])) for blank in blanks]


def _options_under(choice: Choice) -> Iterator[Option]:
    for option in choice.options:
        yield option
        if option.then:
            yield from _options_under(option.then)


def is_large(menu: Menu) -> bool:
    return sum(not option.path for choice in menu.choices for option in _options_under(choice)) > LARGE_MENU


def _can_wait(submenu: Choice) -> bool:
    """Squares and tokens never wait, since a tap on the map must pick them at once."""
    options = list(_options_under(submenu))
    return len(options) > LARGE_SUBMENU and not any(option.path or option.piece for option in options)


def _short_id(name: str) -> str:
    return urlsafe_b64encode(blake2s(name.encode(), digest_size=6).digest()).decode()


def area_outline(squares: Collection[Square]) -> str:
    """An SVG path with a box for each run of squares in a row.

    >>> area_outline([(1, 0), (2, 0), (4, 0), (1, 1)])
    'M1 0h2v1H1zM4 0h1v1H4zM1 1h1v1H1z'
    """
    runs: list[list[int]] = []
    for y, x in sorted((y, x) for x, y in squares):
        if runs and runs[-1][1] == y and runs[-1][0] + runs[-1][2] == x:
            runs[-1][2] += 1
        else:
            runs.append([x, y, 1])
    return "".join(f"M{x} {y}h{length}v1H{x}z" for x, y, length in runs)


@dataclass
class Offer:
    option: Option
    key: str
    id: str
    is_checked: bool
    fields: list[Field]
    then: "Picker | None"
    is_deferred: bool
    """Whether `then` is left out of the form until this is picked."""

    @property
    def area(self) -> str:
        return area_outline(self.option.area)


@dataclass
class Picker:
    """Lays out its options only when a template asks for them."""

    choice: Choice
    name: str
    suggested: Fragment
    defers: bool = False
    is_in_play: bool = True
    """Whether the suggestion leads to it."""

    @property
    def id(self) -> str:
        return _short_id(self.name)

    @property
    def offers(self) -> list[Offer]:
        default = self.choice.default(self.suggested)
        return [self._offer(option, option is default) for option in self.choice.offered]

    def _offer(self, option: Option, is_checked: bool) -> Offer:
        key, is_in_play = option.key, self.is_in_play and is_checked
        name = f"{self.name}/{key}"
        then = Picker(option.then, name, self.suggested, self.defers, is_in_play) if option.then else None
        is_deferred = self.defers and not is_in_play and option.then is not None and _can_wait(option.then)
        fields = blank_fields(option.blanks, name, self.suggested) if option.blanks else []
        return Offer(option, key, _short_id(f"{name}="), is_checked, fields, then, is_deferred)

    @property
    def suggested_first(self) -> list[Offer]:
        return sorted(self.offers, key=lambda offer: not offer.is_checked)

    @property
    def barred(self) -> list[Option]:
        return [option for option in self.choice.options if option.objection]

    @property
    def is_squares(self) -> bool:
        return bool(next(option.path for option in self.choice.options if not option.objection))

    @property
    def squares(self) -> SafeString:
        """The squares as a list's options. There can be hundreds, which a template would be slow to go through."""
        return _squares(self.choice.offered, self.choice.default(self.suggested))

    def submenu(self, name: str) -> "Picker | None":
        """The picker of that name, at any depth, with nothing deferred."""
        if name == self.name:
            return Picker(self.choice, name, self.suggested)
        inner = (offer.then for offer in self.offers if offer.then and name.startswith(offer.then.name))
        return next(filter(None, (picker.submenu(name) for picker in inner)), None)


def _squares(options: list[Option], default: Option) -> SafeString:
    """A path that goes on from another option's gives that one's place in the list, and then only the rest.

    >>> options = [Option("B1", {"to": (1, 0)}, path=((1, 0),)), Option("C1", {"to": (2, 0)}, path=((1, 0), (2, 0)))]
    >>> print(_squares(options, options[0]))
    <option value="1:0" data-path="1,0" selected>B1<option value="2:0" data-path="0 2,0">C1
    """
    places, drawn = {option.path: place for place, option in enumerate(options)}, []
    for option in options:
        if (before := places.get(option.path[:-1])) is None:
            path = " ".join([f"{x},{y}" for x, y in option.path])
        else:
            path = f"{before} {option.path[-1][0]},{option.path[-1][1]}"
        selected = " selected" if option is default else ""
        drawn.append(f'<option value="{escape(option.key)}" data-path="{path}"{selected}>{escape(option.label)}')
    return SafeString("".join(drawn))
