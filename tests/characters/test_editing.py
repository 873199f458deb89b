import re

import pytest
from django.utils.html import strip_tags

from tests.acts import last_act, take_back, take_back_with_dependents
from tests.characters.party import fighter, fresh, harm, order, section
from tests.forms import words
from tests.things import add_thing

OVERSPENT = {"sheet.ranks.stealth": "trained"}
MARKUP = '<img src=x onerror="boom()">'


def choose(form, label):
    (conflict,) = form.response.context["form"].conflicts
    (value,) = [value for value, text in conflict.field.choices if strip_tags(text).startswith(label)]
    return {conflict.name: value}


def test_every_section_saved_as_it_stands_changes_nothing(gm, maren):
    for key in ("identity", "attributes", "omen", "skills", "gear", "perks", "workings", "vitals", "notes"):
        section(gm, maren, key).save()
    assert fresh(maren).document == maren.document


def test_derived_figures_follow(player, brannoch):
    section(player, brannoch, "attributes").save({"sheet.attributes.toughness": 12})
    assert re.search("Maximum Health 14 .12 Toughness score", words(player.visit("character", brannoch.pk)))


@pytest.mark.parametrize(
    ("key", "changes", "field", "fault"),
    [
        ("skills", {"sheet.paths.melee": ""}, "sheet.paths.melee", "Choose a path"),
        ("skills", {"sheet.ranks.unseen_craft": "trained"}, "sheet.ranks.unseen_craft", "Only the Omen-Born"),
        ("skills", OVERSPENT, "__all__", "cost 13 skill points"),
        ("attributes", {"sheet.attributes.mind": 13}, "sheet.attributes.mind", "less than or equal to 12"),
        ("attributes", {"sheet.speed": 32}, "sheet.speed", "must be a multiple of 5"),
    ],
)
def test_a_fault_is_explained_beside_its_field(gm, brannoch, key, changes, field, fault):
    response = section(gm, brannoch, key).send(changes)
    assert fault in response.context["form"].errors[field][0]
    assert fault in words(response)
    assert fresh(brannoch).document == brannoch.document


def test_only_the_gm_can_allow_an_illegal_choice_and_then_it_stays_allowed(gm, player, brannoch):
    assert section(player, brannoch, "skills").send(OVERSPENT, allow="").status_code == 422
    form = section(gm, brannoch, "skills")
    assert "Allow it anyway" in words(form.send(OVERSPENT))
    form.save(allow="")
    section(player, brannoch, "skills").save({"sheet.ranks.healing": "untrained", "sheet.ranks.craft": "trained"})
    assert fresh(brannoch).sheet.rank("stealth") == "trained"
    assert "An exception" in words(player.visit("character", brannoch.pk))


def test_points_are_awarded_by_the_gm_and_spent_by_the_player(gm, player, brannoch):
    section(player, brannoch, "skills").save({"sheet.skill_points": 99})
    order(gm, "award").save(points=1)
    section(player, brannoch, "skills").save(OVERSPENT)
    assert (fresh(brannoch).sheet.skill_points, fresh(brannoch).sheet.points_spent) == (13, 13)


def test_changes_to_different_fields_both_stand(gm, player, brannoch):
    first, second = section(gm, brannoch, "identity"), section(player, brannoch, "identity")
    first.save({"profile.emblem": "hood"})
    second.save({"profile.name": "Bran"})
    assert (fresh(brannoch).profile.emblem, fresh(brannoch).name) == ("hood", "Bran")


@pytest.mark.parametrize(("label", "kept"), [("Saved meanwhile: 40", 40), ("Yours: 7", 7)])
def test_on_the_same_field_the_later_one_chooses(gm, player, brannoch, label, kept):
    late = section(player, brannoch, "belongings")
    section(gm, brannoch, "belongings").save({"profile.purse": 40})
    assert late.send({"profile.purse": 7}).status_code == 422
    late.save(choose(late, label))
    assert fresh(brannoch).profile.purse == kept


def test_a_third_edit_asks_again(gm, player, brannoch):
    late = section(player, brannoch, "belongings")
    section(gm, brannoch, "belongings").save({"profile.purse": 40})
    late.send({"profile.purse": 7})
    section(gm, brannoch, "belongings").save({"profile.purse": 50})
    assert "Saved meanwhile: 50" in words(late.send(choose(late, "Yours")))


