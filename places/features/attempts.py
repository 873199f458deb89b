"""A character's try at a lock or a trap: its odds, its roll, and when they can try again."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from django.dispatch import receiver
from msgspec.structs import replace

from campaigns.models import Member
from characters.models import Character
from characters.pending_checks import refuse_while_pending
from characters.setups import party_state
from places import walkers, walking
from places.visit import Visit
from play.models import Procedure
from play.procedures import procedures
from play.procedures.resolver import concluded
from rules.common.checking.steps import Attempt
from rules.common.checks import Check, Task
from rules.common.wording import counted
from rules.engine.errors import Illegal
from rules.engine.maps import Square

RETRY_MINUTES = 60
"""Each character has one try at each thing in this time, by the campaign's clock."""
OUTCOMES: dict[Task, Callable[[Visit, str, str, bool], None]] = {}
"""Each is given the id of what was tried, the character's name, and whether they passed."""


class Offer(NamedTuple):
    """A button on a card."""

    do: str
    label: str
    hint: str = ""
    is_possible: bool = True


def actors(visit: Visit, member: Member, near: Collection[Square]) -> list[Character]:
    """Those for whom a card has buttons: a player's own, and for the GM whoever is there."""
    if member.is_gm:
        return [one for piece, one in visit.characters.items() if visit.state.party[piece].at in near]
    return [one for one in walkers.own_characters(visit, member) if walkers.can_walk(one)]


def within_reach(visit: Visit, square: Square) -> set[Square]:
    return {square, *visit.grid.steps[square]}


def go_up_to(visit: Visit, member: Member, piece: str, square: Square) -> bool:
    """Walk to a square beside it. False if something halted them."""
    return walking.approach(visit, member, piece, {square} & {_at(visit, piece)} or visit.grid.steps[square].keys())


def _at(visit: Visit, piece: str) -> Square | None:
    return explorer.at if (explorer := visit.state.party.get(piece)) else None


def minutes_to_wait(visit: Visit, key: str) -> int:
    if key not in visit.state.tries:
        return 0
    return max(0, min(RETRY_MINUTES, visit.state.tries[key] + RETRY_MINUTES - visit.campaign.clock))


def note_tries(visit: Visit, keys: Collection[str]) -> None:
    recent = {key: when for key, when in visit.state.tries.items() if minutes_to_wait(visit, key)}
    visit.save(replace(visit.state, tries=recent | dict.fromkeys(keys, visit.campaign.clock)))


def try_key(piece: str, task: str, id: str) -> str:
    return f"{piece} {task} {id}"


def offer(visit: Visit, character: Character, task: Task, id: str, check: Check, label: str) -> Offer:
    if minutes := minutes_to_wait(visit, try_key(character.piece, task, id)):
        return Offer(task, label, f"Tried already. Again in {counted(minutes, 'minute')}", is_possible=False)
    try:
        board = party_state(visit.campaign, [character]).board
        return Offer(task, label, Attempt(character.piece, task, check).outlook(board))
    except Illegal as why:
        return Offer(task, label, str(why), is_possible=False)


def begin(visit: Visit, by: Member, character: Character, task: Task, id: str, check: Check, doing: str) -> None:
    """`doing` follows "tries to"."""
    campaign, piece, key = visit.campaign, character.piece, try_key(character.piece, task, id)
    if minutes := minutes_to_wait(visit, key):
        raise Illegal(f"{character.name} has tried that, and can try again in {counted(minutes, 'minute')}.")
    refuse_while_pending(campaign, [character])
    campaign.act.entitle(title := f"{character.name} tries to {doing}")
    campaign.act.keep_in_lists()
    campaign.act.leave_to_the_gm()
    note_tries(visit, [key])
    sequel = {"place": visit.key, "task": task, "target": id, "name": character.name}
    procedures.begin(by, title, Attempt(piece, task, check), [character], tapped=piece, sequel=sequel)


@receiver(concluded)
def _carry_out(procedure: Procedure, passed: bool, **kwargs: Any) -> None:
    sequel, campaign = procedure.sequel, procedure.campaign
    if "place" in sequel and "task" in sequel and campaign.encounters.filter(key=sequel["place"]).exists():
        OUTCOMES[sequel["task"]](Visit(campaign, sequel["place"]), sequel["target"], sequel["name"], passed)
