import csv
import json
import re
from io import StringIO
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from campaigns import log
from campaigns.creation import create_campaign
from characters import catalogue
from files.lists import catalogue_files, csv_files
from rules.engine.errors import Refused
from rules.engine.events import Event, Line
from rules.registry import SYSTEMS
from tests.campaigns.visitors import Visitor
from tests.files.lived_in import png, upload
from tests.forms import words

FROZEN = Path(__file__).parent / "frozen"


def offer(gm, file, **data):
    return upload(gm, gm.url("import-catalogue"), file, **data)


def bring(gm, file):
    confirm = re.search(r'name="confirm" value="(\w+)"', offer(gm, file).text)[1]
    assert "HX-Redirect" in offer(gm, file, confirm=confirm).headers


def cells(visitor, name):
    return list(csv.DictReader(StringIO(visitor.visit(f"{name}-csv").content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_export_then_import_is_the_identity(owner, system):
    here, there = (Visitor(create_campaign(name, system.id, owner)) for name in ("Here", "There"))
    random = Random(1)
    edited = [replace(entry, text="=1\n雪") for entry in random.sample(system.starter_entries(), 5)]
    added = [replace(entry, id=f"own-{entry.id}") for entry in random.sample(system.starter_entries(), 3)]
    catalogue.save_all(here.member, edited + added)
    file, before = here.visit("export-catalogue").content, there.visit("export-catalogue").content
    assert "3 to add" in words(offer(there, file, confirm="of another preview"))
    assert there.visit("export-catalogue").content == before
    bring(there, file)
    assert there.visit("export-catalogue").content == file
    assert "nothing to import" in offer(there, file).text
    assert len(cells(there, "catalogue")) == len(system.starter_entries()) + 3

    there.member.campaign.catalogue.all().delete()
    bring(there, frozen := (FROZEN / f"catalogue-{system.id}-1.json").read_bytes())
    assert len(cells(there, "catalogue")) == len(json.loads(frozen)["entries"])


def test_a_bad_catalogue_is_refused_with_its_cause(gm, player):
    held = json.loads(file := (FROZEN / "catalogue-steel-age-1.json").read_bytes())
    entry = held["entries"][0]
    changes = [
        ({"version": 2}, "newer Steel Age"),
        ({"system": "mastery"}, "“mastery”"),
        ({"entries": [entry, entry]}, "same id"),
        ({"entries": [entry | {"id": "é"}]}, "a to z"),
        ({"entries": [entry | {"kind": "pet"}]}, "Its kind"),
    ]
    files = [(json.dumps(held | change).encode(), cause) for change, cause in changes]
    for content, cause in [(file[:-30], "cut off"), (png(), "a PNG picture"), *files]:
        response = offer(gm, content)
        assert (response.status_code, cause in response.text) == (400, True), response.text
    assert (offer(player, file).status_code, player.visit("export-catalogue").status_code) == (403, 403)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_tampered_catalogue_is_only_ever_read_or_refused(system):
    random, file, refusals = Random(2), (FROZEN / f"catalogue-{system.id}-1.json").read_bytes(), 0
    for _ in range(100):
        entry = random.choice((held := json.loads(file))["entries"])
        part = random.choice([held, entry, entry.get("sheet", entry)])
        part[random.choice(list(part))] = random.choice([None, -1, 2**70, "", "x", [], {}, [[1]], 1.5, True])
        try:
            catalogue_files.read(system, json.dumps(held).encode())
        except Refused:
            refusals += 1
    assert 50 < refusals < 100


def test_no_cell_can_run_whichever_separator_a_spreadsheet_expects():
    random = Random(3)
    rows = [["".join(random.choices('=+-@a1,;"\t\r\n ', k=4)) for _ in range(3)] for _ in range(2000)]
    for ours in ",;":
        text = csv_files.to_csv(rows, ours).decode("utf-8-sig")
        for theirs in ",;\t":
            read = csv.reader(StringIO(text, newline=""), delimiter=theirs)
            assert [cell for row in read for cell in row if cell.startswith(("=", "+", "-", "@"))] == []
    assert csv_files.to_csv([["é", -2, "1-4"]]) == "\ufeffé,-2,'1-4\r\n".encode()


def test_a_csv_holds_only_what_its_member_may_read(gm, player, friend, campaign):
    log.note(campaign, "=A secret", secret=True)
    log.record(campaign, [Event(Line("With figures"), Line("Without"))])
    player.command("chat", text="/w Quill psst")
    told = [[row["What happened"] for row in cells(one, "log")][-2:] for one in (gm, friend)]
    assert told == [["'=A secret", "With figures"], ["Without", "Pip, to Quill: psst"]]
    assert "secret" not in friend.visit("log-csv").text
    assert [any(row["Kind"] == "foe" for row in cells(one, "catalogue")) for one in (gm, player)] == [True, False]

    campaign.ledger.create(day=2, person="Mara", reason="@Loot", source="world", destination="party", coins=9)
    (row,) = cells(player, "ledger")
    assert list(row.values()) == ["2", "Mara", "'@Loot", "Elsewhere", "The party", "9", "", "0", "9", ""]
