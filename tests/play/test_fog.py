import re
from random import Random

import pytest
from msgspec.structs import replace

from encounters.map_editing import stroke
from play.fights.fog_of_war import FoggedLive
from play.maps import ground
from play.maps.seen import outside_fog
from rules.common.brushes import DIFFICULT
from rules.engine import fog
from rules.engine.maps import BattleMap, Wall, fogged
from rules.registry import SYSTEMS
from tests.play.tables import Table, foe

ROOMS = stroke(stroke(BattleMap(16, 6), "wall", (5, 0), (5, 6)), "door", (5, 2), (5, 3))
EAST = {(x, y) for x in range(5, 16) for y in range(6)}
FOGGED = fog.stroke(ROOMS, "fog-room", (7, 1), (7, 1))


def as_seen(map):
    return ground.draw_seen(map, outside_fog(map))


def lines(html, kind):
    return re.search(f'<path class="{kind}" d="(.*?)"', html, re.DOTALL)[1].replace("\n", "")


def paint(table, how, x, y, to=None):
    table.send(table.gm, "paint-fog", fog=how, x=x, y=y, to_x=(to or (x, y))[0], to_y=(to or (x, y))[1])


@pytest.fixture
def table(gm, player, seeded):
    foes = foe("bandit", (8, 2)), foe("cutthroat", (9, 4), hidden=True)
    return Table(gm, {player: ("brannoch", (4, 2))}, *foes, map=FOGGED)


def test_a_room_ends_at_its_doors():
    assert fogged(FOGGED.fog) == EAST
    assert fogged(fog.stroke(FOGGED, "lift-squares", (5, 0), (14.5, 7)).fog) == {(15, y) for y in range(6)}


def test_what_is_under_fog_makes_no_difference_to_what_is_seen():
    furnished = stroke(stroke(FOGGED, "door", (6, 0), (6, 6)), DIFFICULT, (5, 0), (9, 5))
    assert as_seen(furnished) == as_seen(FOGGED)
    assert (lines(as_seen(FOGGED), "wall"), lines(as_seen(FOGGED), "door")) == ("M5 0L5 2M5 3L5 6", "M5 2L5 3")


def test_a_rooms_own_wall_is_seen_just_inside_the_fog_and_the_one_behind_it_is_not():
    walls = Wall("near", (5.2, 0), (5.2, 6)), Wall("far", (5.4, 0), (5.4, 6)), Wall("long", (3.5, 1.2), (9, 1.2))
    seen = lines(as_seen(replace(FOGGED, walls=walls)), "wall")
    assert seen == "M3.5 1.2L5.2 1.2M5.2 0L5.2 6"


def test_players_get_no_foe_and_no_square_from_under_fog(gm, player, seeded):
    mist = fog.with_fog(BattleMap(16, 6), EAST)
    table = Table(gm, {player: ("brannoch", (2, 2))}, foe("poacher", (15, 2)), map=mist)
    hero = table.until("segment", table.piece(player)).piece(player)
    page = table.stage(player)
    assert table.foes[0] not in page
    assert "Poacher" not in page + player.visit("log").text
    assert max(int(x) for path in re.findall(r'data-path="(.*?)"', page) for x in re.findall(r"(\d+),", path)) == 4
    table.answer(player, hero, {"0": "move", "0/move": "4:2"})
    assert [square in table.board.grid.fog for square in ((10, 2), (11, 2))] == [False, True]


def test_opening_a_door_lifts_the_fog_beyond_and_undo_puts_it_back(table, player):
    table.rule("swing_door", door=next(iter(table.board.grid.doors)))
    assert "Bandit comes into view." in table.texts(gm=False)
    assert (5, 0) in table.board.grid.fog
    table.undo()
    assert table.board.grid.fog == EAST
    assert table.foes[0] not in table.stage(player)


def test_lifting_leaves_the_hidden_hidden_and_painting_spares_the_party(table, player):
    paint(table, "lift-room", 7, 1)
    assert [table.board.fighters[id].hiding for id in table.foes] == ["", "ambush"]
    paint(table, "fog-squares", 0, 0, (16, 6))
    assert len(table.board.grid.fog) == 16 * 6 - 1
    assert table.foes[0] not in table.stage(player)
    assert player.command("paint-fog", table.id, fog="lift-room", x=7, y=1, to_x=7, to_y=1).status_code == 403


def test_a_foe_is_seen_only_while_it_is_out_of_the_fog(table, player):
    table.rule("veil", whom=table.foes[0], hiding="none")
    table.rule("place", who=table.foes[0], square="K1")
    assert "Bandit" not in table.stage(player)
    table.rule("place", who=table.foes[0], square="A1")
    assert table.foes[0] in table.stage(player)
    table.rule("place", who=table.foes[0], square="L1")
    assert table.foes[0] not in table.stage(player)
    assert "L1" not in " ".join(table.texts(gm=False))


def test_those_under_fog_get_the_last_numbers(gm, player, seeded):
    foes = foe("bandit", (8, 2), name="Bandit 1"), foe("bandit", (0, 0), name="Bandit 2")
    table = Table(gm, {player: ("brannoch", (4, 2))}, *foes, map=FOGGED)
    assert [table.board.fighters[id].name for id in table.foes] == ["Bandit 2", "Bandit"]


@pytest.mark.parametrize("seed", [1])
@pytest.mark.parametrize("system", [system for system in SYSTEMS.values() if system.has_map], ids=lambda one: one.id)
def test_every_system_plays_on_under_any_strokes_and_shows_nobody_in_fog(system, seed):
    setup, random = system.demo()[1], Random(seed)
    live, map = FoggedLive(system.codec, setup.map, system.begin(setup), random), setup.map
    live.veiled = {}
    live.begin(fog.with_fog(map, [one.at for one in setup.entrants if one.side == "foes"]).fog)
    for turn in range(40):
        if turn % 5 == 4:
            ends = [(random.uniform(0, map.width), random.uniform(0, map.height)) for _ in range(2)]
            live.lay(fog.stroke(live.map, random.choice(list(fog.STROKES)), *ends).fog)
        live.advance()
        assert not [card for card in system.scene(live.board, False).cards if card.at in live.board.grid.fog]
        assert not [prompt for prompt in live.prompts if prompt.owner in live.veiled and prompt.question.is_personal]
        for prompt in live.prompts:
            prompt.question.menu(live.board)
            live.answer(prompt.token, prompt.question.suggest(live.board))
