"""Who follows whom, and who carries those who can't walk."""

from collections.abc import Iterator

from msgspec.structs import replace

from campaigns.models import Member
from characters.models import Character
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


def leader_of(visit: Visit, piece: str) -> Character | None:
    explorer = visit.state.party[piece]
    leader = visit.characters.get(explorer.follows)
    return leader if leader and (explorer.is_carried or walkers.can_walk(visit.characters[piece])) else None


def carry(visit: Visit, member: Member, piece: str, carrier: str) -> None:
    """Either's player can have someone picked up, or with no carrier put down."""
    party, burden = visit.state.party, visit.characters[piece]
    if not walkers.can_move(member, burden):
        walkers.movable(visit, member, carrier or party[piece].follows)
    if carrier and not member.is_gm and squares_apart(party[piece].at, party[carrier].at) > 1:
        raise Illegal(f"{visit.characters[carrier].name} must go up to {burden.name} first.")
    follow(visit, [piece], carrier)


def follow(visit: Visit, pieces: list[str], leader: str) -> None:
    """With no leader, they stop following."""
    party = dict(visit.state.party)
    if leader and not walkers.can_walk(visit.characters[leader]):
        raise Illegal(f"{visit.characters[leader].name} can't walk, and so can't lead.")
    for piece in pieces:
        if leader in followers(party, piece):
            party[leader] = replace(party[leader], follows="")
        ahead = "" if piece == leader else leader
        is_carried = bool(ahead) and not walkers.can_walk(visit.characters[piece])
        party[piece] = replace(party[piece], follows=ahead, is_carried=is_carried)
    visit.campaign.act.suggest(f"{visit.characters[leader].name} leads" if leader else "Someone stops following")
    visit.campaign.act.keep_out_of_lists()
    visit.save(replace(visit.state, party=party))
