"""The odds of an attack and of a defense, from the rolls that resolve them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.common.abilities.foreseeing import harm_on_hit, has_harm_on_hit, unless_it_reacts
from rules.common.abilities.model import ActiveEffect, Effect
from rules.common.abilities.modifiers import has_reroll
from rules.common.scene import Chart, bands
from rules.engine.counting import convolve
from rules.engine.odds import Spread, over, percent, totals
from rules.engine.rolls import Roll, Rolled, add_up
from rules.mastery.combat import attack_rolls
from rules.mastery.combat.board import MasteryBoard
from rules.mastery.combat.bonuses import bonuses, earned_by, effects_in_force, resistance
from rules.mastery.combat.chances import chance_to_succeed, totals_by_showing
from rules.mastery.combat.damage import damage_parts, damage_type
from rules.mastery.combat.effect_dice import amounts_of
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.rolls import attribute_roll, percent_to_pass, spell_dc
from rules.mastery.sheet.entries import Spell, Weapon
from rules.mastery.sheet.terms import ENERGY


def _mean(spread: Spread) -> int:
    return round(sum(max(0, total) * share for total, share in spread.items()))


def aim_chance(board: MasteryBoard, me: Fighter, weapon: Weapon, target: Fighter) -> float:
    dc = attack_rolls.aim_dc(board, me, weapon, target).total
    return chance_to_succeed(me, attack_rolls.aim_roll(me, weapon), lambda one: attack_rolls.is_on_target(me, one, dc))


def damage_spread(
    board: MasteryBoard,
    me: Fighter,
    weapon: Weapon,
    target: Fighter,
    defended: bool,
    first: bool = True,
    hurried: bool = False,
) -> Spread:
    """The chance of each amount of damage, for an attack that is on target."""
    rolls = attack_rolls.attack_rolls(board, me, weapon, target, first, hurried)
    defense = attack_rolls.defense_roll(board, target, me, weapon) if defended else None
    if me.active or me.sheet.passives or target.active or target.sheet.passives or has_harm_on_hit(me):
        return _damage_with_abilities(board, me, weapon, target, rolls, defense)
    against = totals(defense) if defense else {target.sheet.resistance[weapon.harm]: 1.0}
    return over(lambda ours, theirs: max(0, ours - max(0, theirs)), totals(*rolls), against)


def _totals(
    me: Fighter, rolls: Sequence[Roll], about: str, weapon: Weapon | None = None
) -> Iterator[tuple[Rolled | None, Spread]]:
    for shown, spread in totals_by_showing(me, rolls):
        earned = add_up(earned_by(me, shown, about, weapon=weapon)) if shown else 0
        yield shown, over(lambda total, more: max(0, total + more), spread, {earned: 1.0})


def _margins(me: Fighter, target: Fighter, attacks: list[Spread], defense: Roll) -> list[Spread]:
    """For each part of the attack's chances, those of each amount by which it beats the defense."""
    against: Spread = defaultdict(float)
    for _, spread in _totals(target, [defense], "defense"):
        for total, share in spread.items():
            against[total] += share
    # Where the first attack is stopped and may be rolled again, that same defense meets a fresh one.
    stops = dict.fromkeys(against, 0.0)
    if has_reroll(me, "attack"):
        stops = {high: sum(odds for one in attacks for total, odds in one.items() if total <= high) for high in against}
    defends_again, margins = has_reroll(target, "defense"), []
    for attack in attacks:
        margins.append(by := defaultdict[int, float](float))
        for total, share in attack.items():
            beaten = {low: share * odds * (1 + stops[low]) for low, odds in against.items() if low < total}
            if defends_again:
                hits = sum(beaten.values())
                beaten = {low: hits * against[low] for low in beaten}
            for low, odds in beaten.items():
                by[total - low] += odds
    return list(margins)


def _damage_with_abilities(
    board: MasteryBoard, me: Fighter, weapon: Weapon, target: Fighter, rolls: Sequence[Roll], defense: Roll | None
) -> Spread:
    throws = dict(_totals(me, rolls, "attack", weapon))
    margins = _margins(me, target, list(throws.values()), defense) if defense else throws.values()
    resisted = 0 if defense else resistance(target, weapon.harm)
    damage: Spread = defaultdict(float)
    for shown, spread in zip(throws, margins, strict=True):
        bonus = add_up(bonuses(me, "damage", weapon=weapon, shown=shown)) - resisted
        dealt = {margin + bonus: share for margin, share in spread.items() if margin + bonus > 0}
        for _, effect in effects_in_force(me, "extra_damage", weapon, shown):
            stopped = {resistance(target, damage_type(effect.about or weapon.harm)): 1.0}
            dealt = convolve(dealt, over(lambda extra, less: max(0, extra - less), amounts_of(effect), stopped))
        if has_harm_on_hit(me):
            dealt = _with_harm_on_hit(board, me, weapon, target, shown, dealt)
        for amount, share in dealt.items():
            damage[amount] += share
    return {0: max(0, 1 - sum(damage.values()))} | damage


