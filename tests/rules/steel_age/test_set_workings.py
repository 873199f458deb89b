"""Set Workings, rituals and the surroundings (SA-70, SA-75, SA-78, SA-79)."""

import pytest

from rules.common.documents import plain
from rules.common.obstacles import DoorSettings, Obstacles, Trap
from rules.common.passing_time import PassTime
from rules.engine.errors import Illegal
from rules.engine.lights import Lighting
from rules.steel_age.combat.damage import resilience_of
from rules.steel_age.downtime.set_workings import SetWorking
from tests.rules.steel_age.helpers import (
    BLEEDING,
    COMPLETE,
    EVEN,
    HIGH,
    LOW,
    SYSTEM,
    Stage,
    between_fights,
    foe,
    hero,
    parted,
)

WORKINGS = {one.id: one for one in SYSTEM.starter_entries() if one.kind == "working"}


def caster(id, at=(0, 0), **person):
    edits = {"workings": [plain(WORKINGS[id])]}
    return hero("Ada", at, edits, omen=WORKINGS[id].path, skills={"unseen_craft": "master"}, **person)


def set_on(id, target, *dice, then=(), **terms):
    return between_fights([SetWorking("Ada", id, target, **terms), *then], caster(id), hero("Bo"), dice=dice)


def into_a_fight(live):
    return Stage(hero("Bo", edits=SYSTEM.sheets(live.board)["Bo"]), foe("Ulf", (9, 9)))


def cast_in_a_fight(id, target, *others, at=(0, 0), **setup):
    begin = {"do": "cast", "working": id, "target": target}
    return Stage(caster(id, at), *others, **setup).round(
        {"Ada.cast": HIGH}, opening={"Ada": begin}, closing={"Ada": COMPLETE}
    )


@pytest.mark.parametrize(("minutes", "resilience"), [(59, 2), (60, 0)])
def test_what_would_be_sustained_lasts_an_hour_and_through_a_fight(minutes, resilience):
    stage = into_a_fight(set_on("barkskin", "Bo", HIGH)).round().round()
    assert resilience_of(stage["Bo"]).total == 2
    board = set_on("barkskin", "Bo", HIGH, then=[PassTime(("Bo",), minutes)]).board
    assert [one.until > board.clock for one in board.fighters["Bo"].active] == [bool(resilience)]
    assert not board.fighters["Ada"].sustaining


def test_a_sleep_lasts_on_the_clock_and_then_for_its_own_rounds_of_a_fight():
    live = set_on("lullaby", "Bo", HIGH, EVEN)
    assert [(one.condition, one.until) for one in live.board.fighters["Bo"].active] == [("asleep", 20)]
    stage = into_a_fight(live)
    assert ["asleep" in stage.round()["Bo"].conditions for _ in range(3)] == [True, True, False]


@pytest.mark.parametrize(("resists", "health"), [(EVEN, 5), ((6, 6), 9)])
def test_the_target_rolls_and_is_hurt(resists, health):
    assert set_on("furnace-breath", "Bo", (4, 4), resists).board.fighters["Bo"].health == health


def test_a_stranger_rolls_too():
    won, lost = (set_on("furnace-breath", "stranger", (4, 4), EVEN, stranger=bonus) for bonus in (3, 4))
    assert "for 4 damage" in won.events[0].for_gm.text
    assert lost.events[0].for_gm.tone == "miss"


def test_an_area_that_is_set_catches_only_its_target():
    board = set_on("long-winter", "Bo", (4, 4), EVEN, LOW).board
    assert (set(board.fighters["Bo"].conditions), board.fighters["Ada"].conditions) == ({"chilled", "slowed"}, {})


def test_there_is_no_ritual_while_someone_bleeds():
    with pytest.raises(Illegal, match="no time for a ritual"):
        between_fights([SetWorking("Ada", "dream-of-home")], caster("dream-of-home"), hero("Bo", edits=BLEEDING))


def test_a_glare_finished_in_the_closing_lasts_through_the_next_melee():
    stage = cast_in_a_fight("noon-glare", "Ulf", foe("Ulf", (3, 0)))
    assert "blind" in stage["Ulf"].conditions
    stage.until("declare", "Ada", opening={"Ulf": {"do": "move", "path": [(2, 0), (1, 0)]}})
    assert "blind" in stage["Ulf"].conditions
    assert "blind" not in stage.round()["Ulf"].conditions


def test_a_door_is_opened_in_a_fight():
    obstacles = Obstacles({"gap": DoorSettings("barred")})
    stage = cast_in_a_fight(
        "the-smiths-word", "surroundings", foe("Ulf", (19, 11)), at=(3, 2), map=parted(door=True), obstacles=obstacles
    )
    assert stage.board.grid.opened == {"gap"}


def test_only_what_is_in_sight_is_found_in_a_fight():
    traps = tuple(Trap(id=id, at=at, harm="1d6") for id, at in (("near", (1, 1)), ("behind", (6, 2))))
    obstacles = Obstacles({"gap": DoorSettings("locked", is_secret=True)}, traps)
    stage = cast_in_a_fight(
        "nothing-hidden", "surroundings", foe("Ulf", (19, 11)), at=(3, 2), map=parted(door=True), obstacles=obstacles
    )
    assert (stage.board.obstacles.found, stage.board.obstacles.doors) == (("near",), {"gap": DoorSettings("locked")})


@pytest.mark.parametrize(("id", "is_seen"), [("coal-in-the-palm", True), ("owls-eyes", False)])
def test_light_and_night_sight_work_in_a_fight(id, is_seen):
    stage = cast_in_a_fight(id, "Ada", foe("Ulf", (5, 0)), lighting=Lighting(True))
    ada, ulf = stage["Ada"], stage["Ulf"]
    assert (stage.board.can_see(ada, ulf), stage.board.can_see(ulf, ada)) == (True, is_seen)


@pytest.mark.parametrize("id", ["false-footfall", "salt-lung", "verdict"])
def test_a_daze_finished_in_the_closing_costs_the_next_opening(id):
    stage = cast_in_a_fight(id, "Ulf", foe("Ulf", (5, 0), {"outright.health": 40}))
    stage.asked.clear()
    assert ("opening", "Ulf") not in stage.round().asked


@pytest.mark.parametrize("condition", ["asleep", "bound"])
def test_the_helpless_set_no_working(condition):
    ada = caster("barkskin", conditions=[condition])
    with pytest.raises(Illegal, match=condition.title()):
        between_fights([SetWorking("Ada", "barkskin")], ada, dice=[HIGH])


@pytest.mark.parametrize(
    ("melee", "foes", "does"), [("skilled", 2, "move"), ("skilled", 1, "cast"), ("trained", 2, "cast")]
)
def test_a_good_fighter_does_not_hang_back_to_hinder_one_of_many(melee, foes, does):
    edits, skills = {"workings": [plain(WORKINGS["noon-glare"])]}, {"unseen_craft": "master", "melee": melee}
    ada = hero("Ada", edits=edits, omen="Pravon", skills=skills)
    stage = Stage(ada, hero("Bo", (0, 1)), *[foe(f"Ulf{row}", (7, row)) for row in range(foes)])
    assert stage.suggestion("Ada")["do"] == does
