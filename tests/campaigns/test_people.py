import re

import pytest

from campaigns.members.views import MAX_INVITATIONS
from campaigns.models import Campaign, Member
from tests.campaigns.visitors import Visitor, joined

MARKUP = '<img src=x id="mine">'


@pytest.mark.parametrize("role", ["player", "spectator"])
def test_only_a_gm_manages_people(gm, player, campaign, role):
    gm.command("change-role", player.member.pk, role=role)
    replies = [
        *(player.visit(route) for route in ("people", "seats", "settings")),
        player.command("invite", role="gm"),
        player.command("revoke", campaign.invitations.get().pk),
        player.command("change-role", player.member.pk, role="gm"),
        player.command("remove-member", gm.member.pk),
    ]
    assert {reply.status_code for reply in replies} == {403}


def test_a_gm_has_no_say_in_another_campaign(other_gm, player, campaign):
    assert other_gm.command("remove-member", player.member.pk).status_code == 404
    assert other_gm.command("change-role", player.member.pk, role="gm").status_code == 404
    other_gm.command("revoke", campaign.invitations.get().pk)
    assert campaign.invitations.exists()


@pytest.mark.parametrize("route", ["campaign", "log", "reference"])
def test_pages_and_the_reference_are_for_members_only(gm, player, other_gm, route):
    page = player.url(route)
    assert player.get(page).status_code == 200
    assert Visitor().get(page)["Location"].startswith("/sign-in/")
    assert other_gm.get(page).status_code == 404
    gm.command("remove-member", player.member.pk)
    assert player.get(page).status_code == 404


def test_an_absurd_id_is_not_found(gm):
    assert gm.command("remove-member", 10**30).status_code == 404


def test_the_last_gm_stays_until_there_is_another(gm, player):
    assert "needs a GM" in gm.command("change-role", gm.member.pk, role="player").text
    assert "needs a GM" in gm.command("remove-member", gm.member.pk).text
    gm.command("change-role", player.member.pk, role="gm")
    assert player.visit("people").status_code == 200
    assert gm.command("remove-member", gm.member.pk).status_code == 204
    assert "needs a GM" in player.command("change-role", player.member.pk, role="spectator").text


def test_a_role_is_changed_only_by_a_button_and_making_a_gm_asks_first(gm, player):
    assert "<select" not in gm.visit("people").text
    dialog = gm.visit("change-role", player.member.pk).text
    assert re.search(r'"role": "gm".* hx-confirm="Make Pip a GM\?', dialog)
    assert Member.objects.get(name="Pip").role == "player"


def test_an_unknown_role_is_refused(gm, player):
    assert gm.command("change-role", player.member.pk, role="king").status_code == 400
    assert Member.objects.get(name="Pip").role == "player"


def test_invitations_have_a_limit(gm, campaign):
    replies = [gm.command("invite", role="player") for _ in range(MAX_INVITATIONS)]
    assert "Revoke one first" in replies[-1].text
    assert campaign.invitations.count() == MAX_INVITATIONS


def test_an_invitation_that_nobody_can_reach_says_why(gm):
    page = gm.visit("people").text
    assert "Nobody else can reach" in page
    assert "QR code" not in page


def test_an_invitation_shows_each_address_that_others_can_reach(gm, invitation, settings):
    settings.PUBLIC_ORIGIN, settings.ALLOWED_HOSTS = "https://table.example", ["*"]
    settings.LAN_ORIGINS = ["http://192.0.2.1:8000", "http://192.0.2.2:8000"]
    page = gm.visit("people").text
    assert f'"https://table.example{invitation}"' in page
    assert f'"http://192.0.2.1:8000{invitation}"' in page
    assert (page.count("QR code"), "Nobody else" in page) == (2, False)
    assert f'"http://192.0.2.2:8000{invitation}"' in gm.get(gm.url("people"), headers={"Host": "192.0.2.2:8000"}).text


def test_markup_in_names_stays_text(gm, invitation):
    Campaign.objects.update(name=MARKUP)
    player, phone = joined(invitation, MARKUP), Visitor()
    replies = [
        phone.get(invitation),
        phone.post(invitation, {"name": MARKUP}),
        phone.post(f"{invitation}seat/", {"seat": player.member.pk}, follow=True),
        *(gm.visit(route) for route in ("campaign", "people", "seats", "log")),
        gm.get(gm.url("reference"), {"q": MARKUP}),
        gm.command("seat-link", player.member.pk),
        gm.get("/"),
        player.set_password(MARKUP) and gm.get("/server/"),
    ]
    for reply in replies:
        assert "&lt;img src=x" in reply.text
        assert MARKUP not in reply.text
        assert "default-src 'self'" in reply["Content-Security-Policy"]
