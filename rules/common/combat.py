"""Two sides, rounds and an outcome: what every system's board has."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, NamedTuple, Self

from msgspec.structs import replace

from rules.common.abilities.model import Ability, ActiveEffect, Spent, is_live
from rules.common.abilities.senses import has_night_sight, light_from
from rules.common.descriptions import Description
from rules.common.emblems import STRANGER
from rules.common.holdings.trade import Payment, Surroundings
from rules.common.setup import Document, Entrant
from rules.common.sides import Shows, Side
from rules.engine.board import Board, Piece
from rules.engine.footprints import footprint
from rules.engine.geometry import Direction
from rules.engine.maps import Square

Outcome = Literal["party", "foes", "draw"]
Hiding = Literal["", "ambush", "still", "unseen"]
"""A foe who is "unseen" is only out of the party's sight, and fights as any other does."""
Out = Literal["", "yielded", "fled"]


class Fate(NamedTuple):
    """What a fight did to one combatant."""

    fell: bool
    died: bool
    loss: int


class Combatant(Piece, kw_only=True):
    side: Side
    emblem: str = ""
    description: Description = Description()
    unit: str = ""
    true_name: str = ""
    """For the GM, when `name` is a false one."""
    shows: Shows = "word"
    hiding: Hiding = ""
    by_hand: bool = False
    """Whether the GM plays it even while it lurks."""
    out: Out = ""
    """How it has given up the fight, if it has."""
    at: Square = (0, 0)
    """The north-west one of its squares."""
    size: int = 1
    """Squares a side."""
    facing: Direction = "N"
    sheet: Any
    """As it was on entering. A system may keep the figures that change beside it."""
    entered_with: int | None = None
    """Its `vitality` on entering, since it may be harmed before the fight is first stored."""
    light: float = 0
    """The radius of the light that it carries, which burns on if it falls."""
    sees_in_dark: bool = False
    purse: int = 0
    payments: tuple[Payment, ...] = ()
    """Those that the ledger has yet to be told of."""
    active: tuple[ActiveEffect, ...] = ()
    uses_spent: tuple[Spent, ...] = ()
    last_health: int | None = None
    """When abilities last looked. It is -1 for the fallen."""
    own_form: Entrant | None = None
    """While an ability has given it another."""

    hiding_rule: ClassVar[str] = ""

    @classmethod
    def alone(cls, sheet: Any, **fields: Any) -> Self:
        """A combatant on no board, for the figures that follow from a sheet."""
        fighter = cls(id="", name="", side="party", sheet=sheet, **fields)
        fighter.take_sheet(sheet, 0)
        return fighter

    @property
    def squares(self) -> tuple[Square, ...]:
        return footprint(self.at, self.size)

    @property
    def light_shed(self) -> float:
        """By what it carries, or by an ability."""
        if self.active or getattr(self.sheet, "passives", ()):
            return max(self.light, light_from(self.sheet, self.active))
        return self.light

    @property
    def has_night_eyes(self) -> bool:
        return self.sees_in_dark or has_night_sight(self.sheet, self.active)

    @property
    def name_for_gm(self) -> str:
        return f"{self.name} ({self.true_name})" if self.true_name else self.name

    @property
    def live_abilities(self) -> tuple[Ability, ...]:
        """Those that the shared rules must look out for, from its sheet, its conditions and the house rules."""
        found: tuple[Ability, ...] = getattr(self.sheet, "live_abilities", ())
        for active in self.active:
            for ability in active.abilities:
                if is_live(ability):
                    found += (ability if ability.name else replace(ability, name=active.name),)
        return found

    @property
    def emblem_for_players(self) -> str:
        return STRANGER if self.true_name else self.emblem

    @property
    def picture_for_players(self) -> str:
        return "" if self.true_name else self.description.picture

    @property
    def vitality(self) -> int | None:
        """The figure whose fall is counted as its loss in a fight."""
        return None

    @property
    def is_open(self) -> bool:
        return self.side == "party" or (self.shows == "figures" and not self.hiding)

    @property
    def is_hidden(self) -> bool:
        return bool(self.hiding)

    @property
    def is_lurking(self) -> bool:
        """Whether it is hidden on purpose."""
        return self.hiding in ("ambush", "still")

    @property
    def plays_itself(self) -> bool:
        return self.is_lurking and not self.by_hand

    @property
    def is_up(self) -> bool:
        """Whether it is still in the fight. Nobody who is `out` is."""
        raise NotImplementedError

    @property
    def is_dead(self) -> bool:
        return False

    @property
    def has_fled(self) -> bool:
        """Whether it has left the field by the rules, and so has no token."""
        return self.out == "fled"

    @property
    def has_yielded(self) -> bool:
        """Whether it has laid down its arms, and hasn't fallen since."""
        return self.out == "yielded" and replace(self, out="").is_up

    @property
    def has_fallen(self) -> bool:
        return not (self.is_up or self.has_fled or self.has_yielded)

    @property
    def is_companion(self) -> bool:
        """Whether it comes and goes with another, on whose sheet it is kept."""
        return False

    def transact(self, payment: Payment) -> None:
        """The caller has checked that there is enough to give, and moves any thing on the sheet itself."""
        self.purse += payment.coins
        self.payments += (payment,)

    def current_sheet(self) -> Any:
        return self.sheet

    def as_entrant(self, sheet: Document) -> Entrant:
        """Who it is, apart from where it stands and what it is doing."""
        return Entrant(
            self.id,
            self.true_name or self.name,
            self.side,
            sheet,
            emblem=self.emblem,
            alias=self.name if self.true_name else "",
            shows=self.shows,
            purse=self.purse,
            size=self.size,
            description=self.description,
        )

    def take_sheet(self, sheet: Any, round: int) -> None:
        self.sheet = sheet


class Arena(Board, kw_only=True):
    round: int = 0
    phase: str = ""
    clock: int = 0
    """The campaign's time in minutes. Only procedures between fights move it."""
    switches: tuple[str, ...] = ()
    passed: bool | None = None
    """Whether the last check asked for was passed."""
    open_odds: bool = False
    ended: Outcome | None = None
    """How the fight stood when it was closed."""
    surroundings: Surroundings | None = None
    """Only between fights, in a system whose procedures trade."""

    @property
    def pieces(self) -> Mapping[str, Combatant]:
        raise NotImplementedError

    @property
    def is_a_fight(self) -> bool:
        """As against a procedure between fights. A fight can wait for someone before its first round."""
        return bool(self.round or self.phase)

    @property
    def is_closed(self) -> bool:
        return self.ended is not None

    @property
    def expected_sides(self) -> set[Side]:
        """The sides with someone still due to arrive."""
        return set()

    @property
    def outcome(self) -> Outcome | None:
        """Who has won, if anyone. That is decided once a side has nobody up, though there may be more to play."""
        if self.ended:
            return self.ended
        standing = self.expected_sides
        for piece in self.pieces.values():
            if piece.side not in standing and piece.is_up:
                if standing:
                    return None
                standing.add(piece.side)
        if len(standing) == 2:
            return None
        return standing.pop() if standing else "draw"
