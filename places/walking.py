"""Walking about a place."""

from itertools import pairwise

from msgspec.structs import replace

from places.visit import Visit
from rules.engine.errors import Illegal
from rules.engine.geometry import direction
from rules.engine.maps import Square


def path_to(visit: Visit, piece: str, goal: Square) -> list[Square]:
    """From where they stand, to the goal."""
    grid, path = visit.grid, [visit.state.party[piece].at]
    if not visit.map.holds(goal) or path[0] not in (distances := grid.distances[goal]):
        raise Illegal("There is no way there.")
    while path[-1] != goal:
        path.append(min(grid.steps[path[-1]], key=distances.__getitem__))
    return path


def walk(visit: Visit, piece: str, goal: Square) -> None:
    explorer = visit.state.party[piece]
    for last, square in pairwise(path_to(visit, piece, goal)):
        explorer = replace(explorer, at=square, facing=direction(last, square))
    visit.campaign.act.suggest(f"{visit.characters[piece].name} moves")
    visit.campaign.act.keep_out_of_lists()
    visit.campaign.act.leave_to_the_gm()
    visit.save(replace(visit.state, party=visit.state.party | {piece: explorer}))
