"""Working out a recap's turning points in the background. The campaign is locked only to store each one."""

import logging
import time

from django.db import DatabaseError, connection

from campaigns.acts.commands import commanding
from encounters.forecasts import jobs
from encounters.forecasts.simulations import Simulation
from evenings.recaps.models import Recap, TurningPoint
from evenings.recaps.pages import fill_in
from evenings.recaps.turning_points import turning_point_of
from rules.common.forecast import SimulatedFight

LONGEST = 300
"""Seconds for one fight."""
_TOO_LONG = f"%% The search for a turning point was stopped after {LONGEST} seconds. %%"
_FAILED = "%% The forecast couldn't play this fight, so it has no turning point. %%"
logger = logging.getLogger(__name__)


class _OutOfTime(Exception):
    pass


class TurningPointsJob(jobs.Job):
    """It goes on while nobody polls, since the GM is editing the page or has gone to bed."""

    FINDINGS = ("progress",)

    def __init__(self, recap: Recap) -> None:
        super().__init__()
        self.campaign_id, self.recap_id, self.progress = recap.campaign_id, recap.pk, 0.0
        self._deadline = 0.0

    def work(self) -> None:
        try:
            points = list(TurningPoint.objects.filter(recap=self.recap_id))
            for place, point in enumerate(points):
                if not point.is_done:
                    self._store(point, self._search(point, place, len(points)))
        finally:
            connection.close()

    def _search(self, point: TurningPoint, place: int, count: int) -> str:
        def report(done: float) -> None:
            self.progress = (place + done) / count

        self._deadline = time.monotonic() + LONGEST
        try:
            fight = point.fight
            return turning_point_of(fight, self._play, report) if fight and not fight.is_open else ""
        except _OutOfTime:
            return _TOO_LONG
        except (jobs.Stopped, DatabaseError):
            raise
        except Exception:
            logger.exception("A turning point failed in campaign %s", self.campaign_id)
            return _FAILED

    def _play(self, simulation: Simulation, played: list[SimulatedFight], total: int) -> None:
        while len(played) < total:
            self.polled = self.began = time.monotonic()
            if self.polled > self._deadline:
                raise _OutOfTime
            self.play_more(simulation, played, total)

    def _store(self, point: TurningPoint, text: str) -> None:
        with commanding(self.campaign_id):
            # It has gone if the recap was drafted again meanwhile.
            if TurningPoint.objects.filter(pk=point.pk, is_done=False).update(text=text, is_done=True):
                fill_in(Recap.objects.select_related("page").get(pk=self.recap_id))


def follow(recap: Recap) -> TurningPointsJob:
    return jobs.follow(recap.campaign_id, f"recap:{recap.pk}", recap.drafted, lambda: TurningPointsJob(recap))
