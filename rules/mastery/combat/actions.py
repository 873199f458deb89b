"""The actions of a turn: what each costs, what forbids it, and how it is done (MA-9, MA-13, MA-14)."""

from msgspec.structs import replace

from rules.common.abilities.actions import objection_to
from rules.common.abilities.using import UseAbility
from rules.common.battlefield import feet_between
from rules.common.moving.doors import door_objection, toggle_door
from rules.common.moving.locks import LOCK_TASKS, lock_objection, try_lock
from rules.common.moving.moves import Movement
from rules.common.refereeing.referee import look_around
from rules.engine.maps import Square
from rules.engine.steps import Table
from rules.mastery.combat import attack_rolls, equipment
from rules.mastery.combat.attacks import start_attack
from rules.mastery.combat.board import MasteryBoard
from rules.mastery.combat.consumables import use_quick_item
from rules.mastery.combat.costs import COSTS, cost_of
from rules.mastery.combat.dying import triage
from rules.mastery.combat.fighter import Fighter, LongTask
from rules.mastery.combat.movement import speed_of, start_move, walkable_area
from rules.mastery.combat.spells import Cast, is_reaction_spell, range_objection, spell_objection
from rules.mastery.combat.timing import EXTRA_DECLARATIONS, is_due
from rules.mastery.sheet.entries import Weapon

