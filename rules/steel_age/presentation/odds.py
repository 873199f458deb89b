"""Exact odds of a Clash, a Press, a shot and a Working, from the functions that resolve them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from fractions import Fraction
from functools import cache, partial

from rules.common.abilities.foreseeing import harm_on_hit, has_harm_on_hit, unless_it_reacts
from rules.common.entries import Entry
from rules.common.scene import Chart, bands
from rules.engine.odds import percent
from rules.engine.rolls import Roll, Rolled, Sum
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.clash import automatic_margin, clash_roll, margin_of
from rules.steel_age.combat.damage import ability_damage, loss_from, resilience_of
from rules.steel_age.combat.fighter import Declaration, Fighter, ThisRound
from rules.steel_age.combat.modifiers import Contest, chance_to_beat, contest_chances
from rules.steel_age.combat.perks import as_if_declared
from rules.steel_age.combat.press import defence_roll, melee_damage, press_outcome, press_roll
from rules.steel_age.combat.rolls import TWO_DICE, beats, outcome_of
from rules.steel_age.combat.shots import dodge_roll, shot_damage, shot_roll
from rules.steel_age.combat.spells import cast_roll, failure, resist_roll, threshold_of, working_damage
from rules.steel_age.sheet.entries import Working

Losses = Mapping[int | None, Fraction | float]
"""The chance of each loss of Health. None is no hit."""
_MARK = Roll("", "mark", "Challenge Mark", TWO_DICE)


def _defending(board: SteelAgeBoard, defender: Fighter, roll: Roll) -> tuple[Fighter, Roll | Rolled]:
    return defender, roll if defender.is_aware else roll.fixed_at(board.options.unaware_dice)


def _losses(
    board: SteelAgeBoard,
    contest: Contest,
    damage: Callable[[int, Rolled], Sum],
    attack: tuple[Fighter, Roll],
    defence: tuple[Fighter, Roll],
    weapon: Entry | None,
    element: str = "",
) -> Losses:
    (attacker, _), (target, _) = attack, defence
    reads_dice = any(one.active or one.sheet.passives for one in (attacker, target))
    known: dict[object, int] = {}

    def loss(ours: Rolled, theirs: Rolled) -> int | None:
        if contest(ours, theirs) < 0:
            return None
        margin = ours.raw - theirs.raw
        if (key := (margin, ours.faces) if reads_dice else margin) not in known:
            known[key] = loss_from(damage(margin, ours), resilience_of(target, element, ours))
        return known[key]

    if not (board.has_abilities and has_harm_on_hit(attacker)):
        return contest_chances(loss, contest, attack, _defending(board, *defence))

    @cache
    def more(ours: Rolled, wounded: bool) -> dict[int, float]:
        return harm_on_hit(board, attacker, target, partial(_loss_to_ability, board, target), ours, wounded, weapon)

    blows = contest_chances(
        lambda ours, theirs: (loss(ours, theirs), ours), contest, attack, _defending(board, *defence)
    )
    losses: dict[int | None, float] = defaultdict(float)
    for (lost, ours), share in blows.items():
        if lost is None:
            losses[None] += share
        else:
            for extra, likelihood in more(ours, lost > 0).items():
                losses[lost + extra] += share * likelihood
    return dict(losses)


def _loss_to_ability(board: SteelAgeBoard, target: Fighter, amount: int, harm_type: str) -> int:
    if harm_type == "unresisted":
        return amount
    return loss_from(ability_damage(board, target, "", amount, harm_type), resilience_of(target, harm_type))


def press_odds(board: SteelAgeBoard, attacker: Fighter, defender: Fighter) -> Losses:
    rolls = (attacker, press_roll(attacker)), (defender, defence_roll(defender, attacker))
    return _losses(
        board, partial(press_outcome, defender), partial(melee_damage, attacker), *rolls, attacker.sheet.weapon
    )


def shot_odds(board: SteelAgeBoard, shooter: Fighter, target: Fighter, perk: str = "", aimed: bool = True) -> Losses:
    shooter = as_if_declared(board, shooter, perk)
    rolls = (shooter, shot_roll(board, shooter, perk, aimed)), (target, dodge_roll(board, shooter, target))
    return _losses(board, outcome_of, partial(shot_damage, shooter, perk=perk), *rolls, shooter.sheet.gear.bow)


def working_odds(board: SteelAgeBoard, caster: Fighter, working: Working, target: Fighter) -> Losses:
    """Of one that deals damage."""
    rolls = (caster, cast_roll(caster, working)), (target, resist_roll(caster, target, working))
    return _losses(
        board, outcome_of, partial(working_damage, board, caster, target, working), *rolls, working, working.element
    )


def casting_odds(
    board: SteelAgeBoard, caster: Fighter, working: Working, cast: Roll, against: Fighter | Roll | int
) -> dict[int, Fraction]:
    """Against a target, a stranger's roll or a mark: 1 if it works, −1 for backlash, and 0 for any other failure."""
    strain, threshold = caster.total_strain + working.tier, threshold_of(board, caster)

    def fate(ours: Rolled, theirs: Rolled) -> int:
        return 1 if beats(ours, theirs.total) else -failure(theirs.total - ours.total, strain, threshold).backlash

    if isinstance(against, Roll):
        return contest_chances(fate, outcome_of, (caster, cast), (None, against))
    if isinstance(against, int):
        return contest_chances(fate, outcome_of, (caster, cast), (None, _MARK.fixed_at(against)))
    resist = _defending(board, against, resist_roll(caster, against, working))
    return contest_chances(fate, outcome_of, (caster, cast), resist)


