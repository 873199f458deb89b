"""A sensible answer to every choice.

Of an enemy, tactics read only what anyone could see: where it stands, what it holds and whether it looks hurt.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from rules.common.abilities.choosing import best_action, worth_of
from rules.common.abilities.holding import has_condition
from rules.common.abilities.model import Ability
from rules.common.abilities.sheet import abilities_of_entry
from rules.common.abilities.system_abilities import abilities_of
from rules.common.abilities.targets import targets_of
from rules.common.battlefield import OTHER_SIDE
from rules.common.moving.approach import walk_between
from rules.common.spacing import is_adjacent_from, squares_between
from rules.engine.rolls import add_up
from rules.steel_age.combat import actions
from rules.steel_age.combat.actions import Action
from rules.steel_age.combat.approach import approach
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.clash import is_in_rear
from rules.steel_age.combat.fighter import Declaration, Fighter
from rules.steel_age.combat.holds import is_holding, seize_objection
from rules.steel_age.combat.panic import shaken_near
from rules.steel_age.combat.perks import perks_of, usable_abilities
from rules.steel_age.combat.readying import better_weapon
from rules.steel_age.combat.shots import shot_objection
from rules.steel_age.combat.spells import target_objection, threshold_of
from rules.steel_age.sheet.effects import ALL_KINDS
from rules.steel_age.sheet.entries import Working

_NEAR = 3
"""An enemy this near is taken to be coming for us. One further off could arrive too, but has others to choose from."""
_THROW = 6
_GOOD_FIGHTER = 2
"""The level of Skilled."""
_HOW_OFTEN = {"": 1, "double": 1 / 6, "highest": 1 / 36, "lowest": 1 / 36}
_REROLL, _OTHER_EFFECT = 2, 2
"""What a perk's reroll is worth as a bonus, and any other effect as damage."""


def segment(board: SteelAgeBoard, me: Fighter) -> Action:
    if me.task and (second := _continue_task(board, me)):
        return second
    if "restrained" in me.conditions and board.phase == "closing":
        return actions.BreakFree()
    if "prone" in me.conditions:
        return actions.Stand()
    enemies, sheet = board.hostiles(me), me.sheet
    if sheet.is_a_leader and enemies and any("panicked" in one.conditions for one in shaken_near(board, me)):
        return actions.Rally()
    # Healers tend their own as soon as it is safe; everyone else, once the enemy is down.
    return (
        (_tend(board, me, enemies) if sheet.levels["healing"] or not enemies else None)
        or (ability(board, me, bool(sheet.gear.bow or sheet.workings)) if board.has_abilities and enemies else None)
        or (_cast(board, me, enemies) if sheet.workings and enemies else None)
        or _shoot(board, me, enemies)
        or (actions.Ready(key, "weapon") if sheet.carried_weapons and enemies and (key := better_weapon(me)) else None)
        or approach(board, me, [enemy for enemy in enemies if not (enemy.conditions and enemy.is_helpless)] or enemies)
        or actions.Wait()
    )


def ability(board: SteelAgeBoard, me: Fighter, can_attack: bool) -> actions.AbilityAction | None:
    pick = best_action(board, me, can_attack)
    return actions.AbilityAction(pick.ability, pick.target, pick.square) if pick else None


def ambush(board: SteelAgeBoard, me: Fighter) -> Action:
    """The hidden wait for their moment, unless there is nobody left to wait behind."""
    if me.hiding == "still":
        return actions.Wait()
    action = segment(board, me)
    if not isinstance(action, actions.Move | actions.Door):
        return action
    arrives = isinstance(action, actions.Move) and any(
        is_adjacent_from(board.grid, me, action.path[-1], enemy) for enemy in board.hostiles(me)
    )
    is_alone = all(ally.is_lurking for ally in board.up_on(me.side))
    return action if is_alone or arrives else actions.Wait()


def _continue_task(board: SteelAgeBoard, me: Fighter) -> Action | None:
    if not me.task:
        return None
    if me.task.kind == "cast":
        return actions.Complete()
    if me.task.kind == "stabilize":
        return actions.Stabilize(me.task.target)
    if actions.bow_objection(me) or shot_objection(board, me, board.up(me.task.target)):
        return None
    return actions.Release("", _best_perk(board, me, ranged=True))


def _is_threatened(board: SteelAgeBoard, me: Fighter, enemies: list[Fighter]) -> bool:
    for enemy in enemies:
        is_free = not board.is_engaged(enemy) and squares_between(me, enemy) <= _NEAR and enemy.is_aware
        if (
            is_free
            and (walk_between(board.grid, enemy, me) if enemy.size > 1 else walk_between(board.grid, me, enemy))
            <= 2 * _NEAR
        ):
            return True
    return False


