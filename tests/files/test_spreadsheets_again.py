"""Importing what is there already: a sheet with a few columns, or the catalogue's own CSV."""

import csv
import re
from io import StringIO
from pathlib import Path

import pytest
from msgspec.structs import replace

from campaigns.creation import create_campaign
from characters import catalogue
from files.lists import csv_files
from files.spreadsheets.catalogue_rows import catalogue_rows
from files.spreadsheets.columns import columns_of
from files.spreadsheets.entry_cells import cell_of
from rules.common.documents import differences, plain, value_at
from rules.common.entries import Creature, Foe
from rules.registry import SYSTEMS
from tests.campaigns.visitors import Visitor
from tests.files.lived_in import upload
from tests.files.spreadsheets import entries, read, text, xlsx
from tests.files.test_spreadsheets_pages import confirm
from tests.forms import words

every_system = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
AWKWARD = ['=1+1,-2;@x\n"雪", \'tis', "-", "NA", "1-4", "'=a", " two  spaces ", "#REF!", "a,'-b"]


def own_foe(system, **cells):
    row = dict(system.columns.example) | cells
    return entries(text([row, row.values()], ";"), system.id)[0]


@pytest.mark.parametrize(
    ("system", "first", "again", "slot", "change"),
    [
        ("steel-age", {"Weapon": "Flail hook"}, {"Lethality": 3}, "weapon", {"lethality": 3}),
        ("steel-age", {"Weapon": "Flail hook"}, {"Weapon": "Hook", "Reach": 2}, "weapon", {"name": "Hook", "reach": 2}),
        ("steel-age", {"Weapon": "Flail hook"}, {"Weapon": "Flail hook"}, "weapon", {}),
        ("steel-age", {"Weapon": "Longsword", "Lethality": 5}, {"Weapon": "longsword"}, "weapon", {}),
        ("steel-age", {"Ranged Lethality": 2, "Reload": 1}, {"Reload": 2}, "bow", {"reload": 2}),
        ("steel-age", {"Shield": 3}, {"Shield": "yes"}, "shield", {}),
        ("last-war", {"Damage": "2d8", "Reach": 10}, {"Damage": "3d10"}, "weapon", {"count": 3, "die": 10}),
        ("last-war", {"Damage": "2d8", "Reach": 10}, {"Damage": "d8"}, "weapon", {"count": None}),
        ("mastery", {"Damage type": "piercing"}, {"Damage": "d10"}, "weapon", {"dice": "d10"}),
        ("mastery", {"Armor": 2, "Durability": 7}, {"Armor": 3}, "armor", {"mundane": 3}),
        ("mastery", {"Armor": 2, "Durability": 7}, {"Durability": 9}, "armor", {"durability": 9}),
        ("position", {"Weapon": "Hook", "Weapon Power": 3}, {"Weapon Power": 4}, "weapon", {"power": 4}),
    ],
)
@pytest.mark.parametrize("with_needed", [True, False])
def test_a_few_columns_change_only_what_they_say(system, first, again, slot, change, with_needed):
    system = SYSTEMS[system]
    foe = own_foe(system, **first)
    row = {title: system.columns.example[title] for title in ("Name", *system.columns.needed * with_needed)} | again
    (fresh,) = entries(text([row, row.values()]), system.id, [foe])
    assert differences(plain(foe), plain(fresh)).keys() <= {f"sheet.gear.{slot}"}
    assert differences({**foe.sheet["gear"][slot], "id": 0}, {**fresh.sheet["gear"][slot], "id": 0}) == change


def test_a_figure_changes_the_first_of_several_weapons():
    foe = own_foe(SYSTEMS["percentile"], Weapon="Hook, Dagger")
    (fresh,) = entries("Name,Damage\nToll-road bandit,SB+6\n", "percentile", [foe])
    hook, dagger = foe.sheet["gear"]["weapons"]
    assert fresh.sheet["gear"]["weapons"] == [hook | {"damage": 6}, dagger]


@every_system
def test_any_one_column_said_again_changes_nothing(system):
    foes = [replace(entry, id=f"own-{entry.id}") for entry in system.starter_entries() if isinstance(entry, Foe)]
    foes = [replace(foe, name=f"My {foe.name}") for foe in foes]
    for column in columns_of(system, Foe).values():
        if column.slot or column.field.kind == "entry":
            rows = [[foe.name.upper().lower(), cell_of(plain(foe), column, system).upper() or "-"] for foe in foes]
            fresh = entries(text([["Name", column.title], *rows], ";"), system.id, foes)
            assert [system.sheet(one.sheet) for one in fresh] == [system.sheet(one.sheet) for one in foes]


