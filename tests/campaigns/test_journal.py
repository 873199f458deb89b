import pytest

from campaigns.models import Page
from tests.forms import OpenForm, words


def write(visitor, title="The vault", **fields):
    OpenForm(visitor, visitor.url("new-page")).save(title=title, **fields)
    return Page.objects.first()


def listed(visitor, q=""):
    return [page.title for page in visitor.get(visitor.url("journal"), {"q": q}).context["pages"]]


def is_called(visitor, page):
    return f'The GM calls you to <a href="{page.get_absolute_url()}"' in visitor.visit("campaign").text


@pytest.mark.parametrize(
    ("audience", "readers"), [("secret", "Mara"), ("named", "Mara Pip"), ("shared", "Mara Pip Quill Sam")]
)
def test_a_page_is_listed_found_and_read_by_its_audience_alone(gm, player, friend, spectator, audience, readers):
    page = write(gm, body="Under the well", audience=audience, readers=[player.member.pk])
    for visitor in (gm, player, friend, spectator):
        may = visitor.member.name in readers
        assert listed(visitor) == listed(visitor, "well") == ["The vault"] * may
        assert visitor.visit("journal-page", page.pk).status_code == (200 if may else 404)


def test_a_players_secret_page_is_for_them_and_the_gm(gm, player, friend, other_gm):
    page = write(player)
    statuses = [visitor.visit("journal-page", page.pk).status_code for visitor in (gm, player, friend, other_gm)]
    assert statuses == [200, 200, 404, 404]


def test_only_the_writer_and_the_gm_change_a_page(gm, player, friend, spectator):
    page = write(player, audience="shared")
    for route in ("edit-page", "delete-page", "show-page"):
        assert friend.command(route, page.pk).status_code == 403
    assert spectator.visit("new-page").status_code == 403
    OpenForm(gm, gm.url("edit-page", page.pk)).save(title="The crypt")
    assert listed(friend) == ["The crypt"]


def test_search_takes_every_word_in_any_case(gm):
    write(gm, "Éowyn", body="Keeps the north gate")
    write(gm, "The south gate")
    assert listed(gm, "GATE") == ["The south gate", "Éowyn"]
    assert listed(gm, "gate éowyn") == ["Éowyn"]
    assert listed(gm, "%") == []


def test_the_later_of_two_writers_sees_both_texts(gm, player):
    page = write(player)
    late = OpenForm(player, player.url("edit-page", page.pk))
    OpenForm(gm, gm.url("edit-page", page.pk)).save(body="By the GM")
    shown = words(late.send(body="By Pip"))
    assert "By the GM" in shown
    assert "By Pip" in shown
    late.save()
    assert Page.objects.get().body == "By Pip"


def test_the_gm_restores_a_deleted_page(gm, player):
    page = write(player)
    player.command("delete-page", page.pk)
    assert listed(player) == []
    gm.command("delete-page", page.pk, restore="1")
    assert listed(player) == ["The vault"]


def test_showing_a_secret_page_shares_it(gm, player):
    page = write(gm)
    gm.command("show-page", page.pk)
    assert is_called(player, page)
    assert listed(player) == ["The vault"]


def test_a_page_for_a_few_is_shown_to_them_alone(gm, player, friend):
    assert gm.command("show-page", write(gm, audience="named").pk).status_code == 400
    page = write(gm, audience="named", readers=[player.member.pk])
    gm.command("show-page", page.pk)
    assert is_called(player, page)
    assert "The vault" not in friend.visit("campaign").text


def test_markup_stays_text(gm):
    page = write(gm, "<u>Title</u>", body="**Bold** <u>raw</u> [link](javascript:boom())")
    shown = gm.visit("journal-page", page.pk).text
    assert "<strong>Bold</strong> &lt;u&gt;raw" in shown
    for html in (shown, gm.visit("journal").text):
        assert "<u>" not in html
        assert 'href="javascript' not in html
