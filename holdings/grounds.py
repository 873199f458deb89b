"""A holding's ground as a place: its walls and gates follow the components, and a fight's damage goes back to them."""

from collections import Counter
from collections.abc import Iterable
from hashlib import blake2s
from math import dist
from typing import Any

from django.dispatch import receiver
from msgspec.structs import replace

from campaigns.memory import writes_to
from campaigns.models import Campaign
from encounters import hooks, map_editing
from encounters.models import Encounter
from encounters.plans import Plan
from holdings import records
from holdings.models import StoredRecord
from play.fights import acts
from play.models import Fight
from rules.common.battlefield import Battlefield
from rules.common.fortifications import Fortification, breached
from rules.common.holdings.records import Component
from rules.common.holdings.structures import is_destroyed, withstands
from rules.common.holdings.walls import LARGEST_MAP, course_of, has_sound_course, holding_all, is_breach, walls_of
from rules.common.obstacles import DoorSettings
from rules.common.wording import counted
from rules.engine.errors import Illegal
from rules.engine.geometry import centre
from rules.engine.maps import MAX_WALLS, Point, Square, Wall

_RECORDS = writes_to(StoredRecord)


def _ends(wall: Wall) -> tuple[Point, ...]:
    return tuple(sorted((float(x), float(y)) for x, y in (wall.start, wall.end)))


def _figures(component: Component, walls: Iterable[str]) -> Fortification:
    figures = withstands(component), component.integrity, component.marks, component.massive
    return Fortification(component.id, component.name, tuple(walls), *figures, is_gate=component.stands == "gate")


def _inner_side(gate: Wall, middle: Square) -> Square:
    """The square against a gate that is nearer to the defenders."""
    (left, top), (right, bottom) = _ends(gate)
    x, y, length = (left + right) / 2, (top + bottom) / 2, dist(gate.start, gate.end)
    across, down = (top - bottom) / length * 0.7, (right - left) / length * 0.7
    sides = [(int(x + way * across), int(y + way * down)) for way in (1, -1)]
    return min(sides, key=lambda square: dist(centre(square), centre(middle)))


def with_fortifications(plan: Plan, components: list[Component]) -> Plan:
    """The plan with a holding's components built on it. Gates are barred from within."""
    # Wherever the GM has put the party on the holding's map is what the ring goes round.
    middle = next((place.at for place in plan.places.values()), plan.party_at)
    bare, laid = holding_all(breached(plan.map, plan.fortifications), components), {}
    for component, wall in walls_of(components, bare, middle, plan.foes_at):
        for piece in map_editing.pieces_of(wall):
            # Named by where it is, so that an open gate stays open whatever else is built.
            id = "hold-" + blake2s(repr(ends := _ends(piece)).encode(), digest_size=5).hexdigest()
            laid[ends] = component, replace(piece, id=id)
    built = [(component, wall) for component, wall in laid.values() if not is_breach(wall)]
    walls = (*[wall for wall in bare.walls if _ends(wall) not in laid], *[wall for _, wall in built])
    if len(walls) > MAX_WALLS:
        raise Illegal(f"A map can have at most {MAX_WALLS} pieces of wall.")
    pieces: dict[Component, list[str]] = {}
    for component, wall in built:
        pieces.setdefault(component, []).append(wall.id)
    bars = {wall.id: DoorSettings("barred", barred_from=_inner_side(wall, middle)) for _, wall in built if wall.door}
    return replace(
        plan,
        party_at=middle,
        map=replace(bare, walls=walls),
        doors=bars | plan.doors,
        fortifications=tuple(_figures(*pair) for pair in pieces.items()),
    )


def _as_they_now_are(plan: Plan, components: list[Component]) -> Plan:
    """For a defence, whose walls were built when it was made, and may have been redrawn since."""
    now = {component.id: component for component in components}
    updated = [_figures(now[one.id], one.walls) if one.id in now else one for one in plan.fortifications]
    standing = tuple(one for one in updated if not one.is_destroyed)
    return replace(plan, map=breached(plan.map, [one for one in updated if one.is_destroyed]), fortifications=standing)


def follow_components(campaign: Campaign, encounter_id: int, plan: Plan) -> Plan:
    def read() -> dict[int, str]:
        return dict(campaign.records.filter(ground__isnull=False).values_list("ground", "slug"))

    holding = campaign.memory.get("grounds", _RECORDS, read).get(encounter_id)
    if not (holding or plan.fortifications):
        return plan
    components = records.of_kind(campaign, Component)

    def build() -> Plan:
        if not holding:
            return _as_they_now_are(plan, components)
        return with_fortifications(plan, [one for one in components if one.at == holding and has_sound_course(one)])

    return campaign.memory.latest(("ground", encounter_id), (plan, holding, components), build)


def check_course(campaign: Campaign, component: Component) -> None:
    """Against the holding's map, or the largest that it could be given."""
    holding = campaign.records.filter(slug=component.at).first()
    ground = holding.standing_ground if holding else None
    course_of(component, ground.plan.map if ground else LARGEST_MAP)


@receiver(hooks.changed)
def keep_courses_on_the_map(encounter: Encounter, before: Plan, after: Plan, **kwargs: Any) -> None:
    if after.map.width >= before.map.width and after.map.height >= before.map.height:
        return
    holdings = list(encounter.campaign.records.filter(ground=encounter).values_list("slug", flat=True))
    for one in records.of_kind(encounter.campaign, Component):
        if one.at in holdings and (needed := holding_all(after.map, [one])) != after.map:
            raise Illegal(
                f"That would cut off {one.name}, which needs a map of {needed.width} × {needed.height} squares. "
                "Change its course first, under Holdings."
            )


@receiver(acts.ended)
def mark_components(fight: Fight, board: Battlefield[Any], **kwargs: Any) -> None:
    """A fight that ends a second time writes only the difference."""
    if not board.fortifications:
        return
    campaign, written = fight.campaign, Counter[str]()
    cause = f"Fight: {fight.name}"
    earlier = campaign.chronicle.filter(cause=cause, act__gt=fight.act_id, act__is_taken_back=False)
    for change in campaign.changes.filter(kind=records.KIND, act__in=earlier.values("act")):
        before, after = change.values.get("marks", (0, 0))
        written[change.record] += (after or 0) - (before or 0)
    all_records = records.load_records(campaign, [one.id for one in board.fortifications])
    for one in board.fortifications:
        if (component := all_records.one(Component, one.id)) and (more := one.struck - written[one.id]):
            struck = replace(component, marks=min(max(component.marks + more, 0), component.integrity))
            how = "is destroyed" if is_destroyed(struck) else f"now has {counted(struck.marks, 'mark')}"
            records.save(campaign, struck, f"{component.name} {how}.", cause)


hooks.amendments.append(follow_components)
