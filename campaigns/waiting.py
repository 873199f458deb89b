"""What waits for a member. Each app says so from its real state, so nothing here is stored or can go stale."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from campaigns.live.screens import VIEWER
from campaigns.memory import Inputs
from campaigns.models import Member


class Waiting(NamedTuple):
    key: str
    """The same for as long as this one thing waits, such as `request:12`."""
    text: str
    """One plain sentence, with nothing that the member may not know."""
    url: str
    """The page on which it is done."""
    action: str = "Open"
    since: datetime | None = None
    kind: str = ""
    """`MOVE` or `REQUEST`, if the group's own chat should hear of it."""
    commands: tuple[tuple[str, str], ...] = ()
    """The labels and addresses of POSTs that settle it where it is listed."""
    until: datetime | None = None
    """When it lapses, which no write would tell."""


MOVE, REQUEST = "move", "request"
Finder = Callable[[Member], Iterable[Waiting]]
_FINDERS: dict[Finder, Inputs] = {}


def finds_waiting(inputs: Inputs) -> Callable[[Finder], Finder]:
    """Register a finder, with the tables that it reads. It is asked again only after a write to one of them."""

    def register(finder: Finder) -> Finder:
        _FINDERS[finder] = inputs | VIEWER
        return finder

    return register


def _found_by(finder: Finder, member: Member) -> list[Waiting]:
    return member.campaign.memory.get((finder, member.pk), _FINDERS[finder], lambda: list(finder(member)))


def waiting_for(member: Member) -> list[Waiting]:
    found = [one for finder in _FINDERS for one in _found_by(finder, member)] if member.can_play else []
    return [one for one in found if one.until is None or one.until > timezone.now()]
