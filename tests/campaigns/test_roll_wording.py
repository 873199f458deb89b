import csv
from io import StringIO

import pytest

from campaigns import log
from campaigns.roll_wording import roll_text
from play.fights.transcript import as_markdown
from rules.engine.events import Change, Event, Line, Working
from rules.engine.rolls import Modifier
from tests.forms import words


@pytest.mark.parametrize(
    ("row", "text"),
    [
        (Working("Hild", "Clash", 7, ["3", "4"], 6), "Hild Clash: (3, 4) = 7"),
        (Working("Hild", "Guard", 0, flat=0), "Hild Guard: flat 0 = 0"),
        (Working("", "Damage", -1, modifiers=[Modifier("Armour", -1, "")]), "Damage: −1 Armour = −1"),
        (Working("", "", 0, ["2"], 6, dropped=[0]), "(dropped 2) = 0"),
    ],
)
def test_a_roll_as_text(row, text):
    assert roll_text(row) == text


def test_the_page_the_transcript_and_the_csv_agree(gm, campaign):
    modifiers = [Modifier("Wounds", -2, "")]
    row = Working("Hild", "Climb", 12, ["6", "1", "5"], 6, flat=3, modifiers=modifiers, typed=True, dropped=[1])
    line = Line("Hild climbs.", working=[row], changes=[Change("Hild", "Wounds", 1, 2)])
    log.record(campaign, [Event(line, line)])
    roll, change = "Hild Climb: (6, 5; dropped 1) flat 3 −2 Wounds = 12 (typed in)", "Hild: Wounds 1 → 2"

    *_, last = csv.DictReader(StringIO(gm.visit("log-csv").content.decode("utf-8-sig"), newline=""))
    assert (last["Working"], last["Changes"]) == (roll, change)
    assert list(as_markdown("A climb", [line]))[-2:] == [f"  - {roll}\n", f"  - {change}\n"]
    assert "flat 3 −2 Wounds 12" in words(gm.visit("log"))
