import re

import pytest


def readers(words, *visitors):
    return [
        visitor.member.name
        for visitor in visitors
        if words in visitor.visit("campaign").text + visitor.visit("log").text
    ]


def test_talk_reaches_everyone_as_text(gm, player, spectator):
    player.command("chat", text="<i>hello</i>")
    assert readers("Pip: &lt;i&gt;hello&lt;/i&gt;", gm, player, spectator) == ["Mara", "Pip", "Sam"]


@pytest.mark.parametrize(
    ("to", "heard_by"), [("quill", ["Pip", "Quill"]), ("GM", ["Mara", "Pip"]), ("Mara", ["Mara", "Pip"])]
)
def test_a_whisper_reaches_only_its_two_ends(gm, player, friend, spectator, to, heard_by):
    player.command("chat", text=f"/w {to} under the bridge")
    assert readers("under the bridge", gm, player, friend, spectator) == heard_by
    assert "under the" not in spectator.get(spectator.url("log"), {"q": "bridge"}).text


def test_a_roll_says_how_it_was_read_and_can_be_whispered(gm, player, friend):
    player.command("chat", text="/w gm /ROLL 2D6 + 100")
    line = gm.member.campaign.log.last().for_gm
    assert (
        line["text"]
        == f"Pip, to the GM rolls {100 + sum(map(int, line['working'][0]['faces']))}: 2 dice of 6 sides, plus 100."
    )
    assert readers("2 dice of 6 sides", gm, player, friend) == ["Mara", "Pip"]


@pytest.mark.parametrize(
    "text", ["/gmroll d20 Sneak", "/GR d20 # Sneak", "/roll d20 Sneak secretly", "/r d20 privately # Sneak"]
)
def test_a_private_roll_reaches_the_roller_and_the_gm(gm, player, friend, text):
    player.command("chat", text=text)
    assert readers("(Sneak): 1 die of 20 sides.", gm, player, friend) == ["Mara", "Pip"]


def test_dice_in_double_brackets_are_rolled_in_place(gm, player):
    player.command("chat", text="I hit for [[1d6]] and [[/r d4*10 [fire] ]] in [[Dunwich]]")
    line = gm.member.campaign.log.last().for_players
    totals = re.fullmatch(r"Pip: I hit for (.) and (.0) in \[\[Dunwich]]", line["text"]).groups()
    assert totals == tuple(str(row["total"]) for row in line["working"])


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("O’Hara", "o'hara"),
        ("Émile", "EMILE:"),
        ("Волк", "@волк"),
        ("Ann Lee", "ann lee"),
        ("Ann Lee", '"Ann Lee"'),
        ("Ann Lee", "“Ann Lee”"),
        ("Ann Lee", "[Ann Lee]"),
        ("Píp", "píp"),
    ],
)
def test_a_whisper_finds_a_name_however_it_is_typed(player, friend, name, typed):
    friend.member.name = name
    friend.member.save()
    player.command("chat", text=f"/w {typed} hi there")
    entry = player.member.campaign.log.last()
    assert (entry.recipient, entry.for_gm["text"]) == (friend.member, f"Pip, to {name}: hi there")


def test_a_whisper_that_could_be_for_two_is_not_sent(player, friend, spectator):
    for visitor, name in (friend, "Zoë Lee"), (spectator, "Zoé Lee"):
        visitor.member.name = name
        visitor.member.save()
    assert "which of them? Zoë Lee, Zoé Lee" in player.command("chat", text="/w Zoe Lee hi").text
    assert "Whisper to whom?" in player.command("chat", text="/w Zoë hi").text


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("/w Nobody hi", "Whisper to whom?"),
        ("/roll 2x6", "can't be read as dice"),
        ("/roll", "no dice to roll"),
        ("[[2d6 d8]]", "between"),
        ("[[d6]]" * 11, "10 rolls"),
        ("/dance", "no /dance"),
        ("a" * 1001, "1000"),
    ],
)
def test_a_bad_message_is_explained(player, text, why):
    response = player.command("chat", text=text)
    assert (response.status_code, why in response.text) == (400, True)
