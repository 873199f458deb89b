"""Hiding the foes whom the party can't see: those under painted fog and, in a place, those out of its sight."""

from collections.abc import Collection, Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from play.fights.party_sight import Moment, SightState, as_seen, follow, lookout_of
from play.maps.lookout import Lookout
from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant, Hiding
from rules.common.hiding import INTO_VIEW
from rules.common.moving.doors import doors_in_reach
from rules.common.refereeing.referee import referee_of
from rules.common.spacing import squares_of
from rules.engine import fog
from rules.engine.grid import grid_of
from rules.engine.live import Live
from rules.engine.maps import Fog, Square
from rules.engine.steps import Step, Table


class FogState(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a revision keeps of the fog, so that undo takes it back with everything else."""

    fog: Fog = ()
    veiled: dict[str, Hiding] = {}
    """The foes under it, and how each will be hiding once it lifts."""
    sight: SightState | None = None
    """Only in a place."""


class _Emerge(Step[Any], frozen=True):
    """The step that reveals foes when the fog lifts from them. It never waits, and so is never stored."""

    foes: tuple[str, ...]

    def run(self, board: Battlefield[Any], table: Table) -> None:
        for id in self.foes:
            who = board.fighters[id]
            table.tell("", INTO_VIEW, tone="grave" if who.is_up else "", who=who)
        referee_of(board).after_move(board, table)


class FoggedLive(Live[Any]):
    """A live fight that, after every step, lifts the fog from the party and hides every foe whom it can't see."""

    veiled: dict[str, Hiding]
    sight: SightState | None = None
    characters: Collection[str] = ()

    @property
    def fog_state(self) -> FogState:
        return FogState(self.map.fog, self.veiled, self.sight)

    @property
    def lookout(self) -> Lookout | None:
        return lookout_of(self.board, self.sight, self.characters) if self.sight else None

    def board_for(self, owner: str) -> Any:
        if self.sight and self.sight.own_sight and owner in self.characters and (lookout := self.lookout):
            return as_seen(self.board, self.sight, lookout.sight([owner]))
        return self.board

    def step(self) -> bool:
        if not self.sight or self.is_over:
            return self._step_under_fog()
        before, step = self._moment(), self.fight.agenda[-1]
        if not self._step_under_fog():
            return False
        # A step that reveals a foe and then runs again would never get further if the foe were hidden in between.
        self._follow_sight(before, may_hide=self.fight.agenda[-1:] != [step])
        return True

    def _step_under_fog(self) -> bool:
        if not self.map.fog:
            return super().step()
        told, outlooks = len(self.events), self._outlooks()
        if not super().step():
            return False
        self._veil(told)
        moved = [at for id, (at, doors) in self._outlooks().items() if outlooks.get(id) != (at, doors)]
        self._lay(self._lifted_from(moved))
        return True

    def lay(self, new: Fog) -> None:
        """Set the fog, keeping it off the party's own squares."""
        before = self._moment()
        self._lay(new)
        self._follow_sight(before)

    def lift_everything(self) -> None:
        """For a forecast, which has no GM to lift fog, and shows nobody anything."""
        self.sight, self.board.known_ground = None, {}
        self._lay(())
        for foe in self._side("foes"):
            foe.hiding = foe.hiding if foe.is_lurking else ""

    def _lay(self, new: Fog) -> None:
        if new != self.map.fog:
            self._set(new)
            self._set(fog.with_fog(self.map, self.board.grid.fog - squares_of(self._side("party"))).fog)
        elif all(self._is_under_fog(foe) for foe in self._side("foes") if foe.id in self.veiled):
            return
        self._veil(len(self.events))
        self.interject(_Emerge(self._unveil()))
        if not super().step():
            self.skip()

    def begin(self, first: Fog, sight: SightState | None = None) -> None:
        self.sight = sight
        self._set(first)
        self._veil(0)
        self._follow_sight(Moment(0, None, {}, {}))

    def _moment(self) -> Moment:
        foes = [foe for foe in self._side("foes") if foe.id not in self.veiled]
        shown, hidden = ({foe.id: foe.at for foe in foes if foe.is_hidden == flag} for flag in (False, True))
        return Moment(len(self.events), self.lookout, shown, hidden)

    def _follow_sight(self, before: Moment, may_hide: bool = True) -> None:
        if self.sight and (lookout := self.lookout):
            self.sight = follow(self.board, self.events, self.sight, lookout, before, may_hide)

    def _side(self, side: str) -> list[Combatant]:
        return [one for one in self.board.fighters.values() if one.side == side]

    def _is_under_fog(self, foe: Combatant) -> bool:
        return all(square in self.board.grid.fog for square in foe.squares)

    def _outlooks(self) -> dict[str, tuple[Square, set[str]]]:
        board = self.board
        return {
            hero.id: (hero.at, {door.id for door in doors_in_reach(board, hero)} & board.grid.opened)
            for hero in self._side("party")
        }

    def _lifted_from(self, squares: Iterable[Square]) -> Fog:
        seen = {square for at in squares for square in fog.in_sight(self.board.grid, at)}
        return fog.with_fog(self.map, self.board.grid.fog - seen).fog if seen else self.map.fog

    def _set(self, new: Fog) -> None:
        self.map = replace(self.map, fog=new)
        self.board.grid = grid_of(self.map, self.board.grid.opened)
        self.board.clear_breaches()

    def _veil(self, told: int) -> None:
        """Hide foes that a step has put or shown under the fog, and make its lines about them the GM's alone."""
        for foe in self._side("foes"):
            if self._is_under_fog(foe) and not (foe.id in self.veiled and foe.hiding == "still"):
                self.veiled[foe.id], foe.hiding = foe.hiding, "still"
                self.events[told:] = [event.hiding(foe.id) for event in self.events[told:]]

    def _unveil(self) -> tuple[str, ...]:
        out = [foe for foe in self._side("foes") if foe.id in self.veiled and not self._is_under_fog(foe)]
        for foe in out:
            foe.hiding = self.veiled.pop(foe.id)
        return tuple(foe.id for foe in out if not foe.has_fled)
