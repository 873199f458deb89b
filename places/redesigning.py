"""What becomes of a visited place when the GM changes its plan, or deletes it."""

from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver
from msgspec.structs import replace

from campaigns.stage import on_stage
from encounters import hooks, roster
from encounters.features import doors, editing
from encounters.models import Encounter
from encounters.plans import Plan, free_square_near
from encounters.reachability import check_walls
from places import arriving
from places.features import props
from places.layout_kind import LAYOUT, document_of
from places.state import LOOKS, DoorState, PlaceState, Resident
from places.visit import KIND, Visit
from play.maps.as_remembered import noting_edits
from rules.common.documents import changed, differences
from rules.common.features import DoorSettings
from rules.common.setup import Document
from rules.engine import fog
from rules.engine.errors import Malformed
from rules.engine.footprints import footprint
from rules.engine.maps import fogged

_PLAIN = DoorSettings()


@receiver(hooks.changed)
def follow_the_plan(encounter: Encounter, before: Plan, after: Plan, is_undo: bool, **kwargs: Any) -> None:
    """The GM's latest word stands over what had happened: a picked door that is barred anew is barred."""
    campaign = encounter.campaign
    if not campaign.places.filter(encounter=encounter).exists():
        return
    visit, is_on_stage = Visit(campaign, encounter.key), on_stage(campaign, KIND) == encounter.key
    if (before.map_id, before.map.width, before.map.height) != (after.map_id, after.map.width, after.map.height):
        visit.refuse_in_a_fight()
        return
    campaign.act.entitle(next(_changes(before, after), f"The GM redraws {visit.name}"), secret=True)
    campaign.act.undate()
    campaign.act.leave_to_the_gm()
    if is_on_stage:
        party = [(one.name, visit.state.party[id].at, 1) for id, one in visit.characters.items()]
        large = [
            (one.name, one.at, one.size)
            for one in visit.standing.values()
            if one.size > 1
            and before.map.walls != after.map.walls
            and before.map_id == after.map_id
            and all(map(after.map.holds, one.squares))
        ]
        check_walls(before.map, after.map, [*party, *large])
        campaign.act.changed(LAYOUT, encounter.key, document_of(before), document_of(after))
    state = _with_residents(visit, _with_doors(visit.state, before, after, is_undo), before, is_undo)
    if state.fog is not None and before.map.fog != after.map.fog:
        old, new = fogged(before.map.fog), fogged(after.map.fog)
        state = replace(state, fog=fog.with_fog(after.map, fogged(state.fog) - (old - new) | (new - old)).fog)
    secret = _secret_doors(before, visit.state), _secret_doors(after, state)
    state = replace(state, seen=noting_edits(state.seen, before.map, after.map, secret))
    if state != visit.state:
        visit.save(state)


def _secret_doors(plan: Plan, state: PlaceState) -> set[str]:
    return {id for id, door in plan.doors.items() if door.is_secret and not state.doors.get(id, DoorState()).is_found}


def _changes(before: Plan, after: Plan) -> Iterator[str]:
    old, new = ({editing.key_of(one): one for one in editing.everything(plan)} for plan in (before, after))
    was, now = ({one.id: one for one in plan.entrants} for plan in (before, after))
    yield from (f"Placed: {editing.title_of(one)}" for key, one in new.items() if key not in old)
    yield from (f"Placed: {roster.kind_of(one)}" for id, one in now.items() if id not in was)
    yield from (f"Removed: {editing.title_of(one)}" for key, one in old.items() if key not in new)
    yield from (f"Removed: {one.name}" for id, one in was.items() if id not in now)
    yield from (f"Changed: {editing.title_of(one)}" for key, one in new.items() if one != old[key])
    yield from (f"Changed: {one.name}" for id, one in now.items() if one != was[id])
    if before.doors != after.doors:
        yield "Changed: a door"
    if (before.lighting, before.own_sight) != (after.lighting, after.own_sight):
        yield "Changed: light and sight"


def _with_doors(state: PlaceState, before: Plan, after: Plan, is_undo: bool) -> PlaceState:
    drawn, changed = doors.doors_of(after.map).keys() - doors.doors_of(before.map).keys(), dict[str, DoorState]()
    for id, now in state.doors.items():
        old, new = before.doors.get(id, _PLAIN), after.doors.get(id, _PLAIN)
        if id in drawn:
            # A new door can be given the id of one that was erased long ago.
            changed |= {id: now} if is_undo else {}
            continue
        if new.fastening != old.fastening:
            now = replace(now, fastening=None, is_open=now.is_open and not new.fastening)
        if new.is_secret and not old.is_secret:
            now = DoorState(fastening=now.fastening)
        changed[id] = now
    return replace(state, doors=changed)


def _sheet_after(visit: Visit, sheet: Document, old: Document, new: Document) -> Document | None:
    """A resident's wounds and conditions outlast a change to its figures, unless the two can't be put together."""
    if old == new:
        return sheet
    full = visit.campaign.system.full_sheet
    try:
        return full(changed(sheet, differences(full(old), full(new))))
    except Malformed:
        return None


def _with_residents(visit: Visit, state: PlaceState, before: Plan, is_undo: bool) -> PlaceState:
    was, residents = {one.id: one for one in before.entrants}, dict(state.residents)
    for one in visit.plan.entrants:
        old, now = was.get(one.id), residents.get(one.id)
        if now and old:
            edits = {
                name: getattr(one, name)
                for name in ("at", "facing", "hidden")
                if getattr(one, name) != getattr(old, name)
            }
            sheet = now.sheet and _sheet_after(visit, now.sheet, old.sheet, one.sheet)
            edits |= {name: None for name in LOOKS if getattr(one, name) != getattr(old, name)}
            residents[one.id] = replace(now, **edits, sheet=sheet)
        elif now and not is_undo:
            # Likewise a new foe, who would be born dead.
            del residents[one.id]
        if (old and (old.at, old.size) == (one.at, one.size)) or (one.wave and one.id not in residents):
            continue
        taken = {explorer.at for explorer in state.party.values()}
        for id, other in visit.residents.items():
            taken.update(footprint(residents.get(id, other).at, other.size) if id != one.id else ())
        now = residents.get(one.id) or Resident(one.at, one.facing, one.hidden)
        if not (taken.isdisjoint(footprint(now.at, one.size)) and visit.grid.for_size[one.size].fits[now.at]):
            residents[one.id] = replace(now, at=free_square_near(visit.plan.map, now.at, taken, one.size))
    return replace(state, residents=residents)


@receiver(hooks.deleting)
def send_the_party_away(encounter: Encounter, **kwargs: Any) -> None:
    campaign = encounter.campaign
    if campaign.places.filter(encounter=encounter).exists():
        visit = Visit(campaign, encounter.key)
        visit.refuse_in_a_fight()
        if on_stage(campaign, KIND) == encounter.key:
            arriving.leave(visit)


@receiver(hooks.erasing)
def clear_out(encounter: Encounter, **kwargs: Any) -> None:
    props.remove_containers(encounter.campaign, encounter.key)
