"""The builder. Each view makes one change to the plan, which the socket then shows."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from msgspec.structs import replace

from campaigns.forms import cleaned
from campaigns.members.access import BOTH, READ, WRITE, View, for_gms
from campaigns.models import Member
from campaigns.pictures import of_foes
from campaigns.pictures.before_lock import reencode_before_lock
from campaigns.web.pages import fragment, page, sent
from campaigns.web.replies import INVALID, done
from characters import bestiary, catalogue
from characters.entry_forms import EntryForm
from characters.roster import living
from encounters import drafts, map_editing, reachability, roster
from encounters.features import doors, editing
from encounters.forms import EntrantForm, GridForm, NameForm, PlacementForm, SizeForm, StrokeForm
from encounters.models import Encounter
from encounters.plans import Plan
from encounters.stat_blocks import PlanSite
from encounters.views.encounters import find_encounter
from play.fights.foes import foe_entrant
from play.forms import CountForm, PointForm
from play.maps import ground
from play.stat_blocks.block import stat_block
from rules.common.documents import plain
from rules.common.entries import GRADES, Foe
from rules.common.ready_maps import ReadyMap, ready_maps
from rules.engine import fog
from rules.engine.errors import Illegal
from rules.engine.geometry import DIRECTIONS, square_at
from rules.engine.maps import BattleMap


def edits_plan(change: Callable[..., Plan]) -> View:
    """Decorates a view that is given the plan and returns the next one."""

    @for_gms(WRITE)
    @wraps(change)
    def view(request: HttpRequest, member: Member, id: int, **route: Any) -> HttpResponse:
        encounter = find_encounter(member, id)
        plan = encounter.plan
        # A map that is too full for the party can still be mended.
        with suppress(Illegal):
            plan = plan.pinned(plan.setup(member.campaign, plan.party(member.campaign)).entrants)
        if (changed := change(request, member, plan, **route)) != plan:
            drafts.save(encounter, changed)
        return done(request)

    return view


@for_gms(READ)
def builder(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    encounter = find_encounter(member, id)
    context = {"encounter": encounter, "map": encounter.plan.map, "facings": DIRECTIONS, "fog_strokes": fog.STROKES}
    return page(
        request, member, "encounters/builder.html", f"builder:{id}", kinds=editing.KINDS, where=f"plan-{id}", **context
    )


@for_gms(WRITE)
def rename(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    encounter = find_encounter(member, id)
    encounter.name = cleaned(NameForm(request.POST))["name"]
    encounter.save()
    return done(request)


@for_gms(WRITE)
def undo(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    drafts.undo_or_redo(find_encounter(member, id), ahead="redo" in request.POST)
    return done(request)


@for_gms(READ)
def foes(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    found = bestiary.search(member.campaign, request.GET.get("q", "")[:100], request.GET.get("grade", ""))
    return fragment(
        request, member, "encounters/bestiary.html", encounter=find_encounter(member, id), foes=found, grades=GRADES
    )


@edits_plan
def add(request: HttpRequest, member: Member, plan: Plan, slug: str) -> Plan:
    entrant = foe_entrant(bestiary.find(member.campaign, slug))
    point = cleaned(PointForm(request.GET)) if "x" in request.GET else None
    near = square_at((point["x"], point["y"])) if point else None
    return roster.with_added(plan, [entrant] * cleaned(CountForm(request.POST))["count"], near)


@edits_plan
def remove(request: HttpRequest, member: Member, plan: Plan, key: str) -> Plan:
    return roster.without(plan, {key})


@edits_plan
def copy(request: HttpRequest, member: Member, plan: Plan, key: str) -> Plan:
    original = roster.find(plan, key)
    return roster.with_added(plan, [original], None if plan.mapless else original.at)


@edits_plan
def number(request: HttpRequest, member: Member, plan: Plan) -> Plan:
    return roster.with_foe_count(plan, request.POST.getlist("kind"), cleaned(CountForm(request.POST))["count"])


@edits_plan
def choose_party(request: HttpRequest, member: Member, plan: Plan) -> Plan:
    """Set who takes part. Only a choice against the default is kept, so that someone marked away later is left out."""
    ticked = {hero: hero.piece in request.POST.getlist("piece") for hero in living(member.campaign)}
    return replace(plan, takes_part={hero.piece: is_in for hero, is_in in ticked.items() if is_in == hero.is_away})


@edits_plan
def place(request: HttpRequest, member: Member, plan: Plan) -> Plan:
    asked, everyone = (
        cleaned(PlacementForm(request.POST)),
        plan.setup(member.campaign, plan.party(member.campaign)).entrants,
    )
    at = None if None in (asked["x"], asked["y"]) else (asked["x"], asked["y"])
    return roster.with_placed(plan, everyone, asked["id"], at, asked["facing"] or None)


@edits_plan
def stroke(request: HttpRequest, member: Member, plan: Plan) -> Plan:
    asked = cleaned(form := StrokeForm(member.campaign.system.brushes, request.POST))
    if asked["tool"] == "erase":
        return map_editing.erased(plan, *form.ends)
    map = map_editing.stroke(plan.map, form.brush or asked["tool"], *form.ends, form.settings())
    party = [
        (one.name, plan.places[one.piece].at, 1) for one in plan.party(member.campaign) if one.piece in plan.places
    ]
    reachability.check_walls(plan.map, map, [*party, *[(one.name, one.at, one.size) for one in plan.entrants]])
    return doors.with_map(plan, map)


@for_gms(BOTH)
def choose_map(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    encounter = find_encounter(member, id)
    plan, maps = encounter.plan, ready_maps() | {"blank": ReadyMap("Bare ground", BattleMap(20, 14), (3, 7), (16, 7))}
    form = SizeForm(sent(request), initial={"width": plan.map.width, "height": plan.map.height})
    if ready := maps.get(request.POST.get("ready", "")):
        drafts.save(encounter, map_editing.moved_to(plan, ready))
    elif form.is_valid():
        drafts.save(encounter, map_editing.resized(plan, **form.cleaned_data))
    else:
        previews = [(key, ready, ground.draw(ready.map)) for key, ready in maps.items()]
        return fragment(request, member, "encounters/maps.html", form=form, previews=previews, encounter=encounter)
    return done(request)


def grid_dialog(
    request: HttpRequest, member: Member, encounter: Encounter, form: GridForm | None = None
) -> HttpResponse:
    backdrop = encounter.plan.backdrop
    form = form or GridForm(
        initial={name: f"{value:g}" for name, value in plain(backdrop).items() if name != "picture"}
    )
    response = fragment(request, member, "encounters/grid.html", form=form, encounter=encounter, backdrop=backdrop)
    response.status_code = INVALID if form.errors else 200
    return response


@for_gms(BOTH)
def fit_grid(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    """Fit the grid to the picture. The map takes the picture's size, and its walls stay on their squares."""
    encounter, form = find_encounter(member, id), GridForm(request.POST)
    if not (backdrop := (plan := encounter.plan).backdrop):
        raise Illegal("This map has no picture.")
    if "remove" in request.POST:
        drafts.save(encounter, replace(plan, backdrop=None))
    elif form.is_valid():
        backdrop = replace(backdrop, **form.cleaned_data)
        drafts.save(encounter, replace(map_editing.resized(plan, *backdrop.squares), backdrop=backdrop))
    else:
        return grid_dialog(request, member, encounter, form if request.method == "POST" else None)
    return done(request)


