"""Speaking as someone, and how a message is shown."""

import re
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image

from campaigns import log, pictures
from campaigns.markdown.chat import chat_html
from rules.common.features import Person
from rules.engine.events import Event, Line
from tests.places.delves import Delve
from tests.play.tables import foe

NEAR, BEHIND_THE_DOOR = (5, 3), (10, 3)


def said(visitor, text, **data):
    response = visitor.command("chat", text=text, **data)
    return visitor.member.campaign.log.last().gm_text if response.status_code == 204 else response.text


def offered(visitor):
    return re.findall(r'data-speaker="([^"]+)"', visitor.visit("speakers").text)


@pytest.fixture
def delve(gm, player):
    made = Delve(gm, {player: ("brannoch", (0, 3))})
    made.hero = gm.member.campaign.characters.get()
    rename(made.hero, "Brand Oakes")
    return made


def rename(character, name):
    character.document["profile"]["name"] = name
    character.save()


def test_the_gm_speaks_under_any_name(gm):
    for typed, line in {
        "/as Odo Good evening": "Odo (Mara): Good evening",
        "/as Old Tom: Mind: bears": "Old Tom (Mara): Mind: bears",
        '/AS "the crowd" Boo': "the crowd (Mara): Boo",
        "/as Odo\nOne\nTwo": "Odo (Mara): One\nTwo",
        "/as Old Tom /me bows": "* Old Tom (Mara) bows",
        "/me yawns": "* Mara yawns",
        "/as Odo": "Type a message first.",
    }.items():
        assert said(gm, typed) == line
    assert "Speak as whom?" in said(gm, "/as")
    assert said(gm, "/roll d20", speaker="Odo").startswith("Odo (Mara) rolls ")
    assert said(gm, "/as Tom Hush", speaker="Odo") == "Tom (Mara): Hush"


def test_a_whisper_in_another_voice_is_still_a_whisper(gm, player, friend):
    for typed in "/as Old Tom /w Pip psst: here", "/w Pip /as Old Tom: psst: here", "/w Pip\n/as [Old Tom] psst: here":
        assert said(gm, typed) == "Old Tom (Mara), to Pip: psst: here"
    for typed in "Hello\n/w Pip psst", "/me /w Pip psst", "/as Odo /as Tom /w Pip psst":
        assert "can only begin a message" in said(gm, typed)
    assert ("psst" in player.visit("log").text, "psst" in friend.visit("log").text) == (True, False)


def test_a_player_speaks_only_as_their_own_characters(delve, player, friend, spectator):
    assert (offered(player), offered(friend), offered(spectator)) == (["Brand Oakes"], [], [])
    assert said(player, "/as brand Hold!") == said(player, "Hold!", speaker="Brand Oakes") == "Brand Oakes (Pip): Hold!"
    assert said(player, "/me rolls 20") == "* Brand Oakes (Pip) rolls 20"
    assert "only as your own characters: Brand Oakes" in said(player, "/as GM You die")
    assert "only as your own" in said(player, "You die", speaker="Quill")
    assert "no character" in said(friend, "/as Brand I yield")
    for name in "G.M.", "Odo (GM)", "QuiIl", "Mara":
        rename(delve.hero, name)
        assert "would pass for someone else" in said(player, "Hello", speaker=name)
        assert "would pass for someone else" in said(player, "/me waves")


def test_a_masked_or_unseen_foe_keeps_its_name(delve, gm, player):
    masked = replace(foe("bandit", NEAR), id="a", name="Lady Vexa the Red", kind="", alias="Stranger")
    unseen = replace(foe("bandit", BEHIND_THE_DOOR), id="b", name="Grendel", kind="")
    people = Person(id="odo", at=(1, 1), name="Odo"), Person(id="ulf", at=(10, 0), name="Ulf")
    delve.edit(entrants=(masked, unseen), features=people)

    def check():
        assert sorted(offered(gm)) == ["Brand Oakes", "Odo", "Stranger"]
        assert offered(player) == ["Brand Oakes"]
        for name in "Stranger", "Lady Vexa the Red", "vexa", "Lady Vexa", "Vexa:", '"Dread Lady Vexa the Red"':
            assert said(gm, f"/as {name} the door is shut") == "Stranger (Mara): the door is shut"
        assert gm.member.campaign.log.last().for_players["speech"]["emblem"] == "hood"
        assert said(gm, "/as Grendel Go") == said(gm, "Go", speaker="Ulf") == "An unseen voice (Mara): Go"
        assert not re.search("Vexa|Grendel|Ulf", player.visit("log").text + player.visit("log-csv").text)

    check()
    said(gm, "/as Odo Before")
    delve.send(gm, "place-fight", expect=200, drawn_in=["a"])
    check()
    said(gm, "/as Odo During")
    said(gm, "Pizza?")
    transcript = player.visit("transcript", gm.member.campaign.fights.get().pk).text
    assert re.findall("Before|Odo .Mara.: During|Pizza", transcript) == ["Odo (Mara): During"]


def test_a_portrait_is_for_those_who_can_read_its_line(delve, gm, player, friend):
    Image.new("RGB", (8, 8)).save(png := BytesIO(), "PNG")
    key = pictures.store(gm.member.campaign, pictures.reencoded(png, 8), is_map=True).key
    delve.edit(features=(Person(id="odo", at=(1, 1), name="Odo", picture=key),))
    said(gm, "/as Odo /w Pip psst")
    delve.edit(features=())
    assert player.url("speaker-portrait", key) in player.visit("log").text
    assert [one.visit("speaker-portrait", key).status_code for one in (player, friend)] == [200, 404]


def test_lines_have_times_and_are_found_and_old_ones_read_as_they_did(gm, player):
    old = Line("Pip: **as** typed", tone="talk")
    log.record(gm.member.campaign, [Event(old, old)], "chat")
    said(gm, "/as Odo **Mind**\nthe bears")
    assert "<span>Pip: **as** typed</span>" in player.visit("log").text
    found = player.get(player.url("log"), {"q": "odo bears"}).text
    assert "<strong>Mind</strong><br>\nthe bears" in found
    assert f'data-said="{gm.member.campaign.log.last().created.isoformat(timespec="seconds")}"' in found
    assert '"Odo (Mara): **Mind**\nthe bears"' in player.visit("log-csv").text
    assert "30 lines" in said(gm, "a\n" * 31)


@pytest.mark.parametrize(
    "text",
    ["2*3*4", "(1+2)*3*d6", "2**3**4", "2 * 3 * 4", "old_tom_cat", "- 3", "1. e4", "# Round 2", "---", "[a](data:x)"],
)
def test_what_is_not_meant_as_markdown_is_left_alone(text):
    assert chat_html(text) == f"<p>{text}</p>"


def test_markdown_makes_no_pictures_headings_or_markup():
    html = chat_html("# Round\n===\n<b>x</b> ![a](https://example.org/a.png) [b](javascript:x) *c* `d`\n\n3. e\n7. f")
    assert set(re.findall(r"<(\w+)", html)) == {"p", "br", "a", "em", "code", "ol", "li"}
    assert (html.count("<a "), 'value="7"' in html) == (1, True)
    assert "as-typed" in chat_html(">" * 900 + "\n<b>")
