"""The actions of a turn: what each costs, and what forbids it (LW-16, LW-17, LW-42, LW-68, LW-69)."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta

from rules.common.abilities.actions import objection_to
from rules.common.battlefield import FEET
from rules.common.drawing import draw_objection
from rules.common.moving.doors import door_objection
from rules.common.moving.locks import LOCK_TASKS, lock_objection
from rules.common.moving.moves import Movement
from rules.engine.maps import Square
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.bracing import barging_objection, enemy_bracing
from rules.last_war.combat.feats import Feat, extra_dice, feat_of, usables_of, use_objection
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.handling import handling_objection
from rules.last_war.combat.holds_and_mounts import riders_of, sustained_by
from rules.last_war.combat.hope import giving_objection
from rules.last_war.combat.movement import feet_left, mover_for, walkable_area
from rules.last_war.combat.object_damage import object_objection
from rules.last_war.combat.revival import revival_objection
from rules.last_war.combat.special_moves import special_feat, special_objection
from rules.last_war.combat.targeting import eligible_targets, fighters_in_area, path_into_reach
from rules.last_war.combat.vehicles import boarding_objection
from rules.last_war.sheet.conditions import Condition
from rules.last_war.sheet.gear import GEAR
from rules.last_war.sheet.skills import Skill

ActionKind = Literal[
    "use", "move", "dash", "stand", "mount", "dismount", "door", "release", "douse", "let_go",
    "give_hope", "intervene", "revive", "draw", "pick", "force", "ability", "end",
    "special", "barge", "board", "handle", "pick_up",
]  # fmt: skip
ESCAPE_SKILLS: tuple[Skill, ...] = ("exert", "force", "maneuver")
MAX_PLEA_LENGTH = 200
_COSTS = dict.fromkeys(
    ("ability", "dash", "release", "douse", "intervene", "special", "barge", "handle", "pick_up", *LOCK_TASKS), "action"
) | {"draw": "bonus_action"}
_COMPANION_ACTIONS = ("use", "ability", "move", "stand", "release", "douse", "let_go")


class Action(Movement, frozen=True):
    do: ActionKind = "end"
    commands: bool = False
    """Whether the action is an order to the companion."""
    what: str = ""
    """The key of an ability, the id of a door, a Skill, a special move, or the name of the spell or hold to end."""
    target: str = ""
    ability: str = ""
    square: Square | None = None
    thing: str = ""
    slot: str = ""
    tier: int = 0
    buy: int = 0
    plea: Annotated[str, Meta(max_length=MAX_PLEA_LENGTH)] = ""
    goes_on: bool = False
    """Whether the turn goes on after an Action."""


def actor_of(board: LastWarBoard, me: Fighter, action: Action) -> Fighter | None:
    return board.companion(me) if action.commands else me


def feat_for_action(board: LastWarBoard, actor: Fighter, action: Action) -> Feat | None:
    if action.do != "use":
        return special_feat(actor, action.what, action.slot) if action.do == "special" else None
    return feat_of(actor, usables_of(actor)[action.what], action.tier, extra_dice(board, action.buy))


def turn_cost(actor: Fighter, do: str, feat: Feat | None) -> str:
    """What an action takes of the turn: "action", "bonus_action", "strike" (LW-68) or "" for nothing."""
    own_cost = feat.action if feat else _COSTS.get(do, "")
    if not actor.handler or do == "let_go":
        return own_cost
    if do == "ability" or (feat and feat.targets == "enemy"):
        return "strike"
    return "" if (actor.action if own_cost else actor.ordered) else "bonus_action"


def cost_objection(me: Fighter, cost: str) -> str | None:
    if cost == "reaction":
        return "That is a Reaction. You can use it when you defend."
    if cost == "bonus_action":
        return None if me.bonus or me.action else "No Bonus Action is left."
    if cost and not me.action:
        return "The Action is spent."
    return "Partner Strike takes 1 Stamina." if cost == "strike" and not me.stamina else None


def easiest_hold(fighter: Fighter) -> Condition | None:
    """The hold on the fighter that is easiest to escape."""
    return min(
        (condition for condition in fighter.conditions if condition.escape),
        key=lambda condition: condition.escape,
        default=None,
    )


def target_objection(board: LastWarBoard, actor: Fighter, feat: Feat, id: str) -> str | None:
    if id in board.objects:
        return object_objection(board, actor, feat, id)
    if not feat.reach:
        return None if id == actor.id and fighters_in_area(board, actor, feat, actor) else "Nobody is in reach."
    target = next((other for other in eligible_targets(board, actor, feat) if other.id == id), None)
    if target is None:
        return f"{feat.name} can't be used on that."
    return f"{target.name} is out of reach." if path_into_reach(board, actor, target, feat.reach) is None else None


def _shift_objection(board: LastWarBoard, actor: Fighter) -> str | None:
    feet = board.options.shift_feet
    return None if feet_left(board, actor) >= feet else f"That takes {feet} ft of Movement."


def _mount_objection(board: LastWarBoard, actor: Fighter, mount: Fighter) -> str | None:
    if (
        actor.riding
        or actor.aboard
        or mount.riding
        or mount.aboard
        or not mount.is_up
        or len(riders_of(board, mount)) >= mount.sheet.nature.capacity
    ):
        return f"{mount.name} can't carry {actor.name}."
    if actor.size > mount.size:
        return f"{actor.name} is too large to ride {mount.name}."
    if riders_of(board, actor) or actor.has("prone"):
        return f"{actor.name} can't mount now."
    return _shift_objection(board, actor) if board.can_touch(actor, mount) else f"{mount.name} is out of reach."


def _reach_objection(board: LastWarBoard, actor: Fighter, other: Fighter) -> str | None:
    return f"{other.name} is out of reach." if path_into_reach(board, actor, other, FEET) is None else None


def _release_objection(board: LastWarBoard, actor: Fighter, ally: Fighter) -> str | None:
    return _reach_objection(board, actor, ally) if easiest_hold(ally) else "There is no hold to break."


def _douse_objection(board: LastWarBoard, actor: Fighter, ally: Fighter) -> str | None:
    return _reach_objection(board, actor, ally) if ally.has("burning") else "Nothing burns."


_ALLY_ACTION_OBJECTIONS: dict[str, Callable[[LastWarBoard, Fighter, Fighter], str | None]] = {
    "mount": _mount_objection,
    "give_hope": giving_objection,
    "revive": revival_objection,
    "release": _release_objection,
    "douse": _douse_objection,
}


def _basic_action_objection(board: LastWarBoard, actor: Fighter, action: Action) -> str | None:
    if action.do in _ALLY_ACTION_OBJECTIONS:
        ally = board.fighters.get(action.target)
        if action.do == "release" and action.what not in ESCAPE_SKILLS:
            return "Breaking a hold takes a Test of Exert, Force or Maneuver."
        return (
            _ALLY_ACTION_OBJECTIONS[action.do](board, actor, ally)
            if ally and ally.side == actor.side
            else "That only works on an ally."
        )
    if action.do in ("move", "dash"):
        return action.obstacle(walkable_area(board, actor, action.do == "dash"))
    if action.do == "stand":
        return _shift_objection(board, actor) if mover_for(board, actor).has("prone") else "They don't need that."
    if action.do == "board":
        return boarding_objection(board, actor, action.target) or _shift_objection(board, actor)
    if action.do == "handle":
        return handling_objection(board, actor)
    if action.do == "pick_up":
        return None if actor.dropped else "No weapon has been dropped."
    if action.do == "barge":
        return barging_objection(board, actor, action.what)
    if action.do in ("door", *LOCK_TASKS) and enemy_bracing(board, actor, action.what):
        return "It is braced from the other side."
    if action.do == "dismount" and actor.aboard:
        return f"{actor.name} is Restrained." if actor.has("restrained") else None
    if action.do == "dismount":
        if not actor.riding:
            return "You are already on foot."
        return _shift_objection(board, actor) if mover_for(board, actor).movement else None
    if action.do == "ability":
        return objection_to(board, actor, action.ability, action.target, action.square)
    if action.do == "door":
        return door_objection(board, actor, action.what)
    if action.do in LOCK_TASKS:
        return lock_objection(board, actor, action.do, action.what)
    if action.do == "draw":
        if action.thing == actor.dropped != "":
            return "It is on the ground. Pick it up."
        return draw_objection(GEAR, actor, action.thing, action.slot)
    if action.do == "let_go":
        return None if action.what in sustained_by(board, actor) else "That spell isn't being kept up."
    return "An Intervention takes usable Hope." if action.do == "intervene" and not actor.has_usable_hope else None


def objection(board: LastWarBoard, me: Fighter, action: Action) -> str | None:
    actor = actor_of(board, me, action)
    if actor is None or (action.commands and (actor.done or actor.is_helpless or action.do not in _COMPANION_ACTIONS)):
        return "No companion can take that order."
    if action.do == "use":
        ability = usables_of(actor).get(action.what)
        if ability is None:
            return "That isn't at hand."
        if why_not := use_objection(actor, ability, action.tier, extra_dice(board, action.buy)):
            return why_not
    if action.do == "special":
        return cost_objection(me, "action") or special_objection(board, me, action.what, action.target, action.slot)
    feat = feat_for_action(board, actor, action)
    if why_not := cost_objection(me, turn_cost(actor, action.do, feat)):
        return why_not
    return (
        target_objection(board, actor, feat, action.target) if feat else _basic_action_objection(board, actor, action)
    )
