"""What is suggested on a turn, and what the forecast does. It reads only what the unit's own side can see."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.common.abilities.choosing import best_action
from rules.common.abilities.model import Effect
from rules.common.battlefield import FEET
from rules.common.moving.approach import approach
from rules.common.spacing import squares_between
from rules.engine.maps import Wall
from rules.last_war.combat.actions import ESCAPE_SKILLS, Action, easiest_hold, objection
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.bracing import enemy_bracing
from rules.last_war.combat.feats import (
    Feat,
    exploiting_dice,
    extra_dice,
    feat_of,
    usable_key,
    usables_of,
    use_objection,
)
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.holds_and_mounts import is_sustaining
from rules.last_war.combat.movement import walkable_area
from rules.last_war.combat.revival import revival_objection
from rules.last_war.combat.targeting import fighters_in_area, in_reach, path_into_reach
from rules.last_war.combat.wrestling import wrestling_objection
from rules.last_war.sheet.effect_kinds import die_of
from rules.last_war.sheet.items import UNARMED

END = Action()
_FISTS = usable_key(UNARMED)
_RESERVE = 2
"""The Stamina or Mana that is kept back for a defense."""
_MAX_ENEMIES_CONSIDERED = 4
"""How many of the nearest enemies a path is searched to, since searching is slow."""
_MAX_EXTRA_DICE = 2
USUAL_DEFENSE = 7
"""About what a defense takes off a Damage Pool. An ability's harm meets none."""
_CONTEST_WORTH = 9
"""The damage that a Contest is worth, against someone who has no Condition yet."""


def choose_action(board: LastWarBoard, me: Fighter) -> Action:
    enemies, feats = _enemies_by_priority(board, me), _affordable_feats(me)
    if me.is_lurking and (me.hiding == "still" or any(not ally.is_lurking for ally in board.allies(me))):
        best = _best_offense(board, me, feats, enemies, "action") if me.hiding == "ambush" and me.action else None
        ability = _ability_action(board, me, best is not None) if me.action else None
        return ability or (best[1] if best else END)
    if me.hope:
        for other in board.fighters.values():
            if other.revivable and not revival_objection(board, me, other):
                return Action(do="revive", target=other.id)
    if me.bonus and (action := _bonus_action(board, me, feats, enemies)):
        return action
    if not (me.action and enemies):
        return _search(board, me) if me.action and me.side == "foes" and board.concealed else END
    if me.dropped and not me.sheet.weapons[:-1]:
        return Action(do="pick_up")
    if aid := _aid_action(board, me, feats, "action"):
        return aid
    attack = _attack_action(board, me, feats, enemies)
    if attack and attack.what == _FISTS and _is_worth_holding(board, me, board.fighters[attack.target]):
        attack = attack if attack.commands else Action(do="special", what="hold", target=attack.target)
    return _ability_action(board, me, attack is not None) or attack or _fallback_action(board, me, feats, enemies)


def _search(board: LastWarBoard, me: Fighter) -> Action:
    """With nobody in sight: look for the hidden, or else go toward where they went to ground."""
    hiders = board.named(board.concealed)
    if not me.has("blinded") and any(board.can_see(me, hider) for hider in hiders):
        return Action(do="special", what="seek")
    return _fallback_action(board, me, [], hiders)


def _is_worth_holding(board: LastWarBoard, me: Fighter, enemy: Fighter) -> bool:
    """Bare hands do little, and a hold takes Evade away from someone whom an armed ally is fighting."""
    if enemy.has("restrained") or wrestling_objection(me, "hold", enemy):
        return False
    return any(ally.sheet.has_blade and board.can_touch(ally, enemy) for ally in board.allies(me))


def _ability_action(board: LastWarBoard, me: Fighter, can_attack: bool) -> Action | None:
    pick = best_action(board, me, can_attack) if board.has_abilities else None
    return Action(do="ability", ability=pick.ability, target=pick.target, square=pick.square) if pick else None


