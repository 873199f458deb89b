"""What each audience sees of the field."""

from collections.abc import Iterator

from rules.common.entries import signed
from rules.common.scene import Arrow, Card, Meter, Scene, Status
from rules.engine.dice import add_up
from rules.steel_age.board import Battle
from rules.steel_age.fighter import Fighter
from rules.steel_age.rounds import order_of

_STATES = {
    "unwounded": ("Unwounded", "well"),
    "wounded": ("Wounded", "hurt"),
    "bleeding": ("Bleeding Out", "down"),
    "stable": ("Stabilized", "down"),
    "dead": ("Dead", "gone"),
    "routed": ("Routed", "gone"),
}
_TASKS = {"aim": "Aiming at", "cast": "Casting on", "stabilize": "Tending"}


def scene(board: Battle, gm: bool) -> Scene:
    ids = dict.fromkeys([*board.order, *board.fighters])
    cards = [_card(board, board.fighters[id], gm) for id in ids]
    arrows = [arrow for fighter in board.fighters.values() if fighter.is_up for arrow in _arrows(board, fighter)]
    return Scene(max(board.round, 1), board.phase, board.outcome, cards, arrows, board.grid.opened)


def status(fighter: Fighter, switches: tuple[str, ...], with_figures: bool) -> Status:
    state, tone = _STATES[fighter.state]
    if tone == "gone":
        return Status(state, tone)
    tags = [condition.title() for condition in fighter.conditions] + [boon.name for boon in fighter.boons]
    tags += ["In cover"] * fighter.taking_cover + ["Unloaded"] * bool(fighter.reloads_due)
    if not with_figures:
        return Status(state, tone, (), tags)
    tags += ["Leader"] * fighter.leader + ["Committed"] * fighter.committed
    tags += [f"Rolls {signed(fighter.situational)}"] * bool(fighter.situational)
    return Status(state, tone, list(_meters(fighter, switches)), tags)


def _meters(fighter: Fighter, switches: tuple[str, ...]) -> Iterator[Meter]:
    yield Meter("Health", fighter.health, fighter.sheet.max_health)
    notes = [fighter.now.fatigue_due and f"+{fighter.now.fatigue_due} due"]
    notes.append(fighter.lingering_fatigue and f"{fighter.lingering_fatigue} Lingering")
    yield Meter(
        "Fatigue", fighter.fatigue + fighter.lingering_fatigue, note=", ".join(str(note) for note in notes if note)
    )
    if fighter.sheet.level("unseen_craft") or fighter.total_strain:
        yield Meter("Strain", fighter.total_strain, note=f"of {add_up(fighter.sheet.strain_threshold(switches))}")


def _card(board: Battle, fighter: Fighter, gm: bool) -> Card:
    return Card(
        id=fighter.id,
        name=fighter.name,
        side=fighter.side,
        emblem=fighter.emblem,
        status=status(fighter, board.switches, gm or fighter.is_open),
        doing=". ".join(_doing(board, fighter)),
        order=order_of(fighter),
        at=None if fighter.routed else fighter.at,
        facing=fighter.facing,
    )


def _doing(board: Battle, fighter: Fighter) -> Iterator[str]:
    if fighter.momentum:
        yield f"Momentum over {board.fighters[fighter.momentum].name}"
    if fighter.task and (target := board.fighters.get(fighter.task.target)):
        yield (
            f"Casting {fighter.task.working.name}"
            if fighter.task.working
            else f"{_TASKS[fighter.task.kind]} {target.name}"
        )
    for held in fighter.sustaining:
        yield f"Sustaining {held.working.name}"


def _arrows(board: Battle, fighter: Fighter) -> Iterator[Arrow]:
    if fighter.momentum:
        yield Arrow(fighter.id, fighter.momentum, "Momentum over", strong=True)
    elif fighter.now.declared and board.up(fighter.now.declared.target) and board.phase in ("clash", "press"):
        yield Arrow(fighter.id, fighter.now.declared.target, "Names")
    if fighter.task and fighter.task.target != fighter.id and fighter.task.target in board.fighters:
        yield Arrow(fighter.id, fighter.task.target, _TASKS[fighter.task.kind])
