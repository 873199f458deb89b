"""A GM's comment reaches no player, whatever it is written in."""

import pytest
from msgspec.structs import replace

from campaigns.acts.commands import commanding
from characters import catalogue
from characters.models import Character
from rules.common.entries import Foe
from tests.characters.party import fresh, section, take
from tests.forms import OpenForm, words
from tests.holdings.stewards import Steward

SECRET = "Plain. %% zugzwang %%"


def test_a_description_is_read_without_its_comments(gm, player, campaign):
    with commanding(campaign.pk) as gm.member.campaign:
        entries = [one.entry for one in campaign.catalogue.exclude(kind=Foe.kind)]
        catalogue.save_all(gm.member, [replace(one, text=SECRET) for one in entries])
    hero = take(player, "maren")
    home = Steward(gm)
    home.edit(home.add("quest", "Rats", text=SECRET), objective=SECRET)
    read = [player.visit(name).text for name in ("catalogue", "catalogue-csv", "new-character", "authority")]
    read += [player.visit(name, hero.pk).text for name in ("character", "export-character")]
    assert all("Plain." in text for text in read)
    assert "zugzwang" not in "".join(read) + home.pages(player)
    assert "Nothing mentions" in player.get(player.url("catalogue"), {"q": "zugzwang"}).text
    assert all("zugzwang" in gm.visit(name).text for name in ("catalogue", "authority"))


def test_a_things_comment_outlasts_its_holders_edit_unread(gm, player):
    hero = take(player, "brannoch")
    gm.command("add-thing", hero.pk, name="Ring", note=SECRET)

    def ring():
        return next(one for one in fresh(hero).sheet.things.values() if one.name == "Ring")

    form = OpenForm(player, player.url("describe-thing", hero.pk, ring().key))
    assert "zugzwang" not in form.response.text + player.visit("character", hero.pk).text
    form.save(note="Mine")
    assert ring().note == "Mine %% zugzwang %%"


@pytest.mark.parametrize("is_claimed", [True, False], ids=["claimed", "given"])
def test_comments_on_an_unclaimed_character_move_to_a_secret_page(gm, player, campaign, is_claimed):
    take(gm, "brannoch")
    hero = Character.objects.get()
    section(gm, hero, "notes").save({"profile.notes": "Tall. %% a spy %%"})
    section(gm, hero, "notes").save({"profile.notes": SECRET})
    section(gm, hero, "gm-note").save({"profile.gm_note": "Yours. %% doomed %%"})
    if is_claimed:
        player.command("claim-character", hero.pk)
    else:
        OpenForm(gm, gm.url("keeping", hero.pk)).save(player=player.member.pk)
    read = "".join(player.visit(name, hero.pk).text for name in ("character", "character-history", "export-character"))
    read += "".join(player.visit(name).text for name in ("journal", "log", "acts"))
    assert [word for word in ("Plain.", "Yours.", "zugzwang", "a spy", "doomed") if word in read] == [
        "Plain.",
        "Yours.",
    ]
    page = campaign.pages.get(title="Comments on Brannoch")
    assert (page.audience, page.body) == ("secret", "zugzwang\n\ndoomed\n\na spy")
    assert "would read your comment" in words(section(gm, hero, "gm-note").send({"profile.gm_note": "%% again %%"}))
