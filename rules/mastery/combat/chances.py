"""The chances of rolls that abilities bear on: a modifier for a double, and a reroll (MA-45)."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import cast

from rules.common.abilities.modifiers import has_reroll
from rules.engine.counting import convolve
from rules.engine.odds import Spread, chance, totals
from rules.engine.pool import Faces, Pool
from rules.engine.rolls import Roll, Rolled, add_up
from rules.mastery.combat.bonuses import RollAgainstDc, showing, with_earned
from rules.mastery.combat.fighter import Fighter

_TOO_RARE = 1e-8


def _notable_faces(sizes: tuple[int, ...]) -> set[Faces]:
    """The throws that an ability can ask for: all alike, which takes in all lowest, and all highest."""
    return {sizes, *[(face,) * len(sizes) for face in range(1, min(sizes) + 1)]} if sizes else set()


def _asks_of_the_dice(me: Fighter) -> bool:
    held = [*me.sheet.held_abilities, *[ability for active in me.active for ability in active.abilities]]
    return any(ability.dice_show for ability in held)


def chance_to_succeed(me: Fighter, roll: RollAgainstDc, succeeds: Callable[[Rolled], bool]) -> float:
    share = float(chance(succeeds, roll))
    if not (me.active or me.sheet.passives):
        return share
    sizes = cast(Pool, roll.source).sizes
    for faces in _notable_faces(sizes):
        rolled = roll.showing(faces)
        share += (succeeds(with_earned(me, [rolled], *roll.about)[0]) - succeeds(rolled)) / prod(sizes)
    return share + (1 - share) * share if any(has_reroll(me, key) for key in roll.about) else share


def _given_first_faces(roll: Roll, faces: Faces) -> Spread:
    dice = cast(Pool, roll.source)
    throws: dict[tuple[int, float], float] = {(0, float("inf")): 1.0}
    for size, face in zip(dice.sizes, faces, strict=True):
        explodes = face > max(1, size - dice.explodes)
        more = totals(Roll("", "", "", Pool((size,), dice.explodes))) if explodes else {0: 1.0}
        before, throws = throws, defaultdict(float)
        for (total, lowest), share in before.items():
            for extra, likelihood in more.items():
                if share * likelihood > _TOO_RARE:
                    least = min(lowest, face + extra) if dice.drops_lowest else 0
                    throws[total + face + extra, least] += share * likelihood
    spread: Spread = defaultdict(float)
    for (total, lowest), share in throws.items():
        spread[total - (int(lowest) if dice.drops_lowest else 0) + dice.flat + add_up(roll.modifiers)] += share
    return spread


def totals_by_showing(me: Fighter, rolls: Sequence[Roll]) -> Iterator[tuple[Rolled | None, Spread]]:
    """The chances of the rolls' total, parted into each throw that an ability may ask for, and all the rest."""
    rest = dict(totals(*rolls))
    sizes = tuple(size for roll in rolls for size in cast(Pool, roll.source).sizes)
    for faces in _notable_faces(sizes) if _asks_of_the_dice(me) else ():
        spread, left = {0: 1 / prod(sizes)}, faces
        for roll in rolls:
            count = cast(Pool, roll.source).count
            spread, left = convolve(spread, _given_first_faces(roll, left[:count])), left[count:]
        for total, share in spread.items():
            rest[total] = max(0, rest.get(total, 0) - share)
        yield showing(sizes, faces), spread
    yield None, rest
