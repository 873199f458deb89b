"""The checks of a journey. Each is rolled once, and stands for all of its days (SA-102 to SA-107)."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.engine.odds import percent
from rules.engine.rolls import Modifier, Modifiers, Roll, add_up
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.modifiers import chance_to_beat
from rules.steel_age.combat.rolls import task_check
from rules.steel_age.downtime.figures import own_figure, party_figure
from rules.steel_age.downtime.hunger import rations_of
from rules.steel_age.downtime.travel.route import GROUNDS, WEATHERS, Route
from rules.steel_age.sheet.paths import TASKS

MARCH_MARK = WATCH_MARK = 8
MOUTHS = 2
"""Fed each day by a forager who succeeds."""
_RULES = {"guide": "SA-102", "navigate": "SA-102", "march": "SA-103", "forage": "SA-104", "exposure": "SA-105"}


class TravelCheck(NamedTuple):
    fighter: Fighter
    roll: Roll
    mark: int

    @property
    def task(self) -> str:
        return self.roll.task

    @property
    def rule(self) -> str:
        return _RULES[self.task]

    @property
    def chance(self) -> Fraction:
        return chance_to_beat(self.fighter, self.roll, self.mark)

    @property
    def stakes(self) -> str:
        return f"{percent(self.chance)}: {TASKS[self.task].lower()}, CM {self.mark}."


def _check(fighter: Fighter, ability: str, task: str, mark: int, added: Modifiers = ()) -> TravelCheck:
    return TravelCheck(fighter, task_check(fighter, ability, task, added, purpose=task), mark)


def _best(checks: Iterable[TravelCheck]) -> TravelCheck:
    return max(checks, key=lambda check: check.chance)


def watch_check(fighter: Fighter) -> TravelCheck:
    return _check(fighter, "mind", "watch", WATCH_MARK)


def mouths_fed_by(forager: Fighter) -> int:
    return max(0, MOUTHS + add_up(own_figure(forager, "mouths")))


def rations_needed(route: Route, party: Sequence[Fighter], nights: int) -> int:
    meals = {"full": nights, "half": (nights + 1) // 2, "provided": 0}[route.food]
    return meals * len(party)


def checks_for(route: Route, board: SteelAgeBoard) -> list[TravelCheck]:
    """Only those that could matter, so that an easy journey asks nobody for anything."""
    party, ground, weather = route.party(board), GROUNDS[route.ground], WEATHERS[route.weather]
    able, marches, checks = [one for one in party if one.is_up], route.marches(board), []
    care = (Modifier("Careful", 2, "SA-101"),) if route.pace == "careful" else ()
    if ground.guide_mark and route.miles:
        skill, task = ("seamanship", "navigate") if route.ground == "water" else ("survival", "guide")
        checks.append(_best(_check(one, skill, task, ground.guide_mark, care) for one in able))
        marches = route.marches(board, is_lost=True)
    nights = route.count_nights(marches)
    if route.pace != "forced" and rations_of(party) < rations_needed(route, party, nights):
        skills = ("survival", "beastwise")
        tries = [_check(one, skill, "forage", ground.forage_mark, care) for one in able for skill in skills]
        checks.append(max(tries, key=lambda check: check.chance * mouths_fed_by(check.fighter)))
    if any(march.is_forced for march in marches):
        checks += [_check(one, "toughness", "march", MARCH_MARK, party_figure(party, "pacing")) for one in able]
    if weather.mark and (any(march.is_exposed for march in marches) or (nights and route.nights != "roof")):
        checks += [_check(one, "toughness", "exposure", weather.mark, party_figure(party, "shelter")) for one in able]
    return checks