def test_an_edit_that_is_both_a_conflict_and_illegal_can_be_finished(gm, player, brannoch):
    late = section(gm, brannoch, "skills")
    section(player, brannoch, "skills").save({"sheet.ranks.healing": "untrained"})
    late.send({"sheet.ranks.healing": "skilled", "sheet.paths.healing": "Medicine"})
    assert "Allow it anyway" in words(late.send(choose(late, "Yours")))
    late.save(allow="")
    assert fresh(brannoch).sheet.rank("healing") == "skilled"


def test_a_wound_taken_while_a_form_is_open_survives(gm, player, brannoch):
    form = section(player, brannoch, "vitals")
    harm(gm, brannoch, damage=5, condition="prone")
    form.save({"sheet.vitals.fatigue": 2})
    vitals = fresh(brannoch).sheet.vitals
    assert (vitals.health, vitals.conditions, vitals.fatigue) == (7, ("prone",), 2)


def test_editing_a_contact_that_was_removed_meanwhile_brings_it_back(gm, player, brannoch):
    form = section(player, brannoch, "contacts", "a")
    section(gm, brannoch, "contacts", "a").save(remove="")
    assert fresh(brannoch).sheet.contacts == {}
    form.save({"sheet.contacts.a.note": "Paid up."})
    contact = fresh(brannoch).sheet.contacts["a"]
    assert (contact.name, contact.relationship, contact.note) == ("The captain of the watch", "trusted", "Paid up.")


def test_an_edit_in_a_fight_reaches_the_board(battle):
    section(battle.player, battle.hero, "vitals").save({"sheet.vitals.health": 4})
    assert fighter(battle.fight, battle.hero).health == fresh(battle.hero).sheet.health == 4
    take_back(battle.player)
    assert fighter(battle.fight, battle.hero).health == fresh(battle.hero).sheet.health == 12


def test_the_history_says_who_changed_what_and_takes_back_only_that(gm, player, brannoch):
    section(gm, brannoch, "belongings").save({"profile.purse": 40})
    gift = last_act(gm)
    section(player, brannoch, "notes").save({"profile.notes": "Rope"})
    assert re.search("Mara · .* Purse: 0 → 40", words(player.visit("character-history", brannoch.pk)))
    take_back(gm, gift)
    assert (fresh(brannoch).profile.purse, fresh(brannoch).profile.notes) == (0, "Rope")
    assert take_back(gm, gift).status_code == 409


def test_a_player_cannot_take_back_what_only_the_gm_can_change(gm, player, brannoch):
    order(gm, "award").save(points=3)
    assert take_back(player).status_code == 403
    take_back(gm)
    assert fresh(brannoch).sheet.skill_points == 12


def test_a_change_to_a_contact_goes_back_with_their_removal(player, brannoch):
    section(player, brannoch, "contacts", "a").save({"sheet.contacts.a.note": "Paid up."})
    note = last_act(player)
    section(player, brannoch, "contacts", "a").save(remove="")
    assert "A later change depends on it" in words(take_back(player, note))
    take_back_with_dependents(player, note)
    assert fresh(brannoch).sheet.contacts == brannoch.sheet.contacts


def test_markup_stays_text(gm, player, brannoch):
    late = section(gm, brannoch, "identity")
    section(player, brannoch, "identity").save({"profile.name": MARKUP})
    section(player, brannoch, "notes").save({"profile.notes": f"**Bold** {MARKUP}"})
    add_thing(player, brannoch, MARKUP, note=MARKUP)
    section(player, brannoch, "contacts", "a").save({"sheet.contacts.a.name": MARKUP})
    order(gm, "harm").save(whom=brannoch.piece, cause=MARKUP, damage=1)
    sheet = gm.visit("character", brannoch.pk)
    assert "<strong>Bold</strong>" in sheet.text
    for response in (
        sheet,
        late.send({"profile.name": "Other"}),
        gm.visit("campaign"),
        gm.visit("log"),
        gm.visit("character-history", brannoch.pk),
        gm.visit("character-procedure", brannoch.pk, "contact"),
        gm.visit("party-procedure", "check"),
        gm.get(gm.url("party-outlook", "check"), order(gm, "check").values),
    ):
        assert "&lt;img src=x" in response.text
        assert "<img src=x" not in response.text
