"""Families, hands and ranges (SA-17, SA-18, SA-33), and Ready (SA-39)."""

import pytest

from rules.common.documents import plain, typed
from rules.common.things import Thing, stacked
from rules.engine.errors import Illegal
from rules.engine.maps import BattleMap
from rules.steel_age.sheet.entries import Bow, Weapon
from rules.steel_age.sheet.weapon_upgrades import give_family, give_range
from tests.rules.steel_age.helpers import HIGH, RELEASE, SYSTEM, Stage, aim, foe, hero

STARTERS = {one.id: one for one in SYSTEM.starter_entries()}


def armed(*ids, carrying=()):
    entries = [STARTERS[id] for id in ids]
    edits = {f"gear.{one.kind}": plain(one) for one in entries if one.kind != "perk"}
    things = plain(stacked(Thing.of(STARTERS[id]) for id in carrying))
    return edits | {"perks": [plain(one) for one in entries if one.kind == "perk"], "things": things}


def declaring(perk, edits):
    stage = Stage(hero("Ada", edits=edits), foe("Ulf", (1, 0)))
    return stage.round(declare={"Ada": {"target": "Ulf", "perk": perk}})


@pytest.mark.parametrize(
    ("perk", "right", "wrong", "needs"),
    [
        ("feint", ["longsword"], ["great-axe", "kite-shield"], "a sword"),
        ("inside-the-guard", ["knife"], ["spear"], "a short blade"),
        ("hold-at-bay", ["halberd"], ["mace"], "a spear"),
        ("drive-back", ["hand-axe"], ["arming-sword"], "an axe"),
        ("shield-rush", ["mace", "buckler"], ["longsword", "buckler"], "a shield"),
    ],
)
def test_a_melee_perk_needs_its_paths_weapon(perk, right, wrong, needs):
    assert declaring(perk, armed(perk, *right)).bonus("Ada.clash.Ulf") != STARTERS[right[0]].reach
    with pytest.raises(Illegal, match=f"needs {needs}"):
        declaring(perk, armed(perk, *wrong))


def test_a_weapon_with_no_family_serves_every_path_but_bare_hands_do_not():
    assert declaring("feint", armed("feint")).bonus("Ada.clash.Ulf") == 1
    with pytest.raises(Illegal, match="needs a sword"):
        declaring("feint", armed("feint") | {"gear.weapon": None})


@pytest.mark.parametrize(("weapon", "bonus"), [("hand-axe", 2), ("great-axe", 0)])
def test_a_shield_is_slung_beside_two_hands(weapon, bonus):
    stage = Stage(hero("Ada", edits=armed(weapon, "kite-shield")), foe("Ulf", (1, 0))).round({"Ulf.clash.Ada": HIGH})
    assert stage.bonus("Ada.defense.Ulf") == bonus


@pytest.mark.parametrize(("bow", "cover"), [("sling", 2), ("war-bow", 0)])
def test_a_shield_is_no_cover_while_two_hands_aim(bow, cover):
    stage = Stage(foe("Ulf", (5, 0), armed("sling")), hero("Ada", edits=armed(bow, "buckler"), facing="E"))
    stage.round(opening={"Ulf": aim("Ada"), "Ada": aim("Ulf")}, closing={"Ulf": RELEASE})
    assert stage.bonus("Ada.dodge.Ulf") == cover


@pytest.mark.parametrize(
    ("bow", "feet"), [(plain(STARTERS["throwing-knives"]), 30), ({"id": "rock", "name": "Rock", "thrown": True}, 60)]
)
def test_a_throw_has_a_range(bow, feet):
    def field(squares):
        return Stage(hero("Ada", edits={"gear.bow": bow}), foe("Ulf", (squares, 0)), map=BattleMap(30, 3))

    assert field(feet // 5).round(opening={"Ada": aim("Ulf")}, closing={"Ada": RELEASE}).rolls("Ada.shot")
    with pytest.raises(Illegal, match=f"Beyond {feet} feet"):
        field(feet // 5 + 1).round(opening={"Ada": aim("Ulf")})


def test_tactics_close_to_a_throws_range():
    stage = Stage(hero("Ada", edits=armed("throwing-knives"), skills={"ranged": "expert"}), foe("Ulf", (9, 0)))
    stage.round(opening={"Ada": stage.suggestion("Ada")})
    assert 1 < 9 - stage["Ada"].at[0] <= 6


def test_ready_says_what_it_changes_and_tactics_draw_the_paths_weapon():
    stage = Stage(hero("Ada", edits=armed("feint", "mace", "buckler", carrying=["longsword"])), foe("Ulf", (9, 0)))
    (actions,) = stage.until("segment", "Ada").menu(stage.board).choices
    (ready,) = [one for one in actions.options if one.label == "Ready"]
    assert ready.then.options[0].hint.endswith("Buckler is slung · allows Feint")
    stage.round(opening={"Ada": stage.suggestion("Ada")})
    assert ([one.id for one in stage["Ada"].sheet.usable_perks], stage["Ada"].has_shield_up) == (["feint"], False)


@pytest.mark.parametrize("id", ["knife", "longsword", "great-axe", "spear", "javelins", "crossbow"])
def test_a_stored_copy_of_a_starter_catches_up(id):
    starter = STARTERS[id]
    stored = {key: value for key, value in plain(starter).items() if key not in ("family", "hands", "range")}
    (give_family if starter.kind == "weapon" else give_range)(stored)
    assert typed(stored, type(starter)) == starter


def test_a_gms_own_stored_weapon_works_as_it_did():
    whip, darts = {"id": "longsword", "name": "Whip"}, {"id": "darts", "name": "Darts", "thrown": True}
    give_family(whip)
    give_range(darts)
    assert (typed(whip, Weapon).family, typed(whip, Weapon).hands, typed(darts, Bow).furthest) == (None, 1, 300)
