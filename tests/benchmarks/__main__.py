"""Run one part, or all but ratings and choices: python -m tests.benchmarks [NAME] [--json]"""

import argparse
import json
import subprocess
import sys
from importlib import import_module

PARTS = ["push", "places", "paint", "forecast", "load", "growth", "page"]
parser = argparse.ArgumentParser("python -m tests.benchmarks")
parser.add_argument("name", nargs="?", choices=[*PARTS, "ratings", "choices"])
parser.add_argument("--system", help="for push, paint and choices: in place of steel-age; for ratings: only this one")
parser.add_argument("--only", help="for ratings: ids, parted by commas; for choices: parts of groups' names")
parser.add_argument("--map", help="for places: a Universal VTT file, in place of our own cellars")
parser.add_argument("--tables", type=int, help="for load: in place of 50")
parser.add_argument("--workers", type=int, help="for load: with DATABASE_URL and REDIS_URL set, in place of 1")
parser.add_argument("--json", action="store_true")

if __name__ == "__main__":
    options = vars(parser.parse_args())
    name, as_json = options.pop("name"), options.pop("json")
    if name is None:
        for part in PARTS:
            print(f"\n== {part}", flush=True)
            subprocess.run([sys.executable, "-m", "tests.benchmarks", part, *["--json"] * as_json], check=True)
    else:
        figures = import_module(f"tests.benchmarks.{name}").measure(**{key: one for key, one in options.items() if one})
        print(json.dumps(figures) if as_json else "\n".join(f"{key}: {value}" for key, value in figures.items()))
