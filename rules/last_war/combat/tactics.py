"""What is suggested on a turn, and what the forecast does. It reads only what the unit's own side can see."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.common.battlefield import FEET
from rules.common.moving.approach import approach
from rules.engine.geometry import squares_apart
from rules.engine.maps import Wall
from rules.last_war.combat.actions import ESCAPES, Deed, hold_on
from rules.last_war.combat.board import War
from rules.last_war.combat.feats import CHANNEL_PRICE, Feat, feat_of, key_of, repertoire, use_objection
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.holds_and_mounts import keeps_up
from rules.last_war.combat.revival import revival_objection
from rules.last_war.combat.targeting import caught, in_reach, walkable_area, way_to
from rules.last_war.sheet.effects import Effect
from rules.last_war.sheet.items import UNARMED

END = Deed()
_SPARED = 2
"""Stamina or Mana that is kept back for a defense."""
_CONSIDERED = 4
"""Only so many of the nearest enemies."""
_MOST_EXTRA = 2
_CONTROL = 9
"""A Contest is worth about a pool of this much, against someone who is under nothing yet."""


def turn(board: War, me: Fighter) -> Deed:
    enemies, feats = _enemies(board, me), _feats(me)
    if me.hiding and (me.hiding == "still" or any(not ally.hiding for ally in board.allies(me))):
        best = _offense(board, me, feats, enemies, "action") if me.hiding == "ambush" and me.action else None
        return best[1] if best else END
    if me.hope:
        for one in board.fighters.values():
            if one.revivable and not revival_objection(board, me, one):
                return Deed(do="revive", target=one.id)
    if me.bonus and (deed := _bonus(board, me, feats, enemies)):
        return deed
    if not (me.action and enemies):
        return END
    return _aid(board, me, feats, "action") or _attack(board, me, feats, enemies) or _advance(board, me, feats, enemies)


def _enemies(board: War, me: Fighter) -> list[Fighter]:
    """The nearest first, then whoever looks easiest to finish."""

    def appeal(one: Fighter) -> tuple[bool, int, bool]:
        looks_hurt = one.shows != "nothing" and one.has_low_resolve
        return bool(one.conditions) and one.has("stasis"), squares_apart(me.at, one.at), not looks_hurt

    return sorted(board.hostiles(me), key=appeal)


def _feats(me: Fighter) -> list[Feat]:
    """Those that it can afford with something to spare, and that wouldn't cost it its Hope."""
    has_blade = any(weapon.reach <= 10 for weapon in me.sheet.weapons[:-1])
    means = [
        one for one in repertoire(me).values() if not (one is UNARMED and has_blade) and not use_objection(me, one)
    ]
    return [
        feat
        for feat in (feat_of(me, one) for one in means)
        if feat.is_learned
        and not (feat.stamina and me.stamina - feat.stamina < _SPARED)
        and not (feat.fatigue and me.fatigue + feat.fatigue > me.sheet.endurance)
        and not (feat.is_persistent and keeps_up(me, feat.name))
    ]


def _is_under(one: Fighter, feat: Feat) -> bool:
    return any(tie.source == feat.name for tie in one.conditions) or any(b.source == feat.name for b in one.boons)


def _worth(me: Fighter, feat: Feat, target: Fighter) -> float:
    if feat.resolution != "attack":
        return 0 if target.conditions or _is_under(target, feat) or not me.mana + me.stamina > _SPARED else _CONTROL
    dice = [me.sheet.affinity(feat.affinity), *feat.dice, *[e.amount for e in feat.effects if e.does == "damage_die"]]
    has_riders = any(effect.does != "damage_die" for effect in feat.effects) and not _is_under(target, feat)
    return (sum(dice) + len(dice)) / 2 + 2 * has_riders - (feat.stamina + feat.mana + 2 * feat.fatigue) / 4


