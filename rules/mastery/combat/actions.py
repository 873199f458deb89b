"""What can be done on a turn: its cost, what forbids it, and doing it (MA-9, MA-13, MA-14)."""

from msgspec.structs import replace

from rules.common.battlefield import feet_between
from rules.common.moving.doors import door_objection, toggle_door
from rules.common.moving.moves import Movement
from rules.engine.steps import Table
from rules.mastery.combat import attack_rolls, equipment
from rules.mastery.combat.attacks import attack
from rules.mastery.combat.board import Fray
from rules.mastery.combat.costs import COSTS, cost_of
from rules.mastery.combat.dying import triage
from rules.mastery.combat.fighter import Fighter, Task
from rules.mastery.combat.movement import move, speed_of, walkable_area
from rules.mastery.combat.spells import Cast, is_reflex, range_objection, spell_objection
from rules.mastery.combat.timing import ALSO, next_to_act
from rules.mastery.sheet.entries import Weapon
from rules.mastery.sheet.model import MOST_CARRIED

CHORES = {
    "mount": ("Mount", "{who} mounts."),
    "dismount": ("Dismount", "{who} dismounts."),
    "direct": ("Direct a mount", "{who} directs a mount."),
    "calm": ("Calm a mount", "{who} calms a mount."),
    "light": ("Light something", "{who} lights a flame."),
    "extinguish": ("Put something out", "{who} puts out a flame."),
    "scroll": ("Read a scroll", "{who} reads a scroll."),
    "tinderbox": ("Use a tinderbox", "{who} gets a flame from a tinderbox."),
    "skill": ("Use a skill", "{who} uses a skill. The GM calls for any trial."),
    "maneuver": ("Do the maneuver", "{who} does the maneuver. The GM judges what comes of it."),
    "fall": ("Fall Prone", "{who} falls Prone."),
    "stand": ("Stand up", "{who} stands up."),
    "span": ("Span the crossbow", "{who} spans a crossbow."),
}
"""Deeds with no target: a label, and a line for the log."""
INTERACTIONS = [
    "use",
    "stow",
    "pick_up",
    "toss",
    "door",
    "mount",
    "dismount",
    "direct",
    "calm",
    "light",
    "extinguish",
    "retrieve",
    "scroll",
    "tinderbox",
]
_DECLARED_AS = dict.fromkeys(INTERACTIONS, "interact") | {"skill": "skill", "triage": "triage"}
_LONG = ("retrieve", "scroll", "tinderbox", "ready", "swap")
_DEEDS = {*CHORES, *_DECLARED_AS, *_LONG, "end", "wait", "move", "attack", "cast", "covering_fire", "drop"}
_AIMED = ("attack", "cast", "covering_fire", "triage", "toss", "wait")
COMPONENTS = "components"


class Action(Movement, frozen=True):
    do: str = "end"
    target: str = ""
    item: str = ""
    last: bool = False
    """Whether the turn ends with it, keeping any AP for reactions."""


def declared_weapon(me: Fighter) -> Weapon | None:
    return equipment.weapon_called(me, me.declared.weapon)


def cost(me: Fighter, action: Action) -> int:
    """Less whatever has been paid toward it already."""
    if action.do == "cast":
        return spell.cost if (spell := me.sheet.spell(action.item)) else 0
    full = COSTS.get(action.do, 0)
    if action.do in ("ready", "swap"):
        weapon = declared_weapon(me) or me.weapon
        full = cost_of(equipment.readying(me, weapon, me.declared.style, action.do == "swap"))
    task = me.task
    return max(0, full - task.paid) if task and (task.deed, task.item) == (action.do, action.item) else full


def objection(board: Fray, me: Fighter, action: Action) -> str | None:
    do, target = action.do, board.fighters.get(action.target)
    if do not in _DEEDS:
        return "There is no such action."
    if (kind := _DECLARED_AS.get(do)) and kind not in me.declared.also and "free_deeds" not in board.switches:
        return f"“{ALSO[kind]}” wasn't declared."
    if (needed := cost(me, action)) > me.ap and not (do in _LONG and me.ap):
        return f"It takes {needed} AP."
    if do in ("covering_fire", "maneuver") and me.declared.plan != do:
        return "That maneuver wasn't declared."
    if do == "move":
        return action.obstacle(walkable_area(board, me)) if speed_of(me) else "Cannot walk."
    if do not in _AIMED:
        return _own_objection(board, me, action)
    if target is None or target.life == "dead" or (target.hiding and target.side != me.side):
        return "There is nobody like that here."
    return _cast_objection(board, me, action, target) if do == "cast" else _aimed_objection(board, me, do, target)


def _cast_objection(board: Fray, me: Fighter, action: Action, target: Fighter) -> str | None:
    spell = me.sheet.spell(action.item)
    if spell is None or not (spell.id == me.now.casting or is_reflex(spell)):
        return "That spell isn't being cast."
    return spell_objection(me, spell) or range_objection(board, me, spell, target)


