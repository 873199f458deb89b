"""Set Workings in a place: on its foes, its doors and its dark, and rituals that take time."""

import pytest

from places import noticing
from places.obstacles import door_settings, feature_state
from places.seeing import sight_of
from play.fights.lookup import look_at_fight
from rules.common.documents import plain
from rules.common.features import DoorSettings, Prop, Trap
from rules.engine.lights import Lighting
from rules.registry import SYSTEMS
from tests.characters import conftest
from tests.characters.party import answer, fresh, harm, order, outlook, owed, put, roll
from tests.forms import OpenForm, words
from tests.places.delves import Delve
from tests.places.fights import Brawl
from tests.play.tables import foe

dice = conftest.dice
WORKINGS = {one.id: one for one in SYSTEMS["steel-age"].starter_entries() if one.kind == "working"}


class Casting(Delve):
    def __init__(self, gm, player, dice, ids, *foes, at=(2, 3), **plan):
        super().__init__(gm, {player: ("odile", at)}, *foes, **plan)
        self.player, self.dice, (self.odile,) = player, dice, self.heroes.values()
        put(gm, self.odile, workings=[plain(WORKINGS[id]) for id in ids], ranks__unseen_craft="master")

    @property
    def form(self):
        return roll(self.player, self.odile, "set_working")

    def cast(self, working, target="", dice=(6, 6)):
        self.dice += dice
        return words(self.form.save(working=working, target=target))

    def take_back(self):
        self.send(self.gm, "take-back", self.campaign.acts.standing().last().key)


@pytest.fixture
def enter(gm, player, dice):
    return lambda ids, *foes, **plan: Casting(gm, player, dice, ids, *foes, **plan)


def test_a_foe_put_to_sleep_notices_nobody_and_is_asleep_when_the_fight_begins(enter):
    ulf, unseen = foe("bandit", (5, 3), name="Ulf"), foe("bandit", (14, 1), name="Orm")
    delve = enter(["lullaby"], ulf, unseen)
    assert "Orm" not in words(delve.player.get(delve.form.url))
    assert "%" not in outlook(delve.form, target=ulf.id)
    assert "Ulf is Asleep" in delve.cast("lullaby", ulf.id, (6, 6, 1, 1))
    assert not any(one.foe_notices for one in noticing.sightings(delve.visit))
    brawl = Brawl(delve, ulf)
    board = look_at_fight(delve.campaign, brawl.id).live.board
    assert "asleep" in board.fighters[ulf.id].conditions


def test_a_foe_who_is_hurt_stays_hurt_and_the_gm_is_asked_about_a_fight(enter):
    ulf = foe("bandit", (5, 3), name="Ulf")
    delve = enter(["furnace-breath"], ulf)
    delve.cast("furnace-breath", ulf.id, (4, 4, 3, 3))
    assert delve.visit.residents[ulf.id].sheet["vitals"]["health"]
    assert delve.visit.state.noticed == {ulf.id: delve.odile.piece}
    assert "on guard" in words(delve.form.send(target=ulf.id))
    delve.take_back()
    assert ulf.id not in delve.visit.state.residents
    delve.cast("furnace-breath", ulf.id, (6, 6, 1, 1, 6, 6))
    assert (delve.visit.state.residents[ulf.id].fate, bool(delve.visit.state.residents[ulf.id].pile)) == ("dead", True)


def test_range_counts(enter):
    ulf = foe("bandit", (7, 7), name="Ulf")
    assert "beyond 30 feet" in outlook(enter(["lullaby"], ulf, at=(0, 0)).form, target=ulf.id)


def test_finding_opening_disarming_and_sensing(enter):
    features = Trap(id="pit", at=(5, 3), name="Pit", harm="1d6"), Prop(id="cache", at=(4, 4), is_hidden=True)
    ids = "nothing-hidden", "the-smiths-word", "doom-forestalled", "warmth-of-the-living"
    doors = {"door": DoorSettings("barred", is_secret=True)}
    delve = enter(ids, foe("bandit", (14, 1)), at=(6, 3), doors=doors, features=features)
    assert "No fastened door" in outlook(delve.form, working="the-smiths-word")
    assert "No known trap" in outlook(delve.form, working="doom-forestalled")
    assert "senses 1 creature to the east" in delve.cast("warmth-of-the-living")
    assert "finds a secret door, “Pit” and something hidden" in delve.cast("nothing-hidden")
    delve.cast("doom-forestalled")
    delve.cast("the-smiths-word")
    assert (delve.visit.door("door").is_open, feature_state(delve.visit, "pit").is_spent) == (True, True)
    delve.take_back()
    assert door_settings(delve.visit, "door").fastening == "barred"


@pytest.mark.parametrize("id", ["coal-in-the-palm", "owls-eyes"])
def test_the_dark_gives_way_until_the_clock_ends_it(enter, id):
    delve = enter([id], lighting=Lighting(True))
    delve.cast(id)
    assert sight_of(delve.visit, delve.player.member).sees((6, 3))
    OpenForm(delve.gm, delve.gm.url("pass-time")).save(days=1)
    assert not sight_of(delve.visit, delve.player.member).sees((6, 3))


@pytest.fixture
def ritual(enter):
    delve = enter(["green-mending"], foe("bandit", (14, 1)))
    harm(delve.gm, delve.odile, damage=4)
    delve.began, delve.health = delve.campaign.clock, fresh(delve.odile).sheet.health
    delve.cast("green-mending")
    return delve


def came_to(ritual):
    sheet = fresh(ritual.odile).sheet
    return ritual.campaign.clock - ritual.began, sheet.health - ritual.health, sheet.vitals.lingering_strain


def test_a_ritual_takes_its_hour_once_the_gm_lets_it(ritual, gm, player):
    assert (came_to(ritual), owed(player)) == ((0, 0, 0), [])
    answer(gm)
    answer(player)
    assert came_to(ritual) == (60, 3, 2)
    ritual.take_back()
    assert came_to(ritual) == (0, 0, 0)


def test_harm_breaks_off_a_ritual(ritual, gm):
    harm(gm, ritual.odile, damage=1)
    assert (came_to(ritual), owed(gm)) == ((0, -1, 2), [])


def test_a_fight_breaks_off_a_ritual(ritual, gm):
    Brawl(ritual, *ritual.visit.plan.entrants)
    assert came_to(ritual) == (0, 0, 2)
    assert not ritual.campaign.procedures.filter(is_open=True).exists()


def test_the_gm_breaks_off_a_ritual(ritual, gm):
    ((url, token),) = owed(gm)
    gm.post(url, {"token": token, f"{token}:button": "False"})
    assert came_to(ritual) == (30, 0, 2)


def test_a_caster_does_nothing_else_during_a_ritual(ritual, gm):
    attempts = ritual.form.send(working="green-mending"), order(gm, "journey").send(), order(gm, "rest").send()
    assert ["in the middle of Green Mending" in words(one) for one in attempts] == [True] * 3
    assert (came_to(ritual), len(owed(gm))) == ((0, 0, 0), 1)


def test_a_caster_stays_where_the_ritual_is_until_it_is_over(ritual, gm, player):
    assert "in the middle of Green Mending" in ritual.walk(player, (3, 3), expect=400).text
    answer(gm)
    answer(player)
    ritual.walk(player, (3, 3))
    assert ritual.at(player) == (3, 3)
