"""Painted fog in a fight: it hides the foes under it, and draws back from the party."""

from typing import Any

from msgspec.structs import replace

from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant, Hiding
from rules.common.hiding import INTO_VIEW
from rules.common.moving.doors import doors_in_reach
from rules.common.refereeing.referee import referee_of
from rules.common.setup import Setup
from rules.common.sides import Side
from rules.common.spacing import squares_of
from rules.engine import fog
from rules.engine.grid import grid_of
from rules.engine.live import Live
from rules.engine.maps import BattleMap, Fog, Square
from rules.engine.steps import Step, Table

Veiled = dict[str, Hiding]
"""The foes under fog, and how each will be hiding once it lifts."""
Outlooks = dict[str, tuple[Square, set[str]]]
"""Where each of the party stands, and the open doors beside them."""


def opening_map(setup: Setup) -> BattleMap:
    """The map as the fight begins."""
    if setup.mapless or not setup.map.fog:
        return fog.cleared(setup.map)
    return fog.at_the_start(
        setup.map, squares_of(one for one in setup.entrants if one.side == "party" and not one.wave)
    )


def everyone_of(board: Battlefield[Any], side: Side) -> list[Combatant]:
    return [one for one in board.fighters.values() if one.side == side]


def _is_under_fog(board: Battlefield[Any], foe: Combatant) -> bool:
    return board.grid.fog.issuperset(foe.squares)


def outlooks_of(board: Battlefield[Any]) -> Outlooks:
    return {
        hero.id: (hero.at, {door.id for door in doors_in_reach(board, hero)} & board.grid.opened)
        for hero in everyone_of(board, "party")
    }


def fog_after(board: Battlefield[Any], before: Outlooks) -> Fog:
    """What is left once it has drawn back from those whose outlook has changed."""
    moved = [at for id, (at, doors) in outlooks_of(board).items() if before.get(id) != (at, doors)]
    return fog.drawn_back(board.grid, moved)


def set_fog(board: Battlefield[Any], new: Fog) -> None:
    board.grid = grid_of(replace(board.grid.map, fog=new), board.grid.opened)
    board.recount()


def veil(board: Battlefield[Any], veiled: Veiled) -> list[str]:
    """Hide the foes that have been put or shown under the fog, and return their ids."""
    hidden = []
    for foe in everyone_of(board, "foes"):
        if not (foe.hiding == "still" and foe.id in veiled) and _is_under_fog(board, foe):
            veiled[foe.id], foe.hiding = foe.hiding, "still"
            hidden.append(foe.id)
            board.recount()
    return hidden


def has_come_out(board: Battlefield[Any], veiled: Veiled) -> bool:
    return not all(_is_under_fog(board, foe) for foe in board.named(veiled))


class Emerge(Step[Any], frozen=True):
    """The step that reveals foes when the fog lifts from them. It never waits, and so is never stored."""

    foes: tuple[str, ...]

    def run(self, board: Battlefield[Any], table: Table) -> None:
        for id in self.foes:
            who = board.fighters[id]
            table.tell("", INTO_VIEW, tone="grave" if who.is_up else "", who=who)
        referee_of(board).after_move(board, table)


def unveil(board: Battlefield[Any], veiled: Veiled) -> Emerge:
    out = [foe for foe in everyone_of(board, "foes") if foe.id in veiled and not _is_under_fog(board, foe)]
    for foe in out:
        foe.hiding = veiled.pop(foe.id)
    return Emerge(tuple(foe.id for foe in out if not foe.has_fled))


class LiveUnderFog(Live[Any]):
    """A live fight that, after every step, lifts the fog from the party and hides whoever is under it."""

    veiled: Veiled

    def step(self) -> bool:
        if not self.map.fog:
            return super().step()
        told, outlooks = len(self.events), self._outlooks()
        if not super().step():
            return False
        self._veil(told)
        self._lay(fog_after(self.board, outlooks))
        return True

    def _outlooks(self) -> Outlooks:
        return outlooks_of(self.board)

    def _lay(self, new: Fog) -> None:
        if new != self.map.fog:
            self._set(new)
            self._set(fog.with_fog(self.map, self.board.grid.fog - squares_of(everyone_of(self.board, "party"))).fog)
        elif not has_come_out(self.board, self.veiled):
            return
        self._veil(len(self.events))
        self.interject(unveil(self.board, self.veiled))
        if not super().step():
            self.skip()

    def _set(self, new: Fog) -> None:
        self.map = replace(self.map, fog=new)
        set_fog(self.board, new)

    def _veil(self, told: int) -> None:
        """A step's lines about those whom it leaves under the fog are the GM's alone."""
        for id in veil(self.board, self.veiled):
            self.events[told:] = [event.hiding(id) for event in self.events[told:]]
