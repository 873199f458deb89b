"""Work that a campaign does by itself, at a pace that people can follow, while anyone is watching."""

from collections.abc import Callable

Chore = Callable[[int], None]
PACE = 0.8
"""Seconds from a change to the chores that follow it."""
_CHORES: list[Chore] = []


def chore(work: Chore) -> Chore:
    """`work` is given the campaign's id. If it runs a command, it will be called again."""
    _CHORES.append(work)
    return work


def do_chores(campaign_id: int) -> None:
    for work in _CHORES:
        work(campaign_id)
