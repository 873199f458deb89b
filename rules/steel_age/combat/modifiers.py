"""What abilities add to a roll or a figure, and their rerolls (SA-90, SA-91). Play and odds both come through here."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from msgspec.structs import replace

from rules.common.abilities.modifiers import has_reroll, modifiers_of, reroll
from rules.engine.odds import chance
from rules.engine.rolls import Modifier, Modifiers, Roll, Rolled
from rules.engine.steps import Table
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.sheet.skills import ATTRIBUTES, SKILLS

T = TypeVar("T")
Contest = Callable[[Rolled, Rolled], int]
"""Positive if the first roll has won, negative if the second has, and 0 if neither has failed."""

_ALWAYS, _BY_THE_DICE = "SA-90", "SA-91"
_BY_PURPOSE = {"defense": "defence", "sustain": "cast", "break_free": "grapple", "hold": "grapple"}
_BY_TITLE = {skill.name: key for key, skill in SKILLS.items()} | {name.title(): name for name in ATTRIBUTES}


def _subjects(fighter: Fighter, purpose: str, title: str, task: str) -> tuple[str, ...]:
    """What a modifier or a reroll can be about, to count for a roll."""
    purpose, title = purpose.removesuffix("-again"), title.removesuffix(", again")
    if purpose == "trauma":
        return (purpose,)
    if purpose == "check" and not task:
        return _BY_TITLE.get(title, title), "check", "roll"
    if task or purpose == "stabilize":
        return task or purpose, _BY_TITLE.get(title, title), "check", "roll"
    if purpose == "defense" and "restrained" in fighter.conditions:
        return ("roll",)
    return _BY_PURPOSE.get(purpose, purpose), "roll"


def added_to(fighter: Fighter, *subjects: str, at_hand: Rolled | None = None) -> Modifiers:
    found = [one for subject in subjects for one in modifiers_of(fighter, subject, at_hand)]
    return tuple(Modifier(one.label, one.value, _ALWAYS) for one in found)


def added_to_roll(fighter: Fighter, purpose: str, title: str, task: str = "") -> Modifiers:
    """Those that hold whatever the dice show."""
    return added_to(fighter, *_subjects(fighter, purpose, title, task))


def added_to_damage(fighter: Fighter, kind: str, at_hand: Rolled | None) -> Modifiers:
    """`kind` is "melee", "shot" or "working". What a weapon adds is only for attacks that are made with it."""
    subjects = ("damage", f"{kind}_damage") if kind == "working" else ("damage", "weapon_damage", f"{kind}_damage")
    gear = fighter.sheet.gear
    unused = [one for use, one in (("melee", gear.weapon), ("shot", gear.bow)) if one and use != kind]
    idle = {ability.name or one.name for one in unused for ability in one.abilities}
    general = [one for one in added_to(fighter, *subjects[:-1], at_hand=at_hand) if one.label not in idle]
    return *general, *added_to(fighter, subjects[-1], at_hand=at_hand)


def settled(fighter: Fighter, rolled: Rolled) -> Rolled:
    """A roll with the modifiers that wait on what its dice show."""
    if not (fighter.active or fighter.sheet.passives) or not rolled.faces or rolled.roll.purpose.startswith("trauma"):
        return rolled
    roll = rolled.roll
    subjects = _subjects(fighter, roll.purpose, roll.title, roll.task)
    earned = list(added_to(fighter, *subjects, at_hand=rolled))
    for constant in added_to(fighter, *subjects):
        earned.remove(constant)
    kept = [one for one in roll.modifiers if one.rule != _BY_THE_DICE]
    modifiers = (*kept, *[replace(one, rule=_BY_THE_DICE) for one in earned])
    if modifiers == roll.modifiers:
        return rolled
    return replace(roll, modifiers=modifiers).showing(rolled.faces, rolled.typed)


def _reroll_subject(fighter: Fighter | None, roll: Roll) -> str | None:
    if not (fighter and (fighter.active or fighter.sheet.passives)):
        return None
    return next(
        (one for one in _subjects(fighter, roll.purpose, roll.title, roll.task) if has_reroll(fighter, one)), None
    )


def after_reroll(board: SteelAgeBoard, table: Table, failed: Rolled) -> Rolled:
    """The roll that stands, once its owner has used any reroll."""
    fighter = board.fighters.get(failed.roll.owner)
    if not (fighter and (subject := _reroll_subject(fighter, failed.roll))):
        return failed
    return settled(fighter, reroll(board, table, fighter, subject, failed))


def after_rerolls(
    board: SteelAgeBoard, table: Table, first: Rolled, second: Rolled, contest: Contest
) -> tuple[Rolled, Rolled]:
    """The loser may roll again, and if that turns it round, so may the other."""
    rolls, tried = [first, second], set[int]()
    while (lead := contest(*rolls)) and (loser := int(lead > 0)) not in tried:
        tried.add(loser)
        rolls[loser] = after_reroll(board, table, rolls[loser])
    return rolls[0], rolls[1]


def roll_against(board: SteelAgeBoard, table: Table, fighter: Fighter, roll: Roll, mark: int) -> Rolled:
    """Make a roll that must beat a mark."""
    rolled = settled(fighter, table.roll(roll)[0])
    return rolled if rolled.total > mark else after_reroll(board, table, rolled)


def chance_to_pass(fighter: Fighter, roll: Roll, passes: Callable[[Rolled], bool]) -> Fraction:
    once = chance(lambda rolled: passes(settled(fighter, rolled)), roll)
    return once + (1 - once) * once if _reroll_subject(fighter, roll) else once


def chance_to_beat(fighter: Fighter, roll: Roll, mark: int) -> Fraction:
    return chance_to_pass(fighter, roll, lambda rolled: rolled.total > mark)


def _throws(fighter: Fighter | None, roll: Roll | Rolled, by_faces: bool) -> list[tuple[Rolled, int]]:
    """Each result and its ways. One that is already `Rolled` is a flat figure."""
    if isinstance(roll, Rolled):
        return [(roll, 1)]
    found: dict[object, tuple[Rolled, int]] = {}
    for faces, ways in roll.source.outcomes().items():
        rolled = settled(fighter, roll.showing(faces)) if fighter else roll.showing(faces)
        key = faces if by_faces else rolled.raw
        found[key] = rolled, ways + (found[key][1] if key in found else 0)
    return list(found.values())


def contest_chances(
    judge: Callable[[Rolled, Rolled], T],
    contest: Contest,
    first: tuple[Fighter, Roll],
    second: tuple[Fighter | None, Roll | Rolled],
) -> dict[T, Fraction]:
    """The chance of each thing that `judge` can make of the two rolls that stand, as `after_rerolls` finds them."""
    sides = first, second
    by_faces = any(one and (one.active or one.sheet.passives) for one, _ in sides)
    throws = [_throws(fighter, roll, by_faces) for fighter, roll in sides]
    totals = [sum(ways for _, ways in side) for side in throws]
    rerollers = frozenset(
        n for n, (one, roll) in enumerate(sides) if isinstance(roll, Roll) and _reroll_subject(one, roll)
    )
    # Ways are counted out of both throws and both rerolls, so that they stay whole numbers.
    spare = totals[0] * totals[1]
    pending = {
        (i, j, rerollers): ours * theirs * spare
        for i, (_, ours) in enumerate(throws[0])
        for j, (_, theirs) in enumerate(throws[1])
    }
    tally: dict[T, int] = defaultdict(int)
    while pending:
        waiting: dict[tuple[int, int, frozenset[int]], int] = defaultdict(int)
        for (i, j, left), ways in pending.items():
            ours, theirs = throws[0][i][0], throws[1][j][0]
            if left and (lead := contest(ours, theirs)) and (loser := int(lead > 0)) in left:
                waiting[loser, i if loser else j, left - {loser}] += ways
            else:
                tally[judge(ours, theirs)] += ways
        pending = defaultdict(int)
        for (loser, kept, left), ways in waiting.items():
            for new, (_, its_ways) in enumerate(throws[loser]):
                pending[(kept, new, left) if loser else (new, kept, left)] += ways // totals[loser] * its_ways
    return {verdict: Fraction(ways, spare * spare) for verdict, ways in tally.items()}
