"""Playing a fight many times over with the system's own tactics."""

from collections.abc import Iterator
from random import Random
from typing import Any

from msgspec import Struct

from rules.common.battlefield import Battlefield
from rules.common.combat import Fate, Outcome
from rules.common.copying import copied
from rules.common.fog_forecast import FoggedTable, NarratedUnderFog, suggested
from rules.common.system import System
from rules.common.veiling import Veiled, veil
from rules.engine.events import Event
from rules.engine.fight_state import FightState
from rules.engine.forecast_table import ForecastTable
from rules.engine.maps import BattleMap
from rules.engine.shared_dice import SharedDiceTable

ROUND_LIMIT, LONG_ROUND_LIMIT = 50, 150


class SimulatedFight(Struct, frozen=True, gc=False):
    """One simulated fight."""

    number: int
    outcome: Outcome | None
    """None if it was still undecided at the round limit."""
    rounds: int
    fates: dict[str, Fate]
    """Of the party's side, by id."""


def round_limit(board: Battlefield[Any]) -> int:
    """A siege is fought one at a time in a breach, and foes under fog are met a room at a time."""
    return LONG_ROUND_LIMIT if board.fortifications or board.grid.fog else ROUND_LIMIT


def _fight_seed(seed: int, number: int) -> int:
    # Each fight has its own source, so that it doesn't matter who plays it or in what order.
    return seed << 32 | number


def _dice(seed: int, number: int) -> Random:
    return Random(_fight_seed(seed, number))


def play(
    rules: System[Any, Any],
    start: FightState[Any, Any],
    seed: int,
    numbers: range,
    shares_dice: bool = False,
    veiled: Veiled | None = None,
) -> Iterator[SimulatedFight]:
    """With `shares_dice`, each fight can be set against the one of the same number in another set-up."""
    first, limit = max(start.board.round, 1), round_limit(start.board)
    party = [id for id, piece in start.board.pieces.items() if piece.side == "party"]
    has_fog = bool(start.board.grid.fog)
    for number in numbers:
        board = rules.rehearsal(start.board)
        table = (
            SharedDiceTable(board, _fight_seed(seed, number))
            if shares_dice
            else ForecastTable(board, _dice(seed, number))
        )
        if has_fog:
            table = FoggedTable(table, veiled or {})
        table.play(start.agenda, lambda board: board.round >= first + limit)
        rounds = min(board.round - first + 1, limit)
        yield SimulatedFight(number, board.outcome, rounds, {id: rules.fate(start.board, board, id) for id in party})


def narrate(
    rules: System[Any, Any],
    start: FightState[Any, Any],
    map: BattleMap,
    seed: int,
    number: int,
    most: int,
    veiled: Veiled | None = None,
) -> list[Event]:
    """The events of one simulated fight, found by playing it again until it has told `most`."""
    last = max(start.board.round, 1) + round_limit(start.board)
    live = NarratedUnderFog(rules.codec, map, FightState(copied(start.board), list(start.agenda)), _dice(seed, number))
    live.veiled = dict(veiled or {})
    veil(live.board, live.veiled)
    while not live.is_over and len(live.events) < most:
        told = len(live.events)
        if not live.step():
            for prompt in live.prompts:
                live.answer(
                    prompt.token, suggested(live.board, live.veiled, prompt.question) if prompt.question else None
                )
        elif live.board.round >= last:
            return live.events[:told]
    return live.events
