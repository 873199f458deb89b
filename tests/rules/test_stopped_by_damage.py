"""Fire stops a troll's regeneration, whatever deals it."""

from random import Random

import pytest

from rules.common.abilities.applying import apply_effects
from rules.common.abilities.model import Ability, Effect
from rules.common.abilities.system_abilities import Origin
from rules.common.abilities.triggers import can_trigger
from rules.common.refereeing.referee import SharedStep, begin_round
from rules.engine.forecast_table import ForecastTable
from rules.registry import SYSTEMS
from tests.rules.test_abilities_everywhere import setup

REGENERATION = Ability("Regeneration", "round", (Effect("heal", amount=1),), when_down=True, stopped_by="fire")


class Scorch(SharedStep, frozen=True):
    type: str

    def run(self, board, table):
        apply_effects(board, table, Origin("Blast"), board.fighters["hero4"], [Effect("harm", self.type, 7)])


@pytest.mark.parametrize(("system", "other"), [("steel-age", "cold"), ("last-war", "frost"), ("mastery", "void")])
def test_only_its_own_type_of_damage_stops_it_and_only_until_the_next_round_is_over(system, other):
    def works_after(type):
        board = SYSTEMS[system].muster(setup(SYSTEMS[system], [REGENERATION]))
        table, troll, works = ForecastTable(board, Random(0)), board.fighters["hero4"], []
        board.round, before = 1, troll.vitality
        table.play([Scorch(type)], lambda board: False)
        assert troll.vitality < before
        for _ in range(3):
            works.append(can_trigger(board, troll, REGENERATION))
            begin_round(board, table, "")
        return works

    assert works_after("fire") == [False, False, True]
    assert works_after(other) == [True, True, True]
