"""What the GM says of a journey, and the days that it comes to (SA-100, SA-101)."""

from collections.abc import Sequence
from math import ceil
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from rules.common.clock import DAY, HOUR
from rules.common.orders import Several
from rules.engine.errors import Illegal
from rules.engine.rolls import Modifier, Sum, add_up
from rules.steel_age.combat.board import BoardStep, SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.downtime.figures import party_figure
from rules.steel_age.downtime.rest import DAWN, able_to_rest

DUSK = 20 * HOUR
USUAL_MARCH, FORCED_MARCH = 8 * HOUR, 12 * HOUR
MOST_DAYS = 14
"""Of one journey, if the way is found."""


class Ground(NamedTuple):
    name: str
    miles: int
    """In a usual day's march."""
    guide_mark: int | None
    forage_mark: int
    suits_horses: bool = False


class Weather(NamedTuple):
    name: str
    mark: int | None
    fatigue: int = 0


GROUNDS = {
    "road": Ground("Road", 24, None, 10, suits_horses=True),
    "open": Ground("Open country", 18, 6, 8, suits_horses=True),
    "forest": Ground("Forest", 12, 8, 6),
    "hills": Ground("Hills", 14, 8, 8),
    "marsh": Ground("Marsh", 8, 10, 8),
    "mountains": Ground("Mountains", 8, 10, 10),
    "water": Ground("By boat", 30, 8, 8),
}
WEATHERS = {
    "fair": Weather("Fair", None),
    "wet": Weather("Cold rain", 6, 1),
    "heat": Weather("Fierce heat", 8, 2),
    "cold": Weather("Bitter cold", 8, 3),
    "storm": Weather("Storm", 10, 2),
}
# Each night's chance of trouble, in twelfths.
DANGERS = {"none": 0, "low": 2, "high": 4, "dire": 6, "certain": 12}

_GROUNDS = {key: f"{one.name}: {one.miles} miles a day" for key, one in GROUNDS.items()}
_WEATHERS = {key: one.name + (f": CM {one.mark}" if one.mark else "") for key, one in WEATHERS.items()}
_PACES = {"careful": "Careful", "steady": "Steady", "forced": "Forced"}
_FOOD = {"full": "From their packs", "half": "Half rations", "provided": "Provided for them"}
_NIGHTS = {"watches": "Camp with watches", "unwatched": "No watch", "roof": "Under a roof"}
_DANGERS = {"none": "None", "low": "1 in 6", "high": "1 in 3", "dire": "1 in 2", "certain": "Certain"}


class March(NamedTuple):
    """One day's."""

    start: int
    minutes: int
    miles: int

    @property
    def end(self) -> int:
        return self.start + self.minutes

    @property
    def is_forced(self) -> bool:
        return self.minutes > USUAL_MARCH

    @property
    def is_exposed(self) -> bool:
        return self.minutes * 2 >= USUAL_MARCH


def next_dawn(clock: int) -> int:
    return clock + DAY - (clock - DAWN) % DAY


class Route(BoardStep, frozen=True):
    whom: Several
    to: Annotated[str, Meta(title="Where to", max_length=60)] = ""
    miles: Annotated[int, Meta(ge=0, le=1000, description="0 is a night in camp.")] = 24
    ground: Annotated[
        Literal["road", "open", "forest", "hills", "marsh", "mountains", "water"], Meta(extra={"choices": _GROUNDS})
    ] = "road"
    weather: Annotated[Literal["fair", "wet", "heat", "cold", "storm"], Meta(extra={"choices": _WEATHERS})] = "fair"
    pace: Annotated[Literal["careful", "steady", "forced"], Meta(extra={"choices": _PACES})] = "steady"
    food: Annotated[Literal["full", "half", "provided"], Meta(extra={"choices": _FOOD})] = "full"
    nights: Annotated[Literal["watches", "unwatched", "roof"], Meta(extra={"choices": _NIGHTS})] = "watches"
    danger: Annotated[
        Literal["none", "low", "high", "dire", "certain"], Meta(title="Trouble each night", extra={"choices": _DANGERS})
    ] = "none"
    mounted: bool = False
    sleeps_there: Annotated[bool, Meta(title="Spend the night on arriving")] = False

    def party(self, board: SteelAgeBoard) -> list[Fighter]:
        party = able_to_rest(board, self.whom)
        if not any(one.is_up for one in party):
            raise Illegal("A journey needs someone who is on their feet.")
        return party

    def speed(self, party: Sequence[Fighter]) -> Sum:
        """The miles of eight hours' travel, with their working."""
        ground = GROUNDS[self.ground]
        means = "sailing" if self.ground == "water" else "riding" if self.mounted else "walking"
        parts = [Modifier(ground.name, ground.miles, "SA-100")]
        if means == "riding" and ground.suits_horses:
            parts.append(Modifier("Mounted", ground.miles // 2, "SA-100"))
        parts += party_figure(party, f"{means}_miles")
        hindrances = [
            ("Careful", 4, self.pace == "careful"),
            ("Storm", 2, self.weather == "storm"),
            ("Carrying the fallen", 2, means == "walking" and not all(one.is_up for one in party)),
        ]
        for name, share, applies in hindrances:
            if applies:
                parts.append(Modifier(name, -(add_up(tuple(parts)) // share), "SA-100"))
        return Sum("", "Miles in eight hours", tuple(parts))

    def marches(self, board: SteelAgeBoard, is_lost: bool = False) -> list[March]:
        if not self.miles:
            return [March(board.clock, 0, 0)]
        speed = max(1, self.speed(self.party(board)).total)
        longest = FORCED_MARCH if self.pace == "forced" else USUAL_MARCH
        whole = ceil(self.miles * USUAL_MARCH * (3 if is_lost else 2) / (2 * speed))
        start = board.clock if DAWN <= board.clock % DAY < DUSK else next_dawn(board.clock)
        marches, done = list[March](), 0
        while done < whole:
            if len(marches) == MOST_DAYS and not is_lost:
                raise Illegal(f"That would take over {MOST_DAYS} days. Make it in shorter stages.")
            minutes = min(longest, DUSK - start % DAY, whole - done)
            miles = self.miles * (done + minutes) // whole - self.miles * done // whole
            marches.append(March(start, minutes, miles))
            start, done = next_dawn(start), done + minutes
        return marches

    def count_nights(self, marches: Sequence[March]) -> int:
        return len(marches) if self.sleeps_there or not self.miles else len(marches) - 1

    def trouble(self, party: Sequence[Fighter]) -> int:
        """SA-107: each night's chance, in twelfths."""
        twelfths = DANGERS[self.danger]
        if self.danger in ("none", "certain"):
            return twelfths
        return max(1, min(12, twelfths - add_up(party_figure(party, "trail")) - int(self.pace == "careful")))
