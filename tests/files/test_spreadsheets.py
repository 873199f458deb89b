from contextlib import suppress
from datetime import date
from pathlib import Path
from random import Random

import pytest

from files.spreadsheets import entry_cells, import_preview, workbook_size, workbooks
from files.spreadsheets.columns import by_heading, columns_of, kinds_of
from files.spreadsheets.worksheets import folded
from rules.common.documents import plain, value_at
from rules.engine.errors import Malformed
from rules.registry import SYSTEMS
from tests.files.spreadsheets import FOES, HEADER, altered, entries, ods, read, text, xlsx

TITLED = [["My bestiary, second draft"], [], HEADER, FOES[0], [], [""] * 10, FOES[1]]
XLSX, ODS = xlsx(Notes=[["Remember the ferry"]], Foes=TITLED), ods([HEADER, *FOES])
SAVED = {
    "semicolons": text(between=";"),
    "pipes": text(between="|"),
    "tabs": text(between="\t", end="\r\n"),
    "old Mac lines": text(end="\r"),
    "no last line end": text().strip(),
    "Markdown": text([["", *row, ""] for row in (HEADER, ["---"] * 10, *FOES)], " | "),
    "Excel's hint": "sep=;\r\n" + text(between=";"),
    **{name: text().encode(name) for name in ("utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be")},
    "title and gaps": text(TITLED, ";"),
    "case and spaces": text([[one.upper() for one in HEADER], *FOES], " ,\xa0 ").replace("Expert", "eXPERT"),
    "quoted": text([[f'"{cell}"' for cell in row] for row in (HEADER, *FOES)], ", "),
    "empty trailing headers": text(end=",,,\n"),
    "another order": text([row[::-1] for row in (HEADER, *FOES)]),
    "header twice and a subheading": text([HEADER, FOES[0], ["Beasts"], HEADER, FOES[1]]),
    "numbers": text(
        [
            HEADER,
            ["Écorcheur", "9.0", "8 (2d6 + 1)", "6,0", 5, "+2", "+2", "1.000", 3, "yes"],
            ["Bog  hound", 7, 5, 3, 2, "+0", 0, "−1", "NA", "-"],
        ],
        ";",
    ),
    "XLSX": XLSX,
    "ODS": ODS,
    "ODS, indented": altered(ODS, b'repeated="1048000">', b'repeated="1048000">' + b" " * 100),
    "ODS with a doctype": altered(ODS, b"<manifest:manifest", b'<!DOCTYPE m SYSTEM "Manifest.dtd"><manifest:manifest'),
}


def one_foe(**cells):
    row = dict(zip(HEADER, FOES[0], strict=True)) | cells
    return text([row, row.values()], ";")


def test_ten_columns_make_a_foe():
    flayer, hound = (SYSTEMS["steel-age"].sheet(foe.sheet) for foe in entries(text()))
    assert plain(flayer.attributes) == {"prowess": 9, "toughness": 8, "mind": 6, "charm": 5}
    assert (flayer.rank("melee"), flayer.weapon.lethality, flayer.weapon.reach) == ("expert", 2, 1)
    assert (flayer.gear.armour.armor, flayer.gear.shield.bonus) == (3, 1)
    assert (hound.weapon.reach, hound.gear.armour, hound.gear.shield) == (-1, None, None)


@pytest.mark.parametrize("way", SAVED)
def test_it_reads_the_same_however_it_was_saved(way):
    assert entries(SAVED[way]) == entries(text())


def test_thousands_dice_and_a_cell_of_several_lines():
    outcome = read('Name;Price;Die;Notes\nPike;1.600;2d8;"Long;\nand ""sharp"""\n', "last-war")
    pike = outcome.found[0].entry
    assert (pike.kind, pike.price, pike.count, pike.die, pike.text) == ("weapon", 1600, 2, 8, 'Long;\nand "sharp"')
    assert outcome.notes == ["Price: “1.600” is read as 1600. (Row 2)"]


def test_gear_comes_from_the_catalogue_unless_its_figures_differ():
    listed, keener = (entries(one_foe(Weapon="longsword", Lethality=one))[0].sheet["gear"]["weapon"] for one in (2, 5))
    assert listed == plain(SYSTEMS["steel-age"].starters["longsword"])
    assert keener == listed | {"id": "own-weapon", "lethality": 5}


def test_a_mixed_list_is_read_a_kind_at_a_time():
    outcome = read("Name,Type,Lethality,Reach,Armor\nPike,Weapon,1,3,\nJack,Armor,,,1\n")
    assert [one.entry.name for one in outcome.found] == ["Pike"]
    assert "(Row 3)" in outcome.notes[0]


@pytest.mark.parametrize(
    ("system", "path", "value"),
    [
        ("steel-age", "ranks.melee", "skilled"),
        ("percentile", "characteristics.weapon_skill", 35),
        ("mastery", "nature.named", False),
        ("mastery", "gear.weapon.dice", "d6"),
        ("mastery", "gear.armor.id", "gambeson"),
        ("position", "bag.id", "foe"),
        ("position", "nature.wound_capacity", 2),
        ("last-war", "affinities.spirit", 4),
        ("last-war", "nature.max_stamina", 4),
    ],
)
def test_each_systems_short_set(system, path, value):
    frozen = Path(__file__).parent / "frozen" / f"foes-{system}.csv"
    assert value_at(entries(frozen.read_bytes(), system)[0].sheet, path) == value


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_template_reads_back_and_every_column_has_its_own_title(system):
    for kind in kinds_of(system):
        assert all(by_heading(system, kind)[folded(one.title)] == one for one in columns_of(system, kind).values())
        (entry,) = entries(entry_cells.template(system, kind), system.id)
        # Some kinds have the very same columns, and then the GM says which it is.
        assert columns_of(system, type(entry)).keys() == columns_of(system, kind).keys()


