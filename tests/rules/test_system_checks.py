"""`System.checks`: the same few calls give each system's own checks, harm, sneaking and surprise."""

from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from examples.cudgel.system import Cudgel
from rules.common.checking.effects import DealHarm, Narrate
from rules.common.checking.steps import Attempt
from rules.common.checking.trial_run import roll_in_secret
from rules.common.checks import Check, Task
from rules.engine.errors import Illegal
from rules.engine.live import Live
from rules.registry import SYSTEMS

GAMES = {**SYSTEMS, "cudgel": Cudgel()}
every_game = pytest.mark.parametrize("system", GAMES.values(), ids=GAMES)


def demo(system):
    """A set-up with no traits, one of its party and one of its foes."""
    setup = system.demo()[1]
    setup = replace(setup, entrants=tuple(replace(one, traits=(), hidden=False, wave=0) for one in setup.entrants))
    return setup, *(next(one.id for one in setup.entrants if one.side == side) for side in ("party", "foes"))


def played(system, setup, steps, seed):
    """Stored and loaded after every step."""
    live = Live(system.codec, setup.map, system.interlude(setup, steps), Random(seed))
    while not live.is_over:
        live.fight = system.codec.load(system.codec.save(live.fight), setup.map)
        if not live.step():
            live.pick(live.prompts[0].token, {})
    return live


def told(live):
    return [event.for_gm.text for event in live.events]


@every_game
def test_every_task_and_difficulty_can_be_stored_and_harder_is_never_likelier(system):
    (setup, hero, _), checks = demo(system), system.checks
    board = system.muster(setup)
    assert set(checks.usual_skills) == set(get_args(Task))
    chances = [checks.chance(board, hero, "pick", Check(difficulty=one)) for one in checks.difficulties]
    assert chances == sorted(chances, reverse=True)
    assert chances[0] > chances[-1]
    steps = [checks.step(hero, task) for task in get_args(Task)]
    steps += [checks.step(hero, "find", Check(skill=one)) for one in checks.skills]
    steps += [checks.step(hero, "find", Check(difficulty=one)) for one in checks.difficulties]
    state = system.interlude(setup, [*steps, checks.harm_step(hero, checks.most_harm, "A pit")])
    assert system.codec.load(system.codec.save(state), setup.map).agenda == state.agenda


@every_game
def test_the_chances_are_those_of_the_dice(system):
    (setup, hero, foe), checks = demo(system), system.checks
    board = system.muster(replace(setup, entrants=tuple(one for one in setup.entrants if one.id in (hero, foe))))
    for step, chance in [
        (checks.step(hero, "force"), checks.chance(board, hero, "force")),
        (checks.sneak_step(board, hero, foe, False), checks.sneak_chance(board, hero, foe, False)),
    ]:
        assert sum(roll_in_secret(board, step, seed).passed for seed in range(300)) / 300 == pytest.approx(
            chance, abs=0.08
        )
    assert board.passed is None


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_shadows_help_a_sneak(system):
    setup, hero, foe = demo(system)
    board = system.muster(setup)
    assert system.checks.sneak_chance(board, hero, foe, True) > system.checks.sneak_chance(board, hero, foe, False)


@every_game
def test_one_secret_roll_is_judged_against_every_difficulty(system):
    (setup, hero, _), checks = demo(system), system.checks
    board, steps = system.muster(setup), [checks.step(hero, "find", Check("", one)) for one in checks.difficulties]
    for seed in range(5):
        passes = [roll_in_secret(board, step, seed).passed for step in steps]
        assert passes == sorted(passes, reverse=True)


@every_game
def test_an_attempt_runs_only_the_steps_of_its_result(system):
    setup, hero, _ = demo(system)
    before, results = system.sheets(system.muster(setup))[hero], set()
    stakes = {"on_pass": (Narrate(hero, "jumps clear."),), "on_failure": (DealHarm(hero, "1d2+14", "A pit"),)}
    for seed, difficulty in enumerate(system.checks.difficulties):
        live = played(system, setup, [Attempt(hero, "avoid", Check("", difficulty), **stakes)], seed)
        results.add(passed := live.board.passed)
        assert any("jumps clear" in line for line in told(live)) == passed
        assert any(line.startswith("A pit: 1") for line in told(live)) != passed
        assert passed or system.sheets(live.board)[hero] != before
    assert results == {True, False}


def test_someone_who_is_down_is_refused_unless_the_attempt_is_forced():
    system = GAMES["cudgel"]
    setup, hero, _ = demo(system)
    with pytest.raises(Illegal, match="is down"):
        played(system, setup, [DealHarm(hero, "99"), Attempt(hero, "pick")], 0)
    fall = Attempt(hero, "avoid", on_failure=(Narrate(hero, "falls in."),), is_forced=True)
    assert told(played(system, setup, [DealHarm(hero, "99"), fall], 0))[-1].endswith("falls in.")


def test_an_unknown_skill_or_difficulty_takes_the_usual():
    assert SYSTEMS["steel-age"].checks.describe("pick", Check("maneuver", "x")) == "Thievery, CM 8 (standard)"


IS_SURPRISED = {
    "steel-age": lambda fighter: not fighter.is_aware,
    "last-war": lambda fighter: fighter.reaction == "surprised",
    "mastery": lambda fighter: "unaware" in fighter.traits,
    "percentile": lambda fighter: fighter.skips_turn,
    "position": lambda fighter: not fighter.aware,
}


@pytest.mark.parametrize("id", IS_SURPRISED)
def test_only_the_unaware_are_surprised(id):
    setup, hero, foe = demo(system := SYSTEMS[id])
    board = system.begin(system.checks.with_surprise(setup, [foe], [hero])).board
    assert [one.id for one in board.fighters.values() if IS_SURPRISED[id](one)] == [foe]


def test_an_ambush_in_mastery_startles_only_the_unaware_at_the_leaders_dc():
    setup, hero, foe = demo(system := SYSTEMS["mastery"])
    live = system.play(system.checks.with_surprise(setup, [foe], [hero]), Random(0))
    live.advance()
    menu, sheet = live.prompts[0].question.menu(live.board), live.board.fighters[hero].sheet
    assert [id for id, _ in menu.blanks[1].ticks] == [foe]
    helper = max(one.sheet.mastery("helper") for one in live.board.allies(live.board.fighters[hero]))
    assert f"DC {sheet.mastery('stealth') + sheet.tier('agility') + helper}:" in menu.text
