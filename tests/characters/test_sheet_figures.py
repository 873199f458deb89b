"""A sheet's figures count the modifiers that always hold."""

import pytest
from msgspec.structs import replace

from rules.common.abilities.model import Ability, Effect
from rules.common.documents import plain
from rules.common.entries import ReadyMade
from rules.common.house_entries import HouseRule
from rules.registry import SYSTEMS
from tests.characters.party import take
from tests.characters.test_house_rules import add
from tests.forms import words


def bonus(about, amount=5):
    return Ability("Gift", effects=(Effect("modifier", about, amount),))


def skill(shown, key):
    return next(one for one in shown["skills"] if one["key"] == key)


@pytest.mark.parametrize(
    ("id", "about", "figure"),
    [
        ("steel-age", "speed", lambda shown: shown["speed"]),
        ("last-war", "movement", lambda shown: shown["fighter"].movement),
        ("mastery", "strength", lambda shown: shown["tiers"][0]["bonus"]),
        ("percentile", "melee", lambda shown: skill(shown, "melee")["score"]),
        ("percentile", "weapon_skill", lambda shown: skill(shown, "melee")["score"]),
        ("percentile", "movement", lambda shown: shown["movement"]),
        ("percentile", "damage", lambda shown: shown["weapons"][0]["damage"]),
        ("percentile", "armour", lambda shown: shown["armour_points"]["head"]),
        ("position", "check", lambda shown: shown["draw_bonus"]),
    ],
)
def test_a_figure_counts_an_abilitys_modifier(id, about, figure):
    system = SYSTEMS[id]
    sheet = system.sheet(next(one for one in system.starter_entries() if isinstance(one, ReadyMade)).sheet)
    gifted = replace(sheet, abilities=(*sheet.abilities, bonus(about)))
    assert figure(system.display(gifted, ())) == figure(system.display(sheet, ())) + 5


def test_a_sheet_counts_a_house_rule_for_its_side_and_stores_nothing_of_it(gm, player):
    character = take(player, "brannoch")
    before = plain(character.sheet)
    add(gm, HouseRule(id="fleet", name="Fleet", abilities=(bonus("speed"),)))
    assert f"Speed {character.sheet.speed + 5} ft" in words(player.get(character.get_absolute_url()))
    character.refresh_from_db()
    assert plain(character.sheet) == before


@pytest.mark.parametrize("secrecy", ["secret", "is_hidden"])
def test_a_rule_that_is_kept_from_players_changes_no_figure_that_they_read(gm, player, secrecy):
    character = take(player, "brannoch")
    add(gm, HouseRule(id="fleet", name="Fleet", abilities=(bonus("speed"),), **{secrecy: True}))
    for visitor, more in (player, 0), (gm, 5):
        assert f"Speed {character.sheet.speed + more} ft" in words(visitor.get(character.get_absolute_url()))
