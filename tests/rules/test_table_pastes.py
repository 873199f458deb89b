"""Tables as Markdown, forums, spreadsheets and PDFs give them."""

from pathlib import Path

import pytest

from rules.common.roll_tables.chances import survey
from rules.common.roll_tables.pasting import read

PASTES = Path(__file__).parent / "pastes"
WEATHER = "d6: 1–3 Clear / 4–5 Rain / 6 Storm"


def check(paste, expected, warning):
    """With no warning expected, there must be none."""
    table = read(paste).table
    assert f"{table.dice}: {' / '.join(f'{row.label} {row.text}' for row in table.rows)}" == expected
    faults = " ".join(survey(table).faults)
    assert warning in faults if warning else not faults


@pytest.mark.parametrize(
    ("name", "expected", "warning"),
    [
        ("bold.md", "d100: 1–90 Nothing / 91–99 A coin / 100 A crown", ""),
        ("bold-halves.md", "d4: 1 Ash / 2 Bryn / 3 Cole / 4 Dorn", ""),
        ("bullets.md", WEATHER, ""),
        ("brackets.txt", WEATHER, ""),
        ("no-space.txt", WEATHER, ""),
        ("commas.csv", WEATHER, ""),
        ("pdf-halves.txt", "d6: 1 Ash / 2 Bryn / 3 Cole / 4 Dorn / 5 Edda / 6 Finn", "side by side"),
        ("six-minus.txt", "2d6: 6 or less It fails / 7–9 It works at a cost / 10+ It works", "2d6 is a guess"),
        ("one-column.md", "d4: 1 The Ox / 2 The Bell / 3 The Crown / 4 The Anchor", ""),
        ("heading-miscounts.txt", "d5: 1 A drip / 2 A creak / 3 A sigh / 4 A bell / 5 A howl", "there are 5 rows"),
        ("obsidian.md", "d2: 1 A wolf / 2 An elk", ""),
        ("reddit-lost-numbers.txt", "d10: 1 a boot. / 2–4 soot. / 5–8 straw. / 9 a cup. / 10 a nail.", "lines 3, 7, 9"),
        ("all-ones.md", "d4: 1 Rain / 2 Fog / 3 Sun / 4 Hail", ""),
        ("fate.md", "4dF: −4 to −2 Bog / −1 to 1 Heath / 2–4 Crag", ""),
    ],
    ids=lambda text: text[:24],
)
def test_an_ordinary_file(name, expected, warning):
    paste = (PASTES / f"table-{name}").read_text(encoding="utf-8")
    check(paste, expected, warning)
    check(paste.replace("\n", " \r\n"), expected, warning)


@pytest.mark.parametrize(
    "form",
    [
        *["**{}** {}", "**{}:**{}", "- **{}**: {}", "_{}_ _{}_", "`{}` {}", "=={}== {}", "{}\\. {}", "{}&nbsp;{}"],
        *["[{}] {}", "{}){}", "{}.{}", "{}{}", "{} = {}", "{}—{}", "{}-{}", "{}::{}", "{} ..... {}", "Roll {}: {}"],
        *["{};{}", "{}, {}", '"{}","{}"', "'{},{}", "{},{},,", "{1},{0}", "{1}\t{0}", "{1} ({0})", "| | {} | | {} |"],
        *["> {} {}", "• {} {}", "- [ ] {} {}", "### {}\n{}", "{} | [[Sky/Day\\|{}]]", "{} [{}](sky.md) %%hush%%"],
        "<tr><td>{}</td><td><b>{}</b></td></tr>",
    ],
)
def test_a_row_reads_the_same_in_any_form_under_any_heading(form):
    rows = "\n".join(form.format(*row) for row in [("1-3", "Clear"), ("4-5", "Rain"), ("6", "Storm")])
    for heading in "", "Weather\n", "d6 Weather\n", "# Weather\n\n", "---\ntags: [d20]\n---\n**Weather (d6)**\n\n":
        check(heading + rows, WEATHER, "")


