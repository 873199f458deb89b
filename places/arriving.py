"""The party coming to a place, leaving it, and changing while it is there."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.dispatch import Signal, receiver
from django.http import Http404
from django.urls import reverse
from msgspec.structs import replace

from campaigns import log
from campaigns.acts.commands import settling, summon
from campaigns.models import Campaign, Member
from campaigns.stage import clear_stage, last_on_stage, on_stage, put_on_stage
from campaigns.stage.showing import uncover_place
from characters import roster, sheet_locks
from characters.models import Character
from encounters.plans import free_square_near
from places import painted_fog, walkers
from places.state import Explorer, PlaceState
from places.visit import KIND, Visit, current_visit
from rules.common.features import Exit, Prop, Trap
from rules.engine.errors import Illegal, Refused, Unreadable
from rules.engine.maps import Square

resetting = Signal()
"""Sent with `visit` before its state is dropped, for what is kept elsewhere."""


def bring_party(gm: Member, key: str, by: Square | None = None) -> Visit:
    """They gather round `by`. Without it, whoever has been there before stands where they were."""
    campaign, visit = gm.campaign, Visit(gm.campaign, key)
    with suppress(Http404, Unreadable):
        if here := current_visit(campaign):
            here.refuse_in_a_fight()
    coming = visit.plan.party(campaign)
    sheet_locks.refuse_in_a_fight(campaign, "going to another place", coming)
    if on_stage(campaign, KIND) != key or by:
        left = _party_as_last_seen(campaign)
        if here := _visit_to(campaign, on_stage(campaign, KIND)):
            if why := next(filter(None, map(walkers.kept_in_place(campaign).get, here.characters)), None):
                raise Illegal(why)
            coming += [one for piece, one in here.characters.items() if left[piece].is_carried and one.is_dead]
            _leave_the_dead(here)
            visit = Visit(campaign, key)
        pieces = [one.piece for one in coming]
        bodies = _still_here(
            visit, {piece for piece, one in visit.state.party.items() if one.is_left_behind} - {*pieces}
        )
        party = bodies if by else bodies | _still_here(visit, pieces)
        party = _with_newcomers(visit, party, [one for one in coming if one.piece not in party], by)
        for piece in left.keys() & pieces:
            party[piece] = _moved_to(left[piece], party[piece])
        log.note(campaign, f"The party comes to {visit.name}", tone="heading")
        put_on_stage(campaign, KIND, key)
        _set_party(visit, replace(visit.state, is_held=False, noticed={}), party)
    campaign.act.suggest(f"Back to {visit.name}")
    uncover_place(campaign, key)
    summon(gm, reverse("stage", args=[campaign.pk]), visit.name)
    return visit


def leave(visit: Visit) -> None:
    log.note(visit.campaign, f"The party leaves {visit.name}", tone="heading")
    _leave_the_dead(visit)
    clear_stage(visit.campaign)


def reset(visit: Visit) -> None:
    """As the GM made it, with the party at its start. They keep their lights, and whom they follow."""
    before = visit.state.party
    log.note(visit.campaign, f"The GM resets {visit.name}.", tone="ruling")
    resetting.send(Visit, visit=visit)
    visit.save(PlaceState())
    party = _with_newcomers(visit, {}, visit.plan.party(visit.campaign))
    for piece in before.keys() & party:
        party[piece] = replace(_moved_to(before[piece], party[piece]), is_sneaking=False, walked=0)
    _set_party(visit, visit.state, party)


@receiver(settling)
def follow_the_roster(campaign: Campaign, **kwargs: Any) -> None:
    """Newcomers appear beside the party, and the away and retired leave the map.

    It is no act: it follows from the roster, and would only happen again if it were taken back.
    """
    # A place that can't be opened, or has no room, mustn't hold up every other command.
    with suppress(Http404, Refused):
        if visit := current_visit(campaign):
            here = visit.state.party
            expected = roster.matching(campaign, lambda one: _is_expected(visit, one))
            staying = {one.piece: here[one.piece] for one in expected if one.piece in here}
            staying = {piece: one for piece, one in staying.items() if visit.map.holds(one.at)}
            newcomers = [one for one in expected if one.piece not in staying and not one.is_dead]
            if (newcomers or len(staying) < len(here)) and not (visit.open_fight or walkers.in_fights(visit)):
                with campaign.act.unrecorded():
                    _set_party(visit, visit.state, _with_newcomers(visit, staying, newcomers))


def _moved_to(explorer: Explorer, place: Explorer) -> Explorer:
    return replace(explorer, at=place.at, facing=place.facing, is_left_behind=False)


def _is_expected(visit: Visit, character: Character) -> bool:
    return character.standing == "active" and visit.plan.includes(character)


def _visit_to(campaign: Campaign, key: str) -> Visit | None:
    """A place that is gone, or can't be opened, keeps nobody from going to another."""
    with suppress(Http404, Refused):
        return Visit(campaign, key) if key else None
    return None


def _party_as_last_seen(campaign: Campaign) -> dict[str, Explorer]:
    """In the place that they are in, or else the one that they last left."""
    visit = _visit_to(campaign, last_on_stage(campaign, KIND))
    return visit.state.party if visit else {}


def _leave_the_dead(visit: Visit) -> None:
    party = dict(visit.state.party)
    for piece, one in visit.characters.items():
        party[piece] = replace(party[piece], is_left_behind=one.is_dead and not party[piece].is_carried)
    visit.save(replace(visit.state, party=party))


def _still_here(visit: Visit, pieces: Iterable[str]) -> dict[str, Explorer]:
    """Those whose squares the builder has left on the map, and free."""
    party, taken = visit.state.party, walkers.standing_residents(visit)
    known = [piece for piece in pieces if piece in visit.characters and _is_expected(visit, visit.characters[piece])]
    return {piece: party[piece] for piece in known if visit.map.holds(party[piece].at) and party[piece].at not in taken}


def _with_newcomers(
    visit: Visit, party: dict[str, Explorer], newcomers: list[Character], by: Square | None = None
) -> dict[str, Explorer]:
    """Round `by`, or else beside someone who can walk, or else where the builder has them."""
    plan, party = visit.plan, dict(party)
    kept_clear = {one.at for one in plan.features if isinstance(one, Exit | Trap | Prop)}
    taken = {one.at for one in party.values()} | walkers.standing_residents(visit).keys()
    by = by or next((one.at for piece, one in party.items() if walkers.can_walk(visit.characters[piece])), None)
    planned = {} if by or not newcomers else {one.id: one for one in plan.setup(visit.campaign, newcomers).entrants}
    for piece in [one.piece for one in newcomers]:
        if by:
            party[piece] = Explorer(free_square_near(plan.map, by, taken | kept_clear))
        else:
            party[piece] = Explorer(free_square_near(plan.map, planned[piece].at, taken), planned[piece].facing)
        taken.add(party[piece].at)
    return party


def _set_party(visit: Visit, state: PlaceState, party: dict[str, Explorer]) -> None:
    party = {piece: one if one.follows in ("", *party) else replace(one, follows="") for piece, one in party.items()}
    visit.save(replace(state, party=party))
    painted_fog.draw_back(visit, [piece for piece, one in party.items() if one.at in visit.grid.fog])
