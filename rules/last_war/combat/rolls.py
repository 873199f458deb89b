"""The dice of a Test, a Contest or a defense."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.common.abilities.modifiers import has_reroll, reroll
from rules.common.own_skills import skill_name
from rules.engine.odds import Spread
from rules.engine.pool import Pool
from rules.engine.rolls import Modifier, Modifiers, Roll, Rolled, add_up
from rules.engine.steps import Table
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.dice_tricks import Bonuses, bonuses_of, spread_with, with_bonuses
from rules.last_war.combat.fighter import Fighter
from rules.last_war.sheet.dice_ladder import step_die
from rules.last_war.sheet.effect_kinds import die_of
from rules.last_war.sheet.skills import AFFINITY_OF, AnySkill

DEFAULT_TN = 4
_HINDERED_BY_LOW_RESOLVE = ("presence", "composure", "influence")


class Adjustments(NamedTuple):
    """What changes one roll, besides the effects on the fighter who makes it."""

    steps: int = 0
    advantage: bool = False
    disadvantage: bool = False
    extra: tuple[int, ...] = ()
    """The sizes of the supplemental dice."""
    cap: int = 12
    modifiers: Modifiers = ()
    is_defense: bool = False


NO_ADJUSTMENTS = Adjustments()


def spirit_steps(fighter: Fighter, switches: tuple[str, ...]) -> int:
    """The Piety that applies to the fighter's rolls, less their Corruption (LW-51)."""
    is_declared = "declared_piety" not in switches or fighter.sheet.vitals.declares_piety
    return (fighter.piety if is_declared else 0) - fighter.corruption


@lru_cache(maxsize=1024)
def check_die(size: int, adjustments: Adjustments, spirit: int = 0, explodes: bool = False) -> Pool:
    """The die that is really rolled (LW-5, LW-6, LW-26, LW-51).

    Steps are netted first, then the cap applies, then Advantage and Disadvantage cancel.
    """
    size, overflow = step_die(size, adjustments.steps + (spirit > 0) - (spirit < 0))
    up = adjustments.advantage or spirit > 1 or overflow > 0
    down = adjustments.disadvantage or spirit < -1 or overflow < 0
    return Pool((min(size, adjustments.cap),), int(explodes), twice="" if up == down else "higher" if up else "lower")


def with_effects(fighter: Fighter, skill: str, adjustments: Adjustments) -> tuple[Adjustments, list[str]]:
    """The adjustments with the fighter's effects added, and the names of those effects (LW-7, LW-8)."""
    steps, advantage, disadvantage, reasons = adjustments.steps, adjustments.advantage, adjustments.disadvantage, []
    supplements: dict[str, int] = {}
    modifiers = adjustments.modifiers
    if bonus := fighter.sheet.outright.skill_bonus:
        modifiers += (Modifier("Bonus", bonus, "LW-74"),)
    for source, effect in fighter.effects():
        if effect.does == "modifier":
            if effect.about == skill or (adjustments.is_defense and effect.about == "defense"):
                modifiers += (Modifier(source, effect.amount, "LW-73"),)
        elif effect.about == skill:
            reasons.append(source)
            if effect.does == "steps":
                steps += effect.amount
            advantage |= effect.does == "advantage"
            disadvantage |= effect.does == "disadvantage"
            if effect.does == "supplement":
                supplements[source] = max(die_of(effect), supplements.get(source, 0))
    if skill in _HINDERED_BY_LOW_RESOLVE and fighter.has_low_resolve:
        disadvantage = True
        reasons.append("Low Resolve")
    if not (reasons or modifiers):
        return adjustments, reasons
    return Adjustments(
        steps,
        advantage,
        disadvantage,
        (*adjustments.extra, *supplements.values()),
        adjustments.cap,
        modifiers,
        adjustments.is_defense,
    ), reasons


def roll_title(title: str, reasons: Sequence[str], fighter: Fighter, spirit: int) -> str:
    """A roll's title, with what changed the roll. Titles are public, so a foe's names none of its effects."""
    reasons = list(dict.fromkeys(reasons))
    if spirit:
        reasons.append("Piety" if spirit > 0 else "Corruption")
    return f"{title} ({', '.join(reasons)})" if reasons and fighter.is_open else title


class CheckResult(NamedTuple):
    total: int
    awards: int
    """The awards of Tallies that the roll earns (LW-58)."""
    critical: bool
    working: Sequence[Rolled]
    is_rerolled: bool = False