def _aimed_objection(board: Fray, me: Fighter, do: str, target: Fighter) -> str | None:
    if target is me:
        return "That takes someone else."
    if do == "wait":
        is_due = target.side == me.side and not target.now.begun and target in next_to_act(board)
        return None if is_due else "They aren't due in this phase."
    if do == "triage":
        return "They aren't dying." if not target.is_dying else None if board.can_touch(me, target) else "Out of reach."
    if do == "toss":
        is_near = feet_between(me, target) <= equipment.TOSS_FEET and board.can_see(me, target)
        return "There is nothing to toss." if not me.weapon.is_made else None if is_near else "Out of range."
    weapon = declared_weapon(me)
    if weapon is None:
        return "No weapon was declared."
    if not equipment.is_in_hand(me, weapon):
        return "The declared weapon isn't in hand."
    unfit = attack_rolls.weapon_objection(board, me, weapon)
    return unfit or (attack_rolls.target_objection(board, me, weapon, target) if do == "attack" else None)


def _own_objection(board: Fray, me: Fighter, action: Action) -> str | None:
    gear, item = me.sheet.gear, action.item
    match action.do:
        case "door":
            return door_objection(board, me, item)
        case "span" if me.weapon.sort == "crossbow" and not me.spanned:
            return "No spanning with an enemy within 5 ft." if attack_rolls.is_threatened(board, me) else None
        case "ready" | "swap":
            fits = bool(equipment.readying(me, declared_weapon(me) or me.weapon, me.declared.style, stowing=False))
        case "use":
            fits = any(one.id == item for one in gear.quick)
        case "retrieve":
            fits = item == COMPONENTS or (any(one.id == item for one in gear.pack) and len(gear.quick) < MOST_CARRIED)
        case "pick_up":
            fits = item in equipment.within_reach(board, me)
        case do:
            needs = {"drop": me.weapon.is_made, "stow": me.weapon.is_made, "stand": me.prone, "fall": not me.prone}
            fits = (needs | {"span": False, "mount": not me.mounted, "dismount": me.mounted}).get(do, True)
    return None if fits else "That can't be done as things are."


def perform(board: Fray, table: Table, me: Fighter, action: Action) -> None:
    needed, task = cost(me, action), me.task
    if needed > me.ap:
        before = task.paid if task and (task.deed, task.item) == (action.do, action.item) else 0
        me.task, needed, me.ap = Task(action.do, action.item, before + me.ap), needed - me.ap, 0
        table.tell("MA-13", "{who} is busy, with {left} AP to go.", who=me, left=needed)
        return
    me.ap -= needed
    me.task = None
    if action.do == "move":
        move(board, table, me, action.path or action.route(walkable_area(board, me)), action.toward)
        return
    me.now.running = me.now.running and not needed
    if action.do in _AIMED:
        _do_to(board, table, me, action, board.fighters[action.target])
    elif action.do in CHORES:
        me.prone = {"fall": True, "stand": False}.get(action.do, me.prone)
        me.mounted = {"mount": True, "dismount": False}.get(action.do, me.mounted)
        me.spanned = me.spanned or action.do == "span"
        table.tell("MA-14", CHORES[action.do][1], who=me)
    else:
        _handle(board, table, me, action)


def _do_to(board: Fray, table: Table, me: Fighter, action: Action, target: Fighter) -> None:
    if action.do == "attack":
        attack(table, me, declared_weapon(me) or me.weapon, target)
    elif action.do == "cast" and (spell := me.sheet.spell(action.item)):
        table.then(Cast(me.id, spell, target.id))
    elif action.do == "triage":
        triage(table, me, target)
    elif action.do == "covering_fire":
        me.now.covering = target.at
        table.tell("MA-15", "{who} covers the ground around {whom}.", who=me, whom=target)
    elif action.do == "toss":
        table.tell("MA-14", "{who} tosses {weapon} to {whom}.", who=me, whom=target, weapon=me.weapon.name)
        table.then(equipment.Catch(target.id, me.weapon.id))
        equipment.let_go(board, me, target.at)


def _handle(board: Fray, table: Table, me: Fighter, action: Action) -> None:
    gear, item = me.sheet.gear, action.item
    match action.do:
        case "ready" | "swap":
            equipment.ready(board, table, me, declared_weapon(me) or me.weapon, me.declared.style, action.do == "swap")
        case "door":
            toggle_door(board, table, "MA-14", me, item)
        case "use":
            equipment.use(board, table, me, next(one for one in gear.quick if one.id == item))
        case "drop" | "stow":
            table.tell("MA-14", "{who} {does}s {weapon}.", who=me, does=action.do, weapon=me.weapon.name)
            equipment.let_go(board, me, me.at if action.do == "drop" else None)
        case "pick_up":
            equipment.take_up(board, me, dropped := equipment.within_reach(board, me)[item])
            table.tell("MA-14", "{who} picks up {weapon}.", who=me, weapon=dropped.weapon.name)
        case "retrieve":
            for found in [one for one in gear.pack if one.id == item][:1]:
                me.regear(pack=equipment.without(gear.pack, found), quick=(*gear.quick, found))
            me.has_components = me.has_components or item == COMPONENTS
            table.tell("MA-14", "{who} gets something out of a pack.", who=me)


def prolong(me: Fighter, by: int) -> None:
    if me.task:
        me.task = replace(me.task, paid=me.task.paid - by)
