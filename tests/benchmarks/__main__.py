"""Run one part: python -m tests.benchmarks NAME [--json]"""

import argparse
import json
from importlib import import_module

parser = argparse.ArgumentParser("python -m tests.benchmarks")
parser.add_argument("name", choices=["forecast", "ratings"])
parser.add_argument("--system", help="for ratings: only this one")
parser.add_argument("--json", action="store_true")

if __name__ == "__main__":
    options = parser.parse_args()
    figures = import_module(f"tests.benchmarks.{options.name}").measure(*filter(None, [options.system]))
    print(json.dumps(figures) if options.json else "\n".join(f"{name}: {value}" for name, value in figures.items()))
