import pytest

from tests.characters.party import fresh, keeping, section
from tests.forms import OpenForm, words

SECRET = "He is the lost heir."


@pytest.fixture
def secretive(player, brannoch):
    section(player, brannoch, "gm-note").save({"profile.gm_note": SECRET})
    return brannoch


def test_the_note_is_for_its_player_and_the_gm_alone(gm, player, friend, spectator, secretive):
    keeping(player, secretive).save(lent_to=friend.member.pk)
    for visitor in (gm, player):
        assert SECRET in visitor.visit("character", secretive.pk).text
    for visitor in (friend, spectator):
        sheet = visitor.visit("character", secretive.pk)
        assert sheet.status_code == 200
        assert SECRET not in sheet.text
        assert visitor.visit("edit-section", secretive.pk, "gm-note").status_code == 403
        assert visitor.visit("character-history", secretive.pk).status_code == 403


@pytest.mark.parametrize("who", ["friend", "spectator"])
def test_others_can_change_nothing(request, who, secretive):
    visitor, id = request.getfixturevalue(who), secretive.pk
    for route in [
        ("edit-section", id, "belongings"),
        ("keeping", id),
        ("retire", id),
        ("hand-on", id),
        ("character-procedure", id, "rest"),
        ("take-back", secretive.campaign.acts.last().key),
        ("party-procedure", "rest"),
        ("pass-time",),
    ]:
        assert visitor.command(*route).status_code == 403, route
    assert "/edit/" not in visitor.visit("character", id).text


def test_a_spectator_cannot_make_a_character(spectator):
    assert spectator.command("new-character", ready="wick").status_code == 403


def test_another_campaign_cannot_reach_the_sheet(other_gm, brannoch):
    assert other_gm.visit("character", brannoch.pk).status_code == 404


def test_a_player_cannot_change_the_omen_or_give_the_gms_orders(player, brannoch):
    assert player.visit("edit-section", brannoch.pk, "omen").status_code == 403
    assert player.command("character-procedure", brannoch.pk, "award", points=9).status_code == 403


def test_closed_sheets_are_for_whoever_runs_them(gm, player, friend, spectator, brannoch):
    OpenForm(gm, gm.url("settings")).save(open_sheets=None)
    statuses = [visitor.visit("character", brannoch.pk).status_code for visitor in (gm, player, friend, spectator)]
    assert statuses == [200, 200, 403, 403]
    assert "Arming sword" in words(player.visit("campaign"))
    assert "Arming sword" not in words(friend.visit("campaign"))


def test_a_borrower_edits_but_cannot_retire_or_lend_on(gm, player, friend, brannoch):
    keeping(player, brannoch).save(lent_to=friend.member.pk)
    section(friend, brannoch, "belongings").save({"profile.purse": 3})
    keeping(friend, brannoch).save(lent_to=gm.member.pk, player=friend.member.pk)
    now = fresh(brannoch)
    assert (now.profile.purse, now.player, now.lent_to) == (3, player.member, friend.member)
    assert friend.command("retire", brannoch.pk).status_code == 403
    keeping(player, brannoch).save(lent_to="")
    assert friend.visit("edit-section", brannoch.pk, "belongings").status_code == 403
