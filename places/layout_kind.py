"""What lies on a place's map, as acts change it, so that Undo in play takes back a trap as it does a step."""

from collections.abc import Collection, Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from campaigns.acts.kinds import RecordKind, register
from campaigns.memory import attached
from campaigns.models import Campaign, Member
from encounters import drafts, map_editing
from encounters.features import doors, editing
from encounters.models import Encounter
from encounters.plans import MAX_ENTRANTS, Plan
from places.act_kind import PLACE
from rules.common.documents import plain, typed
from rules.common.features import DoorSettings, Feature, Person, Prop
from rules.common.setup import Document, Entrant
from rules.engine.errors import Illegal
from rules.engine.lights import Light, Lighting


class Layout(Struct, frozen=True, forbid_unknown_fields=True):
    """Each value is in a list of one, so that a change holds it whole, whatever the builder has done to it since."""

    features: dict[str, tuple[Feature]] = {}
    lights: dict[str, tuple[Light]] = {}
    doors: dict[str, tuple[DoorSettings]] = {}
    entrants: dict[str, tuple[Entrant]] = {}
    is_dark: bool = False
    own_sight: bool = False


def document_of(plan: Plan) -> Document:
    layout = Layout(
        {one.id: (one,) for one in plan.features},
        {editing.key_of(one): (one,) for one in plan.lighting.lights},
        {id: (one,) for id, one in plan.doors.items()},
        {one.id: (one,) for one in plan.entrants},
        plan.lighting.is_dark,
        plan.own_sight,
    )
    document: Document = plain(layout)
    return document


def _laid_out(campaign: Campaign, plan: Plan, layout: Layout) -> Plan:
    if len(layout.entrants) > MAX_ENTRANTS:
        raise Illegal(f"An encounter can have at most {MAX_ENTRANTS} foes and allies.")
    kept = set(campaign.pictures.filter(is_map=True).values_list("key", flat=True))
    placed = [
        replace(one, picture="") if isinstance(one, Prop | Person) and one.picture not in kept else one
        for (one,) in (*layout.features.values(), *layout.lights.values())
    ]
    # A database may hand back a JSON object's keys in any order.
    order = {editing.key_of(one): turn for turn, one in enumerate(editing.everything(plan))}
    order |= {one.id: turn for turn, one in enumerate(plan.entrants)}
    placed.sort(key=lambda one: (order.get(editing.key_of(one), len(order)), editing.key_of(one)))
    entrants = sorted(
        (one for (one,) in layout.entrants.values()), key=lambda one: (order.get(one.id, len(order)), one.id)
    )
    walls = doors.doors_of(plan.map)
    plan = replace(
        plan,
        entrants=tuple(entrants),
        doors={id: one for id, (one,) in layout.doors.items() if id in walls},
        lighting=Lighting(layout.is_dark),
        own_sight=layout.own_sight,
    )
    return map_editing.gathered_onto_map(editing.with_everything(plan, placed))


def _encounters(campaign: Campaign, keys: Collection[str]) -> Iterable[Encounter]:
    """Deleted ones too, since they may be restored."""
    for encounter in Encounter.objects.with_plans().filter(campaign=campaign, key__in=keys):
        yield attached(encounter, campaign)


class LayoutKind(RecordKind):
    name = "layout"

    def read(self, campaign: Campaign, keys: Collection[str]) -> Mapping[str, Document]:
        return {one.key: document_of(one.plan) for one in _encounters(campaign, keys)}

    def write(self, by: Member, documents: Mapping[str, Document | None]) -> None:
        for encounter in _encounters(by.campaign, documents):
            if document := documents[encounter.key]:
                drafts.store(encounter, _laid_out(by.campaign, encounter.plan, typed(document, Layout)))

    def name_of(self, campaign: Campaign, key: str) -> str:
        return PLACE.name_of(campaign, key)


LAYOUT = register(LayoutKind())
