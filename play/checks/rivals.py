"""Who can oppose a check, besides the party."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from campaigns.models import Campaign
from characters import bestiary
from play.fights import remembered
from play.fights.foes import foe_entrant
from play.fights.lookup import look_at_fight
from rules.common.documents import plain
from rules.common.setup import Entrant
from rules.engine.errors import Unreadable

RATING, BESTIARY, PERSON = "rating", "foe:", "person:"
"""Values of the form's field: a bare rating, what a bestiary entry's slug follows, and what a person's key does."""


def _in_fights(campaign: Campaign) -> Iterator[Entrant]:
    for id, _ in remembered.open_fights(campaign):
        with suppress(Unreadable):
            for one in look_at_fight(campaign, id).live.board.up_on("foes"):
                name, alias = (one.true_name, one.name) if one.true_name else (one.name, "")
                sheet = plain(one.current_sheet())
                yield Entrant(one.id, name, one.side, sheet, hidden=one.is_hidden, shows=one.shows, alias=alias)


FINDERS: list[Callable[[Campaign], Iterable[Entrant]]] = [_in_fights]
"""Each gives those who are present and aren't characters. `hidden` marks whoever players don't know of."""


PEOPLE_FINDERS: list[Callable[[Campaign], Iterable[tuple[str, str]]]] = []
"""Each gives the keys and names of those who are in plain sight and have no figures of their own."""


def people(campaign: Campaign) -> dict[str, str]:
    return {PERSON + key: name for find in PEOPLE_FINDERS for key, name in find(campaign)}


def present(campaign: Campaign) -> dict[str, Entrant]:
    found: dict[str, Entrant] = {}
    for find in FINDERS:
        for one in find(campaign):
            found.setdefault(one.id, one)
    return found


def from_bestiary(campaign: Campaign, value: str) -> Entrant:
    return foe_entrant(bestiary.find(campaign, value.removeprefix(BESTIARY)))
