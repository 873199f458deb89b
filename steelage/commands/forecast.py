"""`steelage forecast`: play an exported encounter many times. It needs neither Django nor a data folder."""

import argparse
import json
import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial

from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from encounters import exports
from encounters.forecasts import simulations
from encounters.forecasts.simulations import Simulation
from rules.common.forecast import SimulatedFight
from rules.common.forecast_stats import ForecastStats, Proportion
from rules.common.setup import Setup
from rules.common.wording import counted
from rules.engine.errors import Refused
from rules.engine.odds import percent
from rules.registry import SYSTEMS

BATCH = 25


def _read(options: argparse.Namespace) -> Setup:
    try:
        with options.file.open("rb") as file:
            return exports.read(file.read(exports.MAX_BYTES + 1))
    except OSError as error:
        raise Refused(f"{options.file} can't be read: {error.strerror}.") from error
    except Refused as refusal:
        raise Refused(f"{options.file}: {refusal}") from refusal


def _batches(fights: int) -> Iterator[range]:
    return (range(first, min(first + BATCH, fights)) for first in range(0, fights, BATCH))


def run(options: argparse.Namespace) -> None:
    setup, played = _read(options), list[SimulatedFight]()
    play = partial(simulations.play, Simulation.of(setup, options.seed))
    with ExitStack() as stack:
        bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True, disable=options.json))
        task = bar.add_task("Fighting", total=options.fights)
        pool = simulations.workers(options.jobs) if options.jobs > 1 else None
        if pool:
            stack.callback(pool.shutdown, cancel_futures=True)
            list(pool.map(play, [range(0)] * options.jobs))
        began = time.perf_counter()
        for batch in (pool.map if pool else map)(play, _batches(options.fights)):
            played += batch
            bar.advance(task, len(batch))
        seconds = time.perf_counter() - began
    figures = ForecastStats(played, simulations.heroes_of(setup))
    if options.json:
        print(json.dumps(_as_json(figures, seconds)))
    else:
        _print_tables(figures, seconds, SYSTEMS[setup.system].loss_name)


def _as_json(figures: ForecastStats, seconds: float) -> dict[str, object]:
    shares = dict(zip(("party_wins", "anyone_falls", "any_death", "wipe_out"), figures.headline.values(), strict=True))
    return {
        "fights": len(figures.fights),
        "seconds": seconds,
        **{name: share.value for name, share in shares.items()},
        "intervals": {name: share.interval for name, share in shares.items()},
        "mean_rounds": figures.mean_rounds,
        "unfinished": figures.unfinished,
        "difficulty": figures.difficulty.name,
        "characters": [
            {"name": name, "falls": fell.value, "dies": died.value, "mean_loss": loss}
            for name, fell, died, loss in figures.by_hero
        ],
    }


def _sure(share: Proportion) -> str:
    return f"{percent(share.value)} ({share.span})"


def _print_tables(figures: ForecastStats, seconds: float, loss_name: str) -> None:
    overall, heroes = Table("Outcome", "Chance (95% interval)"), Table("Character", "Falls", "Dies", loss_name)
    for title, share in figures.headline.items():
        overall.add_row(title, _sure(share))
    for name, fell, died, loss in figures.by_hero:
        heroes.add_row(Text(name), _sure(fell), _sure(died), f"{loss:.1f}")
    console = Console(highlight=False)
    console.print(
        f"[bold]{figures.verdict}[/]: {counted(len(figures.fights), 'fight')} in {seconds:.1f} s", overall, heroes
    )
    console.print(f"{figures.mean_rounds:.1f} rounds on average. {figures.unfinished} reached the limit on rounds.")
    console.print("The tactics are simpler than players, who will often do better.")
