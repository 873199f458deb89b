"""What each audience sees of the field."""

from collections.abc import Iterator

from rules.common.entries import signed
from rules.common.scene import Arrow, Card, Group, Meter, Scene, Status
from rules.engine.dice import add_up
from rules.steel_age.board import Battle
from rules.steel_age.fighter import Fighter
from rules.steel_age.order import order_of
from rules.steel_age.shots import feet_between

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
    ordered = [board.fighters[id] for id in dict.fromkeys([*board.order, *board.fighters])]
    seen = {fighter.id: fighter for fighter in ordered if gm or not fighter.hiding}
    cards = {id: _card(board, fighter, seen, gm) for id, fighter in seen.items()}
    arrows = [
        arrow for fighter in seen.values() if fighter.is_up for arrow in _arrows(board, fighter) if arrow.target in seen
    ]
    groups = (
        [Group(title, [cards[one.id] for one in group]) for title, group in _groups(board, list(seen.values()))]
        if board.mapless
        else None
    )
    return Scene(
        max(board.round, 1), board.phase, board.outcome, list(cards.values()), arrows, board.grid.opened, groups
    )


def _groups(board: Battle, seen: list[Fighter]) -> Iterator[tuple[str, list[Fighter]]]:
    """Each knot of people who are in each other's reach, then everyone else."""
    engaged = [fighter for fighter in seen if fighter.is_up and board.adjacent_hostiles(fighter)]
    free = [fighter for fighter in seen if fighter.is_up and not board.adjacent_hostiles(fighter)]
    while engaged:
        knot = [engaged.pop(0)]
        for member in knot:
            knot += [other for other in engaged if other.side != member.side and board.are_adjacent(member, other)]
            engaged = [other for other in engaged if not any(other is tied for tied in knot)]
        yield "Engaged", knot
    for title, group in (
        ("Not Engaged", free),
        ("Out of the fight", [fighter for fighter in seen if not fighter.is_up]),
    ):
        if group:
            yield title, group


def status(fighter: Fighter, switches: tuple[str, ...], with_figures: bool) -> Status:
    state, tone = _STATES[fighter.state]
    if tone == "gone":
        return Status(state, tone)
    tags = [condition.title() for condition in fighter.conditions] + [boon.name for boon in fighter.boons]
    tags += ["In cover"] * fighter.taking_cover + ["Unloaded"] * bool(fighter.reloads_due)
    if not with_figures and fighter.shows == "nothing":
        return Status("", "well", (), tags) if fighter.is_up else Status("Down", tone, (), tags)
    if not with_figures:
        return Status(state, tone, (), tags)
    tags += ["Hidden"] * fighter.is_hidden + ["Leader"] * fighter.leader + ["Committed"] * fighter.committed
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


def _card(board: Battle, fighter: Fighter, seen: dict[str, Fighter], gm: bool) -> Card:
    return Card(
        id=fighter.id,
        name=f"{fighter.name} ({fighter.true_name})" if gm and fighter.true_name else fighter.name,
        side=fighter.side,
        emblem=fighter.emblem,
        status=status(fighter, board.switches, gm or fighter.is_open),
        doing=". ".join(_doing(board, fighter, seen)),
        order=order_of(fighter),
        at=None if fighter.routed or board.mapless else fighter.at,
        facing=fighter.facing,
        hidden=fighter.is_hidden,
    )


def _doing(board: Battle, fighter: Fighter, seen: dict[str, Fighter]) -> Iterator[str]:
    if (
        board.mapless
        and fighter.is_up
        and (enemies := board.hostiles(fighter))
        and not board.adjacent_hostiles(fighter)
    ):
        nearest = min(enemies, key=lambda enemy: feet_between(fighter, enemy))
        yield f"{feet_between(fighter, nearest)} ft from {nearest.name}"
    if fighter.momentum:
        yield f"Momentum over {board.fighters[fighter.momentum].name}"
    if fighter.task and (target := seen.get(fighter.task.target)):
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
