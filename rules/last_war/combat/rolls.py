"""The dice of a Test, a Contest or a defense, and the Tallies that they earn."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.engine.odds import Spread, totals
from rules.engine.pool import Pool
from rules.engine.rolls import Modifier, Modifiers, Roll, Rolled, add_up
from rules.engine.steps import Table
from rules.last_war.combat.fighter import Fighter
from rules.last_war.sheet.dice_ladder import SIZES, stepped
from rules.last_war.sheet.skills import AFFINITY_OF, Skill

DEFAULT_TN = 4
_SHAKEN = ("presence", "composure", "influence")
THRESHOLDS = dict(zip(SIZES, (12, 8, 6, 5, 4), strict=True))
"""LW-60."""


class Lean(NamedTuple):
    """What bears on one roll, beyond what its maker carries."""

    steps: int = 0
    advantage: bool = False
    disadvantage: bool = False
    extra: tuple[int, ...] = ()
    """Supplemental dice."""
    cap: int = 12
    modifiers: Modifiers = ()


PLAIN = Lean()


def spirit_steps(fighter: Fighter, switches: tuple[str, ...]) -> int:
    """LW-51: how much Piety applies, or less than nothing for Corruption."""
    is_declared = "declared_piety" not in switches or fighter.sheet.vitals.declares_piety
    return fighter.piety * is_declared - fighter.corruption


@lru_cache(maxsize=1024)
def check_die(size: int, lean: Lean, spirit: int = 0, explodes: bool = False) -> Pool:
    """LW-5, LW-6, LW-26, LW-51: net the steps, then cap, then let Advantage and Disadvantage cancel."""
    size, overflow = stepped(size, lean.steps + (spirit > 0) - (spirit < 0))
    up = lean.advantage or spirit > 1 or overflow > 0
    down = lean.disadvantage or spirit < -1 or overflow < 0
    return Pool((min(size, lean.cap),), int(explodes), twice="" if up == down else "higher" if up else "lower")


def leaning(fighter: Fighter, skill: str, lean: Lean) -> tuple[Lean, list[str]]:
    """With all that the fighter carries (LW-7, LW-8), and the names of what made a difference."""
    steps, advantage, disadvantage, reasons = lean.steps, lean.advantage, lean.disadvantage, []
    supplements: dict[str, int] = {}
    for source, effect in fighter.effects():
        if effect.about == skill:
            reasons.append(source)
            steps += effect.amount * (effect.does == "steps")
            advantage |= effect.does == "advantage"
            disadvantage |= effect.does == "disadvantage"
            if effect.does == "supplement":
                supplements[source] = max(effect.amount, supplements.get(source, 0))
    if skill in _SHAKEN and fighter.has_low_resolve:
        disadvantage = True
        reasons.append("Low Resolve")
    if not reasons:
        return lean, reasons
    return Lean(steps, advantage, disadvantage, (*lean.extra, *supplements.values()), lean.cap, lean.modifiers), reasons


def because(title: str, reasons: Sequence[str], fighter: Fighter, spirit: int) -> str:
    """A roll's title is public, so a foe's names nothing that it carries."""
    reasons = [*dict.fromkeys(reasons), *["Piety"] * (spirit > 0), *["Corruption"] * (spirit < 0)]
    return f"{title} ({', '.join(reasons)})" if reasons and fighter.is_open else title


class Result(NamedTuple):
    total: int
    awards: int
    """LW-58."""
    critical: bool
    working: Sequence[Rolled]


class Check(NamedTuple):
    """One side's dice. Roll them with `table.roll(*check.rolls)`, alone or in one batch with another's."""

    skill: Skill
    rolls: tuple[Roll, ...]
    counts_affinity: bool = True

    @property
    def die(self) -> Pool:
        die = self.rolls[0].source
        assert isinstance(die, Pool)
        return die

    @property
    def best(self) -> int | None:
        """LW-2. None if a critical leaves it without limit."""
        pools = [roll.source for roll in self.rolls if isinstance(roll.source, Pool)]
        if any(pool.explodes for pool in pools):
            return None
        return sum(sum(pool.sizes) for pool in pools) + add_up(self.rolls[0].modifiers)

    @property
    def formula(self) -> str:
        return " + ".join(roll.formula for roll in self.rolls)

    @property
    def spread(self) -> Spread:
        return totals(*self.rolls)

    def chance(self, tn: int) -> float:
        return sum(share for total, share in self.spread.items() if total >= tn)

    def read(self, rolled: Sequence[Rolled]) -> Result:
        crits = sum(maxima(one) for one in rolled if one.roll.purpose == "affinity")
        awards = (rolled[0].raw == self.die.sizes[0]) + crits * self.counts_affinity
        return Result(sum(one.total for one in rolled), awards, bool(crits), rolled)


def maxima(rolled: Rolled) -> int:
    """LW-4: how often one exploding die came up at its maximum."""
    assert isinstance(rolled.roll.source, Pool)
    return rolled.raw // rolled.roll.source.sizes[0]


def check(
    fighter: Fighter,
    skill: Skill,
    switches: tuple[str, ...],
    lean: Lean = PLAIN,
    contested: bool = False,
    against: str = "",
) -> Check:
    """LW-1, LW-3: a Test, or with `contested` one side of a Contest or a defense."""
    (size, affinity), spirit = fighter.sheet.dice[skill], spirit_steps(fighter, switches)
    lean, reasons = leaning(fighter, skill, lean)
    title = because(skill.title(), reasons, fighter, spirit)
    rolls = [Roll(fighter.id, "skill", title, check_die(size, lean, spirit), lean.modifiers, against)]
    if contested:
        rolls.append(Roll(fighter.id, "affinity", AFFINITY_OF[skill].title(), Pool((affinity,), 1), against=against))
    if lean.extra:
        rolls.append(Roll(fighter.id, "extra", "Supplemental dice", Pool(lean.extra), against=against))
    return Check(skill, tuple(rolls), "skill_tallies_only" not in switches)


def contest(table: Table, attacker: Check, defender: Check) -> tuple[Result, Result]:
    """LW-3. The attacker wins only with the higher total."""
    rolled = table.roll(*attacker.rolls, *defender.rolls)
    return attacker.read(rolled[: len(attacker.rolls)]), defender.read(rolled[len(attacker.rolls) :])


def chance_to_win(attacker: Check, defender: Check) -> float:
    theirs = defender.spread.items()
    return sum(
        share * other for total, share in attacker.spread.items() for against, other in theirs if total > against
    )


def earn(table: Table, fighter: Fighter, skill: Skill, awards: int, rule: str = "LW-58") -> None:
    """Only those with a Race have a career: creatures and companions never advance (LW-67)."""
    if not (awards and fighter.side == "party" and fighter.sheet.origin.race):
        return
    earned, before = awards * (1 + fighter.total("award")), fighter.tallies.get(skill, 0)
    fighter.tallies[skill] = before + earned
    is_ready = before < THRESHOLDS[fighter.sheet.dice[skill][0]] <= before + earned
    text = "{who} earns {tallies} in {skill}" + (", and an advance is ready." if is_ready else ".")
    tallies = "a Tally" if earned == 1 else f"{earned} Tallies"
    table.tell(rule, text, tone="good" if is_ready else "quiet", who=fighter, tallies=tallies, skill=skill.title())


def penalty(label: str, value: int, rule: str) -> Lean:
    return Lean(modifiers=(Modifier(label, -value, rule),))