def _tend(board: SteelAgeBoard, me: Fighter, enemies: list[Fighter]) -> Action | None:
    bleeding = [ally for ally in board.fighters.values() if ally.life == "bleeding" and ally.side == me.side]
    if not bleeding or _is_threatened(board, me, enemies):
        return None
    for ally in bleeding:
        if board.can_touch(me, ally):
            return actions.Stabilize(ally.id)
    return approach(board, me, [ally for ally in bleeding if not any(board.can_touch(ally, foe) for foe in enemies)])


def _cast(board: SteelAgeBoard, me: Fighter, enemies: list[Fighter]) -> Action | None:
    if (room := threshold_of(board, me) - me.total_strain) < me.sheet.lowest_tier:
        return None
    held = [sustained.working.id for sustained in me.sustaining]
    usable = [
        w
        for w in me.sheet.workings
        if w.is_for_fights and w.tier <= room and w.id not in held and not actions.working_objection(me, w)
    ]
    if usable and _is_wanted_in_the_line(board, me, enemies):
        usable = [working for working in usable if not _only_hinders_one(working)]
    if not usable or _is_threatened(board, me, enemies):
        return None
    usable.sort(key=lambda working: (not working.gist.stabilizes, working.lethality is None, -working.tier))
    for working in usable:
        if target := _best_working_target(board, me, working):
            return actions.Cast(working.id, target.id)
    if any(working.resist for working in usable):
        return approach(
            board, me, enemies, until_seen=min(working.range or 60 for working in usable if working.resist) // 5
        )
    return None


def _is_wanted_in_the_line(board: SteelAgeBoard, me: Fighter, enemies: list[Fighter]) -> bool:
    """Hindering one enemy takes a whole round. A good fighter can spare that only while the rest aren't outnumbered."""
    return me.sheet.levels["melee"] >= _GOOD_FIGHTER and len(enemies) >= len(board.up_on(me.side))


def _only_hinders_one(working: Working) -> bool:
    is_for_one = all(one.on == "target" for one in working.abilities)
    return bool(working.resist) and working.lethality is None and is_for_one


def _best_working_target(board: SteelAgeBoard, me: Fighter, working: Working) -> Fighter | None:
    """The nearest on whom it is worth casting."""
    side = OTHER_SIDE[me.side] if working.resist else me.side
    meant = [one for one in board.seen_by(me) if one.side == side] if working.gist.stabilizes else board.up_on(side)
    for target in sorted(meant, key=lambda other: squares_between(me, other)):
        if _is_worth_it(board, me, working, target) and not target_objection(board, me, working, target):
            return target
    return None


def _is_worth_it(board: SteelAgeBoard, me: Fighter, working: Working, target: Fighter) -> bool:
    gist = working.gist
    if not target.is_up:
        return gist.stabilizes
    if gist.does_more:
        return _worth_of_effects(board, me, working, target) + (working.lethality is not None) > 0
    if working.resist and working.lethality is not None:
        return True
    if gist.conditions:
        return not all(has_condition(board, target, name) for name in gist.conditions)
    if gist.modifies:
        return board.is_engaged(target) and not any(one.name in working.effect_names for one in target.active)
    helps = (
        (gist.heals and target.is_wounded)
        or (gist.relieves and target.fatigue > 1)
        or (gist.calms and target.strain > 2)
    )
    return not working.resist and (helps or any(has_condition(board, target, name) for name in gist.cures))


def _worth_of_effects(board: SteelAgeBoard, me: Fighter, working: Working, target: Fighter) -> float:
    attack, total = abilities_of(board).attack_worth(board, me), 0.0
    for one in abilities_of_entry(working):
        if one.when == "use":
            total += worth_of(board, me, one, targets_of(board, me, one, target), attack)
    return total