SIMPLE_ACTIONS = {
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
"""The actions that have no target or item, each with its label and its line for the log."""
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
_DECLARED_AS = (
    dict.fromkeys(INTERACTIONS, "interact") | dict.fromkeys(("skill", *LOCK_TASKS), "skill") | {"triage": "triage"}
)
_MULTI_ROUND = ("retrieve", "scroll", "tinderbox", "ready", "swap")
_ALL_ACTIONS = {
    *SIMPLE_ACTIONS,
    *_DECLARED_AS,
    *_MULTI_ROUND,
    "end",
    "wait",
    "move",
    "attack",
    "cast",
    "covering_fire",
    "drop",
    "ability",
}
_TARGETED = ("attack", "cast", "covering_fire", "triage", "toss", "wait")
COMPONENTS = "components"


class Action(Movement, frozen=True):
    do: str = "end"
    target: str = ""
    item: str = ""
    last: bool = False
    """Whether the turn ends after this action, keeping any AP for reactions."""
    ability: str = ""
    square: Square | None = None
    """Where an ability's area is aimed."""


def declared_weapon(me: Fighter) -> Weapon | None:
    return equipment.weapon_by_id(me, me.declared.weapon)


def cost(me: Fighter, action: Action) -> int:
    """The action's cost in AP, less whatever has been paid toward it already."""
    if action.do == "cast":
        return spell.cost if (spell := me.sheet.spell(action.item)) else 0
    full = COSTS.get(action.do, 0)
    if action.do in ("ready", "swap"):
        weapon = declared_weapon(me) or me.weapon
        full = cost_of(equipment.actions_to_ready(me, weapon, me.declared.style, action.do == "swap"))
    task = me.task
    return max(0, full - task.paid) if task and (task.deed, task.item) == (action.do, action.item) else full


def objection(board: MasteryBoard, me: Fighter, action: Action) -> str | None:
    do, target = action.do, board.fighters.get(action.target)
    if do not in _ALL_ACTIONS:
        return "There is no such action."
    if (kind := _DECLARED_AS.get(do)) and kind not in me.declared.also and "free_deeds" not in board.switches:
        return f"“{EXTRA_DECLARATIONS[kind]}” wasn't declared."
    if (needed := cost(me, action)) > me.ap and not (do in _MULTI_ROUND and me.ap):
        return f"It takes {needed} AP."
    if do in ("covering_fire", "maneuver") and me.declared.plan != do:
        return "That maneuver wasn't declared."
    if do == "move":
        return action.obstacle(walkable_area(board, me)) if speed_of(me) else "Cannot walk."
    if do == "ability":
        return objection_to(board, me, action.ability, action.target, action.square)
    if do not in _TARGETED:
        return _untargeted_objection(board, me, action)
    if target is None or target.life == "dead" or target.out or (target.hiding and target.side != me.side):
        return "There is nobody like that here."
    return _cast_objection(board, me, action, target) if do == "cast" else _targeted_objection(board, me, do, target)


def _cast_objection(board: MasteryBoard, me: Fighter, action: Action, target: Fighter) -> str | None:
    spell = me.sheet.spell(action.item)
    if spell is None or not (spell.id == me.now.casting or is_reaction_spell(spell)):
        return "That spell isn't being cast."
    return spell_objection(board, me, spell) or range_objection(board, me, spell, target)


def _targeted_objection(board: MasteryBoard, me: Fighter, do: str, target: Fighter) -> str | None:
    if target is me:
        return "That takes someone else."
    if do == "wait":
        can_go = target.side == me.side and not target.now.begun and is_due(board, target)
        return None if can_go else "They aren't due in this phase."
    if do == "triage":
        return "They aren't dying." if not target.is_dying else None if board.can_touch(me, target) else "Out of reach."
    if do == "toss":
        is_near = feet_between(me, target) <= board.options.toss_feet and board.can_see(me, target)
        return "There is nothing to toss." if not me.weapon.is_crafted else None if is_near else "Out of range."
    weapon = declared_weapon(me)
    if weapon is None:
        return "No weapon was declared."
    if not equipment.is_in_hand(me, weapon):
        return "The declared weapon isn't in hand."
    weapon_problem = attack_rolls.weapon_objection(board, me, weapon)
    return weapon_problem or (attack_rolls.target_objection(board, me, weapon, target) if do == "attack" else None)


def _untargeted_objection(board: MasteryBoard, me: Fighter, action: Action) -> str | None:
    gear, item = me.sheet.gear, action.item
    match action.do:
        case "door":
            return door_objection(board, me, item)
        case "pick" | "force":
            return lock_objection(board, me, action.do, item)
        case "span" if me.weapon.sort == "crossbow" and not me.spanned:
            return "No spanning with an enemy within 5 ft." if attack_rolls.is_threatened(board, me) else None
        case "ready" | "swap":
            is_possible = bool(
                equipment.actions_to_ready(me, declared_weapon(me) or me.weapon, me.declared.style, stowing=False)
            )
        case "use":
            if use := use_quick_item(me, item, action.target):
                return use.objection(board)
            is_possible = any(carried.id == item for carried in gear.quick)
        case "retrieve":
            is_possible = item == COMPONENTS or bool(equipment.retrieval_slot(me, item))
        case "pick_up":
            is_possible = item in equipment.dropped_within_reach(board, me)
        case do:
            needs = {
                "drop": me.weapon.is_crafted,
                "stow": me.weapon.is_crafted,
                "stand": me.prone,
                "fall": not me.prone,
            }
            is_possible = (needs | {"span": False, "mount": not me.mounted, "dismount": me.mounted}).get(do, True)
    return None if is_possible else "That can't be done as things are."


def perform(board: MasteryBoard, table: Table, me: Fighter, action: Action) -> None:
    needed, task = cost(me, action), me.task
    if needed > me.ap:
        before = task.paid if task and (task.deed, task.item) == (action.do, action.item) else 0
        me.task, needed, me.ap = LongTask(action.do, action.item, before + me.ap), needed - me.ap, 0
        table.tell("MA-13", "{who} is busy, with {left} AP to go.", who=me, left=needed)
        return
    me.ap -= needed
    me.task = None
    if action.do == "move":
        start_move(board, table, me, action.path or action.route(walkable_area(board, me)), action.toward)
        return
    me.now.running = me.now.running and not needed
    if action.do in _TARGETED:
        _perform_on_target(board, table, me, action, board.fighters[action.target])
    elif action.do == "ability":
        table.then(UseAbility(me.id, action.ability, action.target, action.square))
    elif action.do in SIMPLE_ACTIONS:
        me.prone = {"fall": True, "stand": False}.get(action.do, me.prone)
        me.mounted = {"mount": True, "dismount": False}.get(action.do, me.mounted)
        me.spanned = me.spanned or action.do == "span"
        table.tell("MA-14", SIMPLE_ACTIONS[action.do][1], who=me)
    else:
        _handle_item(board, table, me, action)


def _perform_on_target(board: MasteryBoard, table: Table, me: Fighter, action: Action, target: Fighter) -> None:
    if action.do == "attack":
        start_attack(board, table, me, declared_weapon(me) or me.weapon, target)
    elif action.do == "cast" and (spell := me.sheet.spell(action.item)):
        table.then(Cast(me.id, spell, target.id))
    elif action.do == "triage":
        triage(board, table, me, target)
    elif action.do == "covering_fire":
        me.now.covering = target.at
        table.tell("MA-15", "{who} covers the ground around {whom}.", who=me, whom=target)
    elif action.do == "toss":
        table.tell("MA-14", "{who} tosses {weapon} to {whom}.", who=me, whom=target, weapon=me.weapon.name)
        table.then(equipment.Catch(target.id, me.weapon.id))
        equipment.empty_hand(board, me, target.at)


def _handle_item(board: MasteryBoard, table: Table, me: Fighter, action: Action) -> None:
    gear, item = me.sheet.gear, action.item
    match action.do:
        case "ready" | "swap":
            equipment.ready_weapon(
                board, table, me, declared_weapon(me) or me.weapon, me.declared.style, action.do == "swap"
            )
        case "door":
            toggle_door(board, table, "MA-14", me, item)
            look_around(board, table)
        case "pick" | "force":
            try_lock(board, table, "MA-14", me, action.do, item)
        case "use" if use := use_quick_item(me, item, action.target):
            use.run(board, table)
        case "use":
            name = next(carried.name for carried in gear.quick if carried.id == item)
            table.tell("MA-14", "{who} uses {item}.", who=me, item=name)
        case "drop" | "stow":
            table.tell("MA-14", "{who} {does}s {weapon}.", who=me, does=action.do, weapon=me.weapon.name)
            equipment.empty_hand(board, me, me.at if action.do == "drop" else None)
        case "pick_up":
            equipment.pick_up(board, me, dropped := equipment.dropped_within_reach(board, me)[item])
            table.tell("MA-14", "{who} picks up {weapon}.", who=me, weapon=dropped.weapon.name)
        case "retrieve" if item == COMPONENTS:
            me.has_components = True
            table.tell("MA-14", "{who} gets something out of a pack.", who=me)
        case "retrieve":
            equipment.retrieve(board, table, me, item)


def extend_task(me: Fighter, by: int) -> None:
    if me.task:
        me.task = replace(me.task, paid=me.task.paid - by)
