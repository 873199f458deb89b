import pytest

from tests.campaigns.test_chat import readers
from tests.forms import OpenForm, words

PASTE = "1-3 Clear\n4-5 <b>Rain</b>\n6 A storm"


def pasted(gm, name="Weather", **more):
    OpenForm(gm, gm.url("new-table")).save(name=name, paste=PASTE, **more)
    return gm.member.campaign.roll_tables.last()


def test_a_preview_stores_nothing_and_a_refused_paste_is_kept(gm, campaign):
    assert "33.3% 1 in 3" in words(gm.command("preview-table", paste=PASTE))
    form = OpenForm(gm, gm.url("new-table"))
    assert "runs backwards" in words(form.send(name="Sky", paste="1\tA\n5-2\tB"))
    assert (form.values["paste"], campaign.roll_tables.count()) == (["1\tA\r\n5-2\tB"], 0)


def test_a_secret_table_is_as_if_it_were_not_there_until_it_is_shared(gm, player):
    before, table = player.command("chat", text="/table weather").text, pasted(gm)
    assert player.command("chat", text="/table weather").text == before
    assert "Weather" not in player.visit("roll-tables").text
    assert player.visit("roll-table", table.pk).status_code == 404
    assert player.command("roll-on-table", table.pk).status_code == 404
    gm.command("chat", text="/table weather")
    assert readers("on Weather", gm, player) == ["Mara"]
    gm.command("chat", text="/table weather =6 openly")
    assert readers("Mara rolls 6 on Weather: A storm", gm, player) == ["Mara", "Pip"]

    OpenForm(gm, gm.url("edit-table", table.pk)).save(is_shared="on")
    assert "&lt;b&gt;Rain" in player.visit("roll-table", table.pk).text
    assert player.visit("edit-table", table.pk).status_code == 403
    gm.command("delete-table", table.pk)
    assert player.visit("roll-table", table.pk).status_code == 404
    gm.command("delete-table", table.pk, restore="1")
    player.command("roll-on-table", table.pk, typed="2", modifier="−5")
    assert readers("Pip rolls −3 on Weather, which counts as 1–3: Clear", gm, player) == ["Mara", "Pip"]


@pytest.mark.parametrize("text", ["/t WEATH =4 +2 secretly", "/w GM /table weather+2=4", "/t weather =4+2 secretly"])
def test_a_player_rolls_for_the_gm_alone(gm, player, friend, text):
    pasted(gm, is_shared="on")
    player.command("chat", text=text)
    assert readers("rolls 6 on Weather: A storm", gm, player, friend) == ["Mara", "Pip"]


def test_a_bad_roll_is_explained(gm):
    pasted(gm), pasted(gm, "Weather at sea")
    for text, cause in [
        ("/table", "Which table? Weather, Weather at sea."),
        ("/table loot", "No table is called “loot”"),
        ("/table sea =7", "d6 can't come to 7"),
        ("/table sea +5000", "A modifier can be"),
    ]:
        assert cause in gm.command("chat", text=text).text


@pytest.mark.parametrize(
    ("name", "typed", "label"),
    [
        ("Rencontres d’été", "RENCONTRES D'ETE", ""),
        ("Погода в море", '"погода в море" # at dawn', " (at dawn)"),
        ("Loot #2", "loot #2", ""),
        ("Loot #2", "loot #2 # the chest", " (the chest)"),
    ],
)
def test_a_table_is_found_however_its_name_is_typed(gm, player, name, typed, label):
    pasted(gm, name, is_shared="on"), pasted(gm, f"{name} at night")
    gm.command("chat", text=f"/table {typed} privately")
    assert readers(f"on {name}{label}: ", gm, player) == ["Mara"]


def test_dice_in_a_result_are_rolled_with_it(gm, campaign):
    OpenForm(gm, gm.url("new-table")).save(name="Foes", paste="1. [[d2*10]] wolves\n2. [[d1]] elk")
    gm.command("chat", text="/t foes =1")
    line = campaign.log.last().for_gm
    assert line["text"].endswith(f": {line['working'][1]['total']} wolves")
    gm.command("chat", text="/t foes =2")
    assert campaign.log.last().for_gm["text"].endswith(": [[d1]] elk")
