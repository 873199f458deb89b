"""Who follows whom. Someone who can't walk, and follows, is being carried."""

from collections.abc import Iterator

from msgspec.structs import replace

from places import walkers
from places.state import Explorer
from places.visit import Visit
from rules.engine.errors import Illegal
from rules.engine.geometry import squares_apart


def followers(party: dict[str, Explorer], leader: str) -> Iterator[str]:
    """Each comes after the one whom they follow, and the nearest first."""
    line = [leader]
    for ahead in line:
        behind = [piece for piece, one in party.items() if one.follows == ahead and piece not in line]
        behind.sort(key=lambda piece: (squares_apart(party[piece].at, party[ahead].at), piece))
        line += behind
        yield from behind


def follow(visit: Visit, pieces: list[str], leader: str) -> None:
    """With no leader, they stop following."""
    party = dict(visit.state.party)
    if leader and not walkers.can_walk(visit.characters[leader]):
        raise Illegal(f"{visit.characters[leader].name} can't walk, and so can't lead.")
    for piece in pieces:
        if leader in followers(party, piece):
            party[leader] = replace(party[leader], follows="")
        party[piece] = replace(party[piece], follows="" if piece == leader else leader)
    visit.campaign.act.suggest(f"{visit.characters[leader].name} leads" if leader else "Someone stops following")
    visit.campaign.act.keep_out_of_lists()
    visit.save(replace(visit.state, party=party))