def _with_harm_on_hit(
    board: MasteryBoard, me: Fighter, weapon: Weapon, target: Fighter, shown: Rolled | None, dealt: Spread
) -> Spread:
    """A hit is taken to wound once it is more than the armor's Durability, or of a type that skips it."""

    def loss_from(amount: int, harm: str) -> int:
        return max(0, add_up(damage_parts(target, amount, damage_type(harm))))

    absorbed = 0 if weapon.harm in ENERGY else target.durability
    more = {wounds: harm_on_hit(board, me, target, loss_from, shown, wounds, weapon) for wounds in (False, True)}
    damage: Spread = defaultdict(float)
    for amount, share in dealt.items():
        for extra, likelihood in more[amount > absorbed].items():
            damage[amount + extra] += share * likelihood
    return damage


def attack_odds(board: MasteryBoard, me: Fighter, weapon: Weapon, target: Fighter) -> str:
    aim = f"{percent(aim_chance(board, me, weapon, target))} to hit, " if weapon.is_ranged else ""
    if board.may_see_odds(me, target):
        damage = _mean(damage_spread(board, me, weapon, target, defended=False))
        return f"{aim}about {damage} damage if undefended{unless_it_reacts(board, me, target)}"
    return f"{aim}attack about {_mean(totals(*attack_rolls.attack_rolls(board, me, weapon, target)))}"


def defense_odds(
    board: MasteryBoard, me: Fighter, attacker: Fighter, weapon: Weapon, first: bool, hurried: bool
) -> str:
    roll = attack_rolls.defense_roll(board, me, attacker, weapon)
    # The attacker's stance is part of its dice, and may not have been shown yet.
    if not (board.may_see_odds(me, attacker) and (attacker.now.shown or me.side == "foes")):
        stopped, resisted = _mean(totals(roll)), resistance(me, weapon.harm)
        return f"Defending ({roll.formula}) stops about {stopped}. Resistance alone stops {resisted}."
    reduced, full = (damage_spread(board, attacker, weapon, me, defended, first, hurried) for defended in (True, False))
    return f"{percent(reduced.get(0, 0))} to stop it: about {_mean(reduced)} damage, in place of {_mean(full)}."


def ward_odds(board: MasteryBoard, me: Fighter, attacker: Fighter, weapon: Weapon, effects: Sequence[Effect]) -> str:
    """What these effects would do for the fighter who is attacked."""
    warded = replace(me, active=(*me.active, ActiveEffect("Ward", effects=tuple(effects))))
    if any(effect.does != "resistance" for effect in effects):
        after, before = (_mean(totals(attack_rolls.defense_roll(board, one, attacker, weapon))) for one in (warded, me))
        return f"a defense stops about {after}, in place of {before}"
    return f"resistance stops {resistance(warded, weapon.harm)}, in place of {resistance(me, weapon.harm)}"


def spell_odds(board: MasteryBoard, me: Fighter, spell: Spell, target: Fighter) -> str:
    effects = [one for ability in spell.when_cast for one in ability.effects if one.does == "harm" and not one.on_self]
    parts = [f"rolls about {sum(_mean(amounts_of(one)) for one in effects)}"] if effects else []
    if spell.save and spell.purpose == "harm" and target.is_up and board.may_see_odds(me, target):
        roll, dc = attribute_roll(target, "save", spell.save), spell_dc(me, spell.form).total
        parts.append(f"{percent_to_pass(target, roll, dc)} to save")
    return ", ".join(parts)


def _bars(spread: Spread) -> list[tuple[str, float]]:
    beyond = sum(share for damage, share in spread.items() if damage > 18)
    return [("None", spread.get(0, 0)), *bands(spread, top=18, width=3), ("19+", beyond)]


def matchup(board: MasteryBoard, first: Fighter, second: Fighter) -> Iterator[Chart]:
    first.ap, second.ap = first.max_ap, second.max_ap
    for me, target in ((first, second), (second, first)):
        weapon = me.weapon
        aim = ""
        if weapon.is_ranged:
            aim = f" {percent(aim_chance(board, me, weapon, target))} of shots are on target."
        for defended in (False,) if attack_rolls.defense_objection(target, weapon) else (False, True):
            spread = damage_spread(board, me, weapon, target, defended)
            name = f"{me.name} on {target.name}, {'defended' if defended else 'undefended'}"
            yield Chart(name, _bars(spread), f"{weapon.name}: about {_mean(spread)} damage, Durability first.{aim}")
