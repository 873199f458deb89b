"""Locks, traps, containers and people, as they are played."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from campaigns.acts.clock import pass_time
from campaigns.acts.commands import commanding
from campaigns.creation import create_campaign
from campaigns.models import Page
from characters.belongings import holders, loot
from characters.belongings.moving import move
from characters.ledger import WORLD
from places.obstacles import door_settings, feature_state
from play.procedures import procedures
from rules.common.checks import Check
from rules.common.documents import plain
from rules.common.entries import ReadyMade
from rules.common.features import DoorSettings, Person, Pin, Prop, Trap
from rules.common.things import Thing, stacked
from rules.registry import SYSTEMS
from tests.campaigns.visitors import Visitor
from tests.forms import OpenForm
from tests.places.delves import Delve
from tests.places.fights import Brawl
from tests.play.tables import foe

DOOR = 8, 3.5
LOCKED = {"door": DoorSettings("locked", key="Iron key")}
IDOL = Thing("Jade idol")
CHEST = Prop(id="chest", at=(5, 5), name="Chest", things=stacked([IDOL]), coins=30)
every_system = pytest.mark.parametrize("system", SYSTEMS)


@pytest.fixture
def system():
    return "steel-age"


@pytest.fixture
def gm(system, owner):
    return Visitor(create_campaign("The Salt Road", system, owner))


@pytest.fixture
def enter(gm, player, system, monkeypatch):
    for module in ("play.procedures.resolver", "places.features.searching"):
        monkeypatch.setattr(f"{module}.DICE", Random(1))
    slug = next(entry.id for entry in SYSTEMS[system].starter_entries() if isinstance(entry, ReadyMade))
    return lambda at=(2, 3), **plan: Exploring(gm, {player: (slug, at)}, **plan)


class Exploring(Delve):
    def do(self, visitor, route, do="", id="door", **options):
        return self.send(visitor, route, piece=next(iter(self.heroes.values())).piece, id=id, door=id, do=do, **options)

    def card(self, visitor, x, y):
        return visitor.get(visitor.url("place-card"), {"x": x, "y": y}).text

    def sheet(self):
        return self.campaign.characters.get().sheet

    def answer_rolls(self):
        while waiting := procedures.waiting(self.campaign):
            procedure, resolver = waiting[0]
            response = self.gm.command("answer-procedure", procedure.pk, token=resolver.live.prompts[0].token)
            assert response.status_code in (200, 204), response.text

    def wait_an_hour(self):
        with commanding(self.campaign.pk) as campaign:
            pass_time(campaign, 60)

    def until(self, is_done, attempt):
        for _ in range(40):
            attempt()
            self.answer_rolls()
            if is_done():
                return
            self.wait_an_hour()
        raise AssertionError("it never worked")

    def take_back(self):
        self.send(self.gm, "take-back", self.campaign.acts.standing().last().key)


def easiest(system):
    return Check(difficulty=next(iter(SYSTEMS[system].checks.difficulties)))


def hardest(system):
    return Check(difficulty=list(SYSTEMS[system].checks.difficulties)[-1])


def test_a_key_opens_a_locked_door_and_nothing_else_does(enter, player):
    delve = enter(doors=LOCKED)
    delve.do(player, "use-door", open=1, expect=400)
    assert "no key" in delve.do(player, "work-lock", "open", expect=400).text
    assert "Iron key" not in delve.card(player, *DOOR)
    tapped = delve.send(player, "place-tap", piece=delve.piece(player), x=8, y=3.5, expect=200).text
    assert ("Force it" in tapped, "Walk here" in tapped) == (True, False)
    delve.take_back()
    with commanding(delve.campaign.pk) as campaign:
        move(campaign, WORLD, delve.piece(player), things=[Thing("iron key")])
    assert "Unlock it" in delve.card(player, *DOOR)
    delve.do(player, "work-lock", "open")
    assert (delve.visit.grid.opened, delve.at(player)) == ({"door"}, (7, 3))
    delve.take_back()
    assert (door_settings(delve.visit, "door").fastening, delve.at(player)) == ("locked", (2, 3))


@pytest.mark.parametrize(("side", "status"), [((7, 3), 204), ((8, 3), 400)])
def test_a_bar_lifts_from_its_own_side(enter, player, side, status):
    delve = enter((7, 3), doors={"door": DoorSettings("barred", barred_from=side)})
    assert "Pick the lock" not in delve.card(player, *DOOR)
    delve.do(player, "work-lock", "pick", expect=400)
    delve.do(player, "work-lock", "open", expect=status)


@every_system
def test_a_door_is_forced_by_the_systems_check_in_one_act(enter, player, system):
    delve = enter((7, 3), doors={"door": DoorSettings("locked", force=easiest(system))})
    assert SYSTEMS[system].checks.describe("force", easiest(system)) in delve.card(player, *DOOR)
    delve.until(lambda: delve.visit.grid.opened, lambda: delve.do(player, "work-lock", "force"))
    delve.take_back()
    assert door_settings(delve.visit, "door").fastening == "locked"


def test_a_failed_try_can_be_made_again_after_an_hour(enter, player, system):
    delve = enter(doors={"door": DoorSettings("locked", pick=hardest(system))})
    delve.do(player, "work-lock", "pick")
    delve.answer_rolls()
    assert "again in 60 minutes" in delve.do(player, "work-lock", "pick", expect=400).text
    assert not delve.campaign.acts.last().is_offered_to(player.member)
    delve.wait_an_hour()
    delve.do(player, "work-lock", "pick")


def test_a_try_can_be_finished_after_its_place_is_deleted(enter, gm, player, system):
    delve = enter((7, 3), doors={"door": DoorSettings("locked", force=easiest(system))})
    delve.campaign.characters.update(dice="typed")
    delve.do(player, "work-lock", "force")
    assert procedures.waiting(delve.campaign)
    assert gm.command("delete-encounter", delve.encounter.pk).status_code == 200
    delve.answer_rolls()


def test_the_gm_unlocks_locks_reveals_and_opens_at_a_tap(enter, gm, player):
    delve = enter(doors={"door": DoorSettings("locked", is_secret=True)})
    for do, after in ("unlock", "secret"), ("lock", "secret, locked"), ("reveal", "locked"), ("open", ""):
        assert do in delve.card(gm, *DOOR)
        delve.do(gm, "rule-on-door", do)
        assert door_settings(delve.visit, "door").in_words == after


@every_system
def test_a_trap_halts_a_walk_and_runs_its_own_check_and_harm(enter, player, system):
    delve = enter(features=(Trap(id="pit", at=(4, 3), runs_itself=True, harm="3", avoid=hardest(system)),))
    whole = delve.sheet()
    delve.walk(player, (7, 3))
    assert delve.at(player) == (4, 3)
    if system == "steel-age":
        assert "is waiting for a roll" in delve.walk(player, (7, 3), expect=400).text
    delve.answer_rolls()
    assert delve.sheet() != whole
    assert 'data-feature="pit"' in delve.page(player)
    delve.take_back()
    assert (delve.sheet(), delve.at(player)) == (whole, (2, 3))
    assert 'data-feature="pit"' not in delve.page(player)


def test_a_trigger_waits_for_the_gm(enter, gm, player):
    delve = enter(features=(Trap(id="bell", at=(4, 3), words="A gong sounds.", note="The guards wake."),))
    delve.walk(player, (7, 3))
    assert "The guards wake." in delve.page(gm)
    assert "gong" not in delve.page(player)
    delve.walk(player, (7, 3), expect=400)
    delve.do(gm, "rule-on-feature", "pass", "bell")
    delve.do(gm, "rule-on-feature", "spring", "bell", expect=409)
    delve.walk(player, (5, 3))
    delve.walk(player, (2, 3))
    delve.do(gm, "rule-on-feature", "spring", "bell")
    assert "A gong sounds." in (page := delve.page(player))
    assert 'data-feature="bell"' not in page
    delve.walk(player, (2, 3))
    delve.walk(player, (7, 3))
    assert delve.at(player) == (7, 3)


def test_a_search_finds_what_is_near_and_a_found_trap_is_walked_round_and_disarmed(enter, player, system):
    easy = easiest(system)
    pit = Trap(id="pit", at=(4, 3), runs_itself=True, harm="1", find=easy, disarm=easy)
    near, far, walled = (
        replace(CHEST, id=f"x{at[0]}", at=at, is_hidden=True, find=easy) for at in [(5, 5), (1, 3), (8, 5)]
    )
    delve = enter((6, 3), features=(pit, near, far, walled), doors={"door": DoorSettings(is_secret=True, find=easy)})
    delve.until(lambda: delve.visit.door("door").is_found, lambda: delve.do(player, "search"))
    assert {id for id, state in delve.visit.state.features.items() if state.is_found} == {"pit", "x5"}
    delve.walk(player, (2, 3))
    assert delve.at(player) == (2, 3)
    delve.until(
        lambda: feature_state(delve.visit, "pit").is_spent, lambda: delve.do(player, "use-feature", "disarm", "pit")
    )
    assert "harmless" in delve.card(player, 4.5, 3.5)


def test_a_step_aside_gives_no_second_roll_for_the_same_secret(enter, player, system):
    delve = enter((6, 3), doors={"door": DoorSettings(is_secret=True, find=hardest(system))})
    delve.do(player, "search")
    delve.do(player, "search", expect=400)
    delve.walk(player, (7, 3))
    delve.do(player, "search")
    assert sum("Looking for a secret door" in entry.gm_text for entry in delve.campaign.log.all()) == 1


def test_a_container_is_looted_within_reach_and_refills_on_reset(enter, gm, player):
    delve = enter(features=(CHEST,))
    delve.do(player, "use-feature", "examine", "chest")
    assert "Jade idol" in delve.card(player, 5.5, 5.5)
    (pile,), beside, piece = holders.of_kind(delve.campaign, loot.CONTAINER), delve.at(player), delve.piece(player)
    delve.walk(player, (1, 1))
    assert "Jade idol" not in delve.card(player, 5.5, 5.5)
    for route, ids in ("loot-thing", [IDOL.key]), ("stash-loot", []), ("split-loot", []):
        delve.send(player, route, pile.key, *ids, to=piece, expect=400)
    delve.walk(player, beside)
    delve.send(player, "loot-thing", pile.key, IDOL.key, to=piece)
    assert IDOL.key in delve.sheet().things
    assert delve.campaign.acts.last().title.endswith("takes Jade idol from “Chest”")
    delve.do(player, "use-feature", "examine", "chest")
    assert "Jade idol" not in delve.card(player, 5.5, 5.5)
    delve.send(gm, "reset-place")
    delve.do(player, "use-feature", "examine", "chest")
    assert "Jade idol" in delve.card(player, 5.5, 5.5)


def test_what_the_gm_adds_to_an_opened_container_is_there_at_the_next_look(enter, player):
    delve = enter(features=(CHEST,))
    delve.do(player, "use-feature", "examine", "chest")
    delve.encounter.stored_plan = plain(replace(delve.visit.plan, features=(replace(CHEST, coins=50),)))
    delve.encounter.save()
    delve.do(player, "use-feature", "examine", "chest")
    (pile,) = holders.of_kind(delve.campaign, loot.CONTAINER)
    assert (pile.coins, pile.things) == (50, CHEST.things)


def test_the_gm_is_told_who_wants_to_talk_and_a_page_is_linked_only_once_shared(enter, gm, player):
    person = Person(id="odo", at=(5, 5), name="Odo", words="Well met.", note="He lies.", page="The hermit")
    delve = enter(features=(person, Pin(id="pin", at=(1, 1), page="The hermit")))
    page = delve.campaign.pages.create(author=gm.member, title="The hermit")
    assert page.get_absolute_url() in delve.card(gm, 1.5, 1.5)
    assert "Well met." in (card := delve.card(player, 5.5, 5.5))
    assert "hermit" not in card
    assert "lies" not in card
    page.audience = Page.Audience.SHARED
    page.save()
    assert page.get_absolute_url() in delve.card(player, 5.5, 5.5)
    delve.do(player, "use-feature", "talk", "odo")
    assert 'id="talk-odo"' in delve.page(gm)
    delve.do(gm, "rule-on-feature", "end-talk", "odo")
    assert 'id="talk-odo"' not in delve.page(gm)


def test_pins_and_people_follow_a_renamed_page_but_not_its_younger_namesake(enter, gm):
    delve = enter(
        features=(Person(id="odo", at=(5, 5), page="the hermit"), Pin(id="pin", at=(1, 1), page="The hermit"))
    )
    linked, namesake = (delve.campaign.pages.create(author=gm.member, title="The hermit") for _ in range(2))
    for page, title in ((namesake, "Another"), (linked, "Odo")):
        OpenForm(gm, gm.url("edit-page", page.pk)).save(title=title)
    assert [one.page for one in delve.visit.plan.features] == ["Odo", "Odo"]
    assert linked.get_absolute_url() in delve.card(gm, 1.5, 1.5)


def test_a_places_fight_shows_its_things_and_gives_back_what_it_opened(enter, gm, player, seeded):
    delve = enter(doors=LOCKED, features=(CHEST, Trap(id="pit", at=(1, 1), harm="1")))
    delve.encounter.stored_plan = plain(replace(delve.visit.plan, entrants=(bandit := foe("bandit", (5, 1)),)))
    delve.encounter.save()
    brawl = Brawl(delve, bandit)
    assert re.findall(r'id="((?:feature|lock)-\w+)', brawl.page(gm)) == ["feature-chest", "feature-pit", "lock-door"]
    for _ in range(2):
        brawl.rule("swing_door", door="door")
    brawl.rule("life", who=bandit.id, life="dead")
    brawl.until(None)
    assert (door_settings(delve.visit, "door").fastening, delve.visit.grid.opened) == ("", set())