def _shoot(board: SteelAgeBoard, me: Fighter, enemies: list[Fighter]) -> Action | None:
    bow, sheet = me.sheet.gear.bow, me.sheet
    if not (bow and enemies) or "blind" in me.conditions:
        return None
    is_archer = sheet.prefers_shooting or "restrained" in me.conditions
    if me.reloads_due:
        return actions.Reload() if is_archer else None
    # A swordsman looses a shot only at an enemy who is too far off to charge.
    if not is_archer and (board.round > 1 or min(squares_between(me, e) for e in enemies) <= _THROW * 2):
        return None
    if not (target := _best_shot_target(board, me, enemies)):
        return approach(board, me, enemies, until_seen=min(_THROW * 2, bow.furthest // 5)) if is_archer else None
    if "snap_shots" in board.switches:
        return actions.Release(target.id, _best_perk(board, me, ranged=True))
    return actions.Aim(target.id)


def _best_shot_target(board: SteelAgeBoard, me: Fighter, enemies: list[Fighter]) -> Fighter | None:
    """Someone clear of the melee, then someone hurt, then the nearest."""
    clear: list[Fighter] = []
    in_melee: list[Fighter] = []
    for enemy in enemies:
        (in_melee if board.is_engaged(enemy) else clear).append(enemy)
    for group in clear, in_melee:
        if len(group) > 1:
            group.sort(key=lambda enemy: (not enemy.looks_wounded, squares_between(me, enemy)))
        for enemy in group:
            if not shot_objection(board, me, enemy):
                return enemy
    return None


def _best_perk(board: SteelAgeBoard, me: Fighter, ranged: bool) -> str:
    favourites, has_momentum = me.sheet.favourite_perks, me.momentum is not None
    if (best := favourites.get((ranged, has_momentum))) is None:
        best, most = "", 0.0
        for perk in perks_of(me, ranged):
            if (worth := _perk_value(usable_abilities(board, me, perk), ranged, has_momentum)) > most:
                best, most = perk.id, worth
        # An elaborate perk can be used up, so the choice among those isn't kept.
        if not me.sheet.has_elaborate_perks:
            favourites[ranged, has_momentum] = best
    return best


def _perk_value(abilities: list[Ability], ranged: bool, has_momentum: bool) -> float:
    """With Momentum in hand the Press matters; without it, winning the Clash and lasting."""
    adds: dict[str, float] = defaultdict(float)
    for one in abilities:
        often = _HOW_OFTEN[one.dice_show]
        for effect in one.effects:
            is_on_user = one.on == "self" or effect.on_self
            if effect.does in ("modifier", "reroll") and is_on_user:
                subject = "damage" if effect.about.endswith("damage") else effect.about
                for each in ("clash", "press", "defence", "shot") if subject in ("", "roll") else (subject,):
                    adds[each] += often * (effect.amount if effect.does == "modifier" else _REROLL)
            elif kind := ALL_KINDS.get(effect.does):
                is_welcome = (kind.helps == (effect.amount >= 0)) == (is_on_user or one.on == "allies")
                adds["damage"] += often * (_OTHER_EFFECT if is_welcome else -_OTHER_EFFECT)
    if ranged:
        return adds["shot"] + adds["damage"] * 0.7
    attack, guard = adds["press"] + adds["damage"] * 0.7, adds["defence"] + adds["resilience"] * 0.7
    return attack + guard * 0.2 if has_momentum else adds["clash"] * 1.2 + (attack + guard) * 0.5


def _target_rank(me: Fighter, enemy: Fighter) -> tuple[bool, ...]:
    """The best target sorts first."""
    is_aware = not enemy.conditions or enemy.is_aware
    return enemy.momentum == me.id, is_aware, not is_in_rear(me, enemy), not enemy.looks_wounded


def declaration(board: SteelAgeBoard, me: Fighter) -> Declaration:
    perk = _best_perk(board, me, ranged=False) if me.sheet.perks else ""
    if me.holding and (held := board.up(me.holding)) and is_holding(me, held) and _is_worth_seizing(board, me, held):
        return Declaration(held.id, False, perk, seize=True)
    if me.momentum:
        seizes = not me.sheet.gear.weapon and _is_worth_seizing(board, me, board.fighters[me.momentum])
        return Declaration(me.momentum, False, perk, seizes)
    near = board.adjacent_hostiles(me)
    target = near[0] if len(near) == 1 else min(near, key=partial(_target_rank, me))
    if me.conditions and "panicked" in me.conditions:
        return Declaration(target.id, not actions.disengage_objection(me), perk)
    if not me.sheet.gear.weapon and _is_worth_seizing(board, me, target):
        return Declaration(target.id, False, perk, seize=True)
    # Getting away only helps someone who is far better at a distance and has friends to hold the line.
    wants_room = me.sheet.gear.bow is not None and me.sheet.levels["ranged"] > 1 > add_up(me.sheet.press)
    return Declaration(
        target.id, wants_room and not actions.disengage_objection(me) and _is_screened(board, near), perk
    )


def _is_worth_seizing(board: SteelAgeBoard, me: Fighter, target: Fighter) -> bool:
    """A hold is for a friend to strike at, or to end in binding. Only foes are out of the fight once bound."""
    if seize_objection(me, target) or target.is_helpless:
        return False
    can_bind = target.side == "foes" and is_holding(me, target) and target.looks_wounded
    return can_bind or any(one.sheet.gear.weapon for one in board.adjacent_hostiles(target) if one is not me)


def _is_screened(board: SteelAgeBoard, near: Sequence[Fighter]) -> bool:
    return all(len(board.adjacent_hostiles(enemy)) > 1 for enemy in near)
