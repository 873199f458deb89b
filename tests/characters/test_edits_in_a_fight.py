"""Whatever follows from an edit in mid-fight follows on the board too."""

from random import Random

import pytest

from characters.sections import sections_of
from play.fights.lookup import open_fight
from rules.registry import SYSTEMS
from steelage.demo import make_demo
from tests.campaigns.visitors import Visitor
from tests.characters.party import fighter, fresh, section
from tests.forms import OpenForm

EDITS = 12


def assert_agreed(fight, hero):
    system, sheet = fight.campaign.system, fresh(hero).document["sheet"]
    on_board = system.sheets(open_fight(fight.campaign, fight.pk).live.board)[hero.piece]
    assert {name: on_board[name] for name in system.fight_fields} == {name: sheet[name] for name in system.fight_fields}


def assert_reopens(gm, fight):
    (end,) = [order.key for order in fight.campaign.system.rulings if order.title == "End the fight"]
    OpenForm(gm, gm.url("ruling", fight.pk, end)).save()
    reply = gm.command("reopen", fight.pk)
    assert reply.status_code == 204, reply.text


def test_a_swapped_focus_is_unattuned_on_the_board_too(db):
    seat, _, fight = make_demo(SYSTEMS["last-war"])
    gm, hero = Visitor(seat), next(one for one in fight.characters.all() if one.sheet.gear.focus)
    first = hero.sheet.gear.focus.id
    for focus in ("fallen-star", first):
        section(gm, hero, "gear").save({"sheet.gear.focus": focus}, allow="on")
        assert not fighter(fight, hero).sheet.vitals.attuned
        assert_agreed(fight, hero)
    assert_reopens(gm, fight)


def another_value(field, random):
    if choices := [value for value, _ in getattr(field, "choices", ()) if isinstance(value, str | int)]:
        return random.choice(choices)
    if getattr(field, "max_value", None) is not None:
        return random.randint(field.min_value, min(field.max_value, field.min_value + 12))
    return None


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_sheet_and_board_agree_after_any_edits(db, system):
    seat, _, fight = make_demo(system)
    gm, hero, random, saved = Visitor(seat), fight.characters.first(), Random(1), 0
    parts = [one for one in sections_of(hero) if not one.rows]
    paths = [
        (one.key, field.path)
        for one in parts
        for field in one.fields
        if field.path.split(".")[1] in system.fight_fields and field.kind in ("number", "choice", "entry")
    ]
    for key, path in random.sample(paths, min(EDITS, len(paths))):
        form = section(gm, hero, key)
        if field := form.response.context["form"].fields.get(path):
            saved += form.send({path: another_value(field, random)}, allow="on").status_code == 204
            assert_agreed(fight, hero)
    assert saved >= min(EDITS // 2, len(paths))
    assert_reopens(gm, fight)
