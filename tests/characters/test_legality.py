"""A sheet breaks a rule only if the GM has said that it may."""

import pytest

from characters import catalogue
from characters.models import Character
from play.models import Procedure
from rules.common.entries import ReadyMade
from rules.registry import SYSTEMS
from tests.acts import last_act, take_back, take_back_with_dependents
from tests.characters.party import fresh, order, put, section, take
from tests.forms import OpenForm, words


def problems(character):
    character = fresh(character)
    return [text for _, text in character.campaign.system.problems(character.sheet)]


@pytest.fixture
def spent(gm, player, brannoch):
    """Brannoch has been awarded points, and has spent them."""
    order(gm, "award").save(points=3)
    section(player, brannoch, "skills").save({"sheet.ranks.ranged": "trained"})
    assert fresh(brannoch).sheet.points_spent > 12
    return last_act(gm, procedures__isnull=False)


def test_an_award_that_was_spent_is_taken_back_only_with_the_spending(gm, player, brannoch, spent):
    section(player, brannoch, "notes").save({"profile.notes": "Unrelated."})
    refusal = take_back(gm, spent)
    assert (refusal.status_code, "would go too: Brannoch: Ranged" in words(refusal)) == (422, True)
    assert (fresh(brannoch).sheet.skill_points, last_act(gm, pk=spent.pk)) == (15, spent)
    take_back_with_dependents(gm, spent)
    assert (fresh(brannoch).sheet.skill_points, problems(brannoch)) == (12, [])
    assert fresh(brannoch).profile.notes == "Unrelated."


def test_only_the_gm_can_allow_a_take_back_that_breaks_a_rule(gm, player, brannoch):
    put(gm, brannoch, ranks__ranged="trained")
    section(player, brannoch, "skills").save({"sheet.ranks.ranged": "untrained"})
    assert "Only the GM can allow that" in words(take_back(player))
    assert "That breaks a rule. Brannoch: These ranks cost" in words(take_back(gm))
    assert problems(brannoch) == []
    take_back_with_dependents(gm)
    assert len(problems(brannoch)) == 1


def play(campaign, system, options):
    campaign.system_id, campaign.options = system, options
    campaign.save()
    campaign.catalogue.all().delete()
    catalogue.add_starter_entries(campaign)
    return list(campaign.catalogue.filter(kind=ReadyMade.kind))


@pytest.mark.parametrize(
    ("system", "options"), [("steel-age", {"starting_points": 4}), ("percentile", {"starting_advances": 4})]
)
def test_a_ready_made_character_beyond_the_starting_points_waits_for_the_gm(gm, player, campaign, system, options):
    entry = play(campaign, system, options)[0]
    assert "You can adjust it before it joins" in words(player.visit("new-character"))
    hero = take(player, entry.slug)
    review = player.url("make-character", hero.pk, "review")
    assert OpenForm(player, review).send().status_code == 400
    assert fresh(hero).stage == "review"
    assert "joins the party" not in words(gm.visit("log"))
    OpenForm(gm, review).save()
    assert (fresh(hero).stage, fresh(hero).player) == ("", player.member)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_ready_made_character_joins_at_once_under_the_defaults(player, campaign, system):
    entries = play(campaign, system, {})
    for entry in entries:
        take(player, entry.slug)
    assert [(one.stage, problems(one)) for one in Character.objects.all()] == [("", [])] * len(entries) != []


@pytest.mark.parametrize(
    ("system", "field", "start"), [("steel-age", "skill_points", 12), ("percentile", "advances_granted", 60)]
)
def test_a_half_made_character_gets_an_award_once_and_loses_one_taken_back(gm, player, campaign, system, field, start):
    for entry in play(campaign, system, {})[:3]:
        take(player, entry.slug)
    half_made = take(player, "")
    order(gm, "award").save(points=3, advances=3)
    assert fresh(half_made).document["sheet"][field] == start + 3
    take_back(gm, Procedure.objects.get().act)
    assert fresh(half_made).document["sheet"][field] == start


def test_the_gm_is_told_when_an_edit_to_the_catalogue_leaves_a_sheet_illegal(gm, player, maren):
    OpenForm(gm, gm.url("edit-entry", "working", maren.sheet.workings[0].id)).save(tier=4)
    assert "Maren's sheet now breaks a rule" in words(gm.visit("log"))
    assert "breaks a rule" not in words(player.visit("log"))
