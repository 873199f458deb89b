"""What a step tells, written out once for the GM and once for everyone else."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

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


class Change(Struct, frozen=True):
    who: str
    figure: str
    before: int | str
    after: int | str


class Line(Struct, frozen=True, omit_defaults=True):
    """An event as one audience reads it."""

    text: str
    rule: str = ""
    tone: str = ""
    working: Sequence[Working] = ()
    changes: Sequence[Change] = ()
    overruled: bool = False


class Event(Struct, frozen=True):
    for_gm: Line
    for_players: Line | None


class Narrator:
    """Turns a step's reports into events, adding whichever figures have changed since the last one."""

    def __init__(self, pieces: Mapping[str, Piece]) -> None:
        self.pieces = pieces
        self.figures = {id: piece.figures() for id, piece in pieces.items()}

    def event(
        self, rule: str, text: str, tone: str, sums: Sequence[Rolled | Sum], words: Mapping[str, object]
    ) -> Event:
        said = text.format_map({key: word.name if isinstance(word, Piece) else word for key, word in words.items()})
        changes = self._changes()

        def line(gm: bool) -> Line:
            rows = [row for item in sums if (gm or not self._is_hidden(item)) and (row := self._working(item, gm))]
            return Line(said, rule, tone, rows, [change for piece, change in changes if gm or piece.is_open])

        return Event(line(gm=True), None if self._is_secret(tone, sums, words) else line(gm=False))

    def _is_hidden(self, item: Rolled | Sum) -> bool:
        piece = self.pieces.get(item.roll.owner if isinstance(item, Rolled) else item.owner)
        return piece is not None and piece.is_hidden

    def _is_secret(self, tone: str, sums: Sequence[Rolled | Sum], words: Mapping[str, object]) -> bool:
        names_the_hidden = any(isinstance(word, Piece) and word.is_hidden for word in words.values())
        return tone == SECRET or names_the_hidden or (bool(sums) and all(map(self._is_hidden, sums)))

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
                changes += [(piece, Change(piece.name, figure, before[figure], now[figure])) for figure in moved]
        return changes
