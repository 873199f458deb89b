"""One browser with passwordless seats in several campaigns."""

import re

import pytest
from django.urls import reverse

from campaigns.accounts import browser_sessions, links
from campaigns.models import Device, SeatClaim
from tests.campaigns.test_sockets import close_code, hears, listening
from tests.campaigns.visitors import Visitor, joined


@pytest.fixture
def elsewhere(other_gm):
    return other_gm.member.campaign.invitations.get().get_absolute_url()


@pytest.fixture
def seats(player, elsewhere):
    """Pip's two, both in the player's browser."""
    return player.member, joined(elsewhere, "Pippa", player).member


def sits_in(browser, *seats):
    """The seat's name for each campaign whose page opens as that seat."""
    pages = [(seat, browser.get(seat.campaign.get_absolute_url())) for seat in seats]
    return [seat.name for seat, page in pages if page.status_code == 200 and page.wsgi_request.user == seat.account]


def for_seat(route, seat):
    return f"{reverse(route)}?campaign={seat.campaign_id}"


@pytest.mark.parametrize("way", ["invitation", "link", "claim"])
def test_a_second_seat_keeps_the_first(player, other_gm, elsewhere, way):
    first, csrf = player.member, "a" * 32
    player.cookies["steelage_csrf"] = csrf
    second = joined(elsewhere, "Pippa", player if way == "invitation" else None).member
    if way == "link":
        link = links.seat_link(second)
        assert "signed out" not in player.get(link).text
        player.post(link)
    elif way == "claim":
        player.post(f"{elsewhere}seat/", {"seat": second.pk})
        other_gm.command("answer-claim", SeatClaim.objects.get().pk, approve="")
        player.post(reverse("await-seat"))
    assert sits_in(player, first, second) == ["Pip", "Pippa"]
    assert player.cookies["steelage_csrf"].value == csrf, "A form that is open in another tab must still be taken"
    for page in reverse("front"), first.campaign.get_absolute_url():
        assert all(f'href="{seat.campaign.get_absolute_url()}"' in player.get(page).text for seat in (first, second))
    assert player.get(elsewhere).url == second.campaign.get_absolute_url()


def test_a_link_opens_one_seat_and_its_gm_reaches_no_other(player, other_gm, seats):
    first, second = seats
    (thief := Visitor()).post(links.seat_link(second))
    assert sits_in(thief, *seats) == ["Pippa"]
    thief.set_password("thief")
    assert (sits_in(thief, *seats), sits_in(player, *seats)) == (["Pippa"], ["Pip"])
    thief.post(reverse("devices"), {"device": first.account.devices.get().pk})
    other_gm.command("members-devices", second.pk, device=first.account.devices.get().pk)
    assert sits_in(player, *seats) == ["Pip"]


@pytest.mark.parametrize("lost", [0, 1])
@pytest.mark.parametrize("how", ["removed", "signed out by the GM", "signed out here"])
def test_losing_one_seat_leaves_the_other(gm, other_gm, player, seats, lost, how):
    seat, kept, its_gm = seats[lost], seats[1 - lost], (gm, other_gm)[lost]
    if how == "removed":
        its_gm.command("remove-member", seat.pk)
    elif how == "signed out by the GM":
        its_gm.command("members-devices", seat.pk, device=seat.account.devices.get().pk)
    else:
        player.post(for_seat("sign-out", seat))
    # From a page that was left open.
    player.post(for_seat("sign-out", seat))
    assert player.post(for_seat("password", seat), {"username": "x", "password": "lantern-rope"}).status_code == 404
    assert player.get(reverse("front")).url == kept.campaign.get_absolute_url()
    assert sits_in(player, *seats) == [kept.name]


def test_signing_out_ends_every_seat(player, seats):
    player.post(reverse("sign-out"))
    assert not Device.objects.filter(account__in=[seat.account for seat in seats])
    assert not [name for name, cookie in player.cookies.items() if "session" in name and cookie.value]


def test_a_password_and_the_devices_are_one_seats(player, seats):
    second = seats[1]
    Visitor().post(links.seat_link(second))
    listed = [len(re.findall(r"Let in by the GM", player.get(for_seat("devices", seat)).text)) for seat in seats]
    assert listed == [0, 1]
    player.post(for_seat("password", second), {"username": "pippa", "password": "lantern-and-rope"})
    assert sits_in(player, *seats) == ["Pip", "Pippa"]
    (laptop := Visitor()).sign_in("pippa")
    assert sits_in(laptop, *seats) == ["Pippa"]


def test_each_seat_has_its_own_whispers(player, friend, elsewhere):
    first, second = player.member, joined(elsewhere, "Pippa").member
    friend.command("chat", text="/w Pip in the first")
    joined(elsewhere, "Rook").command("chat", text="/w Pippa in the second")
    for seat in second, first:
        player.post(links.seat_link(seat))
    assert "in the first" in player.visit("log").text
    player.member = second
    assert "in the second" not in player.visit("log").text


def test_another_seat_in_the_same_campaign_replaces_only_that_one(player, friend, seats):
    link = links.seat_link(friend.member)
    assert "Pip’s seat" in player.get(link).text
    player.post(link)
    assert sits_in(player, *seats, friend.member) == ["Pippa", "Quill"]
    assert not seats[0].account.devices.exists()


def test_one_seat_too_many_is_refused_and_spends_nothing(player, elsewhere, monkeypatch):
    monkeypatch.setattr(browser_sessions, "MAX_SIGN_INS", 1)
    assert "Sign out of one" in player.post(elsewhere, {"name": "Pippa"}).text
    link = links.seat_link(joined(elsewhere, "Pippa").member)
    assert "Sign out of one" in player.post(link).text
    assert Visitor().post(link).status_code == 302


def test_both_seats_sockets_work_at_once_and_close_apart(watch, other_gm, player, seats):
    sockets = [listening(watch(player, campaign_id=seat.campaign_id)) for seat in seats]
    player.command("chat", text="From the second")
    assert hears(sockets[1], "Pippa: From the second")
    other_gm.command("members-devices", seats[1].pk, device=seats[1].account.devices.get().pk)
    assert close_code(sockets[1]) == 4403
    player.member = seats[0]
    player.command("chat", text="Still here")
    assert hears(sockets[0], "Pip: Still here")
