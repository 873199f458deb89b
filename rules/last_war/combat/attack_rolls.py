"""The dice on each side of a threat, and the odds between them (LW-20 to LW-27)."""

from rules.common.abilities.modifiers import has_reroll
from rules.engine.odds import Spread
from rules.engine.pool import Pool
from rules.engine.rolls import Modifier, Modifiers, Roll, add_up
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.dice_tricks import bonuses_of, spread_with
from rules.last_war.combat.feats import Feat, aimed_at, granted_dice
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import (
    NO_ADJUSTMENTS,
    Adjustments,
    CheckDice,
    chance_above,
    chance_to_win,
    check_die,
    skill_check,
    spirit_steps,
    with_effects,
)
from rules.last_war.sheet.skills import PHYSICAL_DEFENSES, Defense

Rolls = tuple[Roll, ...]


def _unlearned_penalty(feat: Feat) -> Modifiers:
    return () if feat.is_learned else (Modifier("Unlearned", -feat.tier, "LW-38"),)


def _affinity_die(board: LastWarBoard, me: Fighter, feat: Feat) -> Pool:
    """The Damage Pool's Affinity die.

    Of all that affects the Skill, only Advantage and Disadvantage reach it (LW-20).
    """
    own = [effect for _, effect in me.effects() if effect.about == feat.skill]
    if not own and "stepped_pools" not in board.switches:
        return check_die(me.sheet.affinity(feat.affinity), NO_ADJUSTMENTS, explodes=True)
    size, kinds = me.sheet.affinity(feat.affinity), [effect.does for effect in own]
    adjustments = Adjustments(0, "advantage" in kinds, "disadvantage" in kinds)
    if "stepped_pools" not in board.switches:
        return check_die(size, adjustments, explodes=True)
    adjustments = adjustments._replace(steps=sum(effect.amount for effect in own if effect.does == "steps"))
    return check_die(size, adjustments, spirit_steps(me, board.switches), explodes=True)


def damage_modifiers(me: Fighter) -> Modifiers:
    """Those that ask nothing of the dice."""
    found = [
        Modifier(name, effect.amount, "LW-73")
        for name, effect in me.effects()
        if effect.about == "damage" and effect.does == "modifier"
    ]
    bonus = me.sheet.outright.damage_bonus
    return (*found, Modifier("Bonus", bonus, "LW-74")) if bonus else tuple(found)


def damage_pool(board: LastWarBoard, me: Fighter, feat: Feat) -> list[tuple[str, Roll]]:
    """The rolls of a Damage Pool, each with its damage type, the Affinity first."""
    modifiers = _unlearned_penalty(feat) + damage_modifiers(me)
    rolls = [Roll(me.id, "affinity", feat.affinity.title(), _affinity_die(board, me, feat), modifiers)]
    if feat.dice:
        rolls.append(Roll(me.id, "channel" if feat.tier else "weapon", feat.name, Pool(feat.dice)))
    granted = granted_dice(me, feat).items()
    extras = [(str(type), Roll(me.id, "extra", f"Extra {type.title()}", Pool(sizes))) for type, sizes in granted]
    return [(feat.type, roll) for roll in rolls] + extras


def feat_check(board: LastWarBoard, me: Fighter, feat: Feat) -> CheckDice:
    """The user's dice in a Test or a Contest."""
    return skill_check(
        me, feat.skill, board.switches, Adjustments(modifiers=_unlearned_penalty(feat)), feat.resolution == "contest"
    )


def offense_rolls(board: LastWarBoard, me: Fighter, feat: Feat) -> Rolls:
    if feat.resolution == "attack":
        return tuple(roll for _, roll in damage_pool(board, me, feat))
    return feat_check(board, me, feat).rolls


def offense_spread(board: LastWarBoard, me: Fighter, feat: Feat) -> Spread:
    if feat.resolution == "attack":
        return spread_with(offense_rolls(board, me, feat), bonuses_of(me, ["damage"]))
    return feat_check(board, me, feat).spread


def can_react(board: LastWarBoard, me: Fighter) -> bool:
    """Whether the fighter has a Reaction to defend with (LW-22, LW-23)."""
    return (me.reaction in ("ready", "defending") or not board.round) and not me.is_helpless


def defense_methods(board: LastWarBoard, me: Fighter, feat: Feat) -> list[Defense]:
    """The defenses that the fighter can use against a feat (LW-21 to LW-26)."""
    if not can_react(board, me):
        remains = me.is_helpless or "withstand_remains" in board.switches
        return ["withstand"] if remains and "withstand" in feat.defenses else []
    barred = ("" if me.movement else "evade", "" if me.sheet.block_die else "block")
    return [method for method in feat.defenses if method not in barred]


