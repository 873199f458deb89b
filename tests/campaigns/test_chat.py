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
    ("text", "why"),
    [
        ("/w Nobody hi", "Whisper to whom?"),
        ("/roll 2x6", "can't be read as dice"),
        ("/dance", "no /dance"),
        ("a" * 1001, "1000"),
    ],
)
def test_a_bad_message_is_explained(player, text, why):
    response = player.command("chat", text=text)
    assert (response.status_code, why in response.text) == (400, True)
