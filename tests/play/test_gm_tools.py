"""What the GM is offered, where, and how the log reads to them."""

import re

import pytest

from campaigns.live.screens import Screen
from characters.models import Character
from rules.engine.maps import BattleMap, Wall
from rules.registry import SYSTEMS
from steelage.demo import make_demo
from tests.campaigns.visitors import Visitor
from tests.forms import words
from tests.play.tables import Table, foe

pytestmark = pytest.mark.django_db


def buttons(markup):
    return re.findall(r"<button[^>]*>([^<]+)</button>", markup)


def on_token(visitor, fight_id, piece):
    return buttons(visitor.visit("stat-block", f"fight-{fight_id}", piece).text)


def party_buttons(gm):
    regions = Screen(gm.member.campaign, "home", set()).regions_for(gm.member)
    return buttons(regions["orders"] + regions["more-orders"])


def sheet_buttons(gm, piece):
    return buttons(gm.get(gm.member.campaign.characters.get(piece=piece).get_absolute_url()).text)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("system", "harm", "useless"),
    [
        ("steel-age", "Harm", {"Bleeding", "Heal"}),
        ("last-war", "Harm", {"Close a Revival Window"}),
        ("mastery", "Damage", {"Dying", "Heal", "Remedy", "Mend armor"}),
        ("percentile", "Harm", {"Bleeding", "Heal"}),
        ("position", "Harm", {"Repair", "Recover"}),
    ],
)
def test_every_game_offers_what_applies(system, harm, useless):
    member, players, fight = make_demo(SYSTEMS[system])
    gm, piece = Visitor(member), Character.objects.filter(campaign=member.campaign).first().piece
    offered = party_buttons(gm)
    assert harm in offered
    assert not useless & set(offered)
    care = {"Stabilize", "Bring round", "Finish off", "Revive", "Give aid", "Treat", "Treat a Trauma", "Mend armor"}
    assert not care & set(sheet_buttons(gm, piece))
    assert not care & set(buttons(Visitor(players[0]).visit("place-procedures").text))
    acts = on_token(gm, fight.pk, piece)
    assert {harm, "Remove", "More…"} <= set(acts)
    assert not {"Yield", "Unmask", "Heal"} & set(acts)
    assert on_token(Visitor(players[0]), fight.pk, piece) == []


def test_acts_come_and_go_with_what_has_happened(duel, gm, player):
    foe = duel.foes[0]
    assert {"Heal", "Yield", "Take up arms again"} & set(on_token(gm, duel.id, foe)) == {"Yield"}
    duel.rule("harm", whom=[foe], damage=1, direct="on", fatigue=0, lingering=0)
    assert "Heal" in on_token(gm, duel.id, foe)
    assert "Bleeding" not in party_buttons(gm)
    duel.rule("life", who=duel.piece(player), life="bleeding")
    assert "Bleeding" in party_buttons(gm)
    assert {"Stabilize", "Bring round"} & set(sheet_buttons(gm, duel.piece(player))) == {"Stabilize"}


def test_the_tools_can_be_searched(duel, gm):
    url = gm.url("tools", duel.id)
    assert buttons(gm.get(f"{url}?q=HAR").text) == ["Harm"]
    assert "No tool matches “zebra”" in words(gm.get(f"{url}?q=zebra"))
    assert "End the fight" not in gm.get(f"{url}?who={duel.foes[0]}").text


def test_a_tapped_door_can_be_opened_from_its_card(gm, player):
    walls = (Wall("near", (5, 0), (5, 1), door=True), Wall("far", (8, 3), (8, 4), door=True))
    table = Table(gm, {player: ("brannoch", (0, 0))}, foe("bandit", (2, 2)), map=BattleMap(10, 5, walls=walls))
    url = f"{gm.url('door-in-fight', table.id)}?x=8.1&y=3.4"
    card = gm.get(url).text
    assert buttons(card) == ["Open the door"]
    table.rule("swing_door", door=re.search(r'name="door" value="(\w+)"', card)[1])
    assert table.board.grid.opened == {"far"}
    assert buttons(gm.get(url).text) == ["Shut the door"]
    assert "door-reach" in table.page(gm)
    assert "door-reach" not in table.page(player)


def test_redo_goes_to_any_undone_move(duel, gm, player):
    hero, heads = duel.piece(player), []
    health = duel.board.fighters[hero].health
    for _ in range(3):
        duel.rule("harm", whom=[hero], damage=1, direct="on", fatigue=0, lingering=0)
        heads.append(duel.fight.head_id)
    for _ in range(3):
        duel.undo()
    listed = re.findall(r'<li><button name="to" value="(\d+)"', gm.visit("undone-moves", duel.id).text)
    assert listed == list(map(str, heads))
    duel.redo(to=heads[1])
    assert duel.character(player).sheet.vitals.health == health - 2
    assert duel.fight.ahead == heads[2:]
    duel.redo(to=heads[0], expect=409)
    duel.redo(to="next", expect=400)
    duel.redo(to=heads[2])
    assert (duel.board.fighters[hero].health, duel.fight.is_paused) == (health - 3, False)


def test_the_log_marks_secrets_and_folds_bookkeeping(duel, gm, player):
    assert "tag secret" not in duel.page(gm)
    duel.rule("veil", whom=duel.foes, shows="word")
    assert duel.page(gm).count("tag secret") == len(duel.foes)
    assert "tag secret" not in duel.page(player)
    player.command("chat", text="/gmroll d20")
    assert duel.page(player).count("tag secret") == 1
    duel.rule("harm", whom=[duel.piece(player)], damage=1, direct="on", fatigue=1, lingering=0)
    folded = "".join(re.findall(r'<details class="bookkeeping">.*?</details>', page := duel.page(gm)))
    assert "Fatigue" in folded
    assert "Health" not in folded
    assert re.search(r"Health \d+ → ", page)
