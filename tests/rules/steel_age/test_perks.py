"""SA-14."""

import pytest

from rules.engine.errors import Illegal
from tests.rules.steel_age.helpers import ARCHER, HIGH, RELEASE, SYSTEM, Stage, aim, foe, hero

TRICK = {"Ada": {"target": "Ulf", "perk": "trick"}}


def perked(ranged=False, **bonuses):
    effects = [{"does": "modifier", "about": about, "amount": amount} for about, amount in bonuses.items()]
    abilities = [{"when": "use", "effects": effects}]
    return {"perks": [{"id": "trick", "name": "Trick", "ranged": ranged, "abilities": abilities}]}


def test_a_declared_perk_adds_to_clash_press_and_damage():
    stage = Stage(hero("Ada", (0, 0), perked(clash=1, press=2, damage=3)), foe("Ulf", (1, 0))).round(declare=TRICK)
    assert (stage.bonus("Ada.clash.Ulf"), stage.bonus("Ada.press"), stage["Ulf"].health) == (1, 2, 6)
    assert stage.round().bonus("Ada.press") == 0


def test_a_declared_perk_adds_to_defence():
    stage = Stage(hero("Ada", (0, 0), perked(defence=2)), foe("Ulf", (1, 0)))
    assert stage.round({"Ulf.clash.Ada": HIGH}, declare=TRICK).bonus("Ada.defense.Ulf") == 2


def test_a_melee_perk_is_over_by_the_closing():
    stage = Stage(hero("Ada", (0, 0), perked(resilience=5)), foe("Ulf", (1, 0)), foe("Orm", (5, 0), **ARCHER))
    stage.round({"Orm.shot": (5, 5)}, opening={"Orm": aim("Ada")}, declare=TRICK, closing={"Orm": RELEASE})
    assert stage["Ada"].health == 6


def test_a_ranged_perk_is_declared_with_the_release():
    stage = Stage(hero("Ada", (0, 0), perked(True, shot=1, damage=2), **ARCHER), foe("Ulf", (5, 0)))
    stage.round(opening={"Ada": aim("Ulf")}, closing={"Ada": RELEASE | {"perk": "trick"}})
    assert (stage.bonus("Ada.shot"), stage["Ulf"].health) == (1, 7)


@pytest.mark.parametrize("edits", [{}, perked(True, shot=1)], ids=["unknown", "ranged"])
def test_only_a_known_melee_perk_is_declared_in_melee(edits):
    with pytest.raises(Illegal):
        Stage(hero("Ada", (0, 0), edits), foe("Ulf", (1, 0))).round(declare=TRICK)


@pytest.mark.parametrize(
    ("rank", "path", "is_legal"),
    [("expert", "Dueling", True), ("skilled", "Dueling", False), ("expert", "Reach", False)],
)
def test_a_perk_needs_its_path_and_rank(rank, path, is_legal):
    perk = {"id": "trick", "name": "Trick", "path": "Dueling", "rank": "expert"}
    sheet = SYSTEM.sheet({"ranks": {"melee": rank}, "paths": {"melee": path}, "perks": [perk]})
    assert list(dict(SYSTEM.problems(sheet))) == ([] if is_legal else ["perks"])


@pytest.mark.parametrize(("path", "is_legal"), [("Burglar", True), ("Cutpurse", False)])
def test_a_perk_can_belong_to_a_path_outside_combat(path, is_legal):
    perk = {"id": "trick", "name": "Trick", "path": "Burglar"}
    sheet = SYSTEM.sheet({"ranks": {"thievery": "skilled"}, "paths": {"thievery": path}, "perks": [perk]})
    assert (list(dict(SYSTEM.problems(sheet))), sheet.declared_perks) == ([] if is_legal else ["perks"], {})