def clash_odds(one: Fighter, other: Fighter) -> dict[int, Fraction]:
    """The chances of a Clash, by the sign of `one`'s margin."""
    if verdict := automatic_margin(one, other):
        return {verdict[0]: Fraction(1)}
    rolls = (one, clash_roll(one, other)), (other, clash_roll(other, one))
    return contest_chances(lambda ours, theirs: max(-1, min(margin_of(ours, theirs), 1)), margin_of, *rolls)


def _hit_in_words(losses: Losses) -> str:
    hit = 1 - losses.get(None, Fraction(0))
    mean = sum((loss or 0) * share for loss, share in losses.items()) / hit if hit else 0
    return f"hit {percent(hit)} for ~{float(mean):.0f}"


def of_melee(board: SteelAgeBoard, me: Fighter, enemy: Fighter, perk: str = "") -> str:
    """A melee's odds, as if the two had named each other and the enemy no perk: the rest is still sealed."""
    if not board.may_see_odds(me, enemy):
        return ""
    me, enemy = as_if_declared(board, me, perk), copy(enemy)
    me.now, enemy.now = ThisRound(declared=Declaration(enemy.id, False, perk)), ThisRound(declared=Declaration(me.id))
    if enemy.momentum == me.id or not me.can_hold_momentum:
        return ""
    press = of_press(board, me, enemy)
    if me.momentum == enemy.id or not enemy.is_aware:
        return press
    return f"Clash {percent(clash_odds(me, enemy).get(1, 0))}, {press}"


def of_press(board: SteelAgeBoard, me: Fighter, enemy: Fighter) -> str:
    if not board.may_see_odds(me, enemy):
        return ""
    return _hit_in_words(press_odds(board, me, enemy)) + unless_it_reacts(board, me, enemy)


def of_shot(board: SteelAgeBoard, me: Fighter, target: Fighter, perk: str = "", aimed: bool = True) -> str:
    if not board.may_see_odds(me, target):
        return ""
    return _hit_in_words(shot_odds(board, me, target, perk, aimed)) + unless_it_reacts(board, me, target)


def of_working(board: SteelAgeBoard, me: Fighter, working: Working, target: Fighter) -> str:
    if working.resist and not board.may_see_odds(me, target):
        return ""
    fates = casting_odds(board, me, working, cast_roll(me, working), target if working.resist else working.cm)
    works = f"{percent(fates.get(1, 0))} to work"
    if working.resist and working.lethality is not None:
        works = _hit_in_words(working_odds(board, me, working, target))
    backlash = f", {percent(fates[-1])} backlash" if -1 in fates else ""
    return works + backlash + (unless_it_reacts(board, me, target) if working.resist else "")


def of_check(me: Fighter, roll: Roll, mark: int) -> str:
    return f"{percent(chance_to_beat(me, roll, mark))} to succeed"


def _loss_chart(title: str, losses: Losses, target: Fighter) -> Chart:
    miss, graze = float(losses.get(None, 0)), float(losses.get(0, 0))
    falls = float(sum(share for loss, share in losses.items() if loss and loss >= target.health))
    bars = [("Miss", miss), ("Graze", graze), *bands(losses, target.health - 1), ("Falls", falls)]
    return Chart(title, bars, f"Health lost: {_hit_in_words(losses)}")


def matchup(board: SteelAgeBoard, one: Fighter, other: Fighter) -> Iterator[Chart]:
    clash = clash_odds(one, other)
    bars = [(f"{one.name} wins", clash.get(1, 0)), ("Tie", clash.get(0, 0)), (f"{other.name} wins", clash.get(-1, 0))]
    yield Chart("The Clash", [(label, float(share)) for label, share in bars])
    for attacker, target in ((one, other), (other, one)):
        yield _loss_chart(f"{attacker.name} Presses {target.name}", press_odds(board, attacker, target), target)
        if attacker.sheet.gear.bow:
            yield _loss_chart(
                f"{attacker.name} shoots {target.name}, at 30 ft", shot_odds(board, attacker, target), target
            )
