"""Modifiers that depend on what the dice show, and the odds with those and with a reroll (LW-73).

The dice that count are those of the first two rolls: Skill and Affinity, or Affinity and weapon.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from math import prod

from msgspec.structs import replace

from rules.common.abilities.model import Showing, is_constant
from rules.common.abilities.modifiers import dice_show
from rules.engine.odds import Spread, totals
from rules.engine.pool import Faces, Pool
from rules.engine.rolls import Modifier, Roll, Rolled, add_up
from rules.last_war.combat.fighter import Fighter

Bonuses = tuple[tuple[Showing, Modifier], ...]


def bonuses_of(fighter: Fighter, abouts: Collection[str]) -> Bonuses:
    if not (fighter.active or fighter.sheet.has_dice_tricks):
        return ()
    held = [(one.name, one) for one in fighter.sheet.held_abilities]
    held += [(one.name or active.name, one) for active in fighter.active for one in active.abilities]
    return tuple(
        (ability.dice_show, Modifier(name, effect.amount, "LW-73"))
        for name, ability in held
        if ability.dice_show and is_constant(ability)
        for effect in ability.effects
        if effect.does == "modifier" and effect.about in abouts
    )


def _pool(roll: Roll) -> Pool:
    assert isinstance(roll.source, Pool)
    return roll.source


def shown_by(rolled: Sequence[Rolled]) -> tuple[tuple[int, int], ...]:
    """The size of each die that counts, and the first face that it kept."""
    shown: list[tuple[int, int]] = []
    for one in rolled[:2]:
        sizes = _pool(one.roll).sizes
        shown += zip(sizes, one.faces if sizes[1:] else [min(one.raw, sizes[0])], strict=False)
    return tuple(shown)


def as_one_roll(shown: Sequence[tuple[int, int]]) -> Rolled:
    """For the shared rules, which look at a single roll."""
    return Roll("", "", "", Pool(tuple(size for size, _ in shown))).showing(tuple(face for _, face in shown))


def _earned(shown: Sequence[tuple[int, int]], bonuses: Bonuses) -> tuple[Modifier, ...]:
    return tuple(modifier for showing, modifier in bonuses if dice_show(as_one_roll(shown), showing))


def with_bonuses(rolled: Sequence[Rolled], bonuses: Bonuses) -> Sequence[Rolled]:
    """The rolls, with whatever the dice have earned added to the first."""
    if not (bonuses and (earned := _earned(shown_by(rolled), bonuses))):
        return rolled
    first = rolled[0]
    roll = replace(first.roll, modifiers=first.roll.modifiers + earned)
    return [replace(first, roll=roll, total=first.total + add_up(earned)), *rolled[1:]]


def _ways(roll: Roll) -> Iterator[tuple[int, Faces | None, float]]:
    """Each total with its faces and its chance. Several dice that show nothing special are lumped, with no faces."""
    sizes, flat, spread = _pool(roll).sizes, add_up(roll.modifiers), dict(totals(roll))
    if len(sizes) > 1:
        for faces in {sizes, *[(face,) * len(sizes) for face in range(1, min(sizes) + 1)]}:
            spread[sum(faces) + flat] -= 1 / prod(sizes)
            yield sum(faces) + flat, faces, 1 / prod(sizes)
    for total, share in spread.items():
        if share > 1e-12:
            yield total, None if sizes[1:] else (min(total - flat, sizes[0]),), share


def _better_of_two(ways: list[tuple[int, float]]) -> Iterator[tuple[int, float]]:
    below = 0.0
    for total, share in sorted(ways):
        yield total, (below + share) ** 2 - below**2
        below += share


def spread_with(
    rolls: Sequence[Roll], bonuses: Bonuses, rerolls_below: int | None = None, twice: bool = False
) -> Spread:
    """The chance of each total. If it falls short of `rerolls_below`, the first roll is made again.

    With `twice` it is made twice and the better counts, which reaches any total just as often as a reroll does.
    """
    if not bonuses and rerolls_below is None and not twice:
        return totals(*rolls)
    sizes, firsts = [size for roll in rolls[:2] for size in _pool(roll).sizes], list(_ways(rolls[0]))
    rest = totals(*rolls[2:]) if rolls[2:] else {0: 1.0}
    # What the first roll adds depends on the second only by its faces.
    others: dict[Faces | None, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for second, faces, share in _ways(rolls[1]) if rolls[1:] else [(0, (), 1.0)]:
        for more, its_share in rest.items():
            others[faces if bonuses else None][second + more] += share * its_share
    spread: Spread = defaultdict(float)
    for faces, other_totals in others.items():
        added = [
            (
                total
                + (
                    add_up(_earned(list(zip(sizes, own + faces, strict=True)), bonuses))
                    if own and faces is not None
                    else 0
                ),
                share,
            )
            for total, own, share in firsts
        ]
        if twice:
            added = list(_better_of_two(added))
        for other, other_share in other_totals.items():
            fails = [rerolls_below is not None and total + other < rerolls_below for total, _ in added]
            again = sum(share for (_, share), has_failed in zip(added, fails, strict=True) if has_failed)
            for (total, share), has_failed in zip(added, fails, strict=True):
                spread[total + other] += other_share * share * (again if has_failed else 1 + again)
    return dict(spread)
