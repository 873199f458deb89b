"""Each run is a new process, with nothing yet worked out. The skirmish's figures are medians of several runs."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import msgspec

from rules.registry import SYSTEMS
from tests.benchmarks import first_verdict

SKIRMISH = Path(__file__).with_name("skirmish.json")


def forecast(file, fights, jobs=1):
    options = "--fights", str(fights), "--jobs", str(jobs), "--json"
    done = subprocess.run(
        [sys.executable, "-m", "steelage", "forecast", file, *options], capture_output=True, check=True
    )
    return json.loads(done.stdout)


def speed(run):
    return round(run["fights"] / run["seconds"])


def demo_speed(system):
    with TemporaryDirectory() as folder:
        file = Path(folder, "demo.json")
        file.write_bytes(msgspec.json.encode(system.demo()[1]))
        return speed(forecast(file, 300))


def measure():
    runs = [forecast(SKIRMISH, 1000) for _ in range(5)]
    speeds = sorted(map(speed, runs))
    return {
        "fights_a_second": median(speeds),
        "runs": speeds,
        "mean_rounds": runs[0]["mean_rounds"],
        "seconds_for_1000_on_two_cores": round(median(forecast(SKIRMISH, 1000, 2)["seconds"] for _ in range(3)), 2),
        "demo_fights_a_second": {id: demo_speed(system) for id, system in SYSTEMS.items()},
        "demo_first_verdict": first_verdict.measure(),
    }
