"""The check of someone who hides against someone who might notice.

Nobody is asked to roll, and nothing is stored or logged, since any of those would tell players that a foe is near. The
dice follow from a seed that stays on the server, so the result is the same at every look, even after an undo.
"""

from typing import Any, NamedTuple

from django.utils.crypto import salted_hmac

from campaigns.models import Campaign
from characters.house_rules import additions_of
from characters.roster import entrant_for
from characters.setups import NOWHERE, setup_for
from places.visit import Visit
from rules.common.battlefield import Battlefield
from rules.common.checking.trial_run import roll_in_secret
from rules.common.setup import Entrant
from rules.engine.errors import Illegal
from rules.engine.events import Line


class HidingCheck(NamedTuple):
    chance: float
    """Of going unnoticed."""
    passed: bool
    line: Line | None = None
    """The roll and its working, for the GM. None if one of the two can't roll."""


def sneak_past(visit: Visit, piece: str, foe: Entrant, in_shadow: bool) -> HidingCheck:
    """A character rolls once for each group of foes, until they start to sneak afresh."""
    seed = f"{visit.state.party[piece].sneak_seed}/{foe.group}"
    return _check(visit, entrant_for(visit.characters[piece]), foe, in_shadow, seed)


def lurk(visit: Visit, foe: Entrant, piece: str, in_shadow: bool) -> HidingCheck:
    """Each character has one chance to spot a hidden foe."""
    return _check(visit, foe, entrant_for(visit.characters[piece]), in_shadow, foe.id)


def _check(visit: Visit, hider: Entrant, watcher: Entrant, in_shadow: bool, seed: str) -> HidingCheck:
    campaign = visit.campaign
    pair = tuple(Entrant(one.id, one.name, one.side, one.sheet) for one in (hider, watcher))
    source = pair, visit.key, seed, campaign.switches, campaign.options, additions_of(campaign).for_boards
    key = "hiding check", hider.id, watcher.id, in_shadow
    return campaign.memory.latest(key, source, lambda: _roll(campaign, pair, in_shadow, f"{visit.key}/{seed}"))


def _roll(campaign: Campaign, pair: tuple[Entrant, ...], in_shadow: bool, seed: str) -> HidingCheck:
    system, (hider, watcher) = campaign.system, (one.id for one in pair)
    board = system.muster(setup_for(campaign, NOWHERE, pair))
    try:
        chance = system.checks.sneak_chance(board, hider, watcher, in_shadow)
    except Illegal:
        return HidingCheck(0, False) if _can_watch(campaign, board, watcher) else HidingCheck(1, True)
    step = system.checks.sneak_step(board, hider, watcher, in_shadow)
    return HidingCheck(chance, *roll_in_secret(board, step, salted_hmac(__name__, seed).hexdigest()))


def _can_watch(campaign: Campaign, board: Battlefield[Any], watcher: str) -> bool:
    try:
        campaign.system.checks.chance(board, watcher, "notice")
    except Illegal:
        return False
    return True
