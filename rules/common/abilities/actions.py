"""Abilities as choices of a turn."""

from collections.abc import Iterator
from typing import Any

from rules.common.abilities.holding import actions_of, why_idle
from rules.common.abilities.model import Ability
from rules.common.abilities.system_abilities import abilities_of
from rules.common.abilities.targets import Aim, aims, area_squares, can_aim_at, has_area, is_around_user
from rules.common.abilities.uses import uses_left, why_spent
from rules.common.abilities.using import action_called
from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant
from rules.engine.maps import Square, fogged
from rules.engine.menu import Choice, Fragment, Option
from rules.engine.odds import percent

_NOBODY = "Nobody is within its reach."


def ability_options(board: Battlefield[Any], me: Combatant, sets: Fragment, cost: str) -> Iterator[Option]:
    """One for each action, which adds `ability`, and `target` or `square` where there is a choice, to `sets`."""
    for ability in actions_of(me):
        left = uses_left(board, me, ability)
        hint = " · ".join(filter(None, [cost, "" if left is None else f"{left} left"]))
        fields = sets | {"ability": ability.name}
        why = why_idle(board, me, ability) or why_spent(board, me, ability)
        if why or not (ways := [_option(board, me, ability, aim) for aim in aims(board, me, ability)]):
            yield Option(ability.name, fields, hint, objection=why or _NOBODY)
        elif ways[0].sets:
            yield Option(ability.name, fields, hint, then=Choice("On" if ability.on == "target" else "Catching", ways))
        else:
            caught = "" if ability.on == "self" else ways[0].label
            yield Option(
                ability.name, fields, " · ".join(filter(None, [hint, caught])), odds=ways[0].odds, area=ways[0].area
            )


def _option(board: Battlefield[Any], me: Combatant, ability: Ability, aim: Aim) -> Option:
    sets: Fragment = {"target": aim.target} if aim.target else {"square": aim.square} if aim.square else {}
    area = area_squares(board, me, ability, aim.square or me.at) if has_area(board, ability) else []
    if area and (ground := board.ground_known_to(me)) is not None:
        # Its shape on unknown ground would show the walls there.
        area = sorted(fogged(ground).intersection(area))
    label = ", ".join(one.name for one in aim.caught)
    return Option(label, sets, piece=aim.target, odds=_odds(board, me, ability, aim), area=area)


def _odds(board: Battlefield[Any], me: Combatant, ability: Ability, aim: Aim) -> str:
    others = [one for one in aim.caught if one is not me]
    if not (ability.save and others and all(board.may_see_odds(me, one) for one in others)):
        return ""
    chances = [percent(abilities_of(board).save_chance(board, one, ability.save)) for one in others]
    return f"{', '.join(chances)} to resist"


def objection_to(board: Battlefield[Any], me: Combatant, name: str, target: str, square: Square | None) -> str | None:
    if not (ability := action_called(me, name)):
        return f"{me.name} has no such ability."
    if why := why_idle(board, me, ability) or why_spent(board, me, ability):
        return why
    if has_area(board, ability) and not is_around_user(ability):
        return None if square and can_aim_at(board, me, ability, square) else f"{name} can't be aimed there."
    wanted = target if ability.on == "target" else ""
    return None if any(aim.target == wanted for aim in aims(board, me, ability)) else _NOBODY
