"""The creatures that abilities summon, or turn their users into."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import count
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.common.abilities.conditions import add_active, set_active
from rules.common.abilities.model import ActiveEffect, Effect
from rules.common.abilities.system_abilities import Origin, abilities_of
from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant
from rules.common.documents import plain, typed
from rules.common.moving.walkable import has_room, make_room, resize
from rules.common.refereeing.referee import referee_of
from rules.common.setup import MAX_COMBATANTS, Entrant
from rules.engine.steps import Table

FindCreature = Callable[[str], Entrant | None]
MOST_SUMMONED = 12
"""By one effect at one time."""
_FORM = Effect("form")


def summon(board: Battlefield[Any], table: Table, beside: Combatant, effect: Effect, origin: Origin) -> None:
    if not (creature := _creature(board, table, effect, origin)):
        return
    user = board.fighters.get(origin.by, beside)
    room = MAX_COMBATANTS - len(board.fighters) - len(board.reserves)
    if room <= 0:
        text = "{name} summons nobody, since a fight holds {most} at most."
        table.tell(abilities_of(board).rule, text, tone="secret", name=origin.name, most=MAX_COMBATANTS)
        return
    everyone: list[Combatant | Entrant] = [*board.fighters.values(), *board.departed.values(), *board.reserves]
    names, taken = {one.name for one in everyone}, {*board.absent, *[one.id for one in everyone]}
    ids = (id for number in count(1) if (id := f"summoned-{number}") not in taken)
    fresh = (name for number in count(1) if (name := f"{creature.name[:55]} {number}") not in names)
    called = replace(
        creature, side=user.side, at=beside.at, facing=user.facing, unit=user.unit, kind=creature.name, purse=0
    )
    entrants = [
        replace(called, id=next(ids), name=next(fresh)) for _ in range(min(max(1, effect.amount), MOST_SUMMONED, room))
    ]
    referee_of(board).add_entrants(board, table, entrants)
    referee_of(board).order_newcomers(board, table)
    if effect.lasts.ends != "now":
        for fighter in board.named(one.id for one in entrants):
            add_active(board, fighter, ActiveEffect(origin.name, effects=(Effect("summon"),), lasts=effect.lasts))


def change_form(board: Battlefield[Any], table: Table, fighter: Combatant, effect: Effect, origin: Origin) -> None:
    """A foe's change with no duration is for good. Anyone else's own form is kept, to come back to."""
    if not (creature := _creature(board, table, effect, origin)):
        return
    is_passing = fighter.side == "party" or effect.lasts.ends != "now"
    if is_passing and not fighter.own_form:
        fighter.own_form = fighter.as_entrant(plain(fighter.current_sheet()))
    elif not is_passing:
        fighter.own_form = None
    _take_form(board, table, fighter, creature)
    text = "{who} takes another form." if fighter.true_name else "{who} takes another form: {form}."
    table.tell(abilities_of(board).rule, text, tone="grave", who=fighter, form=creature.name)
    if is_passing:
        lasts = effect.lasts if effect.lasts.ends in ("rounds", "roll") else replace(effect.lasts, ends="fight")
        add_active(board, fighter, ActiveEffect(creature.name, effects=(_FORM,), lasts=lasts))


def return_to_own_form(board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
    """A foe who has fallen stays as it fell."""
    own, fighter.own_form = fighter.own_form, None
    if own and not (fighter.side == "foes" and fighter.has_fallen):
        _take_form(board, table, fighter, own)
        table.tell(abilities_of(board).rule, "{who} is back in their own form.", who=fighter)


def _take_form(board: Battlefield[Any], table: Table, fighter: Combatant, form: Entrant) -> None:
    """What is carried, used up or on them for a while goes with them. The system's conditions stay with the body."""
    bodily = abilities_of(board).conditions
    borne = [one for one in fighter.active if one.condition not in bodily and _FORM not in one.effects]
    sheet = replace(typed(form.sheet, type(fighter.sheet)), things=fighter.sheet.things)
    spent = fighter.uses_spent
    fighter.emblem = form.emblem
    fighter.description = replace(fighter.description, picture=form.description.picture)
    fighter.take_sheet(sheet, board.round)
    fighter.uses_spent, fighter.last_health = spent, None
    set_active(board, fighter, [*borne, *[one for one in fighter.active if one.condition in bodily]])
    board.recount()
    if has_room(board, fighter, form.size):
        resize(board, fighter, form.size)
    make_room(board, fighter)
    referee_of(board).order_newcomers(board, table)
    referee_of(board).after_move(board, table)


def _creature(board: Battlefield[Any], table: Table, effect: Effect, origin: Origin) -> Entrant | None:
    if board.is_a_fight and effect.about in board.creatures:
        return board.creatures[effect.about]
    why = "needs a foe that is no longer in the catalogue" if board.is_a_fight else "works only in a fight"
    table.tell(
        abilities_of(board).rule, "{name} {why}.", tone="secret" if board.is_a_fight else "", name=origin.name, why=why
    )
    return None


def creatures_for(holders: Iterable[object], find: FindCreature) -> dict[str, Entrant]:
    """By id, the creatures that the abilities anywhere in some sheets or rules can bring, and those that they can."""
    found: dict[str, Entrant] = {}
    waiting = [id for holder in holders for id in _called_by(holder)]
    while waiting:
        if (id := waiting.pop()) not in found and (creature := find(id)):
            found[id] = creature
            waiting += _called_by(creature.sheet)
    return dict(sorted(found.items()))


def _called_by(holder: object) -> tuple[str, ...]:
    """Most call none, which their JSON shows far sooner than a walk would."""
    text = msgspec.json.encode(holder)
    return _named_in_json(text) if b'"summon"' in text or b'"form"' in text else ()


@lru_cache(maxsize=128)
def _named_in_json(text: bytes) -> tuple[str, ...]:
    return tuple(_named_in(msgspec.json.decode(text)))


def _named_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and value.get("does") in ("summon", "form"):
        yield value.get("about", "")
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _named_in(part)
