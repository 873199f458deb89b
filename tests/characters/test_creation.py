import pytest

from characters.models import Character
from tests.characters.party import fresh, kill, order, take
from tests.forms import OpenForm, words


@pytest.fixture
def draft(player):
    player.command("new-character")
    return Character.objects.get()


def stage(visitor, character, key):
    return OpenForm(visitor, visitor.url("make-character", character.pk, key))


def test_a_caster_is_led_through_every_step(player, draft):
    steps = {
        "identity": {"profile.name": "Hale"},
        "attributes": {"sheet.attributes.mind": 11},
        "omen": {"sheet.omen": "Farrkjol"},
        "skills": {"sheet.ranks.unseen_craft": "skilled"},
        "gear": {"sheet.gear.weapon": "spear"},
        "workings": {"sheet.workings": ["ember-dart"]},
    }
    for key, changes in steps.items():
        assert fresh(draft).stage == key
        stage(player, draft, key).save(changes)
    review = stage(player, draft, "review")
    assert "9 of 12 skill points left" in words(review.response)
    review.save()
    hale = fresh(draft)
    assert (hale.name, hale.stage, hale.player) == ("Hale", "", player.member)
    assert (hale.sheet.attributes.mind, hale.sheet.weapon.name) == (11, "Spear")
    assert [working.name for working in hale.sheet.workings] == ["Ember Dart"]


def test_a_name_is_asked_for(player, draft):
    assert "required" in words(stage(player, draft, "identity").send())


def test_a_half_made_character_is_kept_and_is_private(player, friend, draft):
    stage(player, draft, "identity").save({"profile.name": "Hale"})
    assert player.visit("character", draft.pk).url.endswith("/make/attributes/")
    assert "Half made Hale" in words(player.visit("campaign"))
    assert "Hale" not in words(friend.visit("campaign"))
    assert friend.visit("character", draft.pk).status_code == 403


def test_rolled_attributes_are_applied_and_logged(player, friend, draft, dice):
    dice += [6, 6, 5, 4, 1, 2, 3, 4]
    player.command("roll-section", draft.pk, "attributes")
    assert fresh(draft).document["sheet"]["attributes"] == {"prowess": 12, "toughness": 9, "mind": 3, "charm": 7}
    assert "rolls for attributes" in words(friend.visit("log"))


def test_attributes_cannot_be_rolled_again_once_made(player, brannoch):
    assert player.command("roll-section", brannoch.pk, "attributes").status_code == 404


def test_a_fault_left_by_going_back_stops_the_player_but_not_the_gm(gm, player, draft):
    stage(player, draft, "identity").save({"profile.name": "Hale"})
    stage(player, draft, "omen").save({"sheet.omen": "Farrkjol"})
    stage(player, draft, "skills").save({"sheet.ranks.unseen_craft": "trained"})
    stage(player, draft, "omen").save({"sheet.omen": ""})
    review = stage(player, draft, "review")
    assert "Only the Omen-Born may take Unseen Craft (SA-13). Go to Skills" in words(review.response)
    assert review.send().status_code == 400
    stage(gm, draft, "review").save()
    assert fresh(draft).stage == ""


def test_a_half_made_character_can_be_thrown_away(player, draft):
    player.command("retire", draft.pk)
    assert not Character.objects.exists()


def test_the_same_ready_made_character_twice_gets_two_names(friend, brannoch):
    assert take(friend, "brannoch").name == "Brannoch 2"


def test_a_replacement_starts_at_the_partys_points(gm, player, brannoch, maren):
    order(gm, "award").save(points=5)
    kill(gm, brannoch)
    assert "Make a replacement" in words(player.visit("character", brannoch.pk))
    assert "You need a character" in words(player.visit("campaign"))
    wick = take(player, "wick")
    assert wick.sheet.skill_points == 17
    assert "5 skill points to spend" in words(player.visit("character", wick.pk))


def test_the_gm_sets_the_starting_points(gm, player):
    OpenForm(gm, gm.url("settings")).save(starting_points=20)
    player.command("new-character")
    assert Character.objects.get().sheet.skill_points == 20


def test_going_to_another_step_keeps_even_an_unfinished_choice_and_the_last_step_checks_it(player, draft):
    stage(player, draft, "identity").save({"profile.name": "Hale"}, then="skills")
    assert fresh(draft).stage == "skills"
    stage(player, draft, "skills").save({"sheet.ranks.melee": "expert"}, then="review")
    assert stage(player, draft, "skills").values["sheet.ranks.melee"] == ["expert"]
    assert "Choose a path for Melee Combat" in words(stage(player, draft, "review").send())
    assert fresh(draft).stage == "review"


def test_nobody_joins_without_a_name(gm, player, draft):
    stage(player, draft, "identity").save({"profile.emblem": "dagger"}, then="review")
    assert fresh(draft).profile.emblem == "dagger"
    for visitor in (player, gm):
        assert words(stage(visitor, draft, "review").send()) == "Give this character a name."
