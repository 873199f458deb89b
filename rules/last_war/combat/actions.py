"""What can be done on a turn, what it takes, and what bars it (LW-16, LW-17, LW-42, LW-68, LW-69)."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta

from rules.common.moving.doors import door_objection
from rules.common.moving.moves import Movement
from rules.last_war.combat.board import War
from rules.last_war.combat.feats import Feat, feat_of, repertoire, use_objection
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.holds_and_mounts import kept_by
from rules.last_war.combat.hope import giving_objection
from rules.last_war.combat.object_damage import object_objection
from rules.last_war.combat.revival import revival_objection
from rules.last_war.combat.targeting import SHIFT, caught, eligible, feet_left, legs, walkable_area, way_to
from rules.last_war.sheet.conditions import Condition
from rules.last_war.sheet.skills import Skill

Doing = Literal[
    "use", "move", "dash", "stand", "mount", "dismount", "door", "release", "douse", "let_go",
    "give_hope", "intervene", "revive", "end",
]  # fmt: skip
ESCAPES: tuple[Skill, ...] = ("exert", "force", "maneuver")
LONGEST_PLEA = 200
_ACTIONS = ("dash", "release", "douse", "intervene")
_COMMANDS = ("use", "move", "stand", "release", "douse", "let_go")


class Deed(Movement, frozen=True):
    do: Doing = "end"
    commands: bool = False
    """Whether the companion does it."""
    what: str = ""
    """A key of the repertoire, a door, a Skill, or the name of what is let go."""
    target: str = ""
    tier: int = 0
    buy: int = 0
    plea: Annotated[str, Meta(max_length=LONGEST_PLEA)] = ""
    goes_on: bool = False
    """Whether the turn goes on after an Action."""


def actor_of(board: War, me: Fighter, deed: Deed) -> Fighter | None:
    return board.companion(me) if deed.commands else me


def feat_in(actor: Fighter, deed: Deed) -> Feat | None:
    return feat_of(actor, repertoire(actor)[deed.what], deed.tier, deed.buy) if deed.do == "use" else None


def price(actor: Fighter, do: str, feat: Feat | None) -> str:
    """What it takes of the turn: "action", "bonus_action", "strike" (LW-68) or nothing."""
    own = feat.action if feat else "action" * (do in _ACTIONS)
    if not actor.handler or do == "let_go":
        return own
    if feat and feat.targets == "enemy":
        return "strike"
    return "" if (actor.action if own else actor.ordered) else "bonus_action"


def price_objection(me: Fighter, cost: str) -> str | None:
    if cost == "reaction":
        return "That is a Reaction, and is offered with a defense."
    if cost == "bonus_action":
        return None if me.bonus or me.action else "No Bonus Action is left."
    if cost and not me.action:
        return "The Action is spent."
    return "Partner Strike takes 1 Stamina." if cost == "strike" and not me.stamina else None


def hold_on(fighter: Fighter) -> Condition | None:
    """The one that is easiest to escape."""
    return min((one for one in fighter.conditions if one.escape), key=lambda one: one.escape, default=None)


def riders_of(board: War, mount: Fighter) -> list[Fighter]:
    return [one for one in board.fighters.values() if one.riding == mount.id]


def target_objection(board: War, actor: Fighter, feat: Feat, id: str) -> str | None:
    if id in board.objects:
        return object_objection(board, feat, id)
    if not feat.reach:
        return None if id == actor.id and caught(board, actor, feat, actor) else "Nobody is in reach."
    target = next((one for one in eligible(board, actor, feat) if one.id == id), None)
    if target is None:
        return f"{feat.name} can't be used on that."
    return f"{target.name} is out of reach." if way_to(board, actor, target, feat.reach) is None else None


def _shift(board: War, actor: Fighter) -> str | None:
    return None if feet_left(board, actor) >= SHIFT else f"That takes {SHIFT} ft of Movement."


def _mount(board: War, actor: Fighter, mount: Fighter) -> str | None:
    if actor.riding or mount.riding or not mount.is_up or len(riders_of(board, mount)) >= mount.sheet.nature.capacity:
        return f"{mount.name} can't carry {actor.name}."
    if riders_of(board, actor) or actor.has("prone"):
        return f"{actor.name} can't mount now."
    return _shift(board, actor) if board.can_touch(actor, mount) else f"{mount.name} is out of reach."


def _within_reach(board: War, actor: Fighter, other: Fighter) -> str | None:
    return f"{other.name} is out of reach." if way_to(board, actor, other, SHIFT) is None else None


_TOWARD_ALLIES: dict[str, Callable[[War, Fighter, Fighter], str | None]] = {
    "mount": _mount,
    "give_hope": giving_objection,
    "revive": revival_objection,
    "release": lambda board, actor, one: _within_reach(board, actor, one) if hold_on(one) else "There is no hold.",
    "douse": lambda board, actor, one: _within_reach(board, actor, one) if one.has("burning") else "Nothing burns.",
}


def _own_objection(board: War, actor: Fighter, deed: Deed) -> str | None:
    if deed.do in _TOWARD_ALLIES:
        ally = board.fighters.get(deed.target)
        if deed.do == "release" and deed.what not in ESCAPES:
            return "A release is a Test of Exert, Force or Maneuver."
        return (
            _TOWARD_ALLIES[deed.do](board, actor, ally) if ally and ally.side == actor.side else "That is for an ally."
        )
    if deed.do in ("move", "dash"):
        return deed.obstacle(walkable_area(board, actor, deed.do == "dash"))
    if deed.do == "stand":
        return _shift(board, actor) if legs(board, actor).has("prone") else "There is no need."
    if deed.do == "dismount":
        return (
            _shift(board, actor)
            if actor.riding and legs(board, actor).movement
            else None
            if actor.riding
            else "On foot already."
        )
    if deed.do == "door":
        return door_objection(board, actor, deed.what)
    if deed.do == "let_go":
        return None if deed.what in kept_by(board, actor) else "That isn't being kept up."
    return "An Intervention takes usable Hope." if deed.do == "intervene" and not actor.has_usable_hope else None


def objection(board: War, me: Fighter, deed: Deed) -> str | None:
    actor = actor_of(board, me, deed)
    if actor is None or (deed.commands and (actor.done or actor.is_helpless or deed.do not in _COMMANDS)):
        return "No companion can take that order."
    if deed.do == "use":
        means = repertoire(actor).get(deed.what)
        if why_not := use_objection(actor, means, deed.tier, deed.buy) if means else "That isn't at hand.":
            return why_not
    feat = feat_in(actor, deed)
    if why_not := price_objection(me, price(actor, deed.do, feat)):
        return why_not
    return target_objection(board, actor, feat, deed.target) if feat else _own_objection(board, actor, deed)
