import time
from contextlib import suppress

import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus

from campaigns import log
from campaigns.acts import commands
from campaigns.live import room
from campaigns.live import socket as consumer
from campaigns.live.socket import NOT_ADMITTED, TRY_LATER
from campaigns.models import SeatClaim
from tests.campaigns.visitors import Visitor, joined
from tests.pushes import next_push

PATIENCE = 15


@pytest.fixture(autouse=True)
def _no_healing(monkeypatch):
    """Otherwise the timer would hide a missing notification."""
    monkeypatch.setattr(room, "CHECK_EVERY", 600)


def pushes(socket):
    deadline = time.monotonic() + PATIENCE
    while True:
        yield next_push(socket, deadline - time.monotonic())


def hears(socket, text=""):
    return next(content for content in pushes(socket) if content and text in content)


def listening(socket):
    hears(socket)
    return socket


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        list(pushes(socket))
    return closed.value.rcvd.code


def say(campaign, text):
    with commands.commanding(campaign.pk) as campaign:
        log.note(campaign, text)


def test_a_socket_gets_everything_and_then_what_changes(watch, gm, campaign):
    socket = watch(gm)
    assert 'id="here"' in hears(socket, 'id="log"')
    say(campaign, "A bell rings.")
    assert 'id="here"' not in hears(socket, "A bell rings.")


def test_markup_in_a_push_stays_text(watch, gm, invitation):
    socket = listening(watch(gm, "people"))
    joined(invitation, "<img src=x>")
    assert "<img src=x>" not in hears(socket, "&lt;img src=x&gt;")


def test_presence_follows_the_sockets(watch, gm, player):
    screen, phone = listening(watch(gm, "people")), watch(player)
    assert hears(screen).count('"Here"') == 2
    phone.close()
    assert hears(screen).count('"Here"') == 1


def test_only_a_gm_hears_of_a_claim(watch, gm, player, campaign, invitation):
    screen, phone = listening(watch(gm)), listening(watch(player))
    Visitor().post(f"{invitation}seat/", {"seat": player.member.pk})
    hears(screen, "Let them in")
    say(campaign, "Afterwards.")
    for content in pushes(phone):
        assert "Let them in" not in content
        if "Afterwards." in content:
            break


def test_answering_a_lapsed_claim_takes_its_banner_down(watch, gm, player, invitation):
    Visitor().post(f"{invitation}seat/", {"seat": player.member.pk})
    screen = watch(gm)
    hears(screen, "Let them in")
    SeatClaim.objects.update(expires=timezone.now())
    assert gm.command("answer-claim", SeatClaim.objects.get().pk, approve="").status_code == 409
    assert "Let them in" not in hears(screen, 'id="calls"')


@pytest.mark.parametrize("ending", ["removal", "role", "password", "sign-out"])
def test_a_socket_closes_when_its_right_to_watch_ends(watch, gm, player, campaign, ending):
    screen, phone = listening(watch(gm)), listening(watch(player))
    {
        "removal": lambda: gm.command("remove-member", player.member.pk),
        "role": lambda: gm.command("change-role", player.member.pk, role="spectator"),
        "password": lambda: Visitor(player.member).set_password("Pip"),
        "sign-out": lambda: player.post("/sign-out/"),
    }[ending]()
    assert close_code(phone) == NOT_ADMITTED
    say(campaign, "The rest play on.")
    hears(screen, "The rest play on.")


def test_those_who_may_not_watch_are_sent_nothing(watch, player, other_gm):
    for socket in (
        watch(Visitor()),
        watch(other_gm),
        watch(player, "people"),
        watch(player, "table:junk"),
    ):
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(PATIENCE)
        assert closed.value.rcvd.code == NOT_ADMITTED


@pytest.mark.parametrize(
    ("host", "origin"),
    [
        ("localhost", "http://other.example"),
        ("localhost", "http://localhost:81"),
        ("localhost", "null"),
        ("localhost", None),
        ("other.example", "http://other.example"),
    ],
)
def test_a_socket_must_come_from_our_own_page(watch, gm, host, origin):
    with pytest.raises(InvalidStatus, match="403"):
        watch(gm, host=host, origin=origin)


def test_an_absurd_campaign_id_is_turned_away(watch, gm):
    with pytest.raises(InvalidStatus, match="403"):
        watch(gm, campaign_id=10**30)


def test_one_member_has_only_so_many_sockets(watch, gm, player, monkeypatch):
    monkeypatch.setattr(consumer, "MAX_SOCKETS", 1)
    listening(watch(player))
    assert close_code(watch(player)) == TRY_LATER
    assert hears(watch(gm))


def test_a_lost_notification_heals(watch, gm, player, campaign, monkeypatch):
    monkeypatch.setattr(room, "CHECK_EVERY", 0.05)
    monkeypatch.setattr(commands, "notify", lambda *change: None)
    phone = listening(watch(player))
    say(campaign, "Nobody was told.")
    hears(phone, "Nobody was told.")
    gm.command("remove-member", player.member.pk)
    assert close_code(phone) == NOT_ADMITTED


def test_the_heartbeat_goes_on_through_changes_that_this_page_does_not_show(watch, gm, campaign, monkeypatch):
    monkeypatch.setattr(consumer, "HEARTBEAT", 0.4)
    socket, deadline = listening(watch(gm, "page")), time.monotonic() + PATIENCE
    heard = None
    while heard is None and time.monotonic() < deadline:
        say(campaign, "Only the log shows this.")
        with suppress(TimeoutError):
            heard = socket.recv(0.02)
    assert heard == "{}"
