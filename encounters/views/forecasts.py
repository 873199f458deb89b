"""Forecasts as fragments that poll until they are done."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from msgspec.structs import replace

from campaigns import log
from campaigns.members.access import READ, View, for_gms
from campaigns.models import Member
from campaigns.web.pages import fragment, page
from characters.citations import with_citations
from encounters import charts, hooks, reachability, roster
from encounters.forecasts import jobs, simulations
from encounters.forecasts.jobs import ForecastJob
from encounters.forecasts.simulations import Simulation
from encounters.forecasts.tuning import TuningJob
from encounters.forecasts.variants import setup_of, variants
from encounters.models import Encounter
from encounters.plans import MAX_ENTRANTS
from encounters.roster import summary_of_foes
from encounters.starting import check_sides
from encounters.views.encounters import find_encounter
from play.fights.lookup import open_fight
from rules.common.abilities.reminders import reminders_in_setup, reminders_on_board
from rules.common.forecast_stats import DIFFICULTIES, ForecastStats
from rules.common.scene import Chart
from rules.common.setup import ON_CALL, Setup
from rules.engine.errors import Illegal, Refused

MOST_LINES = 3000


def polled(template: str) -> Callable[[Callable[..., dict[str, Any]]], View]:
    """Decorates a view that returns a context for a polling fragment. A refusal is shown in the figures' place."""

    def decorate(context_for: Callable[..., dict[str, Any]]) -> View:
        @for_gms(READ)
        @wraps(context_for)
        def view(request: HttpRequest, member: Member, id: int) -> HttpResponse:
            try:
                context = context_for(request, member, id)
            except Refused as refusal:
                context = {"refusal": refusal, "is_done": not isinstance(refusal, jobs.WorkersBusy)}
            return fragment(request, member, template, id=id, **context)

        return view

    return decorate


def _planned(request: HttpRequest, encounter: Encounter) -> Setup:
    check_sides(setup := setup_of(encounter.campaign, hooks.to_forecast(encounter), "rested" in request.GET))
    apart = reachability.unreachable_foes(setup)
    if len(apart) == sum(one.side == "foes" and one.wave != ON_CALL for one in setup.entrants):
        raise Illegal(f"The sides can't meet. {reachability.unreachable_warning(apart, setup)}")
    return setup


def _report(member: Member, slot: str, simulation: Simulation, heroes: dict[str, str]) -> dict[str, Any]:
    job = jobs.follow(member.campaign_id, slot, simulation, lambda: ForecastJob(simulation))
    # Read before the results, so that the last poll has all of them.
    context: dict[str, Any] = {
        "job": job,
        "is_done": job.is_done,
        "difficulties": DIFFICULTIES,
        "round_limit": simulation.round_limit,
    }
    if played := list(job.played[0]):
        figures, loss_name = ForecastStats(played, heroes), member.campaign.system.loss_name
        rounds = Chart("Rounds", figures.rounds, f"{figures.mean_rounds:.1f} on average")
        losses = Chart(f"{loss_name}, whole party", figures.losses, f"{figures.mean_loss:.1f} on average")
        context |= {
            "figures": figures,
            "charts": [charts.svg_shapes(rounds), charts.svg_shapes(losses)],
            "loss_name": loss_name,
        }
    return context


@polled("encounters/forecasts/forecast.html")
def forecast(request: HttpRequest, member: Member, id: int) -> dict[str, Any]:
    encounter = find_encounter(member, id)
    if not any(one.side == "foes" for one in encounter.plan.entrants):
        return {"is_peaceful": True, "is_done": True}
    setup = _planned(request, encounter)
    on_call = any(entrant.wave == ON_CALL for entrant in setup.entrants)
    # A slot for each, or two screens that differ in this would drop each other's job for ever.
    slot = f"encounter:{id}:{'rested' in request.GET}"
    shut_off = reachability.unreachable_warning(apart, setup) if (apart := reachability.unreachable_foes(setup)) else ""
    context = {
        "on_call": on_call,
        "shut_off": shut_off,
        "can_watch": True,
        "reminders": reminders_in_setup(member.campaign.system, setup),
    }
    return _report(member, slot, Simulation.of(setup), simulations.heroes_of(setup)) | context


