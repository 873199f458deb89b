"""A place, opened for one command or one rendering: its plan, with what has happened there laid over it."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from django.http import Http404
from msgspec.structs import replace

from campaigns import bulk
from campaigns.acts.kinds import KINDS
from campaigns.memory import writes_to
from campaigns.models import Campaign
from campaigns.pictures import of_foes
from campaigns.stage import on_stage
from characters import roster
from characters.models import Character
from encounters import hooks
from encounters.models import Encounter
from encounters.plans import Plan
from places import seeing
from places.fitting import fitted
from places.models import Place
from places.resident_effects import sheet_now
from places.state import LOOKS, DoorState, PlaceState
from play.fights import remembered
from rules.common.documents import plain, typed, value_at
from rules.common.setup import Document, Entrant
from rules.engine.errors import Stale
from rules.engine.grid import Grid, grid_of
from rules.engine.maps import BattleMap, Wall

T = TypeVar("T")
KIND = "place"
"""Of record among the acts, and of what can be on the stage."""
_ENCOUNTERS, _PLACES = writes_to(Encounter), writes_to(Place)
AFTER_SAVING: list[Callable[["Visit", seeing.Paths], None]] = []
"""What can follow from any change, such as a hidden foe being spotted. Each may save again."""


class _Design(NamedTuple):
    id: int
    name: str
    plan: Plan


class _Stored(NamedTuple):
    id: int | None
    state: PlaceState
    document: Document | None


class Visit:
    """Its properties follow from the state, and are worked out again after `save`."""

    def __init__(self, campaign: Campaign, key: str) -> None:
        self.campaign, self.key = campaign, key
        self.encounter_id, self.name, plan = campaign.memory.get(("plan", key), _ENCOUNTERS, self._read_design)
        self.plan = hooks.amended(campaign, self.encounter_id, plan)
        self._stored = campaign.memory.get((KIND, key), _PLACES, self._read_state)
        self._stored = self._stored._replace(state=fitted(self.state, self.plan))

    @property
    def state(self) -> PlaceState:
        return self._stored.state

    @cached_property
    def map(self) -> BattleMap:
        return self.plan.map if self.state.fog is None else replace(self.plan.map, fog=self.state.fog)

    @cached_property
    def grid(self) -> Grid:
        doors, changed = grid_of(self.map).doors, self.state.doors
        return grid_of(self.map, frozenset(id for id, door in doors.items() if _is_open(door, changed.get(id))))

    def door(self, id: str) -> DoorState:
        return self.state.doors.get(id) or DoorState(is_open=grid_of(self.map).doors[id].starts_open)

    @cached_property
    def characters(self) -> dict[str, Character]:
        """Those who are here, by piece."""
        return {one.piece: one for one in roster.matching(self.campaign, lambda one: one.piece in self.state.party)}

    @cached_property
    def residents(self) -> dict[str, Entrant]:
        """The plan's foes and allies as they now are, the fallen included, but not those who are gone or to come."""
        present = {}
        newcomers = [now.newcomer for _, now in sorted(self.state.residents.items()) if now.newcomer]
        for one in (*self.plan.entrants, *newcomers):
            if now := self.state.residents.get(one.id):
                if now.fate != "gone":
                    sheet, one = now.sheet or one.sheet, replace(one, alias="") if now.is_unmasked else one
                    one = replace(one, purse=0) if now.is_stripped else one
                    one = replace(one, **{name: look for name in LOOKS if (look := getattr(now, name))})
                    sheet = sheet_now(self.campaign, replace(one, sheet=sheet)) if now.sheet else sheet
                    present[one.id] = replace(one, at=now.at, facing=now.facing, hidden=now.hidden, sheet=sheet, wave=0)
            elif not one.wave:
                present[one.id] = one
        return present

    @cached_property
    def standing(self) -> dict[str, Entrant]:
        """The residents who have neither fallen nor yielded."""
        states = self.state.residents
        return {id: one for id, one in self.residents.items() if not (id in states and states[id].fate)}

    @cached_property
    def prisoners(self) -> dict[str, Entrant]:
        states = self.state.residents
        return {id: one for id, one in self.residents.items() if id in states and states[id].fate == "yielded"}

    def once(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """For what follows from the state, and is asked for on behalf of each member."""
        if key not in (known := self._worked_out):
            known[key] = work_out()
        value: T = known[key]
        return value

    @cached_property
    def _worked_out(self) -> dict[Hashable, Any]:
        return {}

    @property
    def open_fight(self) -> int | None:
        """The id of a fight that has broken out here and not ended."""
        return remembered.open_in_places(self.campaign).get(self.encounter_id)

    def refuse_in_a_fight(self) -> None:
        if self.open_fight:
            raise Stale(f"A fight is under way in {self.name}. Finish it first.")

    def save(self, state: PlaceState, paths: seeing.Paths | None = None) -> None:
        """The one way in which a place changes. The party remembers what it now sees, and saw along `paths`."""
        id, _, before = self._stored
        state = fitted(replace(state, map_id=self.plan.map_id), self.plan)
        self._become(_Stored(id, state, before))
        state = seeing.remembered(self, paths or {})
        self._stored = _Stored(id, state, before)
        if (document := plain(state)) == before:
            return
        self.campaign.act.changed(KINDS[KIND], self.key, before, document)
        if id is None:
            id = self.campaign.places.create(encounter_id=self.encounter_id, document=document).pk
        else:
            bulk.update(Place, "document", [(document, id)])
        self._become(_Stored(id, state, document))
        self.campaign.memory.put((KIND, self.key), _PLACES, self._stored)
        for follow_up in AFTER_SAVING:
            follow_up(self, paths or {})

    def _become(self, stored: _Stored) -> None:
        self._stored = stored
        for name, member in vars(Visit).items():
            if isinstance(member, cached_property):
                self.__dict__.pop(name, None)

    def _read_design(self) -> _Design:
        if not (found := self.campaign.encounters.with_plans().filter(key=self.key).first()):
            raise Http404
        return _Design(found.pk, found.name, found.plan)

    def _read_state(self) -> _Stored:
        row = Place.objects.filter(encounter=self.encounter_id).first()
        return (
            _Stored(row.pk, typed(row.document, PlaceState), row.document) if row else _Stored(None, PlaceState(), None)
        )


def _is_open(door: Wall, now: DoorState | None) -> bool:
    return now.is_open if now else door.starts_open


def _foes_pictures(campaign: Campaign) -> Iterator[str]:
    for residents in campaign.places.values_list("document__residents", flat=True):
        for one in (residents or {}).values():
            yield from (value_at(one, path) for path in ("description.picture", "newcomer.description.picture"))


of_foes.IN_USE.append(_foes_pictures)


def current_visit(campaign: Campaign) -> Visit | None:
    """The place that is on the stage. Players can reach no other."""
    # Taking an act back can put a place on the stage that has been deleted since.
    with suppress(Http404):
        return Visit(campaign, key) if (key := on_stage(campaign, KIND)) else None
    return None


def open_visit(campaign: Campaign) -> Visit:
    """For a command."""
    if not (visit := current_visit(campaign)):
        raise Stale("The party has left that place.")
    visit.refuse_in_a_fight()
    return visit
