"""Tests and success levels (PC-2, PC-3)."""

from typing import NamedTuple

from rules.common.abilities.modifiers import has_reroll, reroll
from rules.common.wording import signed
from rules.engine.dice import Dice
from rules.engine.rolls import Modifier, Modifiers, Roll, Rolled, Sum, add_up
from rules.engine.steps import Table
from rules.percentile.combat.board import PercentileBoard
from rules.percentile.combat.fighter import Fighter
from rules.percentile.sheet.entries import Weapon
from rules.percentile.sheet.hit_locations import ARMS, LEGS, NAMES, Location
from rules.percentile.sheet.options import Options
from rules.percentile.sheet.skills import RESTS_ON, TESTABLE

D100 = Dice(1, 100)


class Result(NamedTuple):
    target: int
    success: bool
    sl: int

    def beats(self, defence: "Result") -> bool:
        """Whether this result wins an Opposed Test (PC-3)."""
        return (self.sl, self.target) > (defence.sl, defence.target)


def judge(options: Options, target: int, roll: int) -> Result:
    sl = target // 10 - roll // 10
    if roll <= options.always_passes:
        return Result(target, True, max(sl, 1))
    if roll >= options.always_fails:
        return Result(target, False, min(sl, -1))
    return Result(target, roll <= target, sl)


def is_double(roll: int) -> bool:
    return roll % 11 == 0 or roll == 100


def parts_used(fighter: Fighter, skill: str, weapon: Weapon | None = None) -> tuple[Location, ...]:
    """The parts of the body that a skill needs: our ruling on PC-21."""
    match RESTS_ON.get(skill, skill):
        case _ if weapon and weapon.needs_both_arms:
            return ARMS
        case "weapon_skill" | "ballistic_skill" | "dexterity":
            return ("left_arm",) if "right_arm" in fighter.useless else ("right_arm",)
        case "agility":
            return LEGS
        case "strength" | "toughness":
            return ("body",)
    return ("head",)


def skill_objection(fighter: Fighter, skill: str) -> str | None:
    """Why this skill can't be tested at all."""
    if not fighter.is_up:
        return f"{fighter.name} has {fighter.out}." if fighter.out else f"{fighter.name} is {fighter.life}."
    if fighter.injuries and (useless := fighter.useless.intersection(parts_used(fighter, skill))):
        return f"{TESTABLE[skill]} needs the {NAMES[min(useless)]}, which is useless until treated."
    return None


def _topics(skill: str, role: str) -> list[str]:
    """All that a modifier or a reroll can be about and bear on this Test, the narrowest first (PC-23)."""
    return [topic for topic in (role, skill, RESTS_ON.get(skill), "test") if topic]


def _from_abilities(
    fighter: Fighter, skill: str, role: str, weapon: Weapon | None, rolled: Rolled | None = None
) -> list[Modifier]:
    return [one for topic in _topics(skill, role) for one in fighter.modifiers_to(topic, weapon, rolled)]


def added_to_tests(fighter: Fighter, skill: str) -> int:
    """What abilities add to every Test of a skill or a characteristic."""
    return sum(one.value for one in _from_abilities(fighter, skill, "", None))


class Test(NamedTuple):
    """A Test that is yet to be rolled."""

    fighter: Fighter
    skill: str
    modifiers: Modifiers
    board: PercentileBoard
    role: str = ""
    """Whether it is an "attack" or a "defence", if it is either."""
    weapon: Weapon | None = None

    @classmethod
    def of(
        cls,
        board: PercentileBoard,
        fighter: Fighter,
        skill: str,
        *more: Modifier,
        weapon: Weapon | None = None,
        role: str = "",
    ) -> "Test":
        """A Test of this skill, with all that bears on every Test of this fighter's."""
        modifiers = [Modifier(TESTABLE[skill], fighter.sheet.scores[skill], "PC-1"), *more]
        if fighter.difficulty:
            modifiers.append(Modifier("Difficulty", fighter.difficulty, "PC-2"))
        if fighter.stunned:
            modifiers.append(Modifier("Stunned", -board.options.stunned_penalty * fighter.stunned, "PC-20"))
        if fighter.winded:
            modifiers.append(Modifier("Winded", -10, "PC-21"))
        for injury in fighter.injuries:
            if injury.harm == "sore" and injury.location in parts_used(fighter, skill, weapon):
                modifiers.append(Modifier(f"Hurt {NAMES[injury.location]}", -10, "PC-21"))
        if fighter.active or fighter.sheet.passives:
            modifiers += _from_abilities(fighter, skill, role, weapon)
        return cls(fighter, skill, tuple(modifiers), board, role, weapon)

    def as_rolled(self, rolled: Rolled) -> "Test":
        """With the modifiers that depend on what the dice show."""
        found = _from_abilities(self.fighter, self.skill, self.role, self.weapon, rolled)
        return self._replace(modifiers=(*self.modifiers, *[one for one in found if one not in self.modifiers]))

    def result_of(self, rolled: Rolled) -> Result:
        return judge(self.board.options, self.as_rolled(rolled).target, rolled.raw)

    @property
    def reroll(self) -> str | None:
        """What the reroll is about that a failure would use, if there is one."""
        return next((one for one in _topics(self.skill, self.role) if has_reroll(self.fighter, one)), None)

    @property
    def target(self) -> int:
        return max(0, add_up(self.modifiers))

    @property
    def roll(self) -> Roll:
        # Everyone reads a roll's title, so a foe's leaves its target out.
        aim = f" at {self.target}" if self.fighter.is_open else ""
        return Roll(self.fighter.id, "test", TESTABLE[self.skill] + aim, D100)


class RolledTest(NamedTuple):
    test: Test
    rolled: Rolled
    result: Result

    @property
    def working(self) -> tuple[Rolled, Sum]:
        title = f"{'Passed' if self.result.success else 'Failed'} at SL {signed(self.result.sl)}, target"
        return self.rolled, Sum(self.test.fighter.id, title, self.test.modifiers, private=True)


def roll_tests(table: Table, *tests: Test) -> list[RolledTest]:
    """Roll these at the same time."""
    rolls = table.roll(*[test.roll for test in tests])
    tested = []
    for test, rolled in zip(tests, rolls, strict=True):
        fighter = test.fighter
        fighter.winded = False
        if fighter.active or fighter.sheet.passives:
            if not test.result_of(rolled).success and (about := test.reroll):
                rolled = reroll(test.board, table, fighter, about, rolled)
            test = test.as_rolled(rolled)
        tested.append(RolledTest(test, rolled, judge(test.board.options, test.target, rolled.raw)))
    return tested
