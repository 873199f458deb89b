"""Upgrades to a stored fight, and what loading does with one that it can't read."""

import json
from random import Random

import pytest

from rules.common.refereeing.arrivals import Arrive
from rules.common.refereeing.sheet_edits import EditSheet
from rules.common.upgrades import changed_answer, removed_field, renamed_field, renamed_step
from rules.engine.errors import Unreadable
from rules.engine.fight_state import Gathered
from rules.engine.upgrading import Upgrade
from rules.percentile.combat.fighter import Fighter
from rules.percentile.sheet.model import Sheet, Vitals
from rules.percentile.system import Percentile
from rules.registry import SYSTEMS
from tests.rules.samples import catalogue_fight

TODAY = SYSTEMS["percentile"]
SETUP = catalogue_fight(TODAY, Random(0))


def later(*upgrades):
    system = Percentile()
    system.upgrades = [*system.upgrades, *upgrades]
    return system.codec


@pytest.fixture
def fight():
    fight = TODAY.begin(SETUP)
    fight.board.reserves.append(SETUP.entrants[0])
    fight.agenda += [
        Arrive(SETUP.entrants[0]),
        EditSheet("e0", {"vitals.rounds_at_zero": 3, "gear.weapon": None}),
    ]
    fight.gathered[0] = Gathered(1, answers={"e0.turn#1": {"do": "wait"}, "e0.defence#1": {"act": "none"}})
    return fight


def test_a_fight_in_older_shapes_loads_as_it_would_be_today(fight):
    stored = TODAY.codec.save(fight).decode()
    for today, older in {
        '"vitals.rounds_at_zero"': '"state.zeros"',
        '"vitals"': '"state"',
        '"rounds_at_zero"': '"zeros"',
        '"step":"amend"': '"step":"edit"',
        '"do":': '"act":',
        '"true_name"': '"luck":1,"true_name"',
    }.items():
        assert today in stored
        stored = stored.replace(today, older)
    codec = later(
        renamed_field(Vitals, "zeros", "rounds_down"),
        renamed_field(Sheet, "state", "vitals"),
        renamed_field(Vitals, "rounds_down", "rounds_at_zero"),
        renamed_field(Fighter, "zeros", "rounds_at_zero"),
        removed_field(Fighter, "luck"),
        renamed_step("edit", "amend"),
        changed_answer("turn", lambda answer: answer.update(do=answer.pop("act"))),
    )
    loaded = codec.load(stored.encode(), SETUP.map)
    assert json.loads(TODAY.codec.save(loaded)) == json.loads(TODAY.codec.save(fight))
    assert codec.load(codec.save(loaded), SETUP.map) == loaded


def test_only_the_upgrades_since_it_was_saved_are_made(fight):
    first, second = (Upgrade(Fighter, lambda one, mark=mark: one.update(name=one["name"] + mark)) for mark in "!?")
    saved, name = later(first).save(fight), fight.board.fighters["e0"].name
    assert later(first, second).load(saved, SETUP.map).board.fighters["e0"].name == f"{name}?"
    with pytest.raises(Unreadable, match="newer Steel Age"):
        TODAY.codec.load(saved, SETUP.map)


def test_whatever_cannot_be_read_raises_one_error(fight):
    saved = TODAY.codec.save(fight)
    changes = [{"versions": {"system": 0}}, {"versions": []}, {"agenda": [{"step": "x"}]}, {"board": {"grid": 3}}]
    garbage = [b"", b"\xff\x00", b"[]", b"{}", saved[:-9], b"[" * 100_000]
    for codec in (TODAY.codec, later(renamed_step("a", "b"))):
        for stored in garbage + [json.dumps(json.loads(saved) | change).encode() for change in changes]:
            with pytest.raises(Unreadable):
                codec.load(stored, SETUP.map)
    with pytest.raises(Unreadable, match="can't be brought up to date"):
        later(Upgrade(Sheet, lambda sheet: sheet["no such field"])).load(saved, SETUP.map)
