"""The dice on each side of a threat, and the odds between them (LW-20 to LW-27)."""

from functools import lru_cache

from rules.engine.odds import Spread, totals
from rules.engine.pool import Pool
from rules.engine.rolls import Modifier, Modifiers, Roll
from rules.last_war.combat.board import War
from rules.last_war.combat.feats import Feat, granted_dice
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import Check, Lean, check, check_die, leaning, spirit_steps
from rules.last_war.sheet.skills import PHYSICAL, Defense

Rolls = tuple[Roll, ...]


def _untrained(feat: Feat) -> Modifiers:
    return () if feat.is_learned else (Modifier("Unlearned", -feat.tier, "LW-38"),)


def _affinity_die(board: War, me: Fighter, feat: Feat) -> Pool:
    """LW-20: of all that bears on the Skill, only Advantage and Disadvantage reach the pool."""
    own = [effect for _, effect in me.effects() if effect.about == feat.skill]
    size, kinds = me.sheet.affinity(feat.affinity), [effect.does for effect in own]
    lean = Lean(0, "advantage" in kinds, "disadvantage" in kinds)
    if "stepped_pools" not in board.switches:
        return check_die(size, lean, explodes=True)
    lean = lean._replace(steps=sum(effect.amount for effect in own if effect.does == "steps"))
    return check_die(size, lean, spirit_steps(me, board.switches), explodes=True)


def damage_pool(board: War, me: Fighter, feat: Feat) -> list[tuple[str, Roll]]:
    """Each roll with its damage type, the Affinity first."""
    rolls = [Roll(me.id, "affinity", feat.affinity.title(), _affinity_die(board, me, feat), _untrained(feat))]
    if feat.dice:
        rolls.append(Roll(me.id, "channel" if feat.tier else "weapon", feat.name, Pool(feat.dice)))
    granted = granted_dice(me, feat).items()
    extras = [(str(type), Roll(me.id, "extra", f"Extra {type.title()}", Pool(sizes))) for type, sizes in granted]
    return [(feat.type, roll) for roll in rolls] + extras


def effort(board: War, me: Fighter, feat: Feat) -> Check:
    """The user's dice in a Test or a Contest."""
    return check(me, feat.skill, board.switches, Lean(modifiers=_untrained(feat)), feat.resolution == "contest")


def offense(board: War, me: Fighter, feat: Feat) -> Rolls:
    if feat.resolution == "attack":
        return tuple(roll for _, roll in damage_pool(board, me, feat))
    return effort(board, me, feat).rolls


def can_react(board: War, me: Fighter) -> bool:
    """LW-22, LW-23."""
    return (me.reaction in ("ready", "defending") or not board.round) and not me.is_helpless


def methods(board: War, me: Fighter, feat: Feat) -> list[Defense]:
    """LW-21 to LW-26."""
    if not can_react(board, me):
        remains = me.is_helpless or "withstand_remains" in board.switches
        return ["withstand"] if remains and "withstand" in feat.defenses else []
    barred = ("evade" * (not me.movement), "block" * (not me.sheet.block_die))
    return [method for method in feat.defenses if method not in barred]


def _cap(me: Fighter, feat: Feat, method: Defense) -> int:
    if method == "withstand" and not feat.is_internal:
        return me.sheet.support
    return me.sheet.block_die if method == "block" else 12


def guard(board: War, me: Fighter, feat: Feat, method: Defense) -> Check:
    return check(me, method, board.switches, Lean(cap=_cap(me, feat, method)), contested=True)


def supplements(me: Fighter, method: Defense, more: tuple[int, ...] = ()) -> Rolls:
    """LW-27. They lapse for the helpless (LW-23)."""
    sizes = () if me.is_helpless else me.bought.get(method, ()) + more
    return (Roll(me.id, "supplement", "Bought dice", Pool(sizes)),) if sizes else ()


def affordable(board: War, me: Fighter, method: Defense) -> int:
    return (me.stamina // 2 if method in PHYSICAL else me.mana // 3) if can_react(board, me) else 0


def strength(board: War, me: Fighter, feat: Feat, method: Defense) -> tuple[float, int]:
    """About what a defense comes to, and the size of its Skill die. It is quick, for the sake of tactics."""
    size, affinity = me.sheet.dice[method]
    lean, _ = leaning(me, method, Lean(cap=_cap(me, feat, method)))
    die = check_die(size, lean, spirit_steps(me, board.switches))
    sizes = (*die.sizes, affinity + 1, *lean.extra, *me.bought.get(method, ()))
    return (sum(sizes) + len(sizes)) / 2 + {"": 0, "higher": 1, "lower": -1}[die.twice], die.sizes[0]


def best_method(board: War, me: Fighter, feat: Feat) -> Defense | None:
    """Evade wins a tie, since a miss lands no riders."""
    able = methods(board, me, feat)
    if len(able) < 2:
        return able[0] if able else None
    return max(able, key=lambda method: (strength(board, me, feat, method)[0], method == "evade"))


def usual_defense(board: War, me: Fighter, feat: Feat) -> Rolls:
    """With the best method, and no more dice bought."""
    method = best_method(board, me, feat)
    return (*guard(board, me, feat, method).rolls, *supplements(me, method)) if method else ()


@lru_cache(maxsize=512)
def margins(attack: Rolls, defense: Rolls) -> Spread:
    """The chance of each amount that gets past the defense."""
    spread: Spread = {0: 0.0}
    against = totals(*defense).items()
    for total, share in totals(*attack).items():
        for other, its_share in against:
            spread[max(total - other, 0)] = spread.get(max(total - other, 0), 0) + share * its_share
    return spread
