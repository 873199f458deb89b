"""Locks, secret doors and traps in a fight."""

from random import Random

import pytest
from msgspec.structs import replace

from encounters.reachability import unreachable_foes
from rules.common.battlefield import PARTY
from rules.common.checks import Check
from rules.common.documents import plain
from rules.common.moving.moves import square_choice
from rules.common.moving.paths import path_toward
from rules.common.moving.walkable import WalkableArea
from rules.common.obstacles import DoorSettings, Obstacles, Trap
from rules.common.refereeing.field_rulings import ToggleDoor
from rules.common.things import Thing, stacked
from rules.engine.forecast_table import ForecastTable
from rules.engine.maps import BattleMap, Wall
from rules.mastery.combat.tactics import choose_declaration
from rules.registry import SYSTEMS
from tests.rules.playing import follow_suggestion, pauses, play_out

WALLS = Wall("north", (8, 0), (8, 3)), Wall("door", (8, 3), (8, 4), door=True), Wall("south", (8, 4), (8, 7))
HALLS, CORRIDOR = BattleMap(16, 7, WALLS), BattleMap(40, 1)
LOCKED = DoorSettings("locked", key="Iron key")
STEEL_AGE = SYSTEMS["steel-age"]
with_maps = pytest.mark.parametrize("system", [one for one in SYSTEMS.values() if one.has_map], ids=lambda one: one.id)


def setup(system, door=None, *traps, found=(), map=HALLS, hero_at=(7, 3), foe_at=(12, 3), carrying=()):
    demo = system.demo()[1]
    hero, foe = (next(one for one in demo.entrants if one.side == side) for side in ("party", "foes"))
    hero = replace(
        hero, id="hero", at=hero_at, sheet=hero.sheet | {"things": plain(stacked(Thing(name) for name in carrying))}
    )
    foe = replace(foe, id="foe", at=foe_at, hidden=False, wave=0)
    obstacles = Obstacles.of([("door", door)] if door else [], traps, found)
    return replace(demo, map=map, entrants=(hero, foe), obstacles=obstacles)


def forecast(system, setup, rounds=6):
    fight = system.begin(setup)
    board = system.rehearsal(fight.board)
    ForecastTable(board, Random(0)).play(fight.agenda, lambda board: board.round > rounds)
    return board


def menus(system, setup):
    """All that the hero is offered in two rounds."""
    shown = []
    for live in pauses(system.play(setup, Random(1), lambda owner: False)):
        prompt = live.prompts[0]
        if live.board.round > 2:
            break
        if prompt.owner == "hero":
            shown.append(repr(prompt.question.menu(live.board)))
        follow_suggestion(live, prompt)
    return shown


@with_maps
@pytest.mark.parametrize(
    ("door", "carrying", "opens"),
    [
        (LOCKED, ["Brass key"], False),
        (LOCKED, ["iron key"], True),
        (DoorSettings("locked", True, "Iron key"), ["Iron key"], False),
        (DoorSettings("barred"), [], False),
        (DoorSettings("barred", barred_from=(8, 3)), [], True),
    ],
)
def test_tactics_open_only_the_doors_that_they_can(system, door, carrying, opens):
    planned = setup(system, door, carrying=carrying)
    assert forecast(system, planned).obstacles.opened == (("door",) if opens else ())
    assert bool(unreachable_foes(planned)) != opens


@with_maps
def test_a_locked_door_is_shown_with_the_reason(system):
    assert any("It is locked." in menu for menu in menus(system, setup(system, LOCKED)))


@with_maps
@pytest.mark.parametrize(("label", "fastening"), [("Pick the lock", "locked"), ("Force the door", "barred")])
def test_a_door_is_picked_or_forced_as_a_choice_of_the_turn(system, label, fastening):
    easiest = Check(difficulty=next(iter(system.checks.difficulties)), skill=system.checks.usual_skills["force"])
    planned = setup(system, DoorSettings(fastening, pick=easiest, force=easiest))
    planned = replace(planned, switches=frozenset({"free_deeds"}) if system.id == "mastery" else planned.switches)
    for live in pauses(system.play(planned, Random(1), lambda owner: False)):
        if live.board.grid.opened or live.board.round > 12:
            break
        prompt = live.prompts[0]
        choices = prompt.question.menu(live.board).choices if prompt.owner == "hero" else ()
        options = {one.label: one for choice in choices[:1] for one in choice.offered}
        assert fastening == "locked" or "Pick the lock" not in options
        if label in options:
            assert "%" in options[label].odds
            live.pick(prompt.token, {"0": options[label].key})
        else:
            follow_suggestion(live, prompt)
    assert (live.board.grid.opened, live.board.obstacles.opened) == ({"door"}, ("door",))


