"""A journey's length and odds, as the GM reads them before it begins."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from rules.common.clock import day_of, time_of
from rules.common.wording import counted
from rules.engine.odds import percent
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.downtime.hunger import rations_of
from rules.steel_age.downtime.travel.checks import checks_for, mouths_fed_by, rations_needed
from rules.steel_age.downtime.travel.days import why_sleep_is_short
from rules.steel_age.downtime.travel.route import March, Route
from rules.steel_age.downtime.travel.trouble import alarm_chance


def _arrival(marches: Sequence[March]) -> str:
    return f"day {day_of(marches[-1].end)}, {time_of(marches[-1].end)}"


def outlook_lines(route: Route, board: SteelAgeBoard) -> Iterator[str]:
    party, marches = route.party(board), route.marches(board)
    nights = route.count_nights(marches)
    yield f"They arrive on {_arrival(marches)}." if route.miles else "They stay until dawn."
    if needed := rations_needed(route, party, nights):
        held = rations_of(party)
        carried = f"only {held}" if 0 < held < needed else held or "none"
        yield f"They need {counted(needed, 'ration')}, and carry {carried}."
    for task, group in groupby(checks_for(route, board), key=lambda check: check.task):
        checks = list(group)
        odds = ", ".join(f"{check.fighter.name} {percent(check.chance)}" for check in checks)
        if task in ("guide", "navigate"):
            yield f"Finding the way: {odds}. If lost, {_arrival(route.marches(board, is_lost=True))}."
        elif task == "forage":
            yield f"Foraging for {mouths_fed_by(checks[0].fighter)} a day: {odds}."
        else:
            yield f"Enduring the {'march' if task == 'march' else 'weather'}: {odds}."
    if why := next(filter(None, (why_sleep_is_short(route, party, march) for march in marches[:nights])), ""):
        yield f"Short nights: {why}."
    if twelfths := route.trouble(party):
        trouble = percent(1 - Fraction(12 - twelfths, 12) ** nights)
        alarm = (
            "Nobody is on watch."
            if route.nights == "unwatched"
            else f"The watch notices it: {percent(alarm_chance(party))}."
        )
        yield f"Trouble in the night: {trouble}. {alarm}" if nights else "No night on the way, so no trouble."
