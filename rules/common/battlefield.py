"""The board that every system builds on: who is in the fight, who is still to come, and where they stand."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import takewhile
from math import sqrt
from operator import attrgetter
from typing import Any, Generic, TypeVar

from msgspec import convert

from rules.common.abilities.model import Ability, is_live, needs_watching
from rules.common.clock import day_of
from rules.common.combat import Arena, Combatant
from rules.common.deeds import Deed
from rules.common.fortifications import Fortifications, breached
from rules.common.house_rules import HouseRules
from rules.common.obstacles import Obstacles
from rules.common.setup import WAITING, Entrant
from rules.common.sides import Side
from rules.common.spacing import has_line, is_adjacent_from, squares_between
from rules.engine.geometry import centre
from rules.engine.grid import Grid, grid_of
from rules.engine.lights import Light, Lighting
from rules.engine.maps import Fog, Square
from rules.engine.sight import is_lit
from rules.engine.steps import Step, Table

C = TypeVar("C", bound=Combatant)
FEET = 5
"""To a square."""
PARTY = "party"
_HIDING = attrgetter("hiding")
WATCHERS: list[Callable[[Any, Table], list[Step[Any]]]] = []
"""Abilities register here, since they are made of steps on this board."""
OTHER_SIDE: dict[Side, Side] = {"party": "foes", "foes": "party"}


def combatant_fields(entrant: Entrant) -> dict[str, Any]:
    """The fields of `Combatant` that an entrant settles."""
    is_foe = entrant.side == "foes"
    return {
        "id": entrant.id,
        "name": entrant.alias or entrant.name,
        "true_name": entrant.name if entrant.alias else "",
        "shows": entrant.shows,
        "hiding": "ambush" if entrant.hidden and is_foe else "",
        "side": entrant.side,
        "emblem": entrant.emblem,
        "description": entrant.description,
        "at": entrant.at,
        "size": entrant.size,
        "facing": entrant.facing,
        "unit": entrant.unit if is_foe else "",
        "purse": entrant.purse,
        "light": entrant.light,
        "sees_in_dark": entrant.sees_in_dark,
    }


def feet_between(one: Combatant, other: Combatant) -> int:
    return squares_between(one, other) * FEET


def _packed_abilities(fighter: Combatant) -> list[Ability]:
    entries = [thing.entry for thing in getattr(fighter.sheet, "things", {}).values() if thing.entry]
    return [convert(one, Ability) for entry in entries for one in entry.get("abilities", ())]


def _has_limits(fighter: Combatant) -> bool:
    return any(one.uses or one.every > 1 for one in getattr(fighter.sheet, "held_abilities", ()))


class Battlefield(Arena, Generic[C], kw_only=True):
    grid: Grid
    fighters: dict[str, C] = {}
    """In the order in which they entered."""
    departed: dict[str, C] = {}
    """Those whom the GM has removed, kept for the sake of their sheets."""
    lighting: Lighting = Lighting()
    fortifications: Fortifications = ()
    reserves: list[Entrant] = []
    mapless: bool = False
    obstacles: Obstacles = Obstacles()
    known_ground: dict[str, Fog] = {}
    """Where sight is followed: the squares that one of the party has seen, by their id or else under `PARTY`."""
    has_large: bool = False
    """Whether anyone here has filled several squares. Until then, the busiest rules needn't look at sizes."""
    house_rules: HouseRules = HouseRules()
    creatures: dict[str, Entrant] = {}
    absent: tuple[str, ...] = ()
    fighting_elsewhere: tuple[str, ...] = ()
    """In a procedure that has waited: those of the board who are in a fight now."""
    deeds: tuple[Deed, ...] = ()
    """In a procedure: what has been done to the surroundings, and the place has yet to be told of."""
    has_abilities: bool = False
    """Whether anyone has had an ability that the shared rules must look out for, or anything that wears off."""
    triggered: dict[str, int] = {}
    """How often each ability has been set off in this round. It is replaced, never changed, so copies can share it."""

    def __post_init__(self) -> None:
        # A saved board is read back onto the map as the fight began.
        if self.fortifications:
            self.clear_breaches()

    def clear_breaches(self) -> None:
        """Take the walls and gates that have been destroyed off the grid."""
        if fallen := [one for one in self.fortifications if one.is_destroyed]:
            opened = self.grid.opened.difference(*[one.walls for one in fallen])
            self.grid = grid_of(breached(self.grid.map, fallen), opened)

    @property
    def pieces(self) -> Mapping[str, C]:
        return self.fighters

    @property
    def expected_sides(self) -> set[Side]:
        return {entrant.side for entrant in self.reserves if entrant.wave >= 0} if self.reserves else set()

    def enlist(self, entrant: Entrant) -> C:
        """The system's own combatant for an entrant."""
        raise NotImplementedError

    def enter(self, entrant: Entrant) -> C:
        self.departed.pop(entrant.id, None)
        fighter = self.fighters[entrant.id] = self.enlist(entrant)
        fighter.entered_with = fighter.vitality
        self.has_large |= fighter.size > 1
        if fighter.uses_spent:
            fighter.uses_spent = tuple(one for one in fighter.uses_spent if one.counts_on(day_of(self.clock)))
        self.note_abilities(fighter)
        self.recount()
        return fighter

    def note_abilities(self, fighter: C) -> None:
        """Called when someone may have gained one. They get the house's, and the board looks out for theirs."""
        if self.house_rules.standing or fighter.active:
            others = [one for one in fighter.active if one.is_aura or not one.granted]
            fighter.active = (*self.house_rules.granted_to(fighter.side), *others)
        # What is in the pack can be drawn at any time.
        live = [*fighter.live_abilities, *filter(is_live, _packed_abilities(fighter))]
        self.has_abilities |= bool(live or fighter.active or fighter.uses_spent or _has_limits(fighter))
        times_a_condition = any(one.condition and not one.icon for one in fighter.active)
        self.is_watched |= times_a_condition or bool(fighter.own_form) or any(map(needs_watching, live))

    def watch(self, table: Any, following: list[Any]) -> None:
        """What abilities make of a step comes next, once any wound of that step is settled."""
        settling = len(list(takewhile(lambda step: hasattr(step, "owed"), following)))
        following[settling:settling] = [step for watcher in WATCHERS for step in watcher(self, table)]

    def ground_known_to(self, fighter: C) -> Fog | None:
        """None if all of it is known to them."""
        return self.known_ground.get(PARTY, self.known_ground.get(fighter.id)) if fighter.side == "party" else None

    def landmarks(self) -> list[tuple[Square, str]]:
        """The system's own things that stand on a square, for the map to mark, each with its name."""
        return []

    def put_at(self, fighter: C, square: Square) -> None:
        fighter.at = square

    def recount(self, fallen: C | None = None) -> None:
        """Called after a change to who is up, who is hidden, their order or the grid. A mere fall names `fallen`.

        This and `put_at` matter only to a board that remembers such things, as a system's `rehearsal` may.
        """

    def loss_since(self, before: "Battlefield[C]", id: str) -> int:
        """The vitality that a fighter has lost since `before`, or since entering if they came later."""
        fighter = self.fighter_or_departed(id)
        began = before.fighters[id].vitality if id in before.fighters else fighter.entered_with
        if began is None:
            began = fighter.alone(fighter.sheet).vitality
        return max(0, (began or 0) - (fighter.vitality or 0))

    def up(self, id: str | None) -> C | None:
        fighter = self.fighters.get(id) if id else None
        return fighter if fighter and fighter.is_up else None

    def named(self, ids: Iterable[str]) -> list[C]:
        """Those of them who are still on the board."""
        return [self.fighters[id] for id in ids if id in self.fighters]

    def living(self, ids: Iterable[str]) -> list[C]:
        return [fighter for fighter in self.named(ids) if not fighter.is_dead]

    def fighter_or_departed(self, id: str) -> C:
        """Whether or not the GM has removed them."""
        return self.fighters.get(id) or self.departed[id]

    def may_see_odds(self, asker: C, other: C) -> bool:
        """Whether odds against the other may be shown, since they would give its figures away."""
        return asker.side == "foes" or other.is_open or self.open_odds

    def seen_by(self, fighter: C) -> list[C]:
        """Those whom a fighter can pick as a target, which nobody who has yielded or fled is."""
        side = fighter.side
        return [other for other in self.fighters.values() if not other.out and (not other.hiding or other.side == side)]

    def up_on(self, side: Side) -> Sequence[C]:
        found = []
        for one in self.fighters.values():
            if one.side == side and one.is_up:
                found.append(one)
        return found

    def hidden(self) -> Sequence[C]:
        return [*filter(_HIDING, self.fighters.values())]

    def hostiles(self, fighter: C) -> list[C]:
        """The enemies who are up, and that this fighter knows of."""
        found = []
        for one in self.up_on(OTHER_SIDE[fighter.side]):
            if not one.hiding:
                found.append(one)
        return found

    def allies(self, fighter: C) -> list[C]:
        """The others of the side who are up."""
        return [one for one in self.up_on(fighter.side) if one is not fighter]

    def adjacent_hostiles(self, fighter: C) -> Sequence[C]:
        if self.has_large:
            return [other for other in self.up_on(OTHER_SIDE[fighter.side]) if self.are_adjacent(fighter, other)]
        near, found = self.grid.steps[fighter.at], []
        for other in self.up_on(OTHER_SIDE[fighter.side]):
            if other.at in near:
                found.append(other)
        return found

    def are_adjacent(self, one: C, other: C) -> bool:
        if self.has_large:
            return is_adjacent_from(self.grid, one, one.at, other)
        return other.at in self.grid.steps[one.at]

    def can_touch(self, one: C, other: C) -> bool:
        """Whether the two are adjacent, or one stands over the other."""
        if self.has_large:
            return one is not other and (not squares_between(one, other) or self.are_adjacent(one, other))
        return one is not other and (one.at == other.at or other.at in self.grid.steps[one.at])

    def can_see(self, one: C | Entrant, other: C | Entrant) -> bool:
        is_clear = self.grid.sight[one.at, other.at] or has_line(self.grid, one, other)
        return is_clear and not (self.lighting.is_dark and self.is_too_dark(one, other))

    @property
    def lights(self) -> list[Light]:
        """The fixed lights, and those that anyone on the map carries."""
        carried = [(one.at, one.light_shed) for one in self.fighters.values() if not one.has_fled]
        carried += [(one.at, one.light) for one in self.reserves if one.wave == WAITING]
        return [*self.lighting.lights, *[Light(centre(at), radius) for at, radius in carried if radius]]

    def is_too_dark(self, one: C | Entrant, other: C | Entrant) -> bool:
        """Whether darkness alone would keep one from seeing the other. Whoever is adjacent is always made out."""
        if not self.lighting.is_dark or one.sees_in_dark or squares_between(one, other) <= 1:
            return False
        if isinstance(one, Combatant) and one.has_night_eyes:
            return False
        if other.size == 1:
            return not is_lit(self.grid, self.lights, other.at)
        lights = self.lights
        return not any(is_lit(self.grid, lights, square) for square in other.squares)

    def range_in_dark(self, one: C, other: C, squares: int) -> int:
        """A range, cut to how near one must come for their own light, if any, to show the other."""
        return min(squares, max(1, int(one.light_shed / sqrt(2)))) if self.is_too_dark(one, other) else squares


F = TypeVar("F", bound=Battlefield[Any])