@polled("encounters/forecasts/from_here.html")
def from_here(request: HttpRequest, member: Member, id: int) -> dict[str, Any]:
    resolver = open_fight(member.campaign, id)
    resolver.live.stop_following_sight()
    state, pieces = replace(resolver.live.fight, gathered={}, salt=""), resolver.live.board.pieces
    heroes = {piece: pieces[piece].name for piece in resolver.controllers.characters if piece in pieces}
    return _report(
        member,
        f"fight:{id}",
        Simulation(
            resolver.system.id,
            resolver.live.map,
            resolver.system.codec.save(state),
            veiled=tuple(resolver.live.veiled.items()),
        ),
        heroes,
    ) | {"reminders": reminders_on_board(resolver.system, resolver.live.board)}


@polled("encounters/forecasts/compare.html")
def compare(request: HttpRequest, member: Member, id: int) -> dict[str, Any]:
    encounter, key = find_encounter(member, id), request.GET.get("variant", "")
    setup, offered = _planned(request, encounter), variants(encounter, "rested" in request.GET)
    if key and key not in offered:
        raise Illegal("The encounter has changed, and that no longer applies.")
    if not key:
        return {"variants": [{"key": key, **variant._asdict()} for key, variant in offered.items()]}
    check_sides(other := offered[key].setup())
    sides = Simulation.of(setup, shares_dice=True), Simulation.of(other, shares_dice=True)
    job = jobs.follow(member.campaign_id, f"compare:{id}:{member.pk}", sides, lambda: ForecastJob(*sides))
    context: dict[str, Any] = {"job": job, "is_done": job.is_done, "title": offered[key].title}
    context["reminders"] = sorted(
        {name for one in (setup, other) for name in reminders_in_setup(member.campaign.system, one)}
    )
    if pairs := min(map(len, job.played)):
        ours, theirs = (
            ForecastStats(played[:pairs], simulations.heroes_of(one))
            for played, one in zip(job.played, (setup, other), strict=True)
        )
        rows = [
            (title, ours.headline[title], theirs.headline[title], change, change.is_beyond_chance(context["is_done"]))
            for title, change in ours.differences(theirs).items()
        ]
        context |= {"rows": rows, "ours": ours, "theirs": theirs}
    return context


@polled("encounters/forecasts/tune.html")
def tune(request: HttpRequest, member: Member, id: int) -> dict[str, Any]:
    encounter, campaign = find_encounter(member, id), member.campaign
    setup, plan = _planned(request, encounter), hooks.to_forecast(encounter)
    present = roster.tunable(plan)
    wanted = next((level for level in DIFFICULTIES if level.name == request.GET.get("difficulty")), None)
    if wanted is None:
        return {"kinds": list(present), "difficulties": DIFFICULTIES[:-1]}
    if not (kinds := [kind for kind in present if kind in request.GET.getlist("kind")]):
        raise Illegal("Tick at least one kind of foe.")
    own = {entrant.id for entrant in plan.entrants}
    party = [entrant for entrant in setup.entrants if entrant.id not in own]
    plan = plan.pinned(party)

    def simulation_with(count: int) -> Simulation:
        return Simulation.of(replace(setup, entrants=(*party, *roster.with_foe_count(plan, kinds, count).entrants)))

    room = MAX_ENTRANTS - len(plan.entrants) + sum(len(present[kind]) for kind in kinds)
    job = jobs.follow(
        campaign.pk,
        f"tune:{id}:{member.pk}",
        (Simulation.of(setup), wanted, tuple(kinds)),
        lambda: TuningJob(simulation_with, simulations.heroes_of(setup), wanted, room),
    )
    context: dict[str, Any] = {
        "job": job,
        "is_done": job.is_done,
        "wanted": wanted,
        "chosen": kinds,
        "tried": sorted(job.tried.items()),
    }
    if context["is_done"] and job.tried:
        context |= {
            "best": job.best,
            "figures": job.tried[job.best],
            "roll_call": summary_of_foes(roster.with_foe_count(plan, kinds, job.best)),
        }
    return context


@for_gms(READ)
def watch(request: HttpRequest, member: Member, id: int, number: int) -> HttpResponse:
    if number >= jobs.FIGHTS:
        raise Http404
    encounter = find_encounter(member, id)
    simulation = Simulation.of(_planned(request, encounter))
    events = jobs.in_a_worker(simulations.narrate, simulation, number, MOST_LINES + 1)
    events = list(with_citations(member.campaign, events))
    lines = [
        log.line_markup(member.campaign_id, str(key), event.for_gm) for key, event in enumerate(events[:MOST_LINES])
    ]
    return page(
        request,
        member,
        "encounters/forecasts/watch.html",
        encounter=encounter,
        lines=lines,
        round_limit=simulation.round_limit,
        is_cut=len(events) > MOST_LINES,
        is_worst="worst" in request.GET,
    )
