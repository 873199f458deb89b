"""The mirrored track (PO-8), and what each place on it costs (PO-10). A Position is a number of steps from Neutral."""

from functools import lru_cache
from typing import Literal, get_args

from rules.common.wording import counted
from rules.position.sheet.options import Options

Place = Literal["overwhelmed", "pressured", "neutral", "advantage", "dominant"]
PLACES: tuple[Place, ...] = get_args(Place)
END = 2
POSITIONS = range(-END, END + 1)
TITLES = {position: PLACES[position + END].title() for position in POSITIONS}


def position_at(place: Place) -> int:
    return PLACES.index(place) - END


def on_track(position: int) -> int:
    return max(-END, min(END, position))


def shift_for(options: Options, ours: int, theirs: int) -> int:
    """Steps toward whoever drew `ours`."""
    margin = abs(ours - theirs)
    steps = 0 if margin == 0 else 1 if margin < options.wide_margin else 2
    return steps if ours > theirs else -steps


def harm_in_words(wounds: int, fatigue: int) -> str:
    """
    >>> harm_in_words(2, 1)
    '2 Wounds and 1 Fatigue'
    """
    parts = [counted(wounds, "Wound")] if wounds else []
    if fatigue:
        parts.append(f"{fatigue} Fatigue")
    return " and ".join(parts) or "no harm"


@lru_cache(maxsize=64)
def prices(options: Options) -> dict[int, str]:
    """What each Position costs, in words."""
    return {position: harm_in_words(*options.cost(position)) for position in POSITIONS}
