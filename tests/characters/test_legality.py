"""A sheet breaks a rule only if the GM has said that it may."""

import pytest

from characters import catalogue
from characters.models import Character, Procedure
from rules.common.entries import ReadyMade
from rules.registry import SYSTEMS
from tests.characters.party import fresh, order, section, take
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
    return brannoch.edits.get(procedure__isnull=False)


def test_an_award_that_was_spent_is_taken_back_only_after_the_spending(gm, brannoch, spent):
    refusal = gm.command("take-back", spent.procedure_id)
    assert refusal.status_code == 400
    assert "Brannoch's sheet has come to depend on that" in refusal.text
    assert (fresh(brannoch).sheet.skill_points, Procedure.objects.get().is_taken_back) == (15, False)
    gm.command("revert-edit", brannoch.pk, brannoch.edits.first().pk)
    assert gm.command("take-back", spent.procedure_id).status_code == 204
    assert (fresh(brannoch).sheet.skill_points, problems(brannoch)) == (12, [])


def test_the_gm_is_asked_before_a_revert_breaks_a_rule(gm, player, brannoch, spent):
    assert "Reverting breaks a rule: These ranks cost" in gm.visit("character-history", brannoch.pk).text
    assert gm.command("revert-edit", brannoch.pk, spent.pk).status_code == 400
    assert player.command("revert-edit", brannoch.pk, spent.pk, allow="1").status_code == 400
    assert problems(brannoch) == []
    gm.command("revert-edit", brannoch.pk, spent.pk, allow="1")
    assert len(problems(brannoch)) == 1


def play(campaign, system, options):
    campaign.system_id, campaign.options = system, options
    campaign.save()
    campaign.catalogue.all().delete()
    catalogue.stock(campaign)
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
