"""Forecasts under way. A page polls its job, and a job that nobody polls is dropped."""

import logging
import os
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import TypeVar

from encounters.forecasts import simulations
from encounters.forecasts.job_progress import JobProgress
from encounters.forecasts.simulations import Simulation
from rules.common.forecast import SimulatedFight
from rules.engine.errors import Refused

FIGHTS = 1000
A_CAMPAIGN, IN_ALL, REMEMBERED = 3, 24, 60
"""Jobs running in one campaign and in all of them, and jobs kept."""
SLICE, ABANDONED, LONGEST = 0.1, 5, 120
"""Seconds: of a worker's time before another job's turn, without a poll, and of one job."""
T = TypeVar("T")
J = TypeVar("J", bound="Job")
logger = logging.getLogger(__name__)
_lock = threading.RLock()
_pool: ProcessPoolExecutor | None = None
_jobs: dict[tuple[int, str], "Job"] = {}


class WorkersBusy(Refused):
    """Raised when there is no room for another job. It is worth asking again in a moment."""


class Stopped(Exception):
    """Raised inside a job that is too old or unwanted, or whose server is shutting down."""


def _submit(pool: ProcessPoolExecutor, work: Callable[..., T], *arguments: object) -> Future[T]:
    try:
        return pool.submit(work, *arguments)
    except BrokenExecutor:
        raise
    except RuntimeError as error:
        # The server is shutting down.
        raise Stopped from error


def in_a_worker(work: Callable[..., T], *arguments: object) -> T:
    """Run work in the pool, which leaves one core to the tables. A worker that has died is replaced, once."""
    global _pool
    for is_last_try in (False, True):
        with _lock:
            pool = _pool = _pool or simulations.workers(min(max((os.cpu_count() or 2) - 1, 1), 4), niceness=15)
        try:
            return _submit(pool, work, *arguments).result()
        except BrokenExecutor:
            with _lock:
                _pool = None if _pool is pool else _pool
            if is_last_try:
                raise
    raise AssertionError


class Job:
    FINDINGS: tuple[str, ...] = ()
    """The attributes that a page shows."""

    def __init__(self) -> None:
        self.shared_progress = JobProgress()
        self.question: Hashable = None
        self.polled = self.began = time.monotonic()
        self.is_done = self.is_dropped = False
        self.trouble = ""
        self.has_news = threading.Event()

    def work(self) -> None:
        raise NotImplementedError

    def play_more(self, simulation: Simulation, played: list[SimulatedFight], total: int) -> None:
        self.check_in()
        played += in_a_worker(simulations.play, simulation, range(len(played), total), SLICE)

    def check_in(self) -> None:
        """Before each turn of a worker: post the findings, or stop if the job is too old or unwanted."""
        now = time.monotonic()
        if now - self.began > LONGEST:
            self.trouble = f"It was stopped after {LONGEST} seconds, so these are the results so far."
        self.is_dropped |= now - self.polled > ABANDONED and not self.shared_progress.is_read()
        if self.is_dropped or self.trouble:
            raise Stopped
        self._post()

    def _post(self) -> None:
        news = {name: getattr(self, name) for name in ("is_done", "trouble", *self.FINDINGS)}
        self.shared_progress.post(news, LONGEST if self.is_done else ABANDONED)

    def _run(self) -> None:
        try:
            self.work()
        except Stopped:
            pass
        except Refused as refusal:
            self.trouble = str(refusal)
        except Exception:
            logger.exception("A forecast failed")
            self.trouble, self.is_dropped = "The forecast failed. The server's terminal has the details.", True
        self.is_done = True
        if self.is_dropped:
            self.shared_progress.take_down()
        else:
            self._post()
        self.has_news.set()


class ForecastJob(Job):
    """Plays one simulation, or two to compare, which take turns so that both sharpen together."""

    FINDINGS = ("played",)

    def __init__(self, *sides: Simulation) -> None:
        super().__init__()
        self.sides = sides
        self.played: list[list[SimulatedFight]] = [[] for _ in sides]

    @property
    def progress(self) -> float:
        return sum(map(len, self.played)) / FIGHTS / len(self.sides)

    def work(self) -> None:
        while self.progress < 1:
            # Only fights that both sides have played are compared, so whichever is behind goes next.
            simulation, played = min(zip(self.sides, self.played, strict=True), key=lambda side: len(side[1]))
            self.play_more(simulation, played, FIGHTS)
            if all(self.played):
                self.has_news.set()


def follow(campaign_id: int, slot: str, question: Hashable, start: Callable[[], J]) -> J:
    """The job that answers this question. Whatever was in its slot for another question is stale, and is dropped."""
    shared_progress = JobProgress.of(campaign_id, slot, question)
    if not _own(campaign_id, slot, question) and (news := shared_progress.read(ABANDONED)):
        # Another process has it. This copy never runs.
        vars(copy := start()).update(news)
        return copy
    with _lock:
        if not (job := _own(campaign_id, slot, question)):
            _make_room(campaign_id)
            job = start()
            job.question, job.shared_progress = question, shared_progress
            threading.Thread(target=job._run, daemon=True).start()
        _jobs.pop((campaign_id, slot), None)
        _jobs[campaign_id, slot], job.polled = job, time.monotonic()
    job.has_news.wait(0.5)
    return job  # type: ignore[return-value]


def _own(campaign_id: int, slot: str, question: Hashable) -> Job | None:
    """This process's own job for the question, done or not."""
    with _lock:
        if job := _jobs.get((campaign_id, slot)):
            job.is_dropped |= job.question != question
        return None if job is None or job.is_dropped else job


def _make_room(campaign_id: int) -> None:
    running = [campaign for (campaign, _), job in _jobs.items() if not (job.is_done or job.is_dropped)]
    if running.count(campaign_id) >= A_CAMPAIGN:
        raise WorkersBusy(f"This campaign has {A_CAMPAIGN} forecasts running. This one starts when another is done.")
    if len(running) >= IN_ALL:
        raise WorkersBusy("The server is busy with other forecasts. This one starts when there is room.")
    for slot in [slot for slot, job in _jobs.items() if job.is_done][: max(len(_jobs) - REMEMBERED, 0)]:
        del _jobs[slot]
