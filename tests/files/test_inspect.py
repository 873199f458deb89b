import json

import pytest

from steelage.cli import main
from tests.files.spreadsheets import text
from tests.server import Server


@pytest.fixture
def inspect(tmp_path, capsys):
    def inspect(content, *options, name="brought.csv"):
        (tmp_path / name).write_text(content, encoding="utf-8")
        main(["inspect", str(tmp_path / name), *options])
        return json.loads(capsys.readouterr().out)

    return inspect


def test_it_lists_foes_with_their_figures(inspect):
    foe = inspect(text())["foes"][0]
    assert [foe[key] for key in ("name", "prowess", "melee", "lethality", "armor")] == ["Écorcheur", 9, "expert", 2, 3]
    assert inspect("Name,WS,S,T\nEel,45,20,20\n", "--system", "percentile")["foes"][0]["ws"] == 45


def test_it_counts_a_maps_walls(inspect):
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 8, "y": 6}, "pixels_per_grid": 64}
    map = {"resolution": resolution, "line_of_sight": [[{"x": 1, "y": 1}, {"x": 4, "y": 1}]], "image": ""}
    read = inspect(json.dumps(map), name="cellar.dd2vtt")
    assert [read[key] for key in ("width", "height", "walls", "doors", "windows")] == [8, 6, 1, 0, 0]


def test_a_refusal_ends_it_with_a_message(inspect, tmp_path):
    with pytest.raises(SystemExit, match=r"Row 2, column B \(Prowess\)"):
        inspect(text().replace("9", "100"))
    with pytest.raises(SystemExit, match="no column for WS"):
        inspect(text(), "--system", "percentile")
    with pytest.raises(SystemExit, match="no column for Strength"):
        inspect(text(), "--system", "mastery")
    with pytest.raises(SystemExit, match="can't be read"):
        main(["inspect", str(tmp_path / "absent.csv")])


def test_it_gives_a_roll_tables_chances_and_warnings(inspect):
    rows = [{"text": "Épée", "chance": 0.75}, {"text": "Rain", "chance": 0.25}]
    read = inspect("\ufeff| **1-3** | Épée |\n| **4** | Rain |\n", "--as", "table", name="sky.md")
    assert read == {"dice": "d4", "rows": rows, "warnings": []}
    assert "no row covers 3" in inspect("1-2 Clear\n4 Rain", "--as", "table")["warnings"][0]
    with pytest.raises(SystemExit, match="is empty"):
        inspect("", "--as", "table")


def test_it_gives_a_page_as_a_player_gets_it(inspect):
    read = inspect("---\nrole: spy\n---\n**Reeve** %%He did it.%%", "--as", "page", name="reeve.md")
    assert "<strong>Reeve</strong>" in read.pop("html")
    assert read == {}
    assert inspect("---\nrole: spy\n---\n<!-- Can be bribed. -->", "--as", "page")["html"].strip() == ""


def test_it_runs_in_a_process_that_has_not_set_django_up(tmp_path):
    (file := tmp_path / "weather.txt").write_text("1-3 Rain\n4 Sun")
    done = Server(tmp_path).run("inspect", str(file), "--as", "table")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["dice"] == "d4"
    assert not (tmp_path / "data").exists()
