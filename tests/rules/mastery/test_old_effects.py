import pytest

from rules.common.abilities.model import Effect
from rules.common.documents import typed
from rules.engine.upgrading import Versions
from rules.mastery.combat.spells import ApplySpell
from tests.rules.mastery.helpers import MASTERY

OLD_SPELL = {"id": "old", "name": "Old"}


def upgraded(stored, kind):
    MASTERY.upgrader.upgrade(stored, kind, Versions())
    return typed(stored, kind)


@pytest.mark.parametrize(
    ("id", "fields"),
    [
        ("cinder", {"dice": "d8"}),
        ("gust", {"harm": "sky", "condition": "prone"}),
        ("unravel", {"effect": "counter"}),
        ("make-whole", {"effect": "heal", "dice": "2d8", "treats": True}),
        ("grave-chill", {"harm": "void", "dice": "d12", "condition": "impaired", "tier": 2}),
        ("red-draught", {"heals": "d8"}),
        ("hartshorn", {"cures": "impaired"}),
        ("ember-blade", {"extra_dice": "d3"}),
        ("dagger", {"extra_dice": "", "extra_harm": "fire"}),
    ],
)
def test_an_old_starter_does_what_todays_does(id, fields):
    today = MASTERY.starters[id]
    assert upgraded({"id": id, "name": today.name} | fields, type(today)).abilities == today.abilities


def test_an_old_sheet_keeps_its_parries_and_its_spells():
    stored = {"nature": {"parries_shots": True, "parries_with_bow": False}, "spells": [OLD_SPELL | {"dice": "1"}]}
    sheet = upgraded(stored, MASTERY.sheet_type)
    assert [one.effect for one in sheet.passives] == [Effect("parry", "shots")]
    assert sheet.spells[0].when_cast[0].effects == (Effect("harm", "fire", 1),)


def test_a_spell_in_flight_keeps_its_roll():
    spell = OLD_SPELL | {"dice": "2d6", "condition": "prone"}
    stored = {"step": "undergo", "who": "z", "spell": spell, "caster": "a", "amount": 11, "exploded": True}
    step = upgraded(stored, ApplySpell)
    assert step.effects == (Effect("harm", "fire", 11), Effect("condition", "prone", 1))
    assert step.spell.summary == "1 magan, Fast, 2d6 fire, Prone, 30 ft"
