"""Starting and ceasing to sneak, and spotting hidden foes."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from campaigns import log
from campaigns.models.campaign import new_token
from characters.models import Character
from places import walkers
from places.halts import HALTS, Halt
from places.noticing import Sighting, sightings, standing_foes
from places.seeing import Paths
from places.state import Resident
from places.visit import AFTER_SAVING, Visit
from rules.engine.errors import Illegal
from rules.engine.events import Event, Line
from rules.engine.maps import Square


def set_sneaking(visit: Visit, characters: Iterable[Character], is_sneaking: bool) -> None:
    """What players are told is the same whether or not anyone is there to notice."""
    party, act = dict(visit.state.party), visit.campaign.act
    if not (changing := [one for one in characters if party[one.piece].is_sneaking != is_sneaking]):
        return
    for one in changing:
        if fight := walkers.in_fights(visit).get(one.piece):
            raise Illegal(f"{one.name} is in “{fight.name}”. Finish that fight before sneaking.")
        if is_sneaking and not walkers.can_walk(one):
            raise Illegal(f"{one.name} can't sneak ({one.status.state}).")
        party[one.piece] = replace(party[one.piece], is_sneaking=is_sneaking, sneak_seed=new_token())
    *others, last = (one.name for one in changing)
    verb = "start" if is_sneaking else "stop"
    log.note(
        visit.campaign, f"{', '.join(others)} and {last} {verb} sneaking." if others else f"{last} {verb}s sneaking."
    )
    act.keep_out_of_lists()
    act.leave_to_the_gm()
    visit.save(replace(visit.state, party=party))


def _reveal(visit: Visit, found: Iterable[Sighting]) -> None:
    spotters = {one.foe: one for one in found if one.party_notices and visit.residents[one.foe].hidden}
    residents = dict(visit.state.residents)
    for id, sighting in spotters.items():
        foe, check = visit.residents[id], sighting.by_character.check
        residents[id] = replace(residents.get(id) or Resident(foe.at, foe.facing), hidden=False)
        words = f"{visit.characters[sighting.piece].name} spots {foe.name_for_players}."
        for_gm = Line(words, tone="grave", working=check.line.working if check and check.line else ())
        # With each their own sight, the log would tell those who haven't seen it.
        log.record(visit.campaign, [Event(for_gm, None if visit.plan.own_sight else Line(words, tone="grave"))])
    if spotters:
        visit.campaign.act.leave_to_the_gm()
        visit.save(replace(visit.state, residents=residents))


def reveal_spotted(visit: Visit, paths: Paths) -> None:
    if hidden := [one for one in standing_foes(visit) if one.hidden]:
        _reveal(visit, sightings(visit, foes=hidden))


def halt_on_spotting(visit: Visit, piece: str, path: list[Square]) -> Halt | None:
    """A walker stops on spotting a hidden foe, and one who sneaks on seeing any foe that the party hadn't in view."""
    walker = visit.state.party[piece]
    foes = [one for one in standing_foes(visit) if one.hidden]
    if walker.is_sneaking:
        in_view = {one.foe for one in sightings(visit) if one.party_notices}
        foes += [one for one in standing_foes(visit) if not (one.hidden or one.id in in_view)]
    for index, square in enumerate(path[1:] if foes else [], 1):
        if seen := [one for one in sightings(visit, {piece: replace(walker, at=square)}, foes) if one.party_notices]:
            is_hidden = any(visit.residents[one.foe].hidden for one in seen)
            return Halt(index, partial(_reveal, visit, seen) if is_hidden else None)
    return None


HALTS.append(halt_on_spotting)
AFTER_SAVING.append(reveal_spotted)
