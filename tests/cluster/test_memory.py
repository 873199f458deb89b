"""What one host remembers of a campaign follows what is done through another, announced or not."""

import pytest
from django.conf import global_settings
from websockets.exceptions import ConnectionClosed

from campaigns.live import room
from tests.campaigns.visitors import PASSWORD, Visitor
from tests.cluster.test_two_hosts import hears, move, says
from tests.faults.remotes import Remote


@pytest.fixture
def phone(group, far):
    """A player's, on the second host, which has by now remembered their seat and the fight."""
    with far[1].watch(group.screen, max_queue=None) as phone:
        says(far[1], phone, "Ready")
        yield phone


@pytest.fixture
def unheard(group):
    """The GM, through the tests' own process. It uses another Redis, so the hosts are told nothing."""
    return Visitor(group.gm.member)


def assert_closes(phone, **patience):
    with pytest.raises(ConnectionClosed):
        hears(phone, lambda content: False, **patience)


def test_a_sign_out(group, far, phone):
    assert group.players[0].post("/sign-out/").status_code == 302
    assert_closes(phone)
    assert far[1].post(far[1].url("chat"), data={"text": "Still here"}).status_code == 302


def test_a_new_password(group, far, hosts, settings):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    account = far[1].member.account
    account.set_password(PASSWORD)
    account.save()
    with (
        Remote(far[1].member, hosts[0].port) as laptop,
        Remote(far[1].member, hosts[1].port) as other,
        other.watch(group.screen) as phone,
    ):
        says(other, phone, "Ready")
        sent = {"username": "Pipistrelle", "current": PASSWORD, "password": "another-long-rope"}
        assert laptop.post("/password/", data=sent).status_code == 302
        assert_closes(phone)
        assert other.post(other.url("chat"), data={"text": "Still here"}).status_code == 302


def test_a_removal(group, far, phone):
    assert group.gm.command("remove-member", far[1].member.pk).is_success
    assert far[1].command("chat", text="Still here").status_code == 404
    assert_closes(phone)


def test_a_fight_that_ends(group, far):
    name = group.resolver.fight.name
    with far[1].watch("home", max_queue=None) as home:
        hears(home, lambda content: name in content)
        while group.resolver.fight.is_open:
            move(group, group.gm)
        hears(home, lambda content: "fights" in home.texts and name not in home.texts["fights"])


def test_an_unannounced_removal_stops_commands_at_once_and_closes_the_page(far, phone, unheard):
    unheard.command("remove-member", far[1].member.pk)
    assert far[1].command("chat", text="Still here").status_code == 404
    assert_closes(phone, patience=room.CHECK_EVERY * 3)


def test_a_move_builds_on_an_unannounced_one(group, far, phone, unheard):
    before = group.moves
    for gm in (far[0], unheard, far[0]):
        move(group, gm)
    assert group.moves == before + 3
    group.assert_sheets_agree()


def test_the_next_notice_brings_what_a_lost_one_would_have(group, far, phone, unheard):
    unheard.command("chat", text="Unannounced")
    # It writes nothing to the log, so only the gap in the versions says that the log is outdated.
    assert group.gm.command("invite", role="player").is_success
    hears(phone, lambda content: "Unannounced" in content)


def test_a_page_catches_up_by_itself_when_the_last_notice_is_lost(phone, unheard):
    unheard.command("chat", text="Unannounced")
    hears(phone, lambda content: "Unannounced" in content, patience=room.CHECK_EVERY * 3)
