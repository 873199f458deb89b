"""The GM's painted fog in a place. As in a fight, it draws back from whoever comes up to it."""

from collections.abc import Iterable

from msgspec.structs import replace

from places.visit import Visit
from rules.engine import fog
from rules.engine.maps import Point, fogged


def paint(visit: Visit, stroke: str, start: Point, end: Point) -> None:
    """No stroke covers a square on which one of the party stands."""
    painted = fog.stroke(visit.map, stroke, start, end)
    painted = fog.with_fog(painted, fogged(painted.fog) - {one.at for one in visit.state.party.values()})
    if painted.fog != visit.map.fog:
        visit.campaign.act.suggest(
            "The GM lifts some fog" if stroke.startswith("lift") else "The GM adds some fog", secret=True
        )
        visit.campaign.act.keep_out_of_lists()
        visit.save(replace(visit.state, fog=painted.fog))


def draw_back(visit: Visit, pieces: Iterable[str]) -> None:
    grid = visit.grid
    if grid.fog and (lifted := [one for piece in pieces for one in fog.in_sight(grid, visit.state.party[piece].at)]):
        visit.save(replace(visit.state, fog=fog.with_fog(visit.map, grid.fog.difference(lifted)).fog))
