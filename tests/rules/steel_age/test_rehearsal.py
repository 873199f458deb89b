"""What a forecast's board remembers is always what a plain board would work out."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import asdict, replace

from rules.common.copying import copied
from rules.common.refereeing.arrivals import Arrive
from rules.common.refereeing.sheet_edits import EditSheet
from rules.common.setup import ON_CALL
from rules.engine.errors import Refused
from rules.engine.forecast_table import ForecastTable
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.initiative import fix_order
from tests.freezing.random_play import any_order
from tests.rules.samples import SAMPLES
from tests.rules.steel_age.helpers import SYSTEM

SAMPLE = SAMPLES[SYSTEM.id]


def plain(board):
    fields = asdict(board)
    return SteelAgeBoard(**{name: fields[name] for name in SteelAgeBoard.__struct_fields__})


def answers(board):
    """Asking fills everything that can be kept, so whatever changes next has to drop it."""
    each = [
        (board.hostiles(one), board.adjacent_hostiles(one), board.is_engaged(one)) for one in board.fighters.values()
    ]
    return board.up_on("party"), board.up_on("foes"), board.standing(), list(board.hidden()), each


def with_waves(random):
    setup = SAMPLE.setup(random)
    last = setup.entrants[-1]
    waves = replace(last, id="late", wave=2, hidden=True), replace(last, id="called", wave=ON_CALL)
    return replace(setup, entrants=(*setup.entrants, *waves))


def any_edit(board, setup, random):
    luck = random.random()
    if luck < 0.25:
        return EditSheet(random.choice(list(board.fighters)), SAMPLE.any_edit(random))
    if luck < 0.3:
        return Arrive(replace(setup.entrants[-3], id="newcomer"))
    return any_order(SYSTEM, [order for order in SYSTEM.rulings if order.title != "End the fight"], board, random)


class Stepper(ForecastTable):
    def step(self, agenda):
        try:
            agenda.pop().run(self.board, self)
            agenda += reversed(self._next)
        finally:
            self._next.clear()


@pytest.mark.parametrize("seed", range(25))
def test_nothing_kept_goes_stale_whatever_the_rules_or_the_gm_do(seed):
    random = Random(seed)
    fight = SYSTEM.begin(setup := with_waves(random))
    board, agenda = SYSTEM.rehearsal(fight.board), fight.agenda
    table = Stepper(board, random)
    for _ in range(300):
        if not (agenda and board.fighters):
            break
        with suppress(Refused):
            if board.round and random.random() < 0.15:
                agenda.append(any_edit(board, setup, random))
            table.step(agenda)
        fresh = plain(board)
        assert answers(board) == answers(fresh)
        if board.is_order_current():
            fix_order(fresh, None)
            assert board.order == fresh.order


def test_a_rehearsal_ends_as_the_plain_board_does_and_leaves_it_untouched():
    for seed in range(100):
        fight = SYSTEM.begin(with_waves(Random(seed)))
        start, boards = copied(fight.board), (SYSTEM.rehearsal(fight.board), copied(fight.board))
        for board in boards:
            ForecastTable(board, Random(seed)).play(fight.agenda, lambda board: board.round > 30)
        assert plain(boards[0]) == boards[1]
        assert fight.board == start
