"""Work that a campaign does by itself, at a pace that people can follow, while anyone is watching."""

from collections.abc import Callable

from campaigns.live import redis_client

Chore = Callable[[int], None]
PACE = 0.8
"""Seconds from a change to the chores that follow it."""
_CHORES: list[Chore] = []


def chore(work: Chore) -> Chore:
    """`work` is given the campaign's id. If it runs a command, it will be called again."""
    _CHORES.append(work)
    return work


def do_chores(campaign_id: int) -> bool:
    """False if it is too soon, because another process has just done them."""
    if not redis_client.is_first(f"chores:{campaign_id}", PACE):
        return False
    for work in _CHORES:
        work(campaign_id)
    return True
