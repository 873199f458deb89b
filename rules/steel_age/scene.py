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
    """Each of the party with the foes that are on them, then everyone else."""
    beside = {
        one.id: [other for other in board.adjacent_hostiles(one) if not (one.hiding or other.hiding)]
        for one in seen
        if one.is_up
    }
    free = [fighter for fighter in seen if fighter.is_up and not beside[fighter.id]]
    knots = {hero.id: [hero] for hero in seen if hero.side == "party" and beside.get(hero.id)}
    for foe in (fighter for fighter in seen if fighter.side == "foes" and beside.get(fighter.id)):
        named = foe.last_declared.target if foe.last_declared else ""
        knots[min(beside[foe.id], key=lambda hero: (hero.id != named, len(knots[hero.id]))).id].append(foe)
    for id in [id for id, knot in knots.items() if len(knot) == 1]:
        next(knot for knot in knots.values() if any(one is beside[id][0] for one in knot)).extend(knots.pop(id))
    yield from (("Engaged", knot) for knot in knots.values())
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
        name=fighter.name_for_gm if gm else fighter.name,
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
    if (
        board.mapless
        and fighter.is_up
        and len(beside := [one for one in board.adjacent_hostiles(fighter) if one.id in seen]) > 1
    ):
        yield f"In reach of {', '.join(enemy.name for enemy in beside)}"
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
