"""What a fight leaves in its place. All of it is written from the board, so a later end mends an earlier one."""

from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver
from msgspec.structs import replace

from campaigns.models import Act
from campaigns.stage import STAGE
from encounters import roster
from encounters.plans import free_square_near
from places.obstacles import with_obstacles
from places.state import LOOKS, Explorer, PlaceState, Resident
from places.visit import KIND, Visit
from play.fights import acts, loot
from play.maps.as_remembered import noting_edits
from play.models import Fight
from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant
from rules.common.documents import plain
from rules.common.setup import WAITING, Entrant
from rules.engine.maps import Square


def visit_of(fight: Fight) -> Visit | None:
    """Its encounter may have been deleted since."""
    if not (fight.is_in_place and fight.encounter_id):
        return None
    key = fight.campaign.encounters.filter(pk=fight.encounter_id).values_list("key", flat=True).first()
    return Visit(fight.campaign, key) if key else None


def _as_entrant(fighter: Combatant) -> Entrant:
    entrant = fighter.as_entrant(plain(fighter.sheet))
    return replace(entrant, kind=roster.kind_of(entrant))


def _resident(fight: Fight, board: Battlefield[Any], fighter: Combatant, before: Resident) -> Resident:
    if fighter.has_fled or fighter.id in board.departed:
        return Resident(fighter.at, fate="gone")
    resident = replace(
        before,
        at=fighter.at,
        facing=fighter.facing,
        hidden=fighter.is_lurking and fighter.is_up,
        sheet=plain(fighter.current_sheet()),
        is_unmasked=not fighter.true_name,
    )
    if fighter.is_up:
        return replace(resident, fate="", pile="")
    if fighter.has_yielded:
        return replace(resident, fate="yielded", pile="")
    return replace(resident, fate="dead" if fighter.is_dead else "down", pile=loot.key_of(fight))


def _residents(visit: Visit, fight: Fight, board: Battlefield[Any]) -> dict[str, Resident]:
    planned, residents = {one.id: one for one in visit.plan.entrants}, dict(visit.state.residents)
    for id, fighter in (board.fighters | board.departed).items():
        if id in planned or (fighter.side == "foes" and not fighter.is_companion):
            before = residents.get(id) or Resident(fighter.at)
            if not (id in planned or before.newcomer):
                before = replace(before, newcomer=_as_entrant(fighter))
            resident = _resident(fight, board, fighter, before)
            for name in LOOKS:
                is_as_planned = id in planned and getattr(fighter, name) == getattr(planned[id], name)
                resident = replace(resident, **{name: None if is_as_planned else getattr(fighter, name)})
            # Without a map, the fight's squares mean nothing.
            if board.mapless:
                stood = visit.residents.get(id) or planned.get(id)
                resident = replace(resident, at=stood.at if stood else _by_the_party(visit, fighter.size))
            residents[id] = resident
    for one in board.reserves:
        now = visit.standing.get(one.id)
        if one.wave == WAITING and one.id in residents and not (now and (now.at, now.sheet) == (one.at, one.sheet)):
            # Undo has gone back to before it joined.
            residents[one.id] = replace(residents[one.id], at=one.at, fate="", sheet=one.sheet, pile="")
    return residents


def _by_the_party(visit: Visit, size: int = 1) -> Square:
    taken = {one.at for one in visit.state.party.values()}
    return free_square_near(visit.map, min(taken, default=visit.plan.party_at), taken, size)


def _party(visit: Visit, board: Battlefield[Any]) -> dict[str, Explorer]:
    party = dict(visit.state.party)
    everyone = board.fighters | board.departed
    for piece in visit.campaign.characters.filter(piece__in=everyone).values_list("piece", flat=True):
        fighter, before = everyone[piece], party.get(piece) or Explorer(_by_the_party(visit))
        at, facing = (before.at, before.facing) if board.mapless else (fighter.at, fighter.facing)
        party[piece] = replace(before, at=at, facing=facing, light=fighter.light, is_sneaking=False)
    return party


def _after(visit: Visit, fight: Fight, board: Battlefield[Any]) -> PlaceState:
    assert fight.act
    standing = {one.id: True for one in board.up_on("foes") if not one.is_hidden}
    state = replace(
        visit.state,
        party=_party(visit, board),
        residents=_residents(visit, fight, board),
        # The GM has only just stopped fighting these, and isn't asked to begin again.
        waved_off=visit.state.waved_off | standing,
        noticed={},
        last_fight=fight.act.key,
    )
    if board.mapless:
        return state
    swung = (board.grid.opened ^ visit.grid.opened) & visit.grid.doors.keys()
    doors = {id: replace(visit.door(id), is_open=id in board.grid.opened) for id in sorted(swung)}
    fog = board.grid.map.fog
    state = replace(state, doors=state.doors | doors, fog=state.fog if fog == visit.map.fog else fog)
    sight = fight.head.fog_state.sight if fight.head else None
    if sight:
        # The fight was on the map as it was, whatever the builder has done since.
        secret = board.obstacles.secret_doors
        state = replace(state, seen=noting_edits(sight.seen, board.grid.map, visit.map, (secret, secret)))
    return with_obstacles(visit, state, board.obstacles)


@receiver(acts.ended)
def return_to_exploring(fight: Fight, board: Battlefield[Any], **kwargs: Any) -> None:
    if visit := visit_of(fight):
        visit.save(_after(visit, fight, board))


@receiver(acts.reopened)
def return_to_fighting(fight: Fight, **kwargs: Any) -> None:
    if visit := visit_of(fight):
        visit.save(replace(visit.state, last_fight=""))


def acts_since(fight: Fight) -> Iterable[Act]:
    """A fight goes on only in its place as it left it, and with the party still there."""
    end = acts.last_end(fight) if fight.is_in_place else None
    if not (end and (visit := visit_of(fight))):
        return ()
    later = fight.campaign.changes.filter(pk__gt=end.pk).exclude(act=end.act_id)
    here = later.filter(kind=KIND, record=visit.key) | later.filter(kind=STAGE.name)
    return fight.campaign.acts.standing().filter(pk__in=here.values("act"))


acts.aftermaths.append(acts_since)
