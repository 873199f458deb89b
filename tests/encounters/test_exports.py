"""Exported encounters, and `steelage forecast`, which reads them."""

import json
import subprocess
import sys

import pytest

from encounters import exports
from encounters.forecasts import simulations
from rules.common.forecast_stats import ForecastStats
from rules.engine.errors import Refused
from rules.registry import SYSTEMS
from tests.characters.party import take
from tests.encounters.building import Building
from tests.server import ROOT

SKIRMISH = ROOT / "tests/benchmarks/skirmish.json"


def command(*arguments):
    line = [sys.executable, "-m", "steelage", "forecast", *map(str, arguments)]
    return subprocess.run(line, cwd=ROOT, capture_output=True, text=True, timeout=120)


def figures(*arguments):
    printed = json.loads(command(*arguments, "--json").stdout)
    assert printed.pop("seconds") > 0
    return printed


def test_the_benchmark_is_a_long_walled_fight_of_four_against_six_with_archers_and_a_caster():
    setup = exports.read(SKIRMISH.read_bytes())
    sheets = [SYSTEMS["steel-age"].sheet(entrant.sheet) for entrant in setup.entrants]
    assert sorted(entrant.side for entrant in setup.entrants) == ["foes"] * 6 + ["party"] * 4
    assert (setup.system, setup.map.width, setup.map.height) == ("steel-age", 20, 20)
    assert setup.map.walls
    assert sum(bool(sheet.gear.bow) for sheet in sheets) >= 2
    assert any(sheet.workings for sheet in sheets)
    assert ForecastStats(simulations.play(simulations.Simulation.of(setup), range(500)), {}).mean_rounds >= 5


def test_the_figures_follow_the_seed_and_not_the_number_of_jobs():
    alone = figures(SKIRMISH, "--fights", 60)
    assert alone["fights"] == 60
    assert 0 < alone["party_wins"] <= 1 < alone["mean_rounds"]
    assert figures(SKIRMISH, "--fights", 60, "--jobs", 2) == alone
    assert figures(SKIRMISH, "--fights", 60, "--seed", 2) != alone


def test_an_export_is_forecast_with_the_allies_fighting_but_not_counted(gm, player, tmp_path):
    take(player, "brannoch")
    building = Building(gm, bandit=2, footpad=1)
    building.form("entrant", "Footpad").save(side="party")
    building.draw("door", (5, 5), (5, 6))
    response = gm.visit("export-encounter", building.pk)
    assert "a-new-encounter.json" in response["Content-Disposition"]
    setup = exports.read(response.content)
    assert (setup.map, list(setup.entrants)) == (building.plan.map, list(building.everyone.values()))
    (file := tmp_path / "ambush.json").write_bytes(response.content)
    table = command(file, "--fights", 20).stdout
    assert all(words in table for words in ("20 fights", "Wipe-out", "Brannoch", "simpler than players"))
    assert "Footpad" not in table


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    resaved = SKIRMISH.read_text().replace("\n", "\r\n").encode(encoding)
    assert exports.read(resaved) == exports.read(SKIRMISH.read_bytes())


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda file: file.update(version=99), "newer Steel Age"),
        (lambda file: file.update(system="chess"), "for “chess”"),
        (lambda file: file.update(switches=["lasers"]), "no switch called lasers"),
        (lambda file: file["map"].update(width=101), r"\$\.map\.width"),
        (lambda file: file["map"]["walls"][0].update(end=[1e9, 0]), "far outside"),
        (lambda file: file["map"]["walls"][0].update(start=[1, 1], end=[1, 1]), "ends where it starts"),
        (lambda file: file["entrants"][0].update(id=file["entrants"][1]["id"]), "same id"),
        (lambda file: file["entrants"][0].update(at=file["entrants"][1]["at"]), "both at"),
        (lambda file: file["entrants"][0].update(at=[20, 0]), "outside the map"),
        (lambda file: file["entrants"][0].update(traits=["leeder"]), "no trait called leeder"),
        (lambda file: file["entrants"][0].update(name="Ann", sheet={"luck": 1}), "Ann: .*luck"),
        (lambda file: file.update(entrants=file["entrants"][:1]), "each side"),
        (lambda file: [one.update(wave=-1) for one in file["entrants"] if one["side"] == "foes"], "each side"),
    ],
)
def test_a_spoilt_file_is_refused_with_the_cause(spoil, why):
    spoil(file := json.loads(SKIRMISH.read_bytes()))
    with pytest.raises(Refused, match=why):
        exports.read(json.dumps(file).encode())


@pytest.mark.parametrize(
    ("file", "why"),
    [(b"\n", "empty"), (b"[]", "isn't an exported"), (b"\x89PNG", "isn't an exported"), (b" " * 41 * 2**20, "40 MB")],
    ids=["empty", "list", "picture", "huge"],
)
def test_what_is_no_encounter_is_refused(file, why):
    with pytest.raises(Refused, match=why):
        exports.read(file)


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["nowhere.json"], "nowhere.json can't be read"),
        (["pyproject.toml"], "pyproject.toml: It isn't an exported encounter"),
        ([SKIRMISH, "--fights", 0], "--fights"),
    ],
)
def test_the_command_refuses_in_words(arguments, why):
    result = command(*arguments)
    assert (result.returncode != 0, result.stdout) == (True, "")
    assert why in result.stderr
    assert "Traceback" not in result.stderr