def _enemies_by_priority(board: LastWarBoard, me: Fighter) -> list[Fighter]:
    """The visible enemies: the nearest first, then whoever looks easiest to finish."""

    def appeal(enemy: Fighter) -> tuple[bool, int, bool]:
        looks_hurt = enemy.shows != "nothing" and enemy.has_low_resolve
        return bool(enemy.conditions) and enemy.has("stasis"), squares_between(me, enemy), not looks_hurt

    return sorted(board.hostiles(me), key=appeal)


def _affordable_feats(me: Fighter) -> list[Feat]:
    """The feats that the fighter can afford with something to spare, and without losing Hope to Fatigue."""
    has_blade = me.sheet.has_blade
    abilities = [
        other
        for other in usables_of(me).values()
        if not (other is UNARMED and has_blade) and not use_objection(me, other)
    ]
    return [
        feat
        for feat in (feat_of(me, other) for other in abilities)
        if feat.is_learned
        and not (feat.stamina and me.stamina - feat.stamina < _RESERVE)
        and not (feat.fatigue and me.fatigue + feat.fatigue > me.sheet.endurance)
        and not (feat.is_persistent and is_sustaining(me, feat.name))
    ]


def _is_affected_by(fighter: Fighter, feat: Feat) -> bool:
    return any(condition.source == feat.name for condition in fighter.conditions) or any(
        one.name == feat.name for one in fighter.active
    )


def _worth(me: Fighter, feat: Feat, target: Fighter) -> float:
    if feat.resolution != "attack" and feat.harm:
        return feat.harm * (1 if feat.resolution == "automatic" else 0.5) + USUAL_DEFENSE
    if feat.resolution != "attack":
        return (
            0
            if target.conditions or _is_affected_by(target, feat) or not me.mana + me.stamina > _RESERVE
            else _CONTEST_WORTH
        )
    dice = [
        me.sheet.affinity(feat.affinity),
        *feat.dice,
        *[die_of(effect) for effect in feat.effects if effect.does == "damage_die"],
    ]
    if target.conditions:
        dice += exploiting_dice(me, feat, [target])
    has_riders = any(effect.does not in ("damage_die", "exploit") for effect in feat.effects) and not _is_affected_by(
        target, feat
    )
    return (
        (sum(dice) + len(dice)) / 2
        + (2 if has_riders else 0)
        + feat.harm / 2
        - (feat.stamina + feat.mana + 2 * feat.fatigue) / 4
    )


def _best_offense(
    board: LastWarBoard, me: Fighter, feats: list[Feat], enemies: list[Fighter], cost: str
) -> tuple[float, Action] | None:
    best: tuple[float, Action] | None = None
    targets: dict[int, Fighter | None] = {0: me}
    for feat in feats:
        if feat.targets != "enemy" or feat.action != cost:
            continue
        if feat.reach not in targets:
            targets[feat.reach] = _reachable_target(board, me, enemies, feat.reach)
        if target := targets[feat.reach]:
            victims = fighters_in_area(board, me, feat, target)
            worth = sum(_worth(me, feat, other) for other in victims)
            if worth > (best[0] if best else 0):
                best = (
                    worth,
                    Action(
                        do="use", what=usable_key(feat), target=target.id, buy=_dice_to_buy(board, me, feat, victims)
                    ),
                )
    return best


