"""Searching for secret doors, traps and hidden things. Players get the same from it whether or not any are there."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from campaigns import log
from campaigns.models import Member
from characters.setups import party_state
from places import doorways, seeing, walkers
from places.features import attempts, shown
from places.obstacles import change_door, change_feature, obstacles_of
from places.visit import Visit
from play.controllers import DICE
from rules.common.checking.steps import Attempt
from rules.common.checking.trial_run import roll_in_secret
from rules.common.checks import Check
from rules.common.features import Feature, Prop
from rules.common.given_names import in_a_sentence
from rules.common.wording import counted, in_a_list
from rules.engine.errors import Illegal
from rules.engine.events import Event
from rules.engine.geometry import squares_apart
from rules.engine.maps import Square, square_name

RADIUS = 2
"""In squares. Only those that the searcher can see count."""


class _Secret(NamedTuple):
    id: str
    name: str
    check: Check
    is_door: bool = False

    def key(self, piece: str) -> str:
        return attempts.try_key(piece, "find-door" if self.is_door else "find", self.id)


def _secrets_near(visit: Visit, piece: str) -> Iterator[_Secret]:
    at, view, obstacles = visit.state.party[piece].at, seeing.view_of(visit, [piece]), obstacles_of(visit)

    def is_searched(square: Square) -> bool:
        return squares_apart(at, square) <= RADIUS and view.sees(square)

    for id in sorted(obstacles.secret_doors):
        if any(map(is_searched, doorways.squares_beside(visit, id))):
            yield _Secret(id, "a secret door", obstacles.doors[id].find, is_door=True)
    for trap in obstacles.traps:
        if trap.can_be_found and trap.id not in obstacles.found and is_searched(trap.at):
            yield _Secret(trap.id, trap.in_a_sentence, trap.find)
    for prop in visit.plan.features:
        if isinstance(prop, Prop) and shown.is_secret(visit, prop) and is_searched(prop.at):
            yield _Secret(prop.id, in_a_sentence(prop.name) if prop.name else "something hidden", prop.find)


def search(visit: Visit, member: Member, piece: str) -> None:
    """One secret roll, judged against each secret nearby that this character hasn't lately looked for."""
    campaign, character = visit.campaign, walkers.movable(visit, member, piece)
    walkers.refuse_unless_free(visit, member, character)
    board, here = party_state(campaign, [character]).board, square_name(visit.state.party[piece].at)
    if minutes := attempts.minutes_to_wait(visit, spot := attempts.try_key(piece, "search", here)):
        raise Illegal(f"{character.name} has searched here, and can try again in {counted(minutes, 'minute')}.")
    # For its refusal of someone who can't search, which mustn't depend on what is there.
    Attempt(piece, "find").outlook(board)
    campaign.act.entitle(f"{character.name} searches")
    campaign.act.leave_to_the_gm()
    secrets = [one for one in _secrets_near(visit, piece) if not attempts.minutes_to_wait(visit, one.key(piece))]
    attempts.note_tries(visit, [spot, *(one.key(piece) for one in secrets)])
    seed, found = DICE.random(), []
    for secret in secrets:
        try:
            result = roll_in_secret(board, campaign.system.checks.step(piece, "find", secret.check), seed)
        except Illegal as why:
            log.note(campaign, f"{character.name} can't find {secret.name}. {why}", secret=True)
            continue
        log.record(campaign, [Event(replace(result.line, text=f"Looking for {secret.name}: {result.line.text}"), None)])
        if result.passed:
            found.append(secret.name)
            (change_door if secret.is_door else change_feature)(visit, secret.id, is_found=True)
    text = f"{character.name} searches, and finds {in_a_list(found) or 'nothing'}."
    log.note(campaign, text, tone="good" if found else "")


def reveal(visit: Visit, feature: Feature, is_found: bool) -> None:
    """By the GM's word."""
    visit.campaign.act.entitle(f"“{feature.title}” is {'revealed' if is_found else 'hidden again'}", secret=True)
    change_feature(visit, feature.id, is_found=is_found)
