"""Links that lapse and stay out of logs, and limits on guessing."""

import logging
import re
from datetime import timedelta
from io import StringIO

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.accounts import links, views
from campaigns.live import room
from campaigns.live.socket import NOT_ADMITTED
from campaigns.members.views import MAX_INVITATIONS
from campaigns.web import throttle
from tests.campaigns.test_sockets import close_code, listening
from tests.campaigns.visitors import Visitor
from tests.forms import words


@pytest.fixture
def wait(monkeypatch):
    def wait(**time):
        then = timezone.now() + timedelta(**time)
        monkeypatch.setattr(timezone, "now", lambda: then)

    return wait


def screen_link(gm):
    return re.search(r'value="http://testserver(/screen/[^"]+)"', gm.command("big-screen-link").text)[1]


def test_an_invitation_lasts_two_weeks(gm, player, invitation, wait):
    assert "for another 1 week, 6 days" in words(gm.visit("people"))
    wait(days=13, hours=23)
    assert Visitor().get(invitation).status_code == 200
    wait(hours=1)
    assert Visitor().post(invitation, {"name": "Late"}).status_code == 410
    assert Visitor().post(f"{invitation}seat/", {"seat": player.member.pk}).status_code == 410
    assert invitation not in gm.visit("people").text
    assert player.visit("campaign").status_code == 200


def test_lapsed_invitations_leave_room_for_new_ones(gm, campaign, wait):
    for _ in range(MAX_INVITATIONS):
        campaign.invitations.create()
    wait(days=14)
    gm.command("invite", role="player")
    assert Visitor().get(campaign.invitations.get().get_absolute_url()).status_code == 200


def test_the_big_screens_link_lasts_thirty_days_and_cannot_be_postdated(gm, wait):
    link = screen_link(gm)
    wait(days=29)
    assert Visitor().get(link).status_code == 200
    wait(days=1)
    assert "make a new one" in words(Visitor().get(link))
    assert Visitor().get(re.sub("/[0-9a-f]{8}-", "/7fffffff-", link)).status_code == 404
    assert "Make a link" in words(gm.visit("big-screen-link"))


def test_an_open_big_screen_closes_when_its_link_lapses(watch, gm, wait, monkeypatch):
    monkeypatch.setattr(room, "CHECK_EVERY", 0.05)
    socket = listening(watch(Visitor(), f"big-screen/?token={screen_link(gm).split('/')[2]}&"))
    wait(days=30)
    assert close_code(socket) == NOT_ADMITTED


def test_a_fault_is_logged_without_the_link_that_met_it(gm, player, invitation, monkeypatch):
    paths = [invitation, screen_link(gm), links.seat_link(player.member), links.founder_link()]
    console = next(handler for handler in logging.getLogger().handlers if handler.name == "console")
    monkeypatch.setattr(console, "stream", written := StringIO())
    monkeypatch.setattr("django.shortcuts.loader", None)
    for path in paths:
        assert Visitor(raise_request_exception=False).get(path).status_code == 500
        _, kind, token, _ = path.split("/")
        assert f"/{kind}/***/" in written.getvalue()
        assert token not in written.getvalue()


def test_one_address_cannot_try_a_password_on_every_name(owner, monkeypatch):
    monkeypatch.setattr(throttle, "_minute", lambda: 0)
    monkeypatch.setattr(views, "SIGN_INS", views.SIGN_INS._replace(a_minute=3))
    assert [Visitor().sign_in(name).status_code for name in ("Ann", "Bo", "Cy", "Mara")] == [200, 200, 200, 429]
    assert Visitor(REMOTE_ADDR="192.0.2.7").sign_in("Mara").status_code == 302


def test_a_seat_cannot_try_every_sign_in_name(player, monkeypatch):
    monkeypatch.setattr(throttle, "_minute", lambda: 0)
    assert [player.set_password("Mara").status_code for _ in range(11)] == [422] * 10 + [429]


@pytest.mark.parametrize("is_secure", [True, False])
def test_cookies_are_secure_behind_tls_and_kept_from_other_sites(invitation, is_secure):
    cookies = Visitor().post(invitation, {"name": "Pip"}, secure=is_secure).cookies
    assert {(bool(cookie["secure"]), cookie["samesite"]) for cookie in cookies.values()} == {(is_secure, "Lax")}
    assert cookies["steelage_session"]["httponly"]
    assert Visitor().get(reverse("health"), headers={"Host": "other.example"}).status_code == 400