class CheckDice(NamedTuple):
    """One side's dice. Roll them with `table.roll(*check.rolls)`, alone or in one batch with another's."""

    skill: AnySkill
    rolls: tuple[Roll, ...]
    counts_affinity: bool = True
    bonuses: Bonuses = ()
    reroll: str = ""
    """What the roll counts as, if its maker has a reroll for that."""

    @property
    def die(self) -> Pool:
        die = self.rolls[0].source
        assert isinstance(die, Pool)
        return die

    @property
    def best(self) -> int | None:
        """The highest possible total, or None if a critical leaves it without limit (LW-2)."""
        pools = [roll.source for roll in self.rolls if isinstance(roll.source, Pool)]
        if any(pool.explodes for pool in pools):
            return None
        bonus = sum(max(modifier.value, 0) for _, modifier in self.bonuses)
        return sum(sum(pool.sizes) for pool in pools) + add_up(self.rolls[0].modifiers) + bonus

    @property
    def formula(self) -> str:
        return " + ".join(roll.formula for roll in self.rolls)

    @property
    def spread(self) -> Spread:
        return spread_with(self.rolls, self.bonuses)

    def spread_against(self, tn: int, *more: Roll) -> Spread:
        return spread_with((*self.rolls, *more), self.bonuses, tn if self.reroll else None)

    @property
    def reach(self) -> Spread:
        """A spread for the chance of reaching any total, with a reroll counted."""
        return spread_with(self.rolls, self.bonuses, twice=bool(self.reroll))

    def chance(self, tn: int) -> float:
        return sum(share for total, share in self.reach.items() if total >= tn)

    def roll_against(self, board: LastWarBoard, table: Table, fighter: Fighter, tn: int, *more: Roll) -> CheckResult:
        """Rolls for a total of at least `tn`. A reroll is of the Skill die (LW-73)."""
        return self.read_against(board, table, fighter, tn, table.roll(*self.rolls, *more))

    def read_against(
        self, board: LastWarBoard, table: Table, fighter: Fighter, tn: int, rolled: Sequence[Rolled]
    ) -> CheckResult:
        """The result of dice already rolled, after any reroll that falling short of `tn` brings."""
        result = self.read(rolled)
        if self.reroll and result.total < tn:
            again = self.read([reroll(board, table, fighter, self.reroll, rolled[0]), *rolled[1:]])
            return again._replace(is_rerolled=True)
        return result

    def read(self, rolled: Sequence[Rolled]) -> CheckResult:
        rolled = with_bonuses(rolled, self.bonuses)
        crits = sum(count_maximums(result) for result in rolled if result.roll.purpose == "affinity")
        awards = (rolled[0].raw == self.die.sizes[0]) + (crits if self.counts_affinity else 0)
        return CheckResult(sum(result.total for result in rolled), awards, bool(crits), rolled)


def count_maximums(rolled: Rolled) -> int:
    """How often an exploding die came up at its maximum (LW-4)."""
    assert isinstance(rolled.roll.source, Pool)
    return rolled.raw // rolled.roll.source.sizes[0]


def skill_check(
    fighter: Fighter,
    skill: AnySkill,
    switches: tuple[str, ...],
    adjustments: Adjustments = NO_ADJUSTMENTS,
    contested: bool = False,
    against: str = "",
) -> CheckDice:
    """The dice of a Test, or with `contested` of one side of a Contest or a defense (LW-1, LW-3)."""
    (size, affinity), spirit = fighter.sheet.dice[skill], spirit_steps(fighter, switches)
    adjustments, reasons = with_effects(fighter, skill, adjustments)
    title = roll_title(skill_name(skill), reasons, fighter, spirit)
    rolls = [Roll(fighter.id, "skill", title, check_die(size, adjustments, spirit), adjustments.modifiers, against)]
    if contested:
        rolls.append(Roll(fighter.id, "affinity", AFFINITY_OF[skill].title(), Pool((affinity,), 1), against=against))
    if adjustments.extra:
        rolls.append(Roll(fighter.id, "extra", "Supplemental dice", Pool(adjustments.extra), against=against))
    dice = CheckDice(skill, tuple(rolls), "skill_tallies_only" not in switches)
    if not (fighter.active or fighter.sheet.has_dice_tricks):
        return dice
    counts_as = "defense" if adjustments.is_defense else "contest" if contested else "test"
    can_reroll = has_reroll(fighter, counts_as)
    return dice._replace(bonuses=bonuses_of(fighter, (skill, counts_as)), reroll=counts_as if can_reroll else "")


Side = tuple[Fighter, CheckDice]


def roll_contest(board: LastWarBoard, table: Table, attacker: Side, defender: Side) -> tuple[CheckResult, CheckResult]:
    """Rolls both sides of a Contest. The attacker needs the higher total, and only the loser rerolls (LW-3, LW-73)."""
    (striver, attack), (holder, defense) = attacker, defender
    rolled = table.roll(*attack.rolls, *defense.rolls)
    ours, theirs = rolled[: len(attack.rolls)], rolled[len(attack.rolls) :]
    first, second = attack.read(ours), defense.read(theirs)
    if first.total > second.total:
        return first, defense.read_against(board, table, holder, first.total, theirs)
    return attack.read_against(board, table, striver, second.total + 1, ours), second


def chance_above(ours: Spread, theirs: Spread) -> float:
    return sum(share * other for total, share in ours.items() for against, other in theirs.items() if total > against)


def chance_to_win(attacker: CheckDice, defender: CheckDice) -> float:
    """A reroll of the attacker's adds to the chance of winning at first, and one of the defender's takes from it."""
    ours, theirs = attacker.spread, defender.spread
    chance = at_first = chance_above(ours, theirs)
    if attacker.reroll:
        chance += chance_above(attacker.reach, theirs) - at_first
    if defender.reroll:
        chance += chance_above(ours, defender.reach) - at_first
    return chance
