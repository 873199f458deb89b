"""Bestiaries and gear lists as they are found."""

from pathlib import Path

import pytest

from rules.common.documents import value_at
from rules.registry import SYSTEMS
from tests.files.spreadsheets import FOES, HEADER, altered, entries, ods, read, text, xlsx

INPUTS = Path(__file__).parent / "inputs"
every_system = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)


def brought(name):
    return (INPUTS / name).read_bytes()


@pytest.mark.parametrize(
    ("file", "names"),
    [("foes-windows-1250.csv", ["Żołnierz", "Wąż"]), ("foes-windows-1251.csv", ["Разбойник", "Волк"])],
)
def test_another_code_page(file, names):
    assert [foe.name for foe in entries(brought(file))][:2] == names
    assert f"read as {file[5:-4].title()}" in read(brought(file)).notes[0]


def test_an_accent_in_the_last_row_of_a_long_file():
    file = text([[*HEADER, "Notes"], *[[*FOES[1], "long " * 90]] * 600, FOES[0]])
    assert entries(file)[-1].name == "Écorcheur"


def test_error_cells_are_refused_by_name():
    outcome = read(brought("foes-error-cells.xlsx"))
    assert [one.entry.name for one in outcome.found] == ["Fen thug"]
    assert [(one.column, one.why.split()[0]) for one in outcome.refusals] == [
        ("F (Melee)", "“#REF!”"),
        ("G (Lethality)", "“#DIV/0!”"),
        ("H (Armor)", "“#VALUE!”"),
    ]


@every_system
@pytest.mark.parametrize("error", ["#N/A", "#REF!"])
def test_an_error_in_any_column_of_any_format(system, error):
    header, example = [*system.columns.example, "Notes"], [*system.columns.example.values(), ""]
    rows = [header, *[[*example[:at], error, *example[at + 1 :]] for at in range(len(header))]]
    refusals = read(text(rows), system.id).refusals
    assert [one.column.partition("(")[2][:-1] for one in refusals if error in one.why] == header
    assert read(xlsx(Foes=rows), system.id).refusals == read(ods(rows), system.id).refusals == refusals


@pytest.mark.parametrize(
    "attributes",
    [
        b'table:formula="of:=1/0" office:value-type="string" office:string-value=""',
        b'table:formula="of:=1/0" office:value-type="float" office:value="0"',
    ],
)
def test_an_ods_error_that_hides_behind_an_empty_value(attributes):
    book = ods([HEADER, [*FOES[0][:6], "#DIV/0!", *FOES[0][7:]]])
    book = altered(book, b'office:value-type="string"><text:p>#', attributes + b"><text:p>#")
    assert str(*read(book).refusals).startswith("Row 2, column G (Lethality): “#DIV/0!”")


def test_a_formula_that_was_never_worked_out():
    assert "without a result" in str(*read(xlsx(Foes=[HEADER, [*FOES[0][:6], "=1+1", *FOES[0][7:]]])).refusals)


def test_a_row_of_totals_is_passed_over_with_a_note():
    outcome = read(brought("foes-total-row.csv"))
    assert [one.entry.name for one in outcome.found] == ["Bog rat", "Fen cat"]
    assert "“Average” is taken for a row of totals, and skipped. (Row 4)" in outcome.notes
    rows = [HEADER, ["Average Joe", *FOES[0][1:]], ["TOTAL:", 90, 80, 60, 50], ["Итого", 90, 80, 60, 50]]
    assert [foe.name for foe in entries(text(rows))] == ["Average Joe"]


def test_a_note_says_what_each_dash_became():
    notes = read(brought("foes-percentile-dash.csv"), "percentile").notes
    assert notes[1:] == [f"{title}: “–” is read as 30. (Row 2)" for title in ("BS", "Dex", "Fel")]


@every_system
def test_a_dash_is_noted_in_every_column(system):
    header = list(system.columns.example)
    notes = read(text([header, ["Eel", *["—"] * (len(header) - 1)]]), system.id).notes
    assert len([note for note in notes if "“—” is read as" in note]) == len(header) - 1


@pytest.mark.parametrize(
    ("cell", "damage"), [("+SB+4", 4), ("'+SB + 4", 4), ("4+sb", 4), ("+4 +SB", 4), ("+SB", 0), ("SB", 0)]
)
def test_the_strength_bonus_however_it_is_written(cell, damage):
    file = brought("foes-percentile-plus-sb.csv").decode().replace("+SB+4", cell)
    (weapon,) = SYSTEMS["percentile"].sheet(entries(file, "percentile")[0].sheet).gear.weapons
    assert (weapon.name, weapon.damage, weapon.adds_strength) == ("Hatchet", damage, True)


@pytest.mark.parametrize(
    ("system", "file", "kind", "figure", "value"),
    [
        ("percentile", brought("gear-percentile-weapon-heading.csv"), "weapon", "damage", 4),
        ("percentile", "Armour,Points\nCudgel,3\n", "armour", "points", 3),
        ("steel-age", "Weapon name,Lethality\nCudgel,1\n", "weapon", "lethality", 1),
        ("steel-age", "Ranged weapon,Lethality\nCudgel,1\n", "bow", "lethality", 1),
        ("steel-age", "Armour,Armor\nCudgel,2\n", "armour", "armor", 2),
        ("last-war", "My arms\nWeapons;Damage\nCudgel;2d6\n", "weapon", "count", 2),
        ("mastery", "Spell,Range\nCudgel,15\n", "spell", "range", 15),
        ("position", "Weapon,Power\nCudgel,3\n", "weapon", "power", 3),
    ],
)
def test_names_headed_by_what_they_name(system, file, kind, figure, value):
    (entry,) = entries(file, system)
    assert (entry.name, entry.kind, getattr(entry, figure)) == ("Cudgel", kind, value)


def test_a_foes_weapon_column_is_still_its_weapon():
    (foe,) = entries("Monster,Weapon,Prowess,Toughness,Mind,Charm\nEel,Spear,7,7,7,7\n")
    assert (foe.name, value_at(foe.sheet, "gear.weapon.id")) == ("Eel", "spear")
