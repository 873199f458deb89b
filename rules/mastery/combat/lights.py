"""Lighting a flame, and putting it out (MA-50)."""

from math import dist

from rules.common.battlefield import FEET
from rules.common.refereeing.referee import look_around
from rules.engine.geometry import centre
from rules.engine.steps import Table
from rules.mastery.combat.board import MasteryBoard
from rules.mastery.combat.fighter import Fighter
from rules.mastery.sheet.entries import Item

_ARMS_LENGTH = 1.6
"""In squares, from the middle of one's own: enough for a diagonal neighbour, or a bracket on the wall."""


def brightest_at_hand(me: Fighter) -> Item | None:
    return max((item for item in me.sheet.gear.quick if item.light), key=lambda item: item.light, default=None)


def _has_flame_in_reach(board: MasteryBoard, me: Fighter) -> bool:
    bearers = (one for one in board.seen_by(me) if one.light and (one.side == me.side or not one.is_up))
    return any(one is me or board.can_touch(me, one) for one in bearers) or any(
        dist(light.at, centre(me.at)) <= _ARMS_LENGTH for light in board.lighting.lights
    )


def light_objection(board: MasteryBoard, me: Fighter, do: str) -> str | None:
    if do == "extinguish":
        return None if me.light else "There is no light to put out."
    if not (item := brightest_at_hand(me)):
        return "A torch or a lantern must be at hand first."
    if me.light >= item.light / FEET:
        return "It is alight already."
    if do == "light":
        return None if _has_flame_in_reach(board, me) else "There is no flame within reach to light it from."
    return None if any(item.kindles for item in me.sheet.gear.quick) else "A tinderbox must be at hand first."


def handle_light(board: MasteryBoard, table: Table, me: Fighter, do: str) -> None:
    if do != "extinguish" and (item := brightest_at_hand(me)):
        me.light = item.light / FEET
        text = "{who} lights {item}." if do == "light" else "{who} gets a flame from a tinderbox, and lights {item}."
        table.tell("MA-50", text, who=me, item=item.name)
    else:
        me.light = 0
        table.tell("MA-50", "{who} puts out the light.", who=me)
    look_around(board, table)