@with_maps
def test_menus_show_a_secret_door_as_a_wall_and_nothing_of_a_trap(system):
    walled = replace(HALLS, walls=tuple(replace(wall, door=False) for wall in WALLS))
    secret = setup(system, DoorSettings(is_secret=True), Trap(id="pit", at=(5, 0), runs_itself=True))
    assert menus(system, secret) == menus(system, setup(system, map=walled)) != []


@pytest.mark.parametrize(("last_column", "also"), [(3, ()), (7, ("interact",))])
def test_a_suggestion_counts_only_the_doors_that_the_party_has_seen(last_column, also):
    board = SYSTEMS["mastery"].muster(setup(SYSTEMS["mastery"], hero_at=(1, 3)))
    board.known_ground = {PARTY: tuple((row, 0, last_column) for row in range(7))}
    assert choose_declaration(board, board.fighters["hero"]).also == also


def test_the_gm_overrules_a_lock_for_good():
    live = STEEL_AGE.play(setup(STEEL_AGE, replace(LOCKED, is_secret=True)), Random(1))
    live.interject(ToggleDoor("door"))
    live.step()
    assert (live.board.grid.opened, live.board.obstacles.doors) == ({"door"}, {})


@with_maps
def test_a_trigger_halts_a_move_on_its_square_and_asks_the_gm(system):
    bell = Trap(id="bell", at=(2, 0), words="A bell rings.", note="The guards wake.")
    planned = setup(system, None, bell, Trap(id="far", at=(38, 0)), map=CORRIDOR, hero_at=(0, 0), foe_at=(39, 0))
    for live in pauses(system.play(planned, Random(1), lambda owner: False)):
        if live.prompts[0].question.purpose == "trigger":
            break
        follow_suggestion(live, live.prompts[0])
    assert (live.board.fighters["hero"].at, live.prompts[0].owner) == ((2, 0), "gm")
    follow_suggestion(live, live.prompts[0])
    live.advance()
    assert live.board.obstacles.spent == ("bell",)
    told = [event.for_players.text for event in live.events if event.for_players]
    assert "A bell rings." in told
    assert "guards" not in str(told)


@with_maps
def test_a_trap_runs_its_own_check_and_harm_in_live_play_and_in_a_forecast(system):
    hardest = Check(difficulty=list(system.checks.difficulties)[-1])
    pit = Trap(id="pit", at=(2, 0), name="Pit", runs_itself=True, avoid=hardest, harm="3")
    planned = setup(system, None, pit, map=CORRIDOR, hero_at=(0, 0), foe_at=(39, 0))
    told = [event.for_players.text for event in play_out(system.play(planned, Random(1))).events if event.for_players]
    assert sum(text.startswith("Pit: 3 against") for text in told) == 1
    assert forecast(system, planned).obstacles.spent == ("pit",)


def test_a_found_trap_is_walked_round_unless_it_bars_the_only_way():
    def area(map, row):
        pit = Trap(id="pit", at=(1, row), runs_itself=True)
        planned = setup(STEEL_AGE, None, pit, found=["pit"], map=map, hero_at=(0, row), foe_at=(7, row))
        board = STEEL_AGE.muster(planned)
        return WalkableArea(board, board.fighters["hero"], 4), board.fighters["foe"]

    path = path_toward(*area(HALLS, 3))
    assert len(path) == 4
    assert (1, 3) not in path
    assert path_toward(*area(CORRIDOR, 0)) == ((1, 0),)
    assert [option.label for option in square_choice(area(CORRIDOR, 0)[0]).options] == ["B1: 5 ft E, on a trap"]
