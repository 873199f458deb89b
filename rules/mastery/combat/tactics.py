"""What to declare and do, from what the creature's own side can see."""

from math import inf

from msgspec.structs import replace

from rules.common.abilities.choosing import best_action, worth_of
from rules.common.abilities.system_abilities import abilities_of
from rules.common.abilities.targets import targets_of
from rules.common.battlefield import FEET, feet_between
from rules.common.combat import Combatant
from rules.common.moving.approach import approach, walk_between
from rules.common.moving.doors import knows_of_a_door
from rules.common.moving.moves import Movement
from rules.common.moving.paths import path_away
from rules.common.moving.walkable import WalkableArea
from rules.engine.maps import Wall
from rules.mastery.combat import actions, attack_rolls
from rules.mastery.combat.actions import Action
from rules.mastery.combat.board import MasteryBoard
from rules.mastery.combat.equipment import is_in_hand
from rules.mastery.combat.facing import enemies_behind, faced_by
from rules.mastery.combat.fighter import Declaration, Fighter
from rules.mastery.combat.maneuver_tactics import best_maneuver
from rules.mastery.combat.mounts import chance_to_calm
from rules.mastery.combat.movement import speed_of, walkable_area
from rules.mastery.combat.spells import fighters_in_area, range_objection, spell_objection
from rules.mastery.combat.terrain import is_dangerous, is_dangerous_ground
from rules.mastery.sheet.entries import UNARMED, Spell, Weapon

_END = Action()


def _patients(board: MasteryBoard, me: Fighter) -> list[Fighter]:
    """The allies worth Triage: all the dying once the fight is decided, and until then only those nearly dead."""
    dying = [other for other in board.fighters.values() if other.side == me.side and other.is_dying and other is not me]
    if not dying or me.max_ap < 2:
        return []
    return [
        other
        for other in dying
        if not other.out and (board.outcome or (not other.is_up and other.timer <= 2 and board.can_touch(me, other)))
    ]


def _sees_no_mark(board: MasteryBoard, me: Fighter) -> bool:
    """Whether the dark would hide every enemy until it is too near to shoot."""
    return board.lighting.is_dark and all(board.range_in_dark(me, enemy, 2) < 2 for enemy in board.hostiles(me))


def _best_weapon(board: MasteryBoard, me: Fighter) -> Weapon:
    has_one_hand = "one_hand" in me.sheet.body.effects
    for weapon in me.sheet.weapons.values():
        cannot_shoot = weapon.is_launcher and (attack_rolls.is_threatened(board, me) or _sees_no_mark(board, me))
        if not cannot_shoot and not (has_one_hand and (weapon.hands == 2 or weapon.sort == "bow")):
            return weapon
    return UNARMED


def _visible_in_area(board: MasteryBoard, me: Fighter, spell: Spell, target: Fighter) -> list[Fighter]:
    return [other for other in fighters_in_area(board, spell, target) if other.side == me.side or not other.hiding]


def spell_target(board: MasteryBoard, me: Fighter, spell: Spell) -> Fighter | None:
    if spell.purpose == "other":
        return _best_served(board, me, spell)
    if spell.purpose == "heal":
        friends = [other for other in board.seen_by(me) if other.side == me.side and other.life != "dead"]
        hurt = [ally for ally in friends if ally.health * 3 <= ally.max_health]
        return min((other for other in hurt if not range_objection(board, me, spell, other)), key=_health, default=None)
    best, best_worth = None, 0
    for enemy in board.hostiles(me):
        if not range_objection(board, me, spell, enemy):
            worth = 1
            if spell.area:
                known = _visible_in_area(board, me, spell, enemy)
                worth = sum([-9 if other.side == me.side else other.is_up for other in known])
            if worth > best_worth or (
                best and worth == best_worth and feet_between(me, enemy) < feet_between(me, best)
            ):
                best, best_worth = enemy, worth
    return best


def _best_served(board: MasteryBoard, me: Fighter, spell: Spell) -> Fighter | None:
    """The target with whom a spell that neither harms nor heals does most, if that beats an attack."""
    attack = abilities_of(board).attack_worth(board, me)

    def worth(target: Fighter) -> float:
        reached = list[Combatant](_visible_in_area(board, me, spell, target))
        return sum(
            worth_of(board, me, one, reached if one.on == "target" else targets_of(board, me, one, target), attack)
            for one in spell.when_cast
        )

    in_range = [one for one in board.seen_by(me) if one.is_up and not range_objection(board, me, spell, one)]
    best = max(sorted(in_range, key=lambda one: one is not me), key=worth, default=None)
    return best if best and worth(best) > attack else None


def _health(fighter: Fighter) -> int:
    return fighter.health


def _best_spell(board: MasteryBoard, me: Fighter) -> Spell | None:
    """The spell to declare: healing if anyone needs it, or else the strongest."""
    for spell in me.sheet.spells_by_preference:
        can_cast = spell.purpose != "counter" and spell.cost <= me.ap and not spell_objection(board, me, spell)
        # A ward is kept for the attack that calls for it.
        is_kept = spell.is_reaction and spell.purpose == "other"
        target = spell_target(board, me, spell) if can_cast and not is_kept else None
        # An area is worth its magan only for a knot of enemies, unless there is nothing else.
        hits_too_few = target and spell.area and len(_visible_in_area(board, me, spell, target)) < 2
        if target and not (hits_too_few and len(me.sheet.spells) > 1):
            return spell
    return None


