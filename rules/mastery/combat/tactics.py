"""What to declare and do, from what the creature's own side can see."""

from msgspec.structs import replace

from rules.common.battlefield import FEET, feet_between
from rules.common.moving.approach import approach
from rules.common.moving.moves import Movement
from rules.common.moving.paths import path_away
from rules.common.moving.walkable import WalkableArea
from rules.engine.maps import Wall
from rules.mastery.combat import actions, attack_rolls
from rules.mastery.combat.actions import Action
from rules.mastery.combat.board import Fray
from rules.mastery.combat.equipment import is_in_hand
from rules.mastery.combat.fighter import Declaration, Fighter
from rules.mastery.combat.movement import is_treacherous, speed_of, walkable_area
from rules.mastery.combat.spells import caught, range_objection, spell_objection
from rules.mastery.sheet.entries import UNARMED, Spell, Weapon

_END = Action()


def _patients(board: Fray, me: Fighter) -> list[Fighter]:
    """Those worth Triage: anyone once it is over, and before that the fallen who are nearly out of time."""
    dying = [one for one in board.fighters.values() if one.side == me.side and one.is_dying and one is not me]
    if not dying or me.max_ap < 2:
        return []
    return [one for one in dying if board.outcome or (not one.is_up and one.timer <= 2 and board.can_touch(me, one))]


def _weapon(board: Fray, me: Fighter) -> Weapon:
    is_maimed = "one_hand" in me.sheet.body.effects
    for weapon in me.sheet.weapons.values():
        is_pressed = weapon.is_launcher and attack_rolls.is_threatened(board, me)
        if not is_pressed and not (is_maimed and (weapon.hands == 2 or weapon.sort == "bow")):
            return weapon
    return UNARMED


def _known(board: Fray, me: Fighter, spell: Spell, target: Fighter) -> list[Fighter]:
    return [one for one in caught(board, spell, target) if one.side == me.side or not one.hiding]


def spell_target(board: Fray, me: Fighter, spell: Spell) -> Fighter | None:
    if spell.effect == "heal":
        friends = [one for one in board.fighters.values() if one.side == me.side and one.life != "dead"]
        hurt = [one for one in friends if one.health * 3 <= one.max_health]
        return min((one for one in hurt if not range_objection(board, me, spell, one)), key=_health, default=None)
    best, most = None, 0
    for enemy in board.hostiles(me):
        if not range_objection(board, me, spell, enemy):
            known = _known(board, me, spell, enemy)
            worth = sum([-9 if one.side == me.side else one.is_up for one in known])
            if worth > most or (best and worth == most and feet_between(me, enemy) < feet_between(me, best)):
                best, most = enemy, worth
    return best


def _health(fighter: Fighter) -> int:
    return fighter.health


def _spell(board: Fray, me: Fighter) -> Spell | None:
    """Healing first, then the strongest."""
    for spell in sorted(me.sheet.spells, key=lambda spell: (spell.effect != "heal", -spell.magan)):
        can_cast = spell.effect != "counter" and spell.cost <= me.ap and not spell_objection(me, spell)
        target = spell_target(board, me, spell) if can_cast else None
        # An area is worth its magan only for a knot of enemies, unless there is nothing else.
        is_thin = target and spell.area and len(_known(board, me, spell, target)) < 2
        if target and not (is_thin and len(me.sheet.spells) > 1):
            return spell
    return None


def declaration(board: Fray, me: Fighter) -> Declaration:
    if me.hiding == "still":
        return Declaration()
    if me.sheet.spells and (spell := _spell(board, me)):
        return Declaration(spell=spell.id)
    if _patients(board, me):
        return Declaration(also=("triage",))
    weapon, sheet = _weapon(board, me), me.sheet
    styles = sheet.styles_for(sheet.gear.weapon if weapon is UNARMED else weapon)
    style = sheet.style if sheet.style in styles else styles[0]
    declared = Declaration(weapon.id, style, stance="mutable" if style == "shield" else "striking")
    if board.grid.doors and not any(enemy.at in board.grid.distances[me.at] for enemy in board.hostiles(me)):
        return replace(declared, also=("interact",))
    return declared


def action(board: Fray, me: Fighter) -> Action:
    if me.hiding == "still":
        return _END
    spell = me.sheet.spell(me.now.casting)
    if spell and (target := spell_target(board, me, spell)):
        cast = Action(do="cast", item=spell.id, target=target.id, last=me.ap > spell.cost)
        return _END if actions.objection(board, me, cast) else cast
    if me.prone:
        return Action(do="stand")
    if "triage" in me.declared.also and (patients := _patients(board, me)):
        near = next((one for one in patients if board.can_touch(me, one)), None)
        if near is None:
            return _toward(board, me, patients)
        return Action(do="triage", target=near.id) if me.ap > 1 else _END
    weapon = actions.declared_weapon(me)
    return _fight(board, me, weapon) if weapon else _END


def _fight(board: Fray, me: Fighter, weapon: Weapon) -> Action:
    if not is_in_hand(me, weapon):
        return Action(do="ready")
    if weapon.is_launcher and attack_rolls.weapon_objection(board, me, weapon):
        if attack_rolls.is_threatened(board, me):
            return retreat(board, me) if me.ap > 1 else _END
        return _END if me.spanned or weapon.sort != "crossbow" else Action(do="span")
    if attack_rolls.weapon_objection(board, me, weapon):
        return _END
    enemies = board.hostiles(me)
    if targets := [one for one in enemies if not attack_rolls.target_objection(board, me, weapon, one)]:
        target = min(targets, key=lambda one: (not looks_hurt(one), feet_between(me, one)))
        # A shield is worth an AP, for as long as there is a defense to make with it.
        keeps_one = me.ap > 1 and me.sheet.shield is not None and len(board.adjacent_hostiles(me)) > 1
        return Action(do="attack", target=target.id, last=keeps_one)
    sights = weapon.moderate // FEET if weapon.is_ranged else 0
    # Already in range, and still no shot: only getting past the Cover will do.
    is_baulked = sights and any(feet_between(me, one) <= weapon.moderate and board.can_see(me, one) for one in enemies)
    return _toward(board, me, enemies, 0 if is_baulked else sights)


def looks_hurt(fighter: Fighter) -> bool:
    return fighter.health < fighter.max_health and (fighter.is_open or fighter.shows != "nothing")


def _wary(board: Fray, me: Fighter) -> WalkableArea:
    footing = walkable_area(board, me)
    footing.avoid(square for square in board.grid.ground if is_treacherous(board, me, square))
    return footing


def retreat(board: Fray, me: Fighter) -> Action:
    path = (path_away(_wary(board, me)) or path_away(walkable_area(board, me))) if speed_of(me) else ()
    return Action(path[-1], path, away="withdraw", do="move") if path else _END


def _toward(board: Fray, me: Fighter, goals: list[Fighter], until_seen: int = 0) -> Action:
    footing = walkable_area(board, me)
    way = approach(footing, goals, until_seen) if footing.allowance else None
    if isinstance(way, Movement) and any(is_treacherous(board, me, square) for square in way.path):
        way = approach(_wary(board, me), goals, until_seen) or way
    if isinstance(way, Wall):
        door = Action(do="door", item=way.id)
        return _END if actions.objection(board, me, door) else door
    if way is None:
        return _END
    step = Action(way.to, way.path, way.toward, do="move")
    # A way that was found through open doors may run into a shut one.
    return _END if board.grid.doors and step.obstacle(footing) else step
