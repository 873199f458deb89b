from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse

from campaigns import log
from campaigns.log.tail import RECENT, Tail
from campaigns.models import Member
from rules.engine.events import Event, Line
from tests.campaigns.visitors import Visitor
from tests.files.lived_in import archive_of, upload
from tests.forms import words


def read(visitor, **query):
    return visitor.get(visitor.url("log"), query)


def hours_pass(campaign, hours):
    gap = timedelta(hours=hours)
    campaign.log.update(created=F("created") - gap, evening=F("evening") - gap)


@pytest.fixture
def two_evenings(campaign):
    log.note(campaign, "The gate falls.", topic="fight:1")
    hours_pass(campaign, 5)
    log.note(campaign, "They sleep.", topic="procedure:1")
    hours_pass(campaign, 7)
    log.note(campaign, "The bridge falls.", topic="fight:2")


def test_a_long_silence_begins_a_new_day_of_play(gm, two_evenings):
    latest, earliest = read(gm).context["evenings"]
    assert len(read(gm, day=latest.isoformat()).context["lines"]) == 1
    assert "The gate falls. They sleep." in words(read(gm, day=earliest.isoformat()))


@pytest.mark.parametrize(
    ("query", "lines"),
    [
        ({"kind": "fight"}, ["gate", "bridge"]),
        ({"kind": "procedure"}, ["sleep"]),
        ({"q": "BRIDGE"}, ["bridge"]),
        ({"q": "falls", "kind": "procedure"}, []),
        ({"day": "soon", "kind": "?", "page": "x"}, ["gate", "sleep", "bridge"]),
    ],
)
def test_filters(gm, two_evenings, query, lines):
    shown = words(read(gm, **query))
    assert [word for word in ("gate", "sleep", "bridge") if f" {word}" in shown] == lines


def test_players_read_and_search_only_their_own_wording(gm, player, campaign):
    log.record(
        campaign, [Event(Line("The assassin waits."), None), Event(Line("The assassin moves."), Line("A creak."))]
    )
    assert len(read(gm, q="assassin").context["lines"]) == 2
    assert read(player, q="assassin").context["lines"] == []
    assert "A creak." in words(read(player))
    assert "assassin" not in read(player).text


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("Émile falls", "emile"),
        ("Emile falls", "FALLS ÉMILE"),
        ("Волк воет", "волк"),
        ("O’Hara", "o'hara"),
        ("5%", "%"),
    ],
)
def test_search_ignores_case_accents_and_the_kind_of_apostrophe(gm, player, campaign, text, typed):
    log.note(campaign, text)
    player.command("chat", text=f"/w GM {text}")
    assert [len(read(reader, q=typed).context["lines"]) for reader in (gm, player)] == [2, 2]


def test_an_imported_log_can_be_searched(gm, other_gm, campaign):
    log.note(campaign, "Émile falls.")
    upload(other_gm, reverse("import-campaign"), archive_of(gm))
    imported = Visitor(other_gm.member.account.memberships.last())
    assert imported.member.campaign.name == campaign.name
    assert len(read(imported, q="emile").context["lines"]) == 1


def test_a_day_of_nothing_but_secrets_is_not_offered_to_players(gm, player, campaign):
    hours_pass(campaign, 7)
    log.note(campaign, "The trap is set.", secret=True)
    assert [len(read(reader).context["evenings"]) for reader in (gm, player)] == [2, 1]


def test_a_long_log_comes_a_page_at_a_time_from_its_end(gm, campaign):
    log.record(campaign, [Event(Line(f"Line {number}."), None) for number in range(201)])
    assert "Line 200." in words(read(gm))
    assert "Line 0." not in words(read(gm))
    assert "Line 0." in words(read(gm, page=2))


def test_a_line_links_to_its_rule_and_its_markup_stays_text(gm, campaign):
    log.record(campaign, [Event(Line("<u>Hale</u> falls.", rule="SA-61"), None)])
    html = read(gm).text
    assert "&lt;u&gt;Hale" in html
    assert f'href="{gm.url("reference")}#SA-61"' in html
    assert 'id="SA-61"' in gm.visit("reference").text


def test_no_number_of_secrets_changes_what_a_player_sees(gm, player, friend, campaign):
    friend.command("chat", text="/w Pip Meet me at the mill")
    friend.command("chat", text="/w GM I took the ring")
    player.member.session_key = player.session.session_key
    viewers = [player.member, gm.member.looking_as(player.member), Member.onlooker(campaign)]
    before = [Tail(campaign).html_for(member) for member in viewers]
    assert ["mill" in html for html in before] == [True, False, False]
    log.record(campaign, [Event(Line("A secret"), None)] * RECENT * 4)
    assert [Tail(campaign).html_for(member) for member in viewers] == before
