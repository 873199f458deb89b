"""What a step tells, written out once for the GM and once for everyone else."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.engine.board import Piece
from rules.engine.dice import Dice
from rules.engine.pool import Pool
from rules.engine.rolls import Modifiers, Rolled, Sum

SECRET = "secret"
"""The tone of a line that only the GM reads."""


class Working(Struct, frozen=True, omit_defaults=True):
    """One row of arithmetic."""

    who: str
    title: str
    total: int
    faces: Sequence[str] = ()
    sides: int = 0
    """The size of the dice; 0 for tokens."""
    flat: int | None = None
    modifiers: Modifiers = ()
    typed: bool = False
    sizes: Sequence[int] = ()
    """In place of `sides`, for dice of mixed sizes."""
    dropped: Sequence[int] = ()
    """The places of the faces that don't count."""

    @property
    def dice(self) -> list[tuple[str, int, bool]]:
        """Each face, its die's size, and whether it was dropped."""
        sizes = self.sizes or [self.sides] * len(self.faces)
        return [(face, sizes[place], place in self.dropped) for place, face in enumerate(self.faces)]


class Change(Struct, frozen=True, omit_defaults=True):
    who: str
    figure: str
    before: int | str
    after: int | str
    is_bookkeeping: bool = False


class Speech(Struct, frozen=True, omit_defaults=True):
    """A message of chat in its parts. Its line's text says the same, for search and downloads."""

    name: str
    words: str = ""
    """Markdown, unless it is a roll."""
    kind: Literal["talk", "action", "roll"] = "talk"
    by: str = ""
    """The member, when they speak as someone else."""
    is_gm: bool = False
    to: str = ""
    emblem: str = ""
    side: Literal["party", "foes", ""] = ""
    portrait: Annotated[str, Meta(pattern=r"^[-a-zA-Z0-9_]*\Z")] = ""


class Citation(Struct, frozen=True):
    """A house rule that a line rests on."""

    anchor: str
    """Its place on the Rules page."""
    name: str


class Line(Struct, frozen=True, omit_defaults=True):
    """An event as one audience reads it."""

    text: str
    rule: str = ""
    tone: str = ""
    working: Sequence[Working] = ()
    changes: Sequence[Change] = ()
    overruled: bool = False
    speech: Speech | None = None
    met: str = ""
    """The name of someone whom it introduces to the party."""
    cites: Sequence[Citation] = ()


class Event(Struct, frozen=True):
    for_gm: Line
    for_players: Line | None
    about: frozenset[str] = frozenset()
    """The pieces that it names, rolls for or changes."""

    def hiding(self, piece: str) -> "Event":
        """This event as it must be told if that piece turns out to be hidden."""
        return replace(self, for_players=None) if piece in self.about else self


def _listed(word: object) -> list[object]:
    return word if isinstance(word, list) else [word]


def _as_text(word: object) -> object:
    if isinstance(word, list):
        return ", ".join(str(_as_text(one)) for one in word)
    return word.name if isinstance(word, Piece) else word


def _owner(item: Rolled | Sum) -> str:
    return item.roll.owner if isinstance(item, Rolled) else item.owner


class Narrator:
    """Turns a step's reports into events, adding whichever figures have changed since the last one."""

    def __init__(self, pieces: Mapping[str, Piece]) -> None:
        self.pieces = pieces
        self.figures = {id: piece.figures() for id, piece in pieces.items()}

    def event(
        self, rule: str, text: str, tone: str, sums: Sequence[Rolled | Sum], words: Mapping[str, object]
    ) -> Event:
        said = text.format_map({key: _as_text(word) for key, word in words.items()})
        named = [one for word in words.values() for one in _listed(word) if isinstance(one, Piece)]
        changes = self._changes()

        def line(gm: bool) -> Line:
            rows = [row for item in sums if (gm or not self._is_hidden(item)) and (row := self._working(item, gm))]
            return Line(said, rule, tone, rows, [change for piece, change in changes if gm or piece.is_open])

        only_the_hidden_rolled = bool(sums) and all(map(self._is_hidden, sums))
        is_secret = tone == SECRET or only_the_hidden_rolled or any(piece.is_hidden for piece in named)
        about = frozenset([*(piece.id for piece in named), *map(_owner, sums), *(piece.id for piece, _ in changes)])
        return Event(line(gm=True), None if is_secret else line(gm=False), about)

    def _is_hidden(self, item: Rolled | Sum) -> bool:
        piece = self.pieces.get(_owner(item))
        return piece is not None and piece.is_hidden

    def _working(self, item: Rolled | Sum, gm: bool) -> Working | None:
        call = item.roll if isinstance(item, Rolled) else item
        piece = self.pieces.get(call.owner)
        known = gm or (piece is not None and piece.is_open)
        who = piece.name if piece else ""
        modifiers = tuple(modifier for modifier in call.modifiers if known and modifier.value)
        if isinstance(item, Sum):
            return Working(who, item.title, item.total, modifiers=modifiers) if known or not item.private else None
        source = item.roll.source
        sides = source.sides if isinstance(source, Dice) else 0
        flat = None if item.faces else item.raw
        layout = source.layout(item.faces) if isinstance(source, Pool) else ((), ())
        return Working(
            who, call.title, item.total, source.show(item.faces), sides, flat, modifiers, item.typed, *layout
        )

    def _changes(self) -> list[tuple[Piece, Change]]:
        changes = []
        for id, piece in self.pieces.items():
            now = piece.figures()
            before, self.figures[id] = self.figures.get(id, now), now
            if before != now:
                moved = [figure for figure in now if before[figure] != now[figure]]
                changes += [
                    (piece, Change(piece.name, name, before[name], now[name], name in piece.bookkeeping))
                    for name in moved
                ]
        return changes
