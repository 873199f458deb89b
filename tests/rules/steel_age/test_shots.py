"""Range, cover, strays and reloading (SA-31 to SA-35)."""

import pytest

from rules.engine.errors import Illegal
from rules.engine.maps import BattleMap, Ground
from rules.steel_age.gm.rulings import SetCover
from tests.rules.steel_age.helpers import ARCHER, RELEASE, Stage, aim, foe, hero, move

RANGE = BattleMap(64, 1)
HEDGE = BattleMap(20, 12, ground=(Ground((5, 2), cover=True),))
COVER = {"do": "cover"}


def shoot(stage, dice=None, **opening):
    return stage.round(dice, opening={"Ada": aim("Ulf")} | opening, closing={"Ada": RELEASE})


@pytest.mark.parametrize(
    ("feet", "band"), [(30, 0), (35, 1), (60, 1), (65, 2), (120, 2), (125, 3), (240, 3), (245, 4), (300, 4)]
)
def test_range_bands(feet, band):
    assert shoot(Stage(hero("Ada", **ARCHER), foe("Ulf", (feet // 5, 0)), map=RANGE)).bonus("Ulf.dodge.Ada") == band


def test_no_shot_beyond_the_last_band():
    with pytest.raises(Illegal):
        shoot(Stage(hero("Ada", **ARCHER), foe("Ulf", (61, 0)), map=RANGE))


@pytest.mark.parametrize(
    ("at", "action", "cover"),
    [((1, 2), {"do": "wait"}, 2), ((1, 2), COVER, 4), ((1, 2), {"do": "prone"}, 2), ((11, 2), COVER, 0)],
)
def test_low_cover_counts_on_the_line_of_the_shot(at, action, cover):
    stage = Stage(hero("Ada", at, **ARCHER), foe("Ulf", (6, 2)), map=HEDGE)
    assert shoot(stage, Ulf=action).bonus("Ulf.dodge.Ada") == cover


def test_moving_gives_up_solid_cover():
    stage = Stage(hero("Ada", (1, 2), **ARCHER), foe("Ulf", (6, 2)), map=HEDGE)
    stage.round(opening={"Ulf": COVER}, closing={"Ulf": move((7, 2))})
    assert shoot(stage, Ulf=move((6, 2))).bonus("Ulf.dodge.Ada") == 2


def test_taking_cover_needs_some():
    with pytest.raises(Illegal):
        Stage(hero("Ada"), foe("Ulf", (9, 9)), map=HEDGE).round(opening={"Ada": COVER})


@pytest.mark.parametrize(("conditions", "cover"), [([], 2), (["blind"], 0), (["restrained"], 0), (["prone"], 2)])
def test_a_shield_is_cover_while_it_can_be_raised(conditions, cover):
    ulf = foe("Ulf", (5, 0), shield=1, facing="W", conditions=conditions)
    assert shoot(Stage(hero("Ada", **ARCHER), ulf)).bonus("Ulf.dodge.Ada") == cover


def test_the_gm_sets_the_cover_of_one_shot():
    stage = Stage(hero("Ada", **ARCHER), foe("Ulf", (5, 0), shield=1, facing="W")).rule(SetCover("Ada", "none"))
    assert [shoot(stage).bonus("Ulf.dodge.Ada") for _ in range(2)] == [0, 2]


def test_the_unaware_dodge_with_a_flat_four_and_wake_their_side():
    ulf = foe("Ulf", (5, 0), shield=1, facing="W", fatigue=3, conditions=["unaware"])
    stage = shoot(Stage(hero("Ada", **ARCHER), ulf, foe("Orm", (9, 9), conditions=["unaware"])), {"Ada.shot": (2, 3)})
    assert stage["Ulf"].health == 8
    assert stage["Orm"].is_aware


def crowd():
    return Stage(hero("Ada", (0, 2), **ARCHER), hero("Bo", (5, 1)), hero("Cy", (5, 3)), foe("Ulf", (5, 2)))


@pytest.mark.parametrize(("face", "healths"), [(1, [7, 9]), (2, [9, 7])])
def test_a_miss_by_three_strays_among_two_allies(face, healths):
    stage = shoot(crowd(), {"Ada.shot": (3, 3), "Ada.stray": (face,)})
    assert [stage[name].health for name in ("Bo", "Cy")] == healths


def test_a_miss_by_two_is_safe_among_two_allies():
    stage = shoot(crowd())
    assert (stage.bonus("Ulf.dodge.Ada"), stage["Bo"].health, stage["Cy"].health) == (2, 9, 9)


def test_a_thrown_weapon_uses_prowess():
    ada = hero("Ada", prowess=12, mind=2, bow={"thrown": True}, skills={"ranged": "trained"})
    stage = shoot(Stage(ada, foe("Ulf", (5, 0))))
    assert (stage.bonus("Ada.shot"), stage["Ulf"].health) == (3, 6)


def test_every_reload_segment_is_needed():
    stage, reload = shoot(Stage(hero("Ada", bow={"reload": 2}), foe("Ulf", (5, 0)))), {"Ada": {"do": "reload"}}
    with pytest.raises(Illegal):
        stage.round(opening=reload, closing={"Ada": aim("Ulf")})
    assert len(shoot(stage.round(closing=reload)).rolls("Ada.shot")) == 2
