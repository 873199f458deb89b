"""Trials: two dice against a DC (MA-5)."""

from collections.abc import Collection
from typing import NamedTuple, cast

from rules.engine.odds import percent
from rules.engine.rolls import Modifier, Modifiers, Roll, Rolled, Sum
from rules.engine.steps import Table
from rules.mastery.combat.board import MasteryBoard
from rules.mastery.combat.bonuses import RollAgainstDc, bonuses, dice_effects, settled
from rules.mastery.combat.chances import chance_to_succeed
from rules.mastery.combat.fighter import Fighter
from rules.mastery.sheet.dice_ladder import step_shift, trial_pool
from rules.mastery.sheet.terms import title


def trial_roll(
    me: Fighter,
    purpose: str,
    name: str,
    steps: tuple[int, int],
    modifiers: Modifiers = (),
    effects: Collection[str] = (),
    about: tuple[str, ...] = (),
) -> RollAgainstDc:
    """`about` names the modifiers that count for it, beside those for any trial."""
    about = (*about, "trial")
    if me.active or me.sheet.passives:
        modifiers, effects = modifiers + bonuses(me, *about), {*effects, *dice_effects(me, "trial")}
    shift_by = step_shift([*effects, "impotence"] if me.exhausted else effects)
    dice = trial_pool(steps[0] + shift_by, steps[1] + shift_by)
    return RollAgainstDc(me.id, purpose, name, dice, me.penalties + modifiers, about=about)


def attribute_roll(me: Fighter, purpose: str, attribute: str) -> RollAgainstDc:
    tier, about = me.sheet.tier(attribute), ("save", attribute) if purpose == "save" else (attribute,)
    return trial_roll(me, purpose, f"{title(attribute)} trial", (tier, tier), about=about)


def casting_roll(me: Fighter, purpose: str, form: str) -> RollAgainstDc:
    steps = me.sheet.tier(me.sheet.casting), me.sheet.mastery(form)
    return trial_roll(me, purpose, f"{title(purpose)} trial", steps, about=("casting", me.sheet.casting))


def is_all_ones(rolled: Rolled) -> bool:
    return all(face == 1 for face in rolled.faces)


def passes(rolled: Rolled, dc: int) -> bool:
    return max(0, rolled.total) >= dc and not is_all_ones(rolled)


def settle_trial(board: MasteryBoard, table: Table, me: Fighter, rolled: Rolled, dc: int) -> Rolled:
    """The roll that stands, once abilities have had their say."""
    if me.active or me.sheet.passives:
        return settled(board, table, me, rolled, lambda one: passes(one, dc))
    return rolled


def roll_trial(board: MasteryBoard, table: Table, me: Fighter, roll: RollAgainstDc, dc: int) -> Rolled:
    return settle_trial(board, table, me, table.roll(roll)[0], dc)


def chance_to_pass(me: Fighter, roll: Roll, dc: int) -> float:
    return chance_to_succeed(me, cast(RollAgainstDc, roll), lambda rolled: passes(rolled, dc))


def percent_to_pass(me: Fighter, roll: Roll, dc: int) -> str:
    return percent(chance_to_pass(me, roll, dc))


def secret_dc(owner: Fighter, label: str, value: int, rule: str) -> Sum:
    """A DC whose working is as secret as its owner's sheet."""
    return Sum(owner.id, "DC", (Modifier(label, value, rule),), private=True)


def mastery_dc(me: Fighter, mastery: str, attribute: str) -> Sum:
    parts = (title(mastery), me.sheet.mastery(mastery)), (title(attribute), me.sheet.tier(attribute))
    return Sum(me.id, "DC", tuple(Modifier(label, value, "MA-5") for label, value in parts), private=True)


def spell_dc(me: Fighter, form: str) -> Sum:
    parts = me.sheet.spell_dc_in(form)
    return Sum(me.id, "DC", parts + bonuses(me, "spell_dc") if me.active or me.sheet.passives else parts, private=True)


class ForcedTrial(NamedTuple):
    """A trial that a rule calls for, with its lines for the log."""

    rule: str
    passed: str
    failed: str

    def attempt(self, board: MasteryBoard, table: Table, me: Fighter, roll: RollAgainstDc, dc: Sum) -> bool:
        rolled = roll_trial(board, table, me, roll, dc.total)
        has_passed = passes(rolled, dc.total)
        table.tell(self.rule, self.passed if has_passed else self.failed, rolled, dc, who=me)
        return has_passed


_STRAIN = ForcedTrial("MA-40", "{who} bears the Strain.", "The Strain is too much for {who}, and the AP is wasted.")
_FINDING_WHILE_BLIND = ForcedTrial(
    "MA-33", "{who} finds the enemy, though Blinded.", "{who} is Blinded, and can't find the enemy."
)


def bears_strain(board: MasteryBoard, table: Table, me: Fighter) -> bool:
    effects = me.sheet.body.effects
    if "strain" in effects or (board.wet and "wet_strain" in effects):
        roll = attribute_roll(me, "strain", "endurance")
        return _STRAIN.attempt(board, table, me, roll, secret_dc(me, "Strain", board.options.strain_dc, "MA-40"))
    return True


def finds_the_enemy(board: MasteryBoard, table: Table, me: Fighter) -> bool:
    return not me.is_blind or _FINDING_WHILE_BLIND.attempt(
        board,
        table,
        me,
        attribute_roll(me, "grope", "perception"),
        secret_dc(me, "Blinded", board.options.blinded_dc, "MA-33"),
    )
