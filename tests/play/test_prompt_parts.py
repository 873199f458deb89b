"""The parts of a prompt that are fetched when opened, and the menus that are kept while the board is the same."""

import re
from html import unescape

import pytest

from play.fights.lookup import open_fight
from play.prompts import pickers
from play.prompts.forms import FIRST_ROWS
from play.views.prompt_parts import MOST_PARTS
from rules.registry import SYSTEMS
from steelage.demo import make_demo
from tests.benchmarks.crowded_prompts import crowded_fight
from tests.campaigns.visitors import Visitor
from tests.forms import Controls
from tests.play.tables import Table, foe

pytestmark = pytest.mark.django_db


def deferred(page):
    return {
        unescape(part): version for part, version in re.findall(r'data-deferred="(.*?)" data-version="(.*?)"', page)
    }


def fetch(visitor, fight, *parts):
    return visitor.get(visitor.url("prompt-parts", fight), {"part": parts})


def options(html):
    return set(re.findall(r'type="radio" name="(\w+:.*?)" value="(.*?)"', html))


@pytest.fixture
def duel(gm, player):
    return Table(gm, {player: ("brannoch", (2, 2))}, foe("bandit", (3, 2))).until("declare")


def test_a_stand_in_form_is_fetched_and_has_a_new_version_once_the_board_changes(duel, gm, player):
    token = duel.token(duel.piece(player))
    assert not any(name.startswith(token) for name, _ in options(duel.page(gm)))
    before = fetch(gm, duel.id, token).json()[token]
    assert options(before["html"]) == options(duel.page(player)) != set()
    assert deferred(duel.page(gm)) == {token: before["version"]}

    duel.rule("condition", whom=duel.piece(player), condition="prone", change="give")
    after = fetch(gm, duel.id, token).json()[token]
    assert deferred(duel.page(gm))[token] == after["version"] != before["version"]
    assert "The Prone can" in after["html"]


def test_a_player_gets_nothing_of_another_prompt_nor_the_version_of_the_board(duel, player):
    own, foes = duel.token(duel.piece(player)), duel.token(duel.foes[0])
    assert fetch(player, duel.id, foes).status_code == fetch(player, duel.id, f"{foes}:0").status_code == 403
    assert fetch(player, duel.id, own, f"{own}:9/nothing", "gone", "").json() == {}
    assert fetch(player, duel.id, *[own] * (MOST_PARTS + 1)).status_code == 400


def test_the_version_of_a_players_submenu_keeps_still_when_a_secret_changes(gm, player):
    foes = foe("bandit", (3, 2)), foe("bandit", (14, 7), hidden=True)
    table = Table(gm, {player: ("brannoch", (2, 2))}, *foes).until("declare")
    address = f"{table.token(table.piece(player))}:0"
    before = fetch(player, table.id, address).json()[address]
    table.rule("place", who=table.foes[1], square="N6")
    assert fetch(player, table.id, address).json()[address] == before


def test_the_later_rows_of_a_long_batch_are_fetched_and_can_be_answered_without():
    member, _, fight = crowded_fight(SYSTEMS["mastery"])
    gm, controls = Visitor(member), Controls()
    page = gm.get(fight.get_absolute_url()).text
    assert len(page) < 500_000
    controls.feed(form := re.search(r'<form id="prompt-\w+" class="prompt-form batch".*?</form>', page, re.S)[0])
    later = controls.values["token"][FIRST_ROWS:]
    assert len(later) == 116 - FIRST_ROWS
    assert set(later) <= set(deferred(form))
    rows = fetch(gm, fight.pk, *later[-3:]).json()
    assert list(rows) == later[-3:]
    assert all(options(row["html"]) for row in rows.values())
    assert gm.command("answer", fight.pk, **controls.values).status_code == 204
    assert len(open_fight(member.campaign, fight.pk).live.prompts) == 4


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_gm_who_rolls_for_a_player_has_a_box_for_each_die(system):
    member, _, fight = make_demo(system)
    gm = Visitor(member)
    while (prompt := open_fight(member.campaign, fight.pk).live.prompts[0]).question:
        assert gm.command("answer", fight.pk, token=prompt.token).status_code == 204
    boxes = sum(len(roll.source.boxes()) for roll in prompt.rolls.values())
    assert gm.get(fight.get_absolute_url()).text.count(f'id="die-{prompt.token}-') == boxes > 0


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_form_with_its_submenus_fetched_offers_all_that_the_whole_menu_does(system, monkeypatch):
    monkeypatch.setattr(pickers, "LARGE_MENU", 0)
    monkeypatch.setattr(pickers, "LARGE_SUBMENU", 0)
    member, players, fight = make_demo(system)
    gm, visitors = Visitor(member), {one.pk: Visitor(one) for one in players}
    for _ in range(100):
        resolver = open_fight(member.campaign, fight.pk)
        prompt = resolver.live.prompts[0]
        player = visitors.get(resolver.controllers.controller_id(prompt.owner))
        if player and prompt.question and (parts := deferred(page := player.get(fight.get_absolute_url()).text)):
            break
        assert gm.command("answer", fight.pk, token=prompt.token).status_code == 204
    whole, found = fetch(gm, fight.pk, prompt.token).json()[prompt.token]["html"], options(page)
    assert found < options(whole)
    for some in batched(parts, MOST_PARTS):
        for address, part in fetch(player, fight.pk, *some).json().items():
            assert part["version"] == parts[address]
            found |= options(part["html"])
    assert found == options(whole)
    assert re.findall('data-(?:path|piece)=".*?"', whole) == re.findall('data-(?:path|piece)=".*?"', page)


def batched(items, size):
    return [list(items)[start : start + size] for start in range(0, len(items), size)]


def test_a_menu_is_worked_out_once_while_the_board_is_the_same(duel, gm, player, monkeypatch):
    kind, asked = type(duel.live.prompts[0].question), []
    menu = kind.menu
    monkeypatch.setattr(kind, "menu", lambda self, board: asked.append(self.owner) or menu(self, board))
    duel.page(player), duel.page(gm)
    duel.answer(player, duel.piece(player))
    duel.page(player), duel.page(gm)
    assert sorted(asked) == sorted([duel.piece(player), *duel.foes])
