import pytest

from rules.common.fields import fields_of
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


def test_of_two_saves_neither_is_lost_unseen(gm):
    table = pasted(gm, is_shared="on")
    first, second, third = (OpenForm(gm, gm.url("edit-table", table.pk)) for _ in range(3))
    first.save(paste="Snow\r\nSleet", is_shared=None)
    second.save(name="Sky")
    table.refresh_from_db()
    assert (table.name, table.table.rows[0].text, table.is_shared) == ("Sky", "Snow", False)

    refusal = words(third.send(name="Climate", paste="Hail\r\nFog"))
    assert "Someone else has just changed this, to “Sky”" in refusal
    assert "someone else saved Snow Sleet" in refusal
    assert gm.member.campaign.roll_tables.get().document == table.document
    third.save()
    table.refresh_from_db()
    assert (table.name, table.table.rows[0].text, table.is_shared) == ("Climate", "Hail", False)


def test_an_old_settings_page_undoes_nothing(gm, campaign):
    first, second = (OpenForm(gm, gm.url("settings")) for _ in range(2))
    switch, option = campaign.system.switches[0].id, fields_of(campaign.system.options_type)[0]
    first.save({option.path: option.default + 1}, switches=[switch], currency="marks")
    assert "to “marks”" in words(second.send(name="The Fens", currency="pence"))
    second.save()
    campaign.refresh_from_db()
    assert (campaign.name, campaign.currency, campaign.switches) == ("The Fens", "pence", [switch])
    assert campaign.options[option.path] == option.default + 1


def test_a_restored_table_never_shares_a_name(gm, campaign):
    old = pasted(gm, "Météo")
    gm.command("delete-table", old.pk)
    pasted(gm, "meteo")
    for _ in range(2):
        gm.command("delete-table", old.pk, restore="1")
    assert list(campaign.roll_tables.values_list("name", "is_deleted")) == [("Météo (2)", False), ("meteo", False)]
    assert "Another table has that name" in words(OpenForm(gm, gm.url("edit-table", old.pk)).send(name="METEO"))


def test_a_search_finds_a_table_by_part_of_its_name_or_says_that_none_matches(gm):
    pasted(gm), pasted(gm, "Rumours")
    found = words(gm.get(gm.url("roll-tables"), {"q": "RUM"}))
    assert "Rumours" in found
    assert "Weather" not in found
    assert "No table is called “zzz”" in words(gm.get(gm.url("roll-tables"), {"q": "zzz"}))


def test_a_member_is_told_the_same_of_a_deleted_table_as_of_a_secret_one(gm, player):
    secret, deleted = pasted(gm), pasted(gm, "Rumours", is_shared="on")
    gm.command("delete-table", deleted.pk)
    told = words(player.visit("roll-table", deleted.pk))
    assert "It has been deleted" in told
    assert "invitation" not in told
    assert words(player.visit("roll-table", secret.pk)) == told


def test_a_doubtful_reading_is_on_the_tables_page_for_the_gm(gm, player, campaign):
    OpenForm(gm, gm.url("new-table")).save(name="Sounds", paste="d4 Sounds\nA\nB\nC\nD\nE", is_shared="on")
    table = campaign.roll_tables.get()
    assert "there are 5 rows" in gm.visit("roll-table", table.pk).text
    assert "Check how it was read" in gm.visit("roll-tables").text
    assert "there are 5 rows" not in player.visit("roll-table", table.pk).text


@pytest.mark.parametrize("dice", ["d2", "1D66", "2d66", "d66+1", "4 d6 k h 3", "2d6!!", "d%", "2d20kl − 1"])
def test_a_table_from_the_first_release_rolls_as_it_was_stored(gm, campaign, dice):
    rows = [{"low": 1, "high": 1, "text": "(1-3) Clear"}, {"low": 2, "high": 2, "text": "(4-6) Rain"}]
    paste = "(1-3) Clear\r\n(4-6) Rain"
    table = campaign.roll_tables.create(name="Sky", paste=paste, document={"dice": dice, "rows": rows})
    gm.command("chat", text="/table sky +20")
    assert campaign.log.last().for_gm["text"].endswith("(4-6) Rain")
    assert "would now be read differently" in gm.visit("roll-table", table.pk).text
    OpenForm(gm, gm.url("edit-table", table.pk)).save()
    assert "would now be read differently" not in gm.visit("roll-table", table.pk).text
