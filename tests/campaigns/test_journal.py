from importlib import import_module

import pytest
from django.apps import apps

from campaigns.live.screens import Screen
from campaigns.models import Page
from tests.characters.party import keeping, section, take
from tests.forms import OpenForm, words


def write(visitor, title="The vault", **fields):
    OpenForm(visitor, visitor.url("new-page")).save(title=title, **fields)
    return Page.objects.first()


def listed(visitor, q="", page=1):
    return [one.title for one in visitor.get(visitor.url("journal"), {"q": q, "page": page}).context["pages"]]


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
    assert f'href="{player.url("stage-scene")}">The vault</a>' in player.visit("journal").text
    assert "<h1>The vault</h1>" in player.visit("stage-scene").text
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


def test_search_ignores_accents_and_the_kind_of_apostrophe(gm):
    write(gm, "O’Hara", body="Żołnierz и ВОЛК")
    assert listed(gm, "o'hara") == listed(gm, "zolnierz") == listed(gm, "волк") == ["O’Hara"]
    assert listed(gm, "_") == []


def test_comments_reach_only_the_writer_and_the_gm(gm, player, friend, spectator):
    body = "---\nrole: traitor\n---\nA reeve %% guilty %% of the port <!-- bribed"
    page = write(player, body=body, audience="shared")
    for visitor in (gm, player, friend, spectator):
        seen = "".join(visitor.visit(*route).text for route in [["journal"], ["journal-page", page.pk]])
        seen += visitor.visit("edit-page", page.pk).text
        assert "A reeve of the port" in seen
        for secret in ("traitor", "guilty", "bribed"):
            assert (secret in seen) == bool(listed(visitor, f"reeve {secret}")) == (visitor in (gm, player))


def test_a_gm_is_stopped_from_writing_a_comment_where_a_player_would_read_it(gm, player):
    page, wick = write(player, body="A reeve %% a\nfriend %%"), take(player, "wick")
    section(player, wick, "notes").save({"profile.notes": page.body})
    for form, field in (
        (OpenForm(gm, gm.url("edit-page", page.pk)), "body"),
        (section(gm, wick, "notes"), "profile.notes"),
    ):
        refusal = form.send({field: f"{page.body} %% a traitor %%"})
        assert "would read your comment" in refusal.text
        assert "a traitor" in form.values[field][0]
        form.save({field: "The reeve %% a\r\nfriend %%"})
    seen = player.visit("journal-page", page.pk).text, player.visit("character", wick.pk).text
    assert all("The reeve" in text and "traitor" not in text for text in seen)


def test_a_change_to_a_comment_gives_a_player_nothing_to_be_pushed(gm, player):
    def regions():
        return Screen(gm.member.campaign, f"journal:{page.pk}", set()).regions_for(player.member)

    page = write(gm, body="A reeve\nof the port", audience="shared")
    before = regions()
    OpenForm(gm, gm.url("edit-page", page.pk)).save(body="A reeve\n%% guilty %%\nof the port")
    assert regions() == before


def test_a_link_says_nothing_of_a_page_that_its_reader_cannot_see(gm, player):
    def shown(visitor):
        return visitor.visit("journal-page", page.pk).context["regions"]["journal-page"]

    page = write(gm, "The inn", body="[[the vampire#Lair|A stranger]] drinks here.", audience="shared")
    before = shown(player)
    vampire = write(gm, "The Vampire")
    link = f'<a href="{vampire.get_absolute_url()}#heading-lair">A stranger</a>'
    assert link in shown(gm)
    assert shown(player) == before
    assert "vampire" not in before
    assert listed(player, "vampire") == []
    gm.command("show-page", vampire.pk)
    assert link in shown(player)
    gm.command("delete-page", vampire.pk)
    assert shown(player) == before


def test_pages_from_before_the_index_are_given_one(gm, player):
    write(gm, "Émile", body="A reeve %% guilty %%", audience="shared")
    Page.objects.update(title_key="", excerpt="", words="", private_words="")
    import_module("campaigns.migrations.0008_index_pages").index_pages(apps, None)
    assert [listed(gm, "guilty"), listed(player, "emile"), listed(player, "guilty")] == [["Émile"], ["Émile"], []]


def test_a_long_journal_is_listed_a_part_at_a_time(gm, monkeypatch):
    monkeypatch.setattr("campaigns.journal.views.PAGES_SHOWN", 2)
    for title in ("Gate 1", "Gate 2", "Well", "Gate 3"):
        gm.member.campaign.pages.create(author=gm.member, title=title)
    assert listed(gm, "gate") == ["Gate 3", "Gate 2"]
    assert 'href="?q=gate&amp;page=2"' in gm.get(gm.url("journal"), {"q": "gate"}).text
    assert listed(gm, "gate", page=2) == ["Gate 1"]


def test_comments_in_a_sheets_notes_are_for_its_player_and_the_gm(gm, player, friend, spectator):
    wick, port = take(player, "wick"), write(gm, "Saltwick", audience="shared")
    keeping(player, wick).save(lent_to=friend.member.pk)
    section(friend, wick, "notes").save({"profile.notes": "Borrowed"})
    section(player, wick, "notes").save({"profile.notes": "From [[Saltwick]] %% a spy %%"})
    for visitor in (gm, player, friend, spectator):
        routes = [["character"], ["edit-section", "notes"], ["character-history"], ["export-character"]]
        seen = [visitor.visit(route, wick.pk, *more).text for route, *more in routes]
        assert f'From <a href="{port.get_absolute_url()}">Saltwick</a>' in seen[0]
        assert {"a spy" in text for text in seen} == {visitor in (gm, player)}
