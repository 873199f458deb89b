"""Who is present to speak as. Higher apps add their finders."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Literal, NamedTuple

from campaigns.models import Member


class Present(NamedTuple):
    """Someone whom a member may speak as. All but `true_name` is shown to everyone."""

    name: str
    emblem: str = ""
    side: Literal["party", "foes", ""] = ""
    portrait: str = ""
    """The key of one of the campaign's pictures. Whoever reads the line may then fetch it."""
    true_name: str = ""
    """Of someone under a false name. The GM may type it, and the line has `name` instead."""
    is_hidden: bool = False
    """Not known to the party. They aren't offered, and if their name is typed, the line has an unseen voice."""


FINDERS: list[Callable[[Member], Iterable[Present]]] = []
"""Each is asked only when the picker is opened or a line is spoken. One for the GM's people gives players nobody."""


def present_for(member: Member) -> list[Present]:
    """People first, then foes, then the party."""
    return sorted((one for find in FINDERS for one in find(member)), key=attrgetter("side"))
