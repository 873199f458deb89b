"""A step is stored under its tag, and only if its system lists it."""

import importlib
import pkgutil
from random import Random

import pytest

import rules
from rules.common.veiling import Emerge
from rules.engine.fight_state import Codec
from rules.engine.steps import Step
from rules.percentile.combat.board import BoardStep
from rules.percentile.combat.turns import Turn
from rules.registry import SYSTEMS
from tests.rules.samples import catalogue_fight
from tests.stored_shapes.snapshots import subclasses

PERCENTILE = SYSTEMS["percentile"]
NEVER_WAITS = {Emerge}
"""It is run as soon as it is made, and skipped if it can't finish."""


def codec_with(*steps):
    return Codec(PERCENTILE.board_type, [*PERCENTILE.codec.steps.values(), *steps], PERCENTILE.upgrader)


def test_every_step_that_the_rules_define_is_registered():
    for module in pkgutil.walk_packages(rules.__path__, "rules."):
        importlib.import_module(module.name)
    registered = {step for system in SYSTEMS.values() for step in system.codec.steps.values()}
    defined = {step for step in subclasses(Step) if step.__module__.startswith("rules.")}
    # A base has subclasses, and no tag.
    storable = {step for step in defined if step.__struct_config__.tag.islower() or not step.__subclasses__()}
    missing = sorted(f"{step.__module__}.{step.__name__}" for step in storable - registered - NEVER_WAITS)
    assert not missing, f"Add these to their system's steps.py, or to rules/common/refereeing/steps.py: {missing}"


def test_a_step_without_a_tag_is_refused():
    class Sneeze(BoardStep, frozen=True):
        pass

    with pytest.raises(TypeError, match="Sneeze needs a lower-case tag"):
        codec_with(Sneeze)


def test_two_steps_with_one_tag_are_refused():
    class SlowTurn(Turn, frozen=True):
        pass

    with pytest.raises(TypeError, match='Turn and SlowTurn both have the tag "turn"'):
        codec_with(SlowTurn)


def test_an_unregistered_step_is_never_saved():
    class SlowTurn(Turn, frozen=True):
        pass

    fight = PERCENTILE.begin(catalogue_fight(PERCENTILE, Random(0)))
    fight.agenda.append(SlowTurn("e0"))
    with pytest.raises(TypeError, match="SlowTurn can't be stored until"):
        PERCENTILE.codec.save(fight)