def _die_cap(me: Fighter, feat: Feat, method: Defense) -> int:
    if method == "withstand" and not feat.is_internal:
        return me.sheet.support
    return me.sheet.block_die if method == "block" else 12


def defense_check(board: LastWarBoard, me: Fighter, feat: Feat, method: Defense) -> CheckDice:
    dice = skill_check(
        me, method, board.switches, Adjustments(cap=_die_cap(me, feat, method), is_defense=True), contested=True
    )
    if feat.resolution == "contest" and not dice.reroll and has_reroll(me, "contest"):
        return dice._replace(reroll="contest")
    return dice


def bought_dice(me: Fighter, method: Defense, more: tuple[int, ...] = ()) -> Rolls:
    """The roll of the dice bought for a defense (LW-27). They lapse for the helpless (LW-23)."""
    sizes = () if me.is_helpless else me.bought.get(method, ()) + more
    return (Roll(me.id, "supplement", "Bought dice", Pool(sizes)),) if sizes else ()


def affordable_dice(board: LastWarBoard, me: Fighter, method: Defense) -> int:
    if not can_react(board, me):
        return 0
    options = board.options
    return me.stamina // options.defense_stamina if method in PHYSICAL_DEFENSES else me.mana // options.defense_mana


def estimate_defense(board: LastWarBoard, me: Fighter, feat: Feat, method: Defense) -> tuple[float, int]:
    """A defense's rough average, and the size of its Skill die. It is an estimate, to keep tactics quick."""
    cap, spirit = _die_cap(me, feat, method), spirit_steps(me, board.switches)
    # Low Resolve hinders Composure (LW-8).
    if me.bought or me.active or me.lacks_a_sense or method == "composure":
        return _estimate(me, method, cap, spirit)
    known, key = me.sheet.defense_estimates, (method, cap, spirit)
    return known.get(key) or known.setdefault(key, _estimate(me, method, cap, spirit))


def _estimate(me: Fighter, method: Defense, cap: int, spirit: int) -> tuple[float, int]:
    size, affinity = me.sheet.dice[method]
    adjustments, _ = with_effects(me, method, Adjustments(cap=cap, is_defense=True))
    die = check_die(size, adjustments, spirit)
    sizes = (*die.sizes, affinity + 1, *adjustments.extra, *me.bought.get(method, ()))
    edge = {"": 0, "higher": 1, "lower": -1}[die.twice] + add_up(adjustments.modifiers)
    return (sum(sizes) + len(sizes)) / 2 + edge, die.sizes[0]


def best_defense(board: LastWarBoard, me: Fighter, feat: Feat) -> Defense | None:
    """The strongest defense. Evade wins a tie, since a miss lands no riders."""
    available = defense_methods(board, me, feat)
    if len(available) < 2:
        return available[0] if available else None
    return max(available, key=lambda method: (estimate_defense(board, me, feat, method)[0], method == "evade"))


def chance_to_prevail(board: LastWarBoard, me: Fighter, feat: Feat, target: Fighter) -> float:
    """The chance of getting something past the target's best defense, or of winning a Contest against it."""
    method = best_defense(board, target, feat)
    dice = defense_check(board, target, feat, method) if method else None
    dice = dice._replace(rolls=dice.rolls + bought_dice(target, method)) if dice and method else None
    if dice and feat.resolution == "contest":
        return chance_to_win(feat_check(board, me, feat), dice)
    return chance_above(offense_spread(board, me, aimed_at(me, feat, [target])), dice.reach if dice else {0: 1.0})


def margins(board: LastWarBoard, me: Fighter, feat: Feat, target: Fighter) -> Spread:
    """The chance of each amount that gets past the target's best defense."""
    method = best_defense(board, target, feat)
    dice, bought = (defense_check(board, target, feat, method), bought_dice(target, method)) if method else (None, ())
    usual = dice.spread_against(0, *bought) if dice else {0: 1.0}
    spread: Spread = {0: 0.0}
    for total, share in offense_spread(board, me, aimed_at(me, feat, [target])).items():
        for other, its_share in (dice.spread_against(total, *bought) if dice and dice.reroll else usual).items():
            spread[max(total - other, 0)] = spread.get(max(total - other, 0), 0) + share * its_share
    return spread
