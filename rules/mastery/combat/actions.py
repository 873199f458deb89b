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
from rules.mastery.combat.facing import enemies_behind
from rules.mastery.combat.fighter import Fighter, LongTask
from rules.mastery.combat.lights import handle_light, light_objection
from rules.mastery.combat.maneuvers import DoManeuver, maneuver_objection
from rules.mastery.combat.mounts import handle_mount, mount_objection
from rules.mastery.combat.movement import speed_of, start_move, walkable_area, why_rooted
from rules.mastery.combat.spells import Cast, range_objection, spell_objection
from rules.mastery.combat.timing import EXTRA_DECLARATIONS, is_due
from rules.mastery.sheet.entries import Weapon

SIMPLE_ACTIONS = {
    "skill": ("Use a skill", "{who} uses a skill. The GM calls for any trial."),
    "maneuver": ("Do the maneuver", "{who} does the maneuver. The GM judges what comes of it."),
    "fall": ("Fall Prone", "{who} falls Prone."),
    "stand": ("Stand up", "{who} stands up."),
    "span": ("Span the crossbow", "{who} spans a crossbow."),
}
"""The actions that have no target or item, each with its label and its line for the log."""
MOUNT_ACTIONS = {"mount": "Mount", "dismount": "Dismount", "calm": "Calm the mount"}
LIGHT_ACTIONS = {
    "light": "Light from a flame",
    "tinderbox": "Light with the tinderbox",
    "extinguish": "Put out the light",
}
INTERACTIONS = [
    "use",
    "stow",
    "pick_up",
    "toss",
    "door",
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
    *MOUNT_ACTIONS,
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
    "known_maneuver",
    "turn",
}
_TARGETED = ("attack", "cast", "covering_fire", "triage", "toss", "wait", "turn")


class Action(Movement, frozen=True):
    do: str = "end"
    target: str = ""
    item: str = ""
    last: bool = False
    """Whether the turn ends after this action, keeping any AP for reactions."""
    ability: str = ""
    square: Square | None = None
    """Where an ability's area is aimed."""
    items: tuple[str, ...] = ()
    """What a retrieval gets beside `item`."""

    @property
    def retrieved(self) -> list[str]:
        return [key for key in (self.item, *self.items) if key]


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
    return max(0, full - _paid_toward(me, action)) if me.task else full


def _paid_toward(me: Fighter, action: Action) -> int:
    """Rummaging in the pack counts toward whatever comes out of it."""
    task = me.task
    return task.paid if task and task.deed == action.do and (task.item == action.item or task.deed == "retrieve") else 0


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
    if do == "maneuver" and me.maneuver:
        return f"{me.maneuver.name} was declared."
    if do == "known_maneuver":
        return _maneuver_objection(board, me, action)
    if do == "move":
        return action.obstacle(walkable_area(board, me)) if speed_of(me) else why_rooted(me)
    if do == "ability":
        return objection_to(board, me, action.ability, action.target, action.square)
    if do not in _TARGETED:
        return _untargeted_objection(board, me, action)
    if target is None or target.life == "dead" or target.out or (target.hiding and target.side != me.side):
        return "They aren't here."
    return (
        _cast_objection(board, me, action, target) if do == "cast" else _targeted_objection(board, me, action, target)
    )


def _maneuver_objection(board: MasteryBoard, me: Fighter, action: Action) -> str | None:
    maneuver = me.maneuver
    if maneuver is None or maneuver.timing == "guard":
        return "That maneuver wasn't declared."
    why = maneuver_objection(board, me, maneuver, declared_weapon(me))
    return why or (objection(board, me, replace(action, do="attack")) if maneuver.timing == "strike" else None)


def _cast_objection(board: MasteryBoard, me: Fighter, action: Action, target: Fighter) -> str | None:
    spell = me.sheet.spell(action.item)
    if spell is None or not (spell.id == me.now.casting or spell.is_reaction):
        return "That spell isn't being cast."
    return spell_objection(board, me, spell) or range_objection(board, me, spell, target)


