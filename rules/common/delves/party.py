"""The party between the fights of a delve: their sheets, and what tending and resting do to them."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.common.abilities.durations import RunOut
from rules.common.recovery import RestKind
from rules.common.scene import Meter
from rules.common.setup import Document, Entrant, Setup
from rules.common.system import System
from rules.engine.errors import Illegal
from rules.engine.maps import BattleMap
from rules.engine.shared_dice import SharedDiceTable
from rules.engine.steps import Step

_CAMP = BattleMap(20, 20)
_MOST_TENDING = 100
"""Procedures after one fight, in case a system's tending would never end."""


class Party(NamedTuple):
    """Everyone on the party's side, by id."""

    sheets: Mapping[str, Document]
    clock: int
    up: frozenset[str] = frozenset()
    dead: frozenset[str] = frozenset()
    meters: Mapping[str, list[Meter]] = {}
    supplies: int = 0


class Camp:
    """Runs procedures between fights. `seed` names their dice."""

    def __init__(self, system: System[Any, Any], setup: Setup) -> None:
        self.system, self.setup = system, replace(setup, map=_CAMP)
        self.side = {one.id: replace(one, wave=0, at=(0, 0)) for one in setup.entrants if one.side == "party"}

    def tend(self, sheets: Mapping[str, Document], clock: int, dead: frozenset[str], seed: int) -> Party:
        table, closing = self._pitch(sheets, clock, dead, seed)
        for step in islice(self.system.recovery.tend(table.board), _MOST_TENDING):
            with suppress(Illegal):
                table.play([*closing, step], lambda board: False)
        return self._strike(table, clock, dead)

    def rest(self, party: Party, kind: RestKind, seed: int) -> Party | None:
        """None if the rules refuse it."""
        table, closing = self._pitch(party.sheets, party.clock, party.dead, seed)
        try:
            table.play([*closing, kind.step(tuple(table.board.fighters))], lambda board: False)
        except Illegal:
            return None
        return self._strike(table, party.clock, party.dead)

    def _pitch(
        self, sheets: Mapping[str, Document], clock: int, dead: Iterable[str], seed: int
    ) -> tuple[SharedDiceTable[Any], list[Step[Any]]]:
        living: list[Entrant] = [replace(one, sheet=sheets[id]) for id, one in self.side.items() if id not in dead]
        state = self.system.interlude(replace(self.setup, entrants=tuple(living), clock=clock), ())
        return SharedDiceTable(state.board, seed), state.agenda

    def _strike(self, table: SharedDiceTable[Any], pitched_at: int, dead: frozenset[str]) -> Party:
        board = table.board
        if board.has_abilities and board.clock > pitched_at:
            table.play([RunOut(id) for id in board.fighters], lambda board: False)
        system, everyone = self.system, [board.fighters[id] for id in self.side if id in board.fighters]
        living = {one.id: one.current_sheet() for one in everyone if not one.is_dead}
        return Party(
            system.sheets(board),
            board.clock,
            frozenset(one.id for one in everyone if one.is_up),
            dead.union(one.id for one in everyone if one.is_dead),
            {id: list(system.status(sheet, board.switches).meters) for id, sheet in living.items()},
            sum(thing.count for sheet in living.values() for thing, _ in system.gear.consumables(sheet).values()),
        )