@pytest.mark.parametrize(
    ("cells", "refusal"),
    [
        ({"Prowess": 100}, "B (Prowess): “100” is too high: the maximum is 99"),
        ({"Mind": "1.600"}, "D (Mind): “1.600” is too high"),
        ({"Mind": "6.5"}, "D (Mind): “6.5” isn't a whole number"),
        ({"Mind": "sharp"}, "D (Mind): “sharp” isn't a number"),
        ({"Melee": "-1"}, "F (Melee): “-1” isn't one of Untrained, Trained"),
        ({"Reach": "1-4"}, "H (Reach): “1-4” is a range"),
        ({"Reach": "04-Jan"}, "H (Reach): “04-Jan” is a date"),
        ({"Armor": "yes"}, "I (Armor): The catalogue has no armour called “yes”. Name one, or give a number"),
        ({"Shield": 21}, "J (Shield): “21” is too high"),
        ({"Shield": "1;1"}, "K: The row has more cells than the header"),
        ({"Name": "NA"}, "A (Name): It needs a name"),
    ],
)
def test_a_refusal_names_row_and_column(cells, refusal):
    outcome = read("\n" + one_foe(**cells))
    assert outcome.found == []
    assert str(*outcome.refusals).startswith(f"Row 3, column {refusal}")


def test_a_workbooks_dates_and_fractions_and_a_name_used_twice():
    rows = [HEADER, FOES[0], FOES[0], [*FOES[0][:9], 2], ["Eel", 7, 7, 7, 7, 0, 1.125, date(2024, 1, 4), 0, False]]
    twice, fraction, dated = map(str, read(xlsx(Foes=rows)).refusals)
    assert twice.startswith("Row 4, column A (Name): Row 2 has another")
    assert ("whole number" in fraction, "is a date" in dated) == (True, True)


WRONG = [
    (b"", "empty"),
    (b"%PDF-1.4", "a PDF"),
    (b"\x01\x02\x03binary", "isn't a spreadsheet"),
    ('{"foes": []}', "JSON"),
    (text()[:-12], "cut off: row 3"),
    (text().encode("utf-16")[:-1], "cut off"),
    (text() + '"Eel,7', "Row 4 opens a quotation mark"),
    (XLSX[:-40], "cut off"),
    (text([HEADER]), "no rows"),
    (text().replace("Mind", "Geist"), "no column for Mind. These headings aren't known: “Geist”"),
    (text().replace("Reach", "armour"), r"H \(armour\) and I \(Armor\) are both Armor"),
    (altered(XLSX, b'r="J7"', b'r="XFD1048576"'), "reaches row 1,048,576"),
    (altered(XLSX, b'r="J7"', b'r="IV50000"'), "cells, which is the limit"),
    (altered(XLSX, b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'), "entities"),
    (altered(ODS, b"<table:table-row>", b'<table:table-row table:number-rows-repeated="900000">'), "reaches row"),
    (altered(ODS, b"Bog hound", b'<text:s text:c="999999999"/>'), "unpacks to more"),
    (altered(ODS, b"Bog hound", b"<a>" * 50 + b"</a>" * 50), "nests"),
]


@pytest.mark.parametrize(("file", "message"), WRONG, ids=[message for _, message in WRONG])
def test_a_wrong_file_is_refused_in_words(file, message):
    with pytest.raises(Malformed, match=message):
        read(file)


def test_the_limits_on_rows_and_on_unpacking(monkeypatch):
    monkeypatch.setattr(import_preview, "MAX_ROWS", 1)
    with pytest.raises(Malformed, match="has 2 rows"):
        read(text())
    for module in (workbook_size, workbooks):
        monkeypatch.setattr(module, "MAX_UNPACKED", 100_000)
    with pytest.raises(Malformed, match="unpacks to more"):
        read(altered(ODS, b"Bog hound", b"a" * 200_000))
    with pytest.raises(Malformed, match="unpacks to more"):
        read(altered(ODS, b'<table:table-cell office:value-type="string"><text:p>Bog', _REPEATED))


_REPEATED = b'<table:table-cell table:number-columns-repeated="200" office:value-type="string"><text:p>' + b"a" * 900


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_any_cells_are_read_or_refused(system):
    random = Random(9)
    words = ["", "-", "0", "1", "3", "8", "-1", "d6", "2d8", "yes", "none", "Spear", "²", "9" * 300, ",", "1 (", "all"]
    for kind in kinds_of(system):
        titles = [one.title for one in columns_of(system, kind).values()][1:]
        header, example = entry_cells.template(system, kind).decode().splitlines()[:2]
        for _ in range(6):
            extra = [one for one in random.sample(titles, min(3, len(titles))) if one not in header.split(",")]
            rows = [[f"{row}{example}", *[f'"{random.choice(words)}"' for _ in extra]] for row in range(6)]
            with suppress(Malformed):
                outcome = read(text([[header, *extra], *rows]), system.id)
                assert {one.row for one in outcome.found + outcome.refusals} == set(range(2, 8))


def test_any_damage_is_read_or_refused():
    random, outcomes = Random(9), set()
    files = [one.encode() if isinstance(one, str) else one for one in SAVED.values()]
    for whole in random.choices(files, k=200) + [XLSX, ODS] * 30:
        at = random.randrange(len(whole))
        try:
            outcomes.add(type(read(whole[:at] + random.randbytes(2) + whole[at + random.choice([0, 2, 2, 9999]) :])))
        except Malformed:
            outcomes.add(Malformed)
    assert outcomes == {import_preview.ImportPreview, Malformed}
