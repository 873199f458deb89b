"""Whatever its system, a campaign has working sheets, a catalogue, a builder, a table, holdings and a reference."""

import json
import re
from types import SimpleNamespace

import pytest
from django.utils.datastructures import MultiValueDict

from campaigns.creation import create_campaign
from characters.entry_forms import EntryForm
from characters.models import Character
from characters.sections import sections_of
from play.fights.lookup import open_fight
from rules.common.entries import ReadyMade
from steelage.demo import make_demo
from tests.campaigns.visitors import Visitor, joined
from tests.characters.party import fresh, section, take
from tests.example_game import CUDGEL, WITH_EXAMPLE, install_example
from tests.forms import OpenForm, words
from tests.holdings.stewards import Steward

pytestmark = pytest.mark.django_db


@pytest.fixture(params=WITH_EXAMPLE.values(), ids=WITH_EXAMPLE)
def system(request, monkeypatch, settings):
    if request.param is CUDGEL:
        install_example(monkeypatch, settings)
    return request.param


@pytest.fixture
def gm(system, owner):
    return Visitor(create_campaign("The Salt Road", system.id, owner))


@pytest.fixture
def hero(player, system):
    return take(player, next(entry.id for entry in system.starter_entries() if isinstance(entry, ReadyMade)))


@pytest.fixture
def demo(system):
    gm, players, fight = make_demo(system)
    return SimpleNamespace(gm=Visitor(gm), player=Visitor(players[0]), fight=fight, campaign=gm.campaign)


def assert_handled(response):
    """Taken, or refused with a reason."""
    assert response.status_code in (200, 204, 400, 409, 422), words(response)
    assert "`$" not in response.text, "the reason is in a parser's words"


@pytest.mark.sweep
def test_every_starter_entry_comes_through_its_form_unchanged(gm, campaign):
    for stored in campaign.catalogue.all():
        sent = MultiValueDict(OpenForm(gm, gm.url("edit-entry", stored.kind, stored.slug)).values)
        form = EntryForm(campaign, type(stored.entry), stored.document, sent, stored.slug)
        assert form.is_valid(), form.errors
        assert form.changes == {}, stored.slug


def test_ready_made_characters_are_legal(system):
    ready = [entry for entry in system.starter_entries() if isinstance(entry, ReadyMade)]
    assert len(ready) >= 4
    assert [problem for entry in ready for problem in system.problems(system.sheet(entry.sheet))] == []


def test_saving_a_section_untouched_changes_nothing(gm, player, hero):
    assert hero.name in words(player.get(hero.get_absolute_url()))
    for one in sections_of(hero):
        if not one.rows:
            section(gm, hero, one.key).save()
    assert fresh(hero).document == hero.document


def test_guided_making_reaches_its_review(player):
    player.command("new-character")
    for _ in range(20):
        if (character := Character.objects.get()).stage == "review":
            break
        named = {"profile.name": "Wren"} if character.stage == "identity" else {}
        form = OpenForm(player, character.get_absolute_url())
        if form.send(named).status_code == 422:
            # A stage with no legal default says what it wants.
            assert re.search("invalid-feedback|alert", form.response.text)
            Character.objects.update(stage="review")
    assert "Wren" in words(player.get(character.get_absolute_url()))


def test_every_procedure_opens_and_takes_its_defaults_or_says_why_not(gm, player, hero, system):
    for order in system.procedures:
        urls = [(gm, gm.url("party-procedure", order.key))] * bool(order.for_party)
        urls += [(player, player.url("character-procedure", hero.pk, order.key))] * order.on_sheet
        assert urls, f"no page leads to {order.title}"
        for visitor, url in urls:
            assert_handled(OpenForm(visitor, url).send())
    assert gm.visit("campaign").status_code == player.get(hero.get_absolute_url()).status_code == 200


def test_every_ruling_takes_its_defaults_or_says_why_not_and_can_be_undone(demo, system):
    before = system.codec.save(open_fight(demo.campaign, demo.fight.pk).live.board)
    for key in re.findall(r"/rulings/([\w-]+)/", demo.gm.visit("tools", demo.fight.pk).text):
        head = demo.campaign.fights.get().head_id
        assert_handled(OpenForm(demo.gm, demo.gm.url("ruling", demo.fight.pk, key)).send())
        assert demo.player.visit("table", demo.fight.pk).status_code == 200
        if (fight := demo.campaign.fights.get()).head_id != head:
            assert demo.gm.command("undo", fight.pk, stamp=fight.stamp).status_code == 204
        assert system.codec.save(open_fight(demo.campaign, fight.pk).live.board) == before, key


def test_an_encounter_is_built_exported_and_started(gm, player, hero, system):
    gm.command("encounters")
    encounter, foe = gm.member.campaign.encounters.get(), gm.member.campaign.catalogue.filter(kind="foe").first()
    assert gm.command("add-foes", encounter.pk, foe.slug, count=2).status_code == 204
    for brush in system.brushes:
        settings = {f"setting-{place}": choices[-1][0] for place, (_, choices) in enumerate(brush.settings)}
        stroke = gm.command("stroke", encounter.pk, tool=brush.key, x=1, y=1, to_x=2, to_y=1, **settings)
        assert stroke.status_code == 204, stroke.text
    assert foe.name in words(gm.visit("builder", encounter.pk))
    assert json.loads(gm.visit("export-encounter", encounter.pk).content)["system"] == system.id
    gm.command("start-fight", encounter.pk)
    fight = gm.member.campaign.fights.get()
    assert ('id="map"' in player.visit("table", fight.pk).text) == system.has_map


def test_the_odds_page_has_charts_and_the_reference_every_rule_that_a_switch_cites(gm, system):
    assert gm.visit("odds").context["charts"]
    reference = gm.visit("reference").text
    assert [switch.rule for switch in system.switches if f'id="{switch.rule}"' not in reference] == []
    OpenForm(gm, gm.url("settings")).save(switches=[switch.id for switch in system.switches])
    assert len(Steward(gm).campaign.switches) == len(system.switches)


def test_holdings_are_built_and_days_pass(gm, campaign, hero, system):
    home = Steward(gm)
    home.fund(100)
    home.build("A well", at="stronghold", cost=10, days=2)
    home.advance(3)
    assert (home.campaign.day, home.purse) == (4, 90)
    assert "A well" in home.pages(gm)
    assert campaign.catalogue.filter(slug=system.economy.usual_guard, kind="foe").exists()
    assert home.undo().status_code == 204
    assert home.campaign.day == 1


def test_a_newcomer_can_take_a_ready_made_character_into_a_fight_under_way(demo, system):
    newcomer = joined(demo.campaign.invitations.first().get_absolute_url(), "Pip")
    character = take(newcomer, next(entry.id for entry in system.starter_entries() if isinstance(entry, ReadyMade)))
    assert newcomer.command("join-fight", demo.fight.pk, character.pk).status_code == 204
    assert character.piece in open_fight(demo.campaign, demo.fight.pk).live.board.pieces


def test_a_sheet_lays_out_every_section_once_on_its_page_and_in_the_pane(player, hero, system):
    page = player.get(hero.get_absolute_url()).text
    pane = player.get(player.url("own-sheet"), headers={"HX-Request": "true"}).text
    for html in (page, pane):
        assert sorted(re.findall(r'id="part-([\w-]+)"', html)) == sorted(one.key for one in sections_of(hero))
        assert html.count('id="special-abilities"') == 1
        assert html.count('role="tab"') == html.count('role="tabpanel"') == (0 if system is CUDGEL else 4)
        assert '<div id="part-gm-note" class="shown"></div>' in html, "an empty part is given no card"
