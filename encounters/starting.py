"""Starting a fight from a plan."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from campaigns import log
from campaigns.acts.commands import summon
from campaigns.models import Campaign, Member
from campaigns.stage.showing import was_shown
from characters import sheet_locks
from characters.pending_checks import refuse_while_pending
from encounters import hooks, roster
from encounters.models import Encounter
from encounters.plans import Plan
from play.fights import acts
from play.fights.party_sight import SightState
from play.fights.resolver import FightResolver
from play.models import Fight
from rules.common.documents import plain
from rules.common.setup import MAX_COMBATANTS, Setup
from rules.common.veiling import opening_map
from rules.engine.errors import Illegal
from rules.engine.grid import grid_of


class Outbreak(NamedTuple):
    """How things stand when a fight breaks out in a place that is being explored."""

    amend: Callable[[Setup], Setup]
    open_doors: frozenset[str]
    sight: SightState


def check_sides(setup: Setup) -> None:
    sides = {entrant.side for entrant in setup.entrants if entrant.wave >= 0}
    if "party" not in sides:
        raise Illegal("Nobody in the party is taking part.")
    if "foes" not in sides and any(entrant.side == "foes" for entrant in setup.entrants):
        raise Illegal("Every foe is waiting for you to call it in. Set at least one to arrive by itself.")
    if "foes" not in sides:
        raise Illegal("There are no foes yet.")
    if len(setup.entrants) > MAX_COMBATANTS:
        raise Illegal(f"A fight can have at most {MAX_COMBATANTS} combatants.")


def start_fight(
    gm: Member, name: str, plan: Plan, encounter: Encounter | None = None, outbreak: Outbreak | None = None
) -> Fight:
    if encounter:
        # A place's plan has been amended already.
        plan = plan if outbreak else hooks.amended(gm.campaign, encounter.pk, plan)
        for prepare in hooks.before_starting:
            plan = prepare(encounter, plan)
    campaign, party = gm.campaign, plan.party(gm.campaign)
    sheet_locks.refuse_in_a_fight(campaign, "starting another", party)
    refuse_while_pending(campaign, party)
    if plan.map.fog and not outbreak:
        opening = opening_map(replace(plan.setup(campaign, party), map=plan.map))
        plan = roster.numbered_for_fog(replace(plan, map=opening))
    setup = plan.setup(campaign, party)
    if outbreak:
        setup = outbreak.amend(setup)
    check_sides(setup)
    fight = campaign.fights.create(
        encounter=encounter,
        name=name,
        stored_map=msgspec.json.encode(setup.map).decode(),
        stored_backdrop=plain(plan.backdrop) if plan.backdrop and not setup.mapless else {},
        is_mapless=setup.mapless,
        is_in_place=outbreak is not None,
        log_start=campaign.log.values_list("pk", flat=True).last() or 0,
    )
    fight.characters.set(party)
    acts.record_start(fight)
    if encounter:
        was_shown.send(Campaign, campaign=campaign, kind="encounter", key=encounter.key)
    log.note(campaign, fight.name, tone="heading", topic=fight.topic)
    state = campaign.system.begin(setup)
    if outbreak:
        state.board.grid = grid_of(setup.map, outbreak.open_doors)
    resolver = FightResolver(fight, state)
    if setup.mapless:
        resolver.live.begin(())
    else:
        resolver.live.begin(plan.map.fog, outbreak.sight if outbreak else None)
    resolver.commit(gm)
    if fight.is_open or not outbreak:
        summon(gm, fight.get_absolute_url(), fight.name)
    return fight
