"""One creature on a board of its own, for what the rules say of it, or do to it, outside any fight."""

from random import Random
from typing import Any

from msgspec.structs import replace

from rules.common.abilities.badges import with_badges
from rules.common.battlefield import Battlefield
from rules.common.documents import plain
from rules.common.scene import Status
from rules.common.setup import Document, Entrant, Setup
from rules.common.system import System
from rules.engine.events import Event
from rules.engine.fight_state import FightState
from rules.engine.live import Live
from rules.engine.maps import BattleMap
from rules.engine.steps import Step

_GROUND = BattleMap(20, 20)


def board_of(system: System[Any, Any], setup: Setup, entrant: Entrant) -> Battlefield[Any]:
    """`setup` gives the campaign's settings and the time."""
    entrant = replace(entrant, at=(0, 0), wave=0, traits=())
    board: Battlefield[Any] = system.muster(replace(setup, map=_GROUND, entrants=(entrant,)))
    return board


def _bare(system: System[Any, Any], switches: tuple[str, ...], clock: int) -> Setup:
    return Setup(system.id, _GROUND, (), switches, clock=clock)


def has_effects(sheet: Any) -> bool:
    return bool(getattr(getattr(sheet, "vitals", None), "active", ()))


def whole_status(system: System[Any, Any], sheet: Any, switches: tuple[str, ...], clock: int) -> Status:
    """With its figures and its conditions."""
    status = system.status(sheet, switches)
    if not (status.tags or has_effects(sheet)):
        return status
    board = board_of(system, _bare(system, switches, clock), Entrant("one", "One", "party", plain(sheet)))
    return with_badges(board, board.fighters["one"], status, with_figures=True)


def status_for(system: System[Any, Any], entrant: Entrant, switches: tuple[str, ...], clock: int, gm: bool) -> Status:
    """As much as this audience would see of it in a fight."""
    if gm or entrant.side == "party" or entrant.shows == "figures":
        return whole_status(system, system.sheet(entrant.sheet), switches, clock)
    board = board_of(system, _bare(system, switches, clock), replace(entrant, hidden=False))
    return next(card.status for card in system.scene(board, False).cards if card.id == entrant.id)


def after_step(
    system: System[Any, Any], setup: Setup, entrant: Entrant, step: Step[Any]
) -> tuple[Document, list[Event]]:
    """Its sheet once a step has run, and what was told."""
    live = Live(system.codec, _GROUND, FightState(board_of(system, setup, entrant), [step]), Random())
    live.advance()
    return plain(live.board.fighters[entrant.id].current_sheet()), live.events
