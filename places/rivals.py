"""The residents of the place on the stage, as rivals in a check."""

from collections.abc import Iterator

from msgspec.structs import replace

from campaigns.models import Campaign
from places.seeing import lookout_of
from places.visit import current_visit
from play.checks import rivals
from rules.common.setup import Entrant


def residents(campaign: Campaign) -> Iterator[Entrant]:
    if (visit := current_visit(campaign)) and not visit.open_fight:
        for one in visit.standing.values():
            yield replace(one, hidden=one.hidden or not lookout_of(visit).sight(()).sees_any(one.squares))


rivals.FINDERS.append(residents)
