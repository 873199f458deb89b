"""A spreadsheet's columns of plain effects become abilities."""

import csv
from io import StringIO
from pathlib import Path

import pytest

from rules.common.abilities.model import Ability, Effect
from rules.registry import SYSTEMS
from tests.files.spreadsheets import entries, read


def listing(kind, headings, cells):
    return f"Kind,Name,Description,Summary,{headings}\n{kind},Moss,,,{cells}"


def effects_of(entry):
    return [effect for one in entry.abilities for effect in one.effects]


@pytest.mark.parametrize(
    ("system", "file", "effects"),
    [
        (
            "steel-age",
            listing("Supply", "Health restored,Cures", "3,Dazed"),
            [Effect("heal", amount=3), Effect("cure", "dazed")],
        ),
        ("mastery", "Spell,Dice,Damage type\nSleet,d8,Sea", [Effect("harm", "sea", dice="d8")]),
        ("percentile", listing("Supply", "Wounds restored", "4"), [Effect("heal", amount=4)]),
        ("position", listing("Combat Style", "Change to Power", "-2"), [Effect("modifier", "attack", -2)]),
    ],
)
def test_a_new_entry_gets_them(system, file, effects):
    assert effects_of(*entries(file, system)) == effects


def test_some_of_the_columns_change_amounts_and_lose_nothing():
    (moss,) = entries(listing("Supply", "Health restored,Cures", "3,Dazed"))
    (richer,) = entries(listing("Supply", "Health restored", "5"), added=[moss])
    assert effects_of(richer) == [Effect("heal", amount=5), Effect("cure", "dazed")]
    (refusal,) = read(listing("Supply", "Fatigue cleared", "2"), added=[moss]).refusals
    assert "fits none of them" in str(refusal)


@pytest.mark.parametrize("system", ["steel-age", "mastery", "position"])
def test_the_first_releases_catalogue_brings_its_effects_under_new_names(system):
    file = (Path(__file__).parent / "frozen" / f"catalogue-{system}-1.csv").read_text(encoding="utf-8-sig")
    starters = {(one.kind, one.name): one for one in SYSTEMS[system].starter_entries() if getattr(one, "abilities", ())}
    header, *rows = csv.reader(StringIO(file))
    csv.writer(renamed := StringIO()).writerows([header, *[[row[0], f"{row[1]} II", *row[2:]] for row in rows]])
    found = {(one.entry.kind, one.entry.name[:-3]): one.entry for one in read(renamed.getvalue(), system).found}
    shared = starters.keys() & found.keys()
    assert shared
    expected = {key: starters[key].abilities for key in shared}
    if system == "position":
        # The starter has since been given a price to pay.
        expected["style", "Headlong"] = (Ability(effects=(Effect("modifier", "attack", 1),)),)
    assert {key: found[key].abilities for key in shared} == expected
