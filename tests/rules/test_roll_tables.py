from fractions import Fraction
from random import Random

import pytest

from rules.common.roll_tables.chances import survey
from rules.common.roll_tables.pasting import read
from rules.engine.errors import Malformed

WEATHER = [("1–3", "Clear"), ("4–5", "Rain"), ("6", "A storm")]


def rows(paste, *more):
    table = read(paste, *more).table
    return table.dice, [(row.label, row.text) for row in table.rows]


@pytest.mark.parametrize(
    "paste",
    [
        "1-3 Clear\n4-5 Rain\n6 A storm",
        "\ufeffWeather\r\nd6\tResult\r\n01–03\tClear\r\n\r\n04 — 05\tRain\r\n06\tA storm\r\n",
        "| Roll | Sky |\n|:--|---|\n| 1-3 | Clear |\n| 4-5 | Rain |\n| 6 | A storm |",
        "  1 to 3:  Clear\n4−5.\u00a0Rain\n6 - A\nstorm",
        "1-3\nClear\n4-5\nRain\n6\nA storm",
        "1-3\tClear\t6\tA storm\n4-5\tRain",
        "20 Skies\n1-3 Clear\n4-5 Rain\n6) A storm",
    ],
)
def test_a_table_reads_the_same_however_it_was_pasted(paste):
    assert rows(paste) == ("d6", WEATHER)


@pytest.mark.parametrize(
    ("paste", "dice", "labels"),
    [
        ("01-50 A\n51-99 B\n00 C", "d100", "1–50 51–99 100"),
        ("01-95 A\n96–00 B", "d100", "1–95 96–100"),
        ("00 A\n01-99 B", "d100-1", "0 1–99"),
        ("1-9 A\n0 B", "d10", "1–9 10"),
        ("1-19 A\n20+ B", "d20", "1–19 20+"),
        ("−1 or less A\n0-20 B\n21+ C", "d20", "−1 or less 0–20 21+"),
        ("2-6 A\n7 B\n8-12 C", "2d6", "2–6 7 8–12"),
        ("2-11 A\n11 B\n12+ C", "2d6", "2–11 11 12+"),
        ("11-36 A\n41-66 B", "d66", "11–36 41–66"),
        ("Rain\nSun\nFog", "d3", "1 2 3"),
        ("3 goblins\nA wolf\n2 bandits\nRain\n1-4 rats", "d5", "1 2 3 4 5"),
        ("d4 Sky\nRain\nSun\nFog\nSnow", "d4", "1 2 3 4"),
        ("2d6 goblins\nRain\nSun", "d3", "1 2 3"),
    ],
)
def test_the_dice_follow_from_the_rows(paste, dice, labels):
    found, held = rows(paste)
    assert (found, " ".join(label for label, _ in held)) == (dice, labels)


def test_a_wrapped_line_may_start_with_a_number():
    paste = "1 A band of\n2 goblins\n2 A half-\nelf, some\n30 feet away\n3 2d6 wolves\n4 A chest with\n50 coins"
    texts = ["A band of 2 goblins", "A half-elf, some 30 feet away", "2d6 wolves", "A chest with 50 coins"]
    assert [text for _, text in rows(paste)[1]] == texts
    assert "lines 2, 4–5, 8" in read(paste).remarks[0]
    assert rows("1 rat\n2 rats", "", True) == ("d2", [("1", "1 rat"), ("2", "2 rats")])


def test_gaps_and_overlaps_are_named_and_the_ends_catch_the_rest():
    table = read("3-5 A\n5-6 B\n8-11 C", "2d6").table
    chances, faults = survey(table)
    assert [chance.share * 36 for chance in chances] == [10, 5, 15]
    assert "covers 7, so 16.7%" in faults[0]
    assert "more than one row covers 5." in faults[1]
    assert [table.place_of(total) for total in (-9, 5, 7, 99)] == [0, 0, None, 2]


@pytest.mark.parametrize(
    ("paste", "dice", "cause"),
    [
        (" \n", "", "no rows"),
        ("1-3\tA\n6-4\tB", "", "6–4 runs backwards"),
        ("1\tA\n2", "", "no result beside 2"),
        ("A\n" * 1001, "", "1,000 rows"),
        ("A" * 200_001, "", "200,000 characters"),
        ("A\nB", "100d1000", "too many dice"),
    ],
    ids=range(6),
)
def test_a_refusal_names_its_cause(paste, dice, cause):
    with pytest.raises(Malformed, match=cause):
        read(paste, dice)


def test_any_paste_is_refused_or_has_the_chances_that_it_rolls():
    random, taken = Random(5), 0
    starts = [*"0123456", "", "00", "1-3", "4–00", "20+", "≤2", "-3", "9999", "2 or less", "d6", "•", "11-66", "٣"]
    rests = ["", "Wolf", "rats", "2d6 imps", "3", "\0", "\ud800", "|", "d%", "5\tB", "-"]
    for _ in range(2500):
        parts = (starts, " \t|.", rests)
        paste = "\n".join("".join(map(random.choice, parts)) for _ in range(random.randint(1, 5)))
        try:
            table = read(paste, random.choice(["", "", "", "2d6", "d66", "d4!-3", "x"]), random.random() < 0.1).table
        except Malformed:
            continue
        taken, ways, landed = taken + 1, table.ways, [0] * len(table.rows)
        for total in ways:
            if (place := table.place_of(total)) is not None:
                landed[place] += ways[total]
        assert [chance.share for chance in survey(table).chances] == [Fraction(n, ways.total()) for n in landed], paste
        assert table.roll(random, 2)[0] - 2 in ways
    assert taken > 1000
