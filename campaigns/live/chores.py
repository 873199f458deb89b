"""Work that a campaign does by itself, at a pace that people can follow, while anyone is watching."""

from collections.abc import Callable
from typing import NamedTuple

from campaigns.live import redis_client
from campaigns.models import Campaign

PACE = 0.8
"""Seconds from a change to the chores that follow it."""


class Chore(NamedTuple):
    is_due: Callable[[Campaign], bool]
    """Asked after every rendering, so it should answer from the campaign's memory."""
    do: Callable[[int], object]
    """Given the campaign's id."""


CHORES: list[Chore] = []


def any_due(campaign: Campaign) -> bool:
    return any(chore.is_due(campaign) for chore in CHORES)


def do_chores(campaign_id: int) -> bool:
    """False if it is too soon, because another process has just done them."""
    if not redis_client.is_first(f"chores:{campaign_id}", PACE):
        return False
    for chore in CHORES:
        chore.do(campaign_id)
    return True