@for_gms(BOTH)
def role(request: HttpRequest, member: Member, id: int, key: str) -> HttpResponse:
    encounter = find_encounter(member, id)
    form = EntrantForm(member.campaign, roster.find(encounter.plan, key), sent(request))
    groups = sorted({one.group for one in encounter.plan.entrants if one.group})
    if not form.is_valid():
        site = PlanSite(member, f"plan-{id}", id)
        block = (
            "" if "alone" in request.GET else stat_block(site, site.subject(key)._replace(role_url=""), "dialog-title")
        )
        return fragment(request, member, "encounters/entrant.html", form=form, stat_block=block, groups=groups)
    drafts.save(encounter, roster.with_updated(encounter.plan, form.updated()))
    return done(request)


@reencode_before_lock("upload", of_foes.FIELD)
@for_gms(BOTH)
def new_foe(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    """Make a foe on the spot."""
    encounter = find_encounter(member, id)
    form = EntryForm(member.campaign, Foe, {}, sent(request), files=request.FILES)
    if not form.is_valid():
        return page(request, member, "encounters/figures.html", form=form, encounter=encounter)
    form.keep_picture()
    foe = form.entry
    assert isinstance(foe, Foe)
    plan = roster.with_added(encounter.plan, [foe_entrant(foe)])
    if "keep" in request.POST:
        catalogue.save(member, foe)
    drafts.save(encounter, plan)
    return done(request, encounter.get_absolute_url())