def test_a_new_foe_among_updates_needs_its_columns():
    outcome = read("Name,Reach\nGiant rat,1\nBandit captain,1\nEel,2\n")
    assert [one.effect for one in outcome.found if one.entry.name == "Giant rat"] == ["updates"]
    assert "a new one needs Prowess, Toughness, Mind, Charm" in str(*outcome.refusals)


def meaning(visitor):
    system = visitor.member.campaign.system
    stored = [one.entry for one in visitor.member.campaign.catalogue.all()]
    return {one.id: replace(one, sheet=system.sheet(one.sheet)) if isinstance(one, Creature) else one for one in stored}


@every_system
def test_the_catalogues_csv_comes_back_unchanged(owner, system):
    here, there = (Visitor(create_campaign(name, system.id, owner)) for name in ("Here", "There"))
    starters = list({entry.kind: entry for entry in system.starter_entries()}.values())
    namesakes = [replace(entry, id=f"own-{entry.id}", text=AWKWARD[at % 8]) for at, entry in enumerate(starters)]
    odd = [replace(starters[0], id=f"odd-{at}", name=name[:9], text=name) for at, name in enumerate(AWKWARD[1:])]
    catalogue.save_all(here.member, [*namesakes, *odd, own_foe(system)])
    file = here.visit("catalogue-csv").content
    assert "has all of these already" in confirm(here, file).text
    assert "HX-Redirect" in confirm(there, file).headers
    assert meaning(there) == meaning(here)

    there.member.campaign.catalogue.all().delete()
    file = here.get(here.url("catalogue-csv") + "?semicolons").content
    preview = upload(there, there.url("import-catalogue"), file, "ours.csv")
    assert f"{len(meaning(here))} to add" in words(preview)
    fingerprint = re.search(r'name="confirm" value="(\w+)"', preview.text)[1]
    upload(there, there.url("import-catalogue"), file, "ours.csv", confirm=fingerprint)
    assert meaning(there) == meaning(here)


@every_system
def test_the_first_releases_csv_changes_only_the_starters_that_have_been_revised(system):
    outcome = read((Path(__file__).parent / "frozen" / f"catalogue-{system.id}-1.csv").read_bytes(), system.id)
    revised = {"position": ["headlong"]}.get(system.id, [])
    assert (outcome.refusals, [one.id for one in outcome.changes], bool(outcome.found)) == ([], revised, True)


def test_a_list_of_ones_own_may_have_the_same_headings():
    (pike,) = entries("Kind,Name,Lethality,Reach,Details,Summary\nWeapon,Pike staff,1,3,Long and ash,Good\n")
    assert (pike.kind, pike.reach) == ("weapon", 3)


def own_rows():
    system = SYSTEMS["steel-age"]
    file = csv_files.to_csv(catalogue_rows(system, system.starter_entries(), with_details=True))
    return {row["Name"]: row for row in csv.DictReader(StringIO(file.decode("utf-8-sig")))}


def as_workbook(rows):
    return xlsx(Catalogue=[list(rows[0]), *[list(row.values()) for row in rows]])


def test_cells_edited_in_a_spreadsheet_are_the_only_changes():
    rows, starters = own_rows(), SYSTEMS["steel-age"].starters
    rows["Copy"] = rows["Giant rat"] | {"Name": "Dire rat", "Weapon": "Pike staff"}
    rows["New"] = rows["Spear"] | {"Name": "Pike staff", "Details": ""}
    rows["Giant rat"]["Lethality"] = "2"
    outcome = read(as_workbook(list(rows.values())))
    staff, rat, dire = outcome.changes
    assert (staff.name, dire.name, dire.id in starters, outcome.refusals) == ("Pike staff", "Dire rat", False, [])
    assert differences(plain(starters["giant-rat"]), plain(rat)) == {
        "sheet.gear.weapon": {"id": "own-weapon", "name": "Teeth", "natural": True, "reach": -1, "lethality": 2}
    }
    assert value_at(dire.sheet, "gear.weapon.name") == "Pike staff"


@pytest.mark.parametrize(
    "details",
    ['{"id": "giant', "[]", '{"id": 1}', '{"id": "a b"}', '{"id": "a", "sheet.speed.b": 1}', '{"id": "a", "sheet": 1}'],
)
def test_spoilt_details_are_refused(details):
    rows = own_rows()
    spoilt = rows["Giant rat"] | {"Name": "Eel", "Details": details}
    outcome = read(as_workbook([rows["Spear"], rows["Longsword"], spoilt, rows["Spear"] | {"Kind": "pet"}]))
    assert ([one.row for one in outcome.refusals], outcome.changes) == ([4, 5], [])