def choose_declaration(board: MasteryBoard, me: Fighter) -> Declaration:
    if me.hiding == "still":
        return Declaration()
    if me.sheet.spells and (spell := _best_spell(board, me)):
        return Declaration(spell=spell.id)
    if _patients(board, me):
        return Declaration(also=("triage",))
    weapon, sheet = _best_weapon(board, me), me.sheet
    style = sheet.style
    if not (weapon is UNARMED or weapon is sheet.gear.weapon or style in (styles := sheet.styles_for(weapon))):
        style = styles[0]
    declared = Declaration(weapon.id, style, stance="mutable" if style == "shield" else "striking")
    if sheet.maneuvers and (maneuver := best_maneuver(board, me, weapon)):
        return replace(declared, plan="maneuver", maneuver=maneuver.id)
    is_cut_off = board.grid.doors and all(walk_between(board.grid, me, enemy) == inf for enemy in board.hostiles(me))
    if is_cut_off and knows_of_a_door(board, me):
        return replace(declared, also=("interact",))
    return declared


def choose_action(board: MasteryBoard, me: Fighter) -> Action:
    if me.hiding == "still":
        return _END
    spell = me.sheet.spell(me.now.casting)
    if spell and (target := spell_target(board, me, spell)):
        cast = Action(do="cast", item=spell.id, target=target.id, last=me.ap > spell.cost)
        return _END if actions.objection(board, me, cast) else cast
    if me.prone:
        return Action(do="stand")
    if me.sheet.gear.mount and (riding := _riding_action(board, me)):
        return riding
    if "triage" in me.declared.also and (patients := _patients(board, me)):
        near = next((patient for patient in patients if board.can_touch(me, patient)), None)
        if near is None:
            return _move_toward(board, me, patients)
        return Action(do="triage", target=near.id) if me.ap > 1 else _END
    weapon = actions.declared_weapon(me)
    action = _weapon_action(board, me, weapon) if weapon else _END
    if me.sheet.maneuvers and (maneuver := me.maneuver) and (maneuver.timing == "deed" or action.do == "attack"):
        doing = Action(do="known_maneuver", target=action.target if maneuver.timing == "strike" else "")
        if not actions.objection(board, me, doing):
            return doing
    if board.has_abilities and (pick := best_action(board, me, can_attack=action.do == "attack")):
        return Action(do="ability", target=pick.target, ability=pick.ability, square=pick.square)
    return action


def _riding_action(board: MasteryBoard, me: Fighter) -> Action | None:
    """With an enemy adjacent, the AP are better spent on fighting."""
    if board.adjacent_hostiles(me):
        return None
    if me.mount_is_frightened:
        return Action(do="calm" if chance_to_calm(me) >= 1 / 3 else "dismount")
    mounting = Action(do="mount")
    return None if me.mount_at or actions.objection(board, me, mounting) else mounting


def turn_or_stay(board: MasteryBoard, me: Fighter) -> Action:
    """With AP to spare, a shield is turned away from an enemy who has already acted."""
    faced = faced_by(board, me)
    if faced and faced.now.acted and me.ap > 1 and me.sheet.shield and (behind := enemies_behind(board, me)):
        return Action(do="turn", target=behind[0].id)
    return _END


def _weapon_action(board: MasteryBoard, me: Fighter, weapon: Weapon) -> Action:
    if not is_in_hand(me, weapon):
        return Action(do="ready")
    if weapon.is_launcher and attack_rolls.weapon_objection(board, me, weapon):
        if attack_rolls.is_threatened(board, me):
            return retreat(board, me) if me.ap > 1 else _END
        return _END if me.spanned or weapon.sort != "crossbow" else Action(do="span")
    if attack_rolls.weapon_objection(board, me, weapon):
        return _END
    enemies = board.hostiles(me)
    if targets := [enemy for enemy in enemies if not attack_rolls.target_objection(board, me, weapon, enemy)]:
        target = min(targets, key=lambda other: (not looks_hurt(other), feet_between(me, other)))
        # With a shield and several enemies adjacent, an AP does more as a defense than as a second attack.
        keeps_an_ap = me.ap > 1 and me.sheet.shield is not None and len(board.adjacent_hostiles(me)) > 1
        return Action(do="attack", target=target.id, last=keeps_an_ap)
    range_in_squares = weapon.moderate // FEET if weapon.is_ranged else 0
    # Already in range, and still no shot: only getting past the Cover will do.
    is_blocked_by_cover = range_in_squares and any(
        feet_between(me, enemy) <= weapon.moderate and board.can_see(me, enemy) for enemy in enemies
    )
    return _move_toward(board, me, enemies, 0 if is_blocked_by_cover else range_in_squares)


def looks_hurt(fighter: Fighter) -> bool:
    return fighter.health < fighter.max_health and (fighter.is_open or fighter.shows != "nothing")


def _avoiding_danger(board: MasteryBoard, me: Fighter) -> WalkableArea:
    footing = walkable_area(board, me)
    footing.avoid(square for square, ground in board.grid.ground.items() if is_dangerous_ground(me, ground))
    return footing


def retreat(board: MasteryBoard, me: Fighter) -> Action:
    path = (path_away(_avoiding_danger(board, me)) or path_away(walkable_area(board, me))) if speed_of(me) else ()
    return Action(path[-1], path, away="withdraw", do="move") if path else _END


def _move_toward(board: MasteryBoard, me: Fighter, goals: list[Fighter], until_seen: int = 0) -> Action:
    footing = walkable_area(board, me)
    way = approach(footing, goals, until_seen) if footing.allowance else None
    if isinstance(way, Movement) and any(is_dangerous(board, me, square) for square in way.path):
        way = approach(_avoiding_danger(board, me), goals, until_seen) or way
    if isinstance(way, Wall):
        door = Action(do="door", item=way.id)
        return _END if actions.objection(board, me, door) else door
    if way is None:
        return _END
    step = Action(way.to, way.path, way.toward, do="move")
    # A way that was found through open doors may run into a shut one.
    return _END if board.grid.doors and step.obstacle(footing) else step
