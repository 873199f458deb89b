import re

import pytest

from campaigns import log
from campaigns.acts import commands
from campaigns.live import socket as consumer
from tests.campaigns.test_sockets import close_code, hears, listening, say


def unread(visitor, route="journal"):
    """How many lines of talk the bar is told of, and the whispers."""
    page = visitor.visit(route).text
    return page.count("data-talk="), re.findall(r"data-whispered=[^>]*><p>(.*?)</p>", page)


def test_only_others_talk_is_counted(gm, player, friend, campaign):
    for text in "Hello", "/roll 2d6", "/me bows":
        gm.command("chat", text=text)
    player.command("chat", text="Well met")
    say(campaign, "A bell rings.")
    assert [unread(one)[0] for one in (gm, player, friend)] == [1, 2, 3]


def test_a_whisper_is_on_any_page_of_its_hearer_alone(gm, player, friend):
    gm.command("chat", text=f"/w {player.member.name} <b>Run</b>")
    for route in "journal", "holdings", "reference":
        assert unread(player, route) == (0, ["GM, to Pip: &lt;b&gt;Run&lt;/b&gt;".replace("GM", gm.member.name)])
    assert unread(gm) == unread(friend) == (0, [])


def test_a_closed_log_is_sent_no_dice_and_no_sign_of_a_secret(watch, gm, player, campaign):
    phone = listening(watch(player, "page"))
    gm.command("chat", text="/roll 2d6")
    gm.command("chat", text="/gmroll d20")
    with commands.commanding(campaign.pk) as locked:
        log.note(locked, "A trap is armed.", secret=True)
    gm.command("chat", text="Hello")
    pushed = hears(phone)
    assert pushed.count("data-talk=") == 1
    assert re.findall(r'<div id="([\w-]+)"', pushed) == ["unread"]
    phone.send('{"tab": "chat"}')
    assert "trap" not in hears(phone, "Hello")


def test_a_pane_that_is_refused_leaves_its_page_live(watch, gm, player, campaign):
    phone = listening(watch(player, "page"))
    for message in '{"tab": "people"}', "nonsense", '{"tab": "sheet:999"}':
        phone.send(message)
    gm.command("chat", text="Hello")
    assert re.findall(r'<div id="([\w-]+)"', hears(phone)) == ["unread"]


def test_endless_changes_of_tab_close_the_socket(watch, player, monkeypatch):
    monkeypatch.setattr(consumer, "MAX_TAB_CHANGES", 2)
    phone = listening(watch(player, "page"))
    for tab in "chat", "party", "chat":
        phone.send(f'{{"tab": "{tab}"}}')
    assert close_code(phone) == consumer.TRY_LATER


@pytest.mark.parametrize("route", ["campaign", "journal", "holdings", "log", "roll-tables", "catalogue"])
def test_a_page_has_one_of_each(player, route):
    page = player.visit(route).text
    assert [page.count(f' id="{id}"') for id in ("chat", "log", "tray", "party", "stage-link")] == [1] * 5