def _dice_to_buy(board: LastWarBoard, me: Fighter, feat: Feat, victims: list[Fighter]) -> int:
    """The channel dice to buy: one for each victim after the first, since all of them meet the same pool."""
    buy = (
        min(len(victims) - 1, (me.mana - feat.mana) // board.options.channel_mana, _MAX_EXTRA_DICE) if feat.tier else 0
    )
    return buy if buy and not use_objection(me, usables_of(me)[usable_key(feat)], buy=extra_dice(board, buy)) else 0


def _reachable_target(board: LastWarBoard, me: Fighter, enemies: list[Fighter], reach: int) -> Fighter | None:
    at_hand = next((enemy for enemy in enemies if in_reach(board, me, enemy, reach)), None)
    return at_hand or next(
        (enemy for enemy in enemies[:_MAX_ENEMIES_CONSIDERED] if path_into_reach(board, me, enemy, reach) is not None),
        None,
    )


def _attack_action(board: LastWarBoard, me: Fighter, feats: list[Feat], enemies: list[Fighter]) -> Action | None:
    best, companion = _best_offense(board, me, feats, enemies, "action"), board.companion(me)
    if companion and me.stamina and not (companion.done or companion.is_helpless or me.riding):
        theirs = _best_offense(
            board, companion, _affordable_feats(companion), _enemies_by_priority(board, companion), "action"
        )
        if theirs and (best is None or theirs[0] > best[0] + 1):
            return replace(theirs[1], commands=True)
    return best[1] if best else None


def _bonus_action(board: LastWarBoard, me: Fighter, feats: list[Feat], enemies: list[Fighter]) -> Action | None:
    if action := _aid_action(board, me, feats, "bonus_action"):
        return action
    best = _best_offense(board, me, feats, enemies, "bonus_action") if me.action else None
    return best[1] if best else None


def _helps(effect: Effect, ally: Fighter, feat: Feat, is_threatened: bool) -> bool:
    if effect.does == "heal":
        return ally.has_low_resolve
    if effect.does in ("stamina", "mana"):
        return getattr(ally, effect.does) < _RESERVE and not any(other.does == "heal" for other in feat.effects)
    if effect.does in ("summon", "form"):
        return not ally.own_form
    if effect.does == "cure":
        return ally.suffers(effect.about)
    return feat.action == "bonus_action" and is_threatened and not _is_affected_by(ally, feat)


def _patients(board: LastWarBoard, me: Fighter, feat: Feat) -> Iterator[Fighter]:
    for ally in sorted([me, *board.allies(me)], key=lambda other: other.resolve) if feat.reach else [me]:
        if not ally.handler and in_reach(board, me, ally, feat.reach):
            yield ally


def _aid_action(board: LastWarBoard, me: Fighter, feats: list[Feat], cost: str) -> Action | None:
    """A feat that helps an ally. It takes the Action only if it has a cost, so that nobody heals for ever."""
    for feat in feats:
        is_limited = feat.stamina or feat.mana or feat.uses or cost == "bonus_action"
        if feat.targets != "enemy" and feat.action == cost and is_limited:
            for patient in _patients(board, me, feat):
                is_threatened = bool(board.adjacent_hostiles(patient))
                if any(_helps(effect, patient, feat, is_threatened) for effect in feat.effects):
                    return Action(do="use", what=usable_key(feat), target=patient.id)
    return None


def _fallback_action(board: LastWarBoard, me: Fighter, feats: list[Feat], enemies: list[Fighter]) -> Action:
    """What to do with nobody in reach: break free, put out flames, or Dash toward the enemy."""
    if easiest_hold(me):
        return Action(do="release", target=me.id, what=max(ESCAPE_SKILLS, key=lambda skill: me.sheet.dice[skill][0]))
    if me.has("burning"):
        return Action(do="douse", target=me.id)
    for mount in board.followers(me):
        climb = Action(do="mount", target=mount.id)
        if not me.moved and mount.movement > me.movement and not objection(board, me, climb):
            return climb
    reach = 0 if me.has("blinded") else max((feat.reach for feat in feats if feat.resolution == "attack"), default=0)
    way = approach(walkable_area(board, me, dashing=True), enemies, until_seen=reach // FEET if reach > FEET else 0)
    if isinstance(way, Wall):
        return Action(do="barge" if enemy_bracing(board, me, way.id) else "door", what=way.id)
    if me.aboard and not way:
        return Action(do="dismount")
    return Action(way.to, way.path, way.toward, do="dash") if way else END
