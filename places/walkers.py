"""Who may move whom in a place, and who is able to move."""

from django.core.exceptions import PermissionDenied

from campaigns.models import Campaign, Member
from characters import sheet_locks
from characters.models import Character
from places.obstacles import is_caught
from places.visit import Visit
from play.fights import remembered
from play.procedures import procedures
from rules.common.consequences import Occupation
from rules.engine.errors import Illegal, Stale
from rules.engine.maps import Square


def can_move(member: Member, character: Character) -> bool:
    return member.can_play and character.is_editable_by(member)


def own_characters(visit: Visit, member: Member) -> list[Character]:
    """Those here whom this member plays."""
    return [one for one in visit.characters.values() if member.can_play and one.keeper_id == member.pk]


def movable(visit: Visit, member: Member, piece: str) -> Character:
    """For a command. A player is told the same of a foe as of a piece that doesn't exist."""
    character = visit.characters.get(piece)
    if member.is_gm and not character:
        raise Stale("Tap a member of the party first.")
    if not (character and can_move(member, character)):
        raise PermissionDenied("Players can move only their own characters.")
    return character


def can_walk(character: Character) -> bool:
    def is_up() -> bool:
        return character.status.tone in ("well", "hurt")

    return character.campaign.memory.latest(("can walk", character.piece), character.document, is_up)


def in_fights(visit: Visit) -> dict[str, sheet_locks.SheetLock]:
    return sheet_locks.by_piece(visit.campaign) if remembered.open_fights(visit.campaign) else {}


def kept_in_place(campaign: Campaign) -> dict[str, str]:
    """Why each of those who are in the middle of something, such as a ritual, can't walk away."""
    fights = [one.resolver.live.fight for one in procedures.waiting(campaign) if one.resolver]
    occupations = [(fight.board, step) for fight in fights for step in fight.agenda if isinstance(step, Occupation)]
    return {piece: why for board, step in occupations for piece, why in step.kept_in_place(board).items()}


def refuse_unless_free(visit: Visit, member: Member, character: Character) -> None:
    if visit.state.is_held and not member.is_gm:
        raise Illegal("The GM is holding everyone still.")
    if fight := in_fights(visit).get(character.piece):
        raise Illegal(f"{character.name} is in “{fight.name}”. Finish that fight before walking on.")
    if is_caught(visit, character.piece):
        raise Illegal(f"{character.name} is waiting for a roll, or for the GM.")
    if why := kept_in_place(visit.campaign).get(character.piece):
        raise Illegal(why)
    if not can_walk(character):
        raise Illegal(f"{character.name} can't walk ({character.status.state}), but can be carried: tap their token.")


def standing_residents(visit: Visit) -> dict[Square, str]:
    """The foes and allies who take up a square."""
    return {square: id for id, one in visit.standing.items() for square in one.squares}
