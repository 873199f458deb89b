"""Fights a second on one core: the median of five runs of a thousand, each with nothing yet worked out."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median

SKIRMISH = Path(__file__).with_name("skirmish.json")


def measure():
    command = [sys.executable, "-m", "steelage", "forecast", SKIRMISH, "--fights", "1000", "--jobs", "1", "--json"]
    runs = [json.loads(subprocess.run(command, capture_output=True, check=True).stdout) for _ in range(5)]
    speeds = sorted(round(run["fights"] / run["seconds"]) for run in runs)
    return {"fights_a_second": median(speeds), "runs": speeds, "mean_rounds": runs[0]["mean_rounds"]}