def _offense(
    board: War, me: Fighter, feats: list[Feat], enemies: list[Fighter], action: str
) -> tuple[float, Deed] | None:
    best: tuple[float, Deed] | None = None
    targets: dict[int, Fighter | None] = {0: me}
    for feat in feats:
        if feat.targets != "enemy" or feat.action != action:
            continue
        if feat.reach not in targets:
            targets[feat.reach] = _target(board, me, enemies, feat.reach)
        if target := targets[feat.reach]:
            victims = caught(board, me, feat, target)
            worth = sum(_worth(me, feat, one) for one in victims)
            if worth > (best[0] if best else 0):
                best = worth, Deed(do="use", what=key_of(feat), target=target.id, buy=_extra_dice(me, feat, victims))
    return best


def _extra_dice(me: Fighter, feat: Feat, victims: list[Fighter]) -> int:
    """One for each victim after the first, since all of them meet the same pool."""
    buy = min(len(victims) - 1, (me.mana - feat.mana) // CHANNEL_PRICE, _MOST_EXTRA) if feat.tier else 0
    return buy if buy and not use_objection(me, repertoire(me)[key_of(feat)], buy=buy) else 0


def _target(board: War, me: Fighter, enemies: list[Fighter], reach: int) -> Fighter | None:
    at_hand = next((one for one in enemies if in_reach(board, me, one, reach)), None)
    return at_hand or next((one for one in enemies[:_CONSIDERED] if way_to(board, me, one, reach) is not None), None)


def _attack(board: War, me: Fighter, feats: list[Feat], enemies: list[Fighter]) -> Deed | None:
    best, beast = _offense(board, me, feats, enemies, "action"), board.companion(me)
    if beast and me.stamina and not (beast.done or beast.is_helpless or me.riding):
        theirs = _offense(board, beast, _feats(beast), _enemies(board, beast), "action")
        if theirs and (best is None or theirs[0] > best[0] + 1):
            return replace(theirs[1], commands=True)
    return best[1] if best else None


def _bonus(board: War, me: Fighter, feats: list[Feat], enemies: list[Fighter]) -> Deed | None:
    if deed := _aid(board, me, feats, "bonus_action"):
        return deed
    best = _offense(board, me, feats, enemies, "bonus_action") if me.action else None
    return best[1] if best else None


def _helps(effect: Effect, one: Fighter, feat: Feat, is_pressed: bool) -> bool:
    if effect.does == "heal":
        return one.has_low_resolve
    if effect.does in ("stamina", "mana"):
        return getattr(one, effect.does) < _SPARED and not any(other.does == "heal" for other in feat.effects)
    if effect.does == "cure":
        return one.has(effect.about)
    return feat.action == "bonus_action" and is_pressed and not _is_under(one, feat)


def _patients(board: War, me: Fighter, feat: Feat) -> Iterator[Fighter]:
    for one in sorted([me, *board.allies(me)], key=lambda one: one.resolve) if feat.reach else [me]:
        if not one.handler and in_reach(board, me, one, feat.reach):
            yield one


def _aid(board: War, me: Fighter, feats: list[Feat], action: str) -> Deed | None:
    """An Action goes on aid only if it costs something, so that nobody mends for ever."""
    for feat in feats:
        is_limited = feat.stamina or feat.mana or feat.uses or action == "bonus_action"
        if feat.targets != "enemy" and feat.action == action and is_limited:
            for one in _patients(board, me, feat):
                is_pressed = bool(board.adjacent_hostiles(one))
                if any(_helps(effect, one, feat, is_pressed) for effect in feat.effects):
                    return Deed(do="use", what=key_of(feat), target=one.id)
    return None


def _advance(board: War, me: Fighter, feats: list[Feat], enemies: list[Fighter]) -> Deed:
    """With nobody to strike."""
    if hold_on(me):
        return Deed(do="release", target=me.id, what=max(ESCAPES, key=lambda skill: me.sheet.dice[skill][0]))
    if me.has("burning"):
        return Deed(do="douse", target=me.id)
    reach = 0 if me.has("blinded") else max((one.reach for one in feats if one.resolution == "attack"), default=0)
    way = approach(walkable_area(board, me, dashing=True), enemies, until_seen=reach // FEET * (reach > FEET))
    if isinstance(way, Wall):
        return Deed(do="door", what=way.id)
    return Deed(way.to, way.path, way.toward, do="dash") if way else END