@pytest.mark.parametrize(
    ("paste", "expected", "warning"),
    [
        ("1, 2, 3 Clear\n4 or 5 Rain\n6 Storm", WEATHER, ""),
        ("Min,Max,Result\n1,3,Clear\n4,5,Rain\n6,6,Storm", WEATHER, ""),
        ("Result,Weight\nClear,3\nRain,2\nStorm,1", WEATHER, "how likely"),
        ("| d6 | 1-3 | 4-5 | 6 |\n|-|-|-|-|\n| Sky | Clear | Rain | Storm |", WEATHER, ""),
        ("1-3\n4-5\n6\nClear\nRain\nStorm", WEATHER, ""),
        ("d6: 1-3 Clear; 4-5 Rain; 6 Storm", WEATHER, ""),
        ("1. 1-3 Clear\n2. 4-5 Rain\n3. 6 Storm", WEATHER, "a number and then a range"),
        ("d6 Sky\n1-3 Clear\n4-5 Rain\nd6 Sky\n6 Storm", WEATHER, ""),
        ("Every 2d4 hours:\n|d6|Sky|\n|-|-|\n|1-3|Clear|\n|4-5|Rain|\n|6|Storm|\n\nSee also.", WEATHER, "line 8"),
        ("A (50%)\nB (49.5%)\nC (0.5%)", "d200: 1–100 A / 101–199 B / 200 C", ""),
        ('Roll,Result\n1,"A, b\nc"\n2,D, e', "d2: 1 A, b c / 2 D, e", ""),
        ("1- Ash\n2- Bryn", "d2: 1 Ash / 2 Bryn", ""),
        ("1 -1 to hit\n2 -3 to hit", "d2: 1 -1 to hit / 2 -3 to hit", ""),
        ("1 Gain 3 gold\n2 Gain 4 gold", "d2: 1 Gain 3 gold / 2 Gain 4 gold", ""),
        ("d4 Name d4 Name\n1 A 3 C\n2 B 4 D", "d4: 1 A / 2 B / 3 C / 4 D", ""),
        ("1\tA\tx\t3\tC\tz\n2\tB\ty\t4\tD\tw", "d4: 1 A · x / 2 B · y / 3 C · z / 4 D · w", ""),
        ("1 A 2 B\n3 C 4 D", "d4: 1 A / 2 B / 3 C / 4 D", "side by side"),
        ("1 A 3 C\nmore\n2 B 4 D", "d2: 1 A 3 C more / 2 B 4 D", "may hold two rows"),
        ("d100\n00-49 A\n50-99 B", "d100-1: 0–49 A / 50–99 B", ""),
        ("1. `dice: 1d4` [[Wolf]]\n2. 2d6*10 or 1d4*5 gems", "d2: 1 [[1d4]] Wolf / 2 2d6*10 or 1d4*5 gems", ""),
        ("1. [[d1]] elk\n2. 100%% sure", "d2: 1 [[d1]] elk / 2 100%% sure", "won't be rolled"),
        ("1 A\n\nStray words\n2 B", "d2: 1 A Stray words / 2 B", "perhaps not part of it: line 3"),
        ("1. A\n2. B\n1. C\n2. D", "d2: 1 A / 2 B / 1 C / 2 D", "start again at line 3"),
        ("|d2|1|2|\n|-|-|-|\n|1|a|b|\n|2|c|d|", "d2: 1 a · b / 2 c · d", "grid for two rolls"),
        ("Roll,Result\n1-Jan,A\n2,B", "d2: 1 Jan · A / 2 B", "starts with a date"),
        ("Inns:\nOx\nBell", "d2: 1 Ox / 2 Bell", ""),
        ("A red, hot day\nA cold, wet day", "d2: 1 A red, hot day / 2 A cold, wet day", ""),
        ("A 50%\nB 40%", "d2: 1 A 50% / 2 B 40%", "aren't read as rolls"),
        ("A x3\nB x2", "d2: 1 A x3 / 2 B x2", "aren't read as rolls"),
        ("⟨1-3⟩ A\n⟨4-6⟩ B", "d2: 1 ⟨1-3⟩ A / 2 ⟨4-6⟩ B", "aren't read as rolls"),
    ],
    ids=lambda text: text[:20],
)
def test_a_paste_is_read_or_warned_of(paste, expected, warning):
    check(paste, expected, warning)


def test_a_list_of_66_has_even_chances_and_not_tens_and_units():
    chances, faults = survey(read("\n".join(["A name"] * 66)).table)
    assert ({chance.share * 66 for chance in chances}, faults) == ({1}, [])


def test_a_list_that_is_said_to_be_one_has_no_warning():
    assert read("1-4 rats\n50% of a map", is_list=True).table.warnings == ()
