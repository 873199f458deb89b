"""The board that a forecast plays on, which remembers the answers that it is asked for most."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from rules.common.battlefield import OTHER_SIDE
from rules.common.rehearsal import KeepsWhoIsUp, without
from rules.common.sides import Side
from rules.engine.maps import Square
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter


class RehearsalBoard(KeepsWhoIsUp[Fighter], SteelAgeBoard, kw_only=True):
    """It has no rules of its own: each answer is `SteelAgeBoard`'s, kept until `put_at` or `recount` drops it.

    Its methods name their base, because `super()` is slow enough to show in a forecast.
    """

    kept_up: dict[Side, Sequence[Fighter]] = {}
    kept_adjacent: dict[str, Sequence[Fighter]] = {}
    kept_standing: Sequence[Fighter] | None = None
    keeps_order: bool = False
    has_none_hidden: bool = False

    @classmethod
    def of(cls, board: SteelAgeBoard) -> "RehearsalBoard":
        """Sheets and the grid are shared, with all that they have worked out, because they never change."""
        copy = cls(**asdict(board))
        copy.fighters = {fighter.id: fighter.copy() for fighter in board.fighters.values()}
        copy.units = {name: replace(unit) for name, unit in board.units.items()}
        copy.departed, copy.alarmed = dict(board.departed), list(board.alarmed)
        return copy

    def hidden(self) -> Sequence[Fighter]:
        # Nothing tells the board when someone comes out, so only the answer "nobody" is kept.
        if self.has_none_hidden:
            return ()
        found = SteelAgeBoard.hidden(self)
        self.has_none_hidden = not found
        return found

    def hostiles(self, fighter: Fighter) -> list[Fighter]:
        if self.has_none_hidden:
            return [*self.up_on(OTHER_SIDE[fighter.side])]
        return SteelAgeBoard.hostiles(self, fighter)

    def adjacent_hostiles(self, fighter: Fighter) -> Sequence[Fighter]:
        if fighter.id in self.kept_adjacent:
            return self.kept_adjacent[fighter.id]
        found = SteelAgeBoard.adjacent_hostiles(self, fighter)
        # The fallen are on nobody's list, so `put_at` wouldn't find theirs to drop it.
        if fighter.is_up:
            self.kept_adjacent[fighter.id] = found
        return found

    def is_engaged(self, fighter: Fighter) -> bool:
        if (near := self.kept_adjacent.get(fighter.id)) is None:
            near = self.adjacent_hostiles(fighter)
        # Most often there is nobody beside them, or someone with no condition to look into.
        if not near:
            return False
        return not near[0].conditions or SteelAgeBoard.is_engaged(self, fighter)

    def standing(self) -> Sequence[Fighter]:
        if self.kept_standing is None:
            self.kept_standing = SteelAgeBoard.standing(self)
        return self.kept_standing

    def set_order(self, order: list[str]) -> None:
        self.order = order
        self.kept_standing = None
        # Nothing tells the board when a condition ends.
        self.keeps_order = not any("slowed" in fighter.conditions for fighter in self.fighters.values())

    def is_order_current(self) -> bool:
        return self.keeps_order

    def put_at(self, fighter: Fighter, square: Square) -> None:
        left = self.adjacent_hostiles(fighter)
        fighter.at = square
        self.kept_adjacent.pop(fighter.id, None)
        for other in (*left, *self.adjacent_hostiles(fighter)):
            self.kept_adjacent.pop(other.id, None)

    def recount(self, fallen: Fighter | None = None) -> None:
        KeepsWhoIsUp.recount(self, fallen)
        if fallen is None:
            self.kept_adjacent, self.kept_standing = {}, None
            self.keeps_order = self.has_none_hidden = False
            return
        if self.kept_standing:
            self.kept_standing = without(fallen, self.kept_standing)
        for other in self.adjacent_hostiles(fallen):
            self.kept_adjacent.pop(other.id, None)
        self.kept_adjacent.pop(fallen.id, None)
