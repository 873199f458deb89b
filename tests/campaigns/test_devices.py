"""What a device that the GM lets in may read, who is told of it, and signing devices out."""

import time
from datetime import timedelta

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns import log
from campaigns.accounts import devices, links
from campaigns.live.socket import NOT_ADMITTED
from campaigns.log.tail import RECENT
from rules.engine.events import Event, Line
from tests.campaigns.test_joining import claiming, is_let_in
from tests.campaigns.test_sockets import _no_healing, close_code, hears, listening  # noqa: F401
from tests.campaigns.visitors import Visitor, joined, link_in
from tests.files.lived_in import archive_of, parts_of
from tests.forms import words

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Version/17.5 Safari/604.1"
EARLIER = {"mill", "barn"}


@pytest.fixture
def whispers(gm, player, friend):
    friend.command("chat", text="/w Pip At the mill")
    player.command("chat", text="/w Quill Or the barn")
    player.command("chat", text="/w GM I took the amulet")
    gm.command("chat", text="/w Pip It is cursed")


def by_link(gm, member, device=None):
    device = device or Visitor(HTTP_USER_AGENT=IPHONE)
    device.post(link_in(gm.command("seat-link", member.pk)))
    device.member = member
    return device


def heard(device):
    """The whispers' words, which must be the same wherever the log is read."""
    known = {*EARLIER, "amulet", "cursed", "ferry"}
    texts = [device.visit(route).getvalue().decode() for route in ("campaign", "log", "log-csv", "roll-tables")]
    found = [{word for word in known if word in text} for text in texts]
    found.append({word for word in known if device.get(device.url("log"), {"q": word}).context["lines"]})
    assert all(one == found[0] for one in found), found
    return found[0]


def device_id(visitor):
    return visitor.get("/devices/").context["this_device"].pk


@pytest.mark.parametrize("way", ["link", "claim"])
def test_a_device_let_in_by_the_gm_gets_no_earlier_whisper_between_players(
    gm, player, friend, invitation, whispers, way
):
    if way == "link":
        new = by_link(gm, player.member)
    else:
        new, claim = claiming(invitation, player.member)
        gm.command("answer-claim", claim.pk, approve="")
        assert is_let_in(new)
        new.member = player.member
    friend.command("chat", text="/w Pip Then the ferry")
    assert heard(new) == {"amulet", "cursed", "ferry"}
    assert heard(player) == EARLIER | {"amulet", "cursed", "ferry"}
    assert "The GM lets a new device into Pip’s seat." in words(friend.visit("log"))


def test_a_link_made_before_the_whispers_opens_none_of_them(gm, player, friend):
    link, new = link_in(gm.command("seat-link", player.member.pk)), Visitor()
    friend.command("chat", text="/w Pip At the mill")
    new.post(link)
    new.member = player.member
    assert heard(new) == set()


def test_nor_does_a_feed_that_reaches_back_past_many_secrets(gm, player, campaign, whispers):
    log.record(campaign, [Event(Line("A secret"), None)] * RECENT * 4)
    assert heard(by_link(gm, player.member)) == {"amulet", "cursed"}


def test_a_password_set_on_that_device_opens_no_more(gm, player, whispers):
    by_link(gm, player.member).set_password("Pip")
    (second := Visitor()).sign_in("Pip")
    second.set_password("Pip", "another-password", current="lantern-and-rope")
    (third := Visitor()).sign_in("Pip", "another-password")
    third.member = player.member
    assert heard(third) == {"amulet", "cursed"}


def test_nor_does_making_the_seats_gms(gm, player, friend, whispers):
    new = by_link(gm, player.member)
    for member in (player.member, friend.member):
        gm.command("change-role", member.pk, role="gm")
    for device in (new, by_link(new, player.member), by_link(new, friend.member)):
        assert not heard(device) & EARLIER
        assert "mill" not in b"".join(parts_of(archive_of(device)).values()).decode(errors="replace")


def test_a_players_own_password_carries_their_whispers_to_a_new_device(player, whispers):
    player.set_password("Pip")
    (laptop := Visitor()).sign_in("Pip")
    laptop.member = player.member
    assert heard(laptop) == heard(player) >= EARLIER


def test_a_device_that_has_the_seat_already_loses_nothing_to_a_link(gm, player, whispers):
    assert heard(by_link(gm, player.member, player)) >= EARLIER
    assert "new device" not in player.visit("campaign").text


def test_the_command_lines_link_opens_everything_and_the_seat_is_told(player, whispers):
    (new := Visitor()).post(links.sign_in_link(player.member.account))
    new.member = player.member
    assert heard(new) >= EARLIER
    assert "command line" in player.visit("campaign").text


def test_its_socket_gets_none_either_and_the_other_sockets_are_told(watch, gm, player, whispers):
    old = listening(watch(player))
    new = by_link(gm, player.member)
    assert "Safari on an iPhone" in hears(old, "device-notice")
    first = hears(watch(new), "cursed")
    assert "mill" not in first
    assert "mill" in hears(watch(player), "cursed")


def test_only_the_device_that_was_told_can_dismiss_the_notice(gm, player):
    new = by_link(gm, player.member)
    assert "also open on 1 other device" in words(new.visit("campaign"))
    new.post("/devices/seen/")
    assert "device-notice" not in new.visit("campaign").text
    new.post("/sign-out/")
    assert "The GM let a new device into your seat" in words(player.visit("journal"))
    player.post("/devices/seen/")
    assert "device-notice" not in player.visit("journal").text


@pytest.mark.parametrize("by", ["its owner", "the GM"])
def test_a_lost_phone_is_signed_out_and_its_socket_closes(watch, gm, player, by):
    laptop, lost, socket = Visitor(player.member), device_id(player), listening(watch(player))
    for _ in range(2):
        if by == "the GM":
            reply = gm.command("members-devices", player.member.pk, device=lost)
        else:
            reply = laptop.post("/devices/", {"device": lost})
        assert [device.pk for device in reply.context["devices"]] == [device_id(laptop)]
    assert close_code(socket) == NOT_ADMITTED
    assert (player.account_id, laptop.account_id) == (None, player.member.account_id)


def test_nobody_signs_out_a_device_that_is_not_theirs_to(gm, player, friend, other_gm):
    friend.post("/devices/", {"device": device_id(player)})
    gm.command("members-devices", friend.member.pk, device=device_id(player))
    player.set_password("Pip")
    joined(other_gm.member.campaign.invitations.get().get_absolute_url(), "Pippa", player)
    assert (
        "outside this campaign" in other_gm.command("members-devices", player.member.pk, device=device_id(player)).text
    )
    assert player.account_id == player.member.account_id


def test_one_device_too_many_signs_out_the_longest_unused(player, monkeypatch):
    monkeypatch.setattr(devices, "MAX_DEVICES", 2)
    newer = [Visitor(player.member) for _ in range(2)]
    assert [bool(one.account_id) for one in (player, *newer)] == [False, True, True]


def test_use_renews_a_sign_in_without_a_write_for_every_page(player, friend, monkeypatch):
    began = timezone.now()
    for days in (100, 200, 300):
        then = began + timedelta(days=days)
        monkeypatch.setattr(timezone, "now", lambda then=then: then)
        monkeypatch.setattr(time, "time", then.timestamp)
        cookie = player.visit("campaign").cookies[settings.SESSION_COOKIE_NAME]
        assert cookie["max-age"] == settings.SESSION_COOKIE_AGE
        with CaptureQueriesContext(connection) as queries:
            assert player.visit("campaign").status_code == 200
        assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert len(player.get("/devices/").context["devices"]) == 1
    assert friend.account_id is None