def _targeted_objection(board: MasteryBoard, me: Fighter, action: Action, target: Fighter) -> str | None:
    do = action.do
    if target is me:
        return "Choose someone else."
    if do == "turn":
        return None if target in enemies_behind(board, me) else "They aren't behind you."
    if do == "wait":
        can_go = target.side == me.side and not target.now.begun and is_due(board, target)
        return None if can_go else "They don't act in this phase."
    if do == "triage":
        return "They aren't dying." if not target.is_dying else None if board.can_touch(me, target) else "Out of reach."
    if do == "toss":
        is_near = feet_between(me, target) <= board.options.toss_feet and board.can_see(me, target)
        has_it = equipment.quick_item(me, action.item) if action.item else me.weapon.is_crafted
        return "There is nothing to toss." if not has_it else None if is_near else "Out of range."
    weapon = declared_weapon(me)
    if weapon is None:
        return "No weapon was declared."
    if not equipment.is_in_hand(me, weapon):
        return "The declared weapon isn't in hand."
    weapon_problem = attack_rolls.weapon_objection(board, me, weapon)
    return weapon_problem or (attack_rolls.target_objection(board, me, weapon, target) if do == "attack" else None)


def _untargeted_objection(board: MasteryBoard, me: Fighter, action: Action) -> str | None:
    item = action.item
    match action.do:
        case do if do in MOUNT_ACTIONS:
            return mount_objection(board, me, do)
        case do if do in LIGHT_ACTIONS:
            return light_objection(board, me, do)
        case "door":
            return door_objection(board, me, item)
        case "pick" | "force":
            return lock_objection(board, me, action.do, item)
        case "span" if me.weapon.sort == "crossbow" and not me.spanned:
            return (
                "You can't span a crossbow with an enemy within 5 ft."
                if attack_rolls.is_threatened(board, me)
                else None
            )
        case "ready" | "swap":
            is_possible = bool(
                equipment.actions_to_ready(me, declared_weapon(me) or me.weapon, me.declared.style, stowing=False)
            )
        case "use" | "scroll":
            at_hand = equipment.quick_item(me, item)
            is_possible = at_hand is not None and at_hand.scroll == (action.do == "scroll")
            if is_possible and (use := use_quick_item(me, item, action.target)):
                return use.objection(board)
        case "retrieve":
            packed = equipment.retrievable(me)
            is_possible = bool(packed) and packed.keys() >= set(action.retrieved)
        case "pick_up":
            is_possible = item in equipment.dropped_within_reach(board, me)
        case do:
            needs = {
                "drop": me.weapon.is_crafted,
                "stow": me.weapon.is_crafted,
                "stand": me.prone,
                "fall": not me.prone,
            }
            is_possible = (needs | {"span": False}).get(do, True)
    return None if is_possible else "That can't be done right now."


def perform(board: MasteryBoard, table: Table, me: Fighter, action: Action) -> None:
    needed = cost(me, action)
    if needed > me.ap:
        before = _paid_toward(me, action)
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
    elif action.do == "known_maneuver":
        is_a_strike = me.maneuver and me.maneuver.timing == "strike"
        table.then(DoManeuver(me.id, action.target, declared_weapon(me)) if is_a_strike else DoManeuver(me.id))
    elif action.do in MOUNT_ACTIONS:
        handle_mount(board, table, me, action.do)
    elif action.do in LIGHT_ACTIONS:
        handle_light(board, table, me, action.do)
    elif action.do in SIMPLE_ACTIONS:
        me.prone = {"fall": True, "stand": False}.get(action.do, me.prone)
        if me.prone:
            me.leave_saddle()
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
        equipment.toss(board, table, me, action.item, target)
    elif action.do == "turn":
        me.faces = target.id
        table.tell("MA-51", "{who} turns to face {whom}.", who=me, whom=target)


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
        case "use" | "scroll" if use := use_quick_item(me, item, action.target):
            use.run(board, table)
        case "use" | "scroll":
            name = next(carried.name for carried in gear.quick if carried.id == item)
            table.tell("MA-14", "{who} uses {item}.", who=me, item=name)
        case "drop" | "stow":
            table.tell("MA-14", "{who} {does}s {weapon}.", who=me, does=action.do, weapon=me.weapon.name)
            equipment.empty_hand(board, me, me.at if action.do == "drop" else None)
        case "pick_up":
            equipment.pick_up(board, me, dropped := equipment.dropped_within_reach(board, me)[item])
            table.tell("MA-14", "{who} picks up {thing}.", who=me, thing=dropped.entry.name)
        case "retrieve":
            equipment.retrieve(board, table, me, action.retrieved)


def extend_task(me: Fighter, by: int) -> None:
    if me.task:
        me.task = replace(me.task, paid=me.task.paid - by)
