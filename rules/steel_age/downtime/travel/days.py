"""What each day and night of a journey does, once its dice are known (SA-103 to SA-106)."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rules.common.clock import day_of
from rules.common.wording import counted
from rules.engine.steps import Table
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.downtime.hunger import feed, go_without, take_ration
from rules.steel_age.downtime.rest import NIGHT_SEGMENTS, sleep_until
from rules.steel_age.downtime.travel.route import WEATHERS, March, Route

MOST_WEARINESS = 6
"""The Lingering Fatigue beyond which a journey adds none."""
WATCHERS_NEEDED = 3


def _weary(fighter: Fighter, amount: int) -> None:
    held = fighter.lingering_fatigue
    fighter.lingering_fatigue = max(held, min(held + amount, MOST_WEARINESS))


def why_sleep_is_short(route: Route, party: Sequence[Fighter], march: March) -> str:
    if route.nights != "watches":
        return ""
    if march.is_forced:
        return "watches after a forced march"
    return "too few to share the watches" if sum(one.is_up for one in party) < WATCHERS_NEEDED else ""


@dataclass
class Days:
    route: Route
    board: SteelAgeBoard
    table: Table
    party: list[Fighter]
    failed: Collection[tuple[str, str]]
    """Each one's id, with the task."""
    foraged: int
    """Meals each day."""

    def _who_failed(self, task: str) -> list[Fighter]:
        return [one for one in self.party if (one.id, task) in self.failed]

    def march(self, march: March, is_camped_after: bool) -> None:
        self.board.clock = march.end
        if march.minutes:
            words = {"day": day_of(march.start), "miles": counted(march.miles, "mile")}
            self.table.tell("SA-100", "Day {day}: {miles} nearer.", tone="quiet", **words)
        if march.is_forced:
            for fighter in [one for one in self.party if one.is_up]:
                _weary(fighter, 3 if (fighter.id, "march") in self.failed else 1)
            self.table.tell("SA-103", "The forced march wears them down.", tone="hit")
        is_out = march.is_exposed or (is_camped_after and self.route.nights != "roof")
        if is_out and (exposed := self._who_failed("exposure")):
            weather = WEATHERS[self.route.weather]
            for fighter in exposed:
                _weary(fighter, weather.fatigue)
            self.table.tell("SA-105", "{weather} wears down {whom}.", tone="hit", weather=weather.name, whom=exposed)

    def eat(self, night: int) -> None:
        """`night` counts from 0. The hungriest eat first."""
        food, foraged, eaten = self.route.food, self.foraged, 0
        before = {one.id: one.sheet.upkeep.hunger for one in self.party}
        for fighter in sorted(self.party, key=lambda one: (-one.sheet.upkeep.days_unfed, not before[one.id])):
            if food == "provided" or foraged:
                foraged = max(0, foraged - 1)
                feed(fighter)
            elif food == "half" and night % 2 and not fighter.sheet.upkeep.days_unfed:
                feed(fighter, in_full=False)
            elif take_ration(fighter, self.party):
                eaten += 1
                feed(fighter, in_full=food == "full")
            else:
                go_without(fighter)
        if eaten:
            self.table.tell("SA-104", "They eat {rations}.", tone="quiet", rations=counted(eaten, "ration"))
        changed = [one for one in self.party if one.sheet.upkeep.hunger != before[one.id]]
        for state in ("", "Underfed", "Starving"):
            if whom := [one for one in changed if one.sheet.upkeep.hunger == state]:
                words = {"whom": whom, "are": "are" if whom[1:] else "is", "state": state or "fed again"}
                self.table.tell("SA-104", "{whom} {are} {state}.", tone="hit" if state else "good", **words)

    def sleep(self, march: March, until: int, most_segments: int = NIGHT_SEGMENTS) -> list[Fighter]:
        """Returns those who had a whole night's sleep."""
        why, rested = why_sleep_is_short(self.route, self.party, march), []
        exposed = [] if self.route.nights == "roof" else [one.id for one in self._who_failed("exposure")]
        for fighter in self.party:
            is_short = (why and fighter.is_up) or fighter.id in exposed
            segments = min(most_segments, NIGHT_SEGMENTS - 1 if is_short else NIGHT_SEGMENTS)
            sleep_until(self.board, fighter, self.party, until, segments)
            if segments == NIGHT_SEGMENTS:
                rested.append(fighter)
        self.board.clock = until
        if len(rested) == len(self.party):
            self.table.tell("SA-106", "They have a night's sleep.", tone="quiet")
        elif most_segments == NIGHT_SEGMENTS:
            whom = [one for one in self.party if one not in rested]
            text = "A short night for {whom}: {why}."
            self.table.tell("SA-106", text, tone="quiet", whom=whom, why=why or "the weather")
        elif most_segments:
            self.table.tell("SA-106", "They sleep for {hours} hours.", tone="quiet", hours=2 * most_segments)
        return rested

    def wake_hungry(self) -> None:
        hungry = [one for one in self.party if one.sheet.upkeep.hunger]
        for fighter in hungry:
            is_starving = fighter.sheet.upkeep.starving
            _weary(fighter, 2 if is_starving else 1)
            if is_starving and fighter.health > 1:
                fighter.health -= 1
        if hungry:
            self.table.tell("SA-104", "Hunger weakens {whom}.", tone="hit", whom=hungry)
