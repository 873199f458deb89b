"""In every system, each trigger and each shared kind of effect does something, and does the same in a forecast."""

import re
from functools import cache
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from rules.common.abilities.kinds import KINDS
from rules.common.abilities.model import Ability, Duration, Effect, Prompt, When
from rules.common.documents import plain
from rules.common.entries import Foe, ReadyMade
from rules.common.fields import fields_of
from rules.common.setup import Entrant, Setup
from rules.common.things import Thing, stacked
from rules.engine.forecast_table import ForecastTable
from rules.engine.maps import BattleMap
from rules.registry import SYSTEMS
from tests.rules.playing import follow_suggestion

SEEDS = range(6)
systems = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)


def setup(system, abilities=(), **hero):
    """Two against two, face to face. Everyone has the abilities."""
    entries = system.starter_entries()
    champion = next(one for one in entries if isinstance(one, ReadyMade))
    soldier, other = [one for one in entries if isinstance(one, Foe) and one.grade == "soldier"][:2]

    def entrant(id, side, sheet, at, facing):
        return Entrant(id, id, side, sheet | {"abilities": plain(abilities)}, at, facing)

    entrants = [entrant(f"hero{row}", "party", champion.sheet | hero, (5, row), "E") for row in (4, 5)]
    entrants += [entrant(f"foe{row}", "foes", soldier.sheet, (6, row), "W") for row in (4, 5)]
    creatures = {"other": Entrant("other", "Other", "foes", other.sheet)}
    return Setup(system.id, BattleMap(12, 10), tuple(entrants), mapless=not system.has_map, creatures=creatures)


def played(system, setup, seed, rounds):
    """The live fight, and all that could be seen of it but its log. A forecast must leave the same board."""
    live, seen = system.play(setup, Random(seed)), []
    while not live.is_over:
        planned = len(live.fight.agenda)
        if not live.step():
            follow_suggestion(live, live.prompts[0])
            continue
        if (now := [state_of(system, one) for one in live.board.fighters.values()]) not in seen[-1:]:
            seen.append(now)
        # A forecast stops only after a step that plans another.
        if live.board.round > rounds and len(live.fight.agenda) >= planned:
            break

    start = system.begin(setup)
    board = system.rehearsal(start.board)
    ForecastTable(board, Random(seed)).play(start.agenda, lambda board: board.round > rounds)
    assert board.fighters == live.board.fighters
    return live, (seen, [(one.roll.key, one.total) for one in live.rolled])


def state_of(system, fighter):
    conditions = [one for one in system.abilities.conditions if system.abilities.has_condition(fighter, one)]
    return fighter.figures(), fighter.at, conditions


def log_of(live):
    return "\n".join(event.for_gm.text for event in live.events)


def marker(name, **when):
    """It leaves a mark that outlasts the fight, and changes nothing."""
    return Ability(name, effects=(Effect("modifier", "damage", 0, lasts=Duration("never")),), **when)


@systems
def test_every_trigger_is_set_off(system):
    whens = [when for when in get_args(When) if when not in ("always", "use", "action", "reaction")]
    abilities = [marker(f"On {when}", when=when, share=90, uses=1) for when in whens]
    waiting = {one.name for one in abilities}
    # So that people fall soon.
    abilities.append(Ability("Might", effects=(Effect("modifier", "damage", 4),)))
    for seed in SEEDS:
        live, _ = played(system, setup(system, abilities), seed, 20)
        waiting -= {name for name in waiting if re.search(f"{name} (on|takes effect)", log_of(live))}
        if not waiting:
            return
    pytest.fail(f"Never set off: {sorted(waiting)}")


@systems
@pytest.mark.parametrize("prompt", get_args(Prompt))
def test_every_reaction_is_offered(system, prompt):
    fight = setup(system, [marker("Riposte", when="reaction", reacts_to=prompt)])
    assert any("'s Riposte takes effect." in log_of(played(system, fight, seed, 1)[0]) for seed in SEEDS)


@systems
@pytest.mark.parametrize("side", ["party", "foes"])
def test_tactics_use_a_strong_action(system, side):
    bolt = Ability("Bolt", "action", (Effect("harm", amount=12, dice="1d2"),), on="target", range=60, uses=1)
    armed, bare = setup(system, [bolt]), setup(system)
    entrants = [one if one.side == side else other for one, other in zip(armed.entrants, bare.entrants, strict=True)]
    fight = replace(armed, entrants=tuple(entrants))
    assert any("uses Bolt on" in log_of(played(system, fight, seed, 1)[0]) for seed in SEEDS)


@systems
def test_a_supply_does_what_its_ability_says(system):
    charm = system.gear.supply(id="charm", name="Charm", abilities=(marker("Luck", when="use", on="target"),))
    hero = setup(system, things=plain(stacked([Thing.of(charm)]))).entrants[0]
    party = replace(setup(system), entrants=(hero,))
    picks = system.picks(system.muster(party), hero.id)
    (step,) = [
        order.step(hero.id, key, hero.id)
        for order in system.procedures
        for field in fields_of(order.step)[1:2]
        for key, label in picks.get(field.source, ())
        if "Charm" in label
    ]
    state = system.interlude(party, [step])
    ForecastTable(state.board, Random(0)).play(state.agenda, lambda board: False)
    user = state.board.fighters[hero.id]
    assert [one.name for one in user.active] == ["Luck"]
    assert "Charm" not in [one.name for one in system.gear.everything(user.sheet)]


def each_round(*effects, on="self"):
    return Ability("Trial", "round", effects, on=on, range=0 if on == "self" else 60)


def trial_of(system, kind):
    """What both fights have, and then what only one has."""
    condition = Effect("condition", next(iter(system.abilities.conditions)), lasts=Duration("fight"))
    match kind:
        case "harm":
            return [], each_round(Effect("harm", amount=5), on="enemies")
        case "heal":
            return [], Ability("Trial", "being_hit", (Effect("heal", amount=5),))
        case "condition":
            return [], each_round(condition, on="enemies")
        case "cure":
            return [replace(each_round(condition), name="Curse")], each_round(Effect("cure", condition.about))
        case "modifier":
            return [], Ability("Trial", effects=(Effect("modifier", "damage", 5),))
        case "reroll":
            return [], Ability("Trial", effects=(Effect("reroll"),))
        case "push":
            return [], Ability("Trial", "hit", (Effect("push", amount=2),), on="target")
        case "extra_action":
            return [], replace(each_round(Effect("extra_action")), uses=1)
        case "summon" | "form":
            return [], replace(each_round(Effect(kind, "other", 1)), when="hit", uses=1)


@cache
def without_the_trial(system, abilities, seed):
    return played(system, setup(system, abilities), seed, 1)[1]


@systems
@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "remind"])
def test_every_shared_kind_of_effect_changes_the_fight(system, kind):
    assert kind in system.abilities.kinds
    both, trial = trial_of(system, kind)
    fight = setup(system, [*both, trial])
    assert any(played(system, fight, seed, 1)[1] != without_the_trial(system, tuple(both), seed) for seed in SEEDS)


@systems
def test_a_reminder_reaches_only_the_gm_and_changes_nothing(system):
    live, seen = played(system, setup(system, [each_round(Effect("remind", words="The floor shakes"))]), 0, 1)
    assert "The floor shakes" in log_of(live)
    assert not any("floor" in event.for_players.text for event in live.events if event.for_players)
    assert seen == without_the_trial(system, (), 0)
