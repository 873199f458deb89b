import re

from characters import catalogue
from characters.roster import new_character
from rules.common.documents import plain
from tests.files.lived_in import upload
from tests.files.spreadsheets import FOES, HEADER, text, xlsx


def send(gm, content, after=None, **data):
    """With what the preview `after` would send back."""
    shown = after.text if after else ""
    kept = dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', shown))
    for name, options in re.findall(r'<select[^>]* name="([\w-]+)"(.*?)</select>', shown):
        kept[name] = "".join(re.findall(r'value="([^"]*)" selected', options))
    return upload(
        gm, gm.url("read-spreadsheet"), content.encode() if isinstance(content, str) else content, **kept | data
    )


def confirm(gm, content):
    return send(gm, content, send(gm, content), confirm="yes")


def test_nothing_is_stored_until_confirmed_and_twice_doubles_nothing(gm, campaign):
    before = campaign.catalogue.count()
    preview = send(gm, text())
    assert "Import 2" in preview.text
    assert "has changed since" in send(gm, text().replace("Bog", "Fen"), preview, confirm="yes").text
    assert campaign.catalogue.count() == before
    assert "?kind=foe" in send(gm, text(), preview, confirm="yes").headers["HX-Redirect"]
    assert "all of these already" in confirm(gm, text()).text
    confirm(gm, text().replace("Bog hound,7", "BOG HOUND,11"))
    assert campaign.catalogue.count() == before + 2
    assert campaign.catalogue.get(name="BOG HOUND").document["sheet"]["attributes"]["prowess"] == 11


def test_columns_in_another_language_are_matched_by_hand(gm, campaign):
    file = "Bestiarium\nWesen;Kampf;Zäh;Geist;Anmut\n<b>Aal</b>;9;8;7;6\nOtter;900;8;7;6\n"
    first = send(gm, file)
    assert "has no column for Name" in first.text
    paths = ["name", *[f"sheet.attributes.{one}" for one in ("prowess", "toughness", "mind", "charm")]]
    second = send(gm, file, first, **{f"column-{at}": path for at, path in enumerate(paths)})
    assert "Row 4, column B (Kampf)" in second.text
    assert "<b>Aal" not in second.text
    send(gm, file, second, confirm="yes")
    assert [one.name for one in campaign.catalogue.filter(is_starter=False)] == ["<b>Aal</b>"]


def test_another_sheet_of_gear_updates_the_copies_that_sheets_hold(gm, campaign):
    spear = plain(campaign.system.starters["spear"])
    character = new_character(gm.member, None, "Ash", "helm", {"gear": {"weapon": spear}})
    confirm(gm, "Name,Prowess,Toughness,Mind,Charm,Weapon\nPikeman,7,7,7,7,Spear\n")
    book = xlsx(Foes=[HEADER, *FOES], Arms=[["Name", "Reach"], ["Spear", 4]])
    send(gm, book, send(gm, book, send(gm, book), sheet="Arms"), confirm="yes")
    character.refresh_from_db()
    assert character.document["sheet"]["gear"]["weapon"] == spear | {"reach": 4}
    assert campaign.catalogue.get(name="Pikeman").document["sheet"]["gear"]["weapon"]["reach"] == 4


def test_a_full_catalogue_takes_none(gm, campaign, monkeypatch):
    monkeypatch.setattr(catalogue, "MAX_ENTRIES", campaign.catalogue.count() + 1)
    assert "has a limit" in confirm(gm, text()).text
    assert not campaign.catalogue.filter(is_starter=False).exists()


def test_only_a_gm_imports(gm, player):
    assert "Écorcheur" in gm.command("read-spreadsheet", pasted=text(between="\t")).text
    assert gm.visit("spreadsheet-template", "foe").content.decode("utf-8-sig").startswith(",".join(HEADER))
    refused = player.visit("import-spreadsheet"), player.visit("spreadsheet-template", "foe"), send(player, text())
    assert {response.status_code for response in refused} == {403}
