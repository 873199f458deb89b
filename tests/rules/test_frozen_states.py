"""Every step, answer and die that a release could store must open whole and play on."""

import json
from copy import deepcopy

import pytest

from rules.registry import SYSTEMS
from tests.freezing.states import FILES, lost_input, missing_from, opened, play_on, steps_in, unpacked

files = pytest.mark.parametrize("file", FILES, ids=lambda file: file.name.partition(".")[0])


@files
def test_the_frozen_states_hold_every_step_that_their_release_could_store(file):
    frozen = unpacked(file)
    assert steps_in(frozen["states"]) == set(frozen["steps"])


def test_the_first_release_is_frozen_in_full():
    """243 steps of the systems' own, and 14 that all five share."""
    counts = [len(unpacked(file)["steps"]) for file in FILES if file.name.startswith("states-3-")]
    assert sorted(counts) == [own + 14 for own in (28, 31, 45, 58, 81)]


def test_every_system_has_frozen_states():
    assert {unpacked(file)["states"][0]["system"] for file in FILES} == SYSTEMS.keys()


def check(state):
    system, live = SYSTEMS[state["system"]], opened(state)
    upgraded = deepcopy(state["fight"])
    system.upgrader.upgrade_stamped(upgraded, system.codec.fight_type)
    assert missing_from(json.loads(system.codec.save(live.fight)), upgraded) == []
    assert lost_input(state) == set()
    for gm in (True, False):
        system.scene(live.board, gm)
    play_on(state)


@files
def test_every_frozen_state_opens_whole_and_plays_on(file):
    for number, state in enumerate(unpacked(file)["states"]):
        try:
            check(state)
        except Exception as error:
            error.add_note(f"In state {number}, whose top step is {state['fight']['agenda'][-1]}")
            raise
