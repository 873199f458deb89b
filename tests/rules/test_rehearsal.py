"""What a forecast's board remembers is always what a plain board would work out."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import asdict, replace

from rules.common.copying import copied
from rules.common.refereeing.arrivals import Arrive
from rules.common.refereeing.rulings import END
from rules.common.refereeing.sheet_edits import EditSheet
from rules.common.setup import ON_CALL
from rules.engine.errors import Refused
from rules.engine.forecast_table import ForecastTable
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.initiative import fix_order
from tests.freezing.random_play import any_order
from tests.rules.samples import SAMPLES

SEEDS = 20


def plain(board, kind):
    fields = asdict(board)
    return kind(**{name: fields[name] for name in kind.__struct_fields__})


def answers(board):
    """Asking fills everything that can be kept, so whatever changes next has to drop it."""
    found = [board.up_on("party"), board.up_on("foes"), list(board.hidden()), board.outcome]
    found += [(board.hostiles(one), board.adjacent_hostiles(one)) for one in board.fighters.values()]
    if isinstance(board, SteelAgeBoard):
        found += [board.standing(), *map(board.is_engaged, board.fighters.values())]
    return found


def with_waves(sample, random):
    setup = sample.setup(random)
    last = setup.entrants[-1]
    waves = replace(last, id="late", wave=2, hidden=True), replace(last, id="called", wave=ON_CALL)
    return replace(setup, entrants=(*setup.entrants, *waves))


def any_edit(sample, board, setup, random):
    luck, system = random.random(), sample.rules
    if luck < 0.25:
        return EditSheet(random.choice(list(board.fighters)), sample.any_edit(random))
    if luck < 0.3:
        return Arrive(replace(setup.entrants[-3], id="newcomer"))
    return any_order(system, [order for order in system.rulings if order is not END], board, random)


class Stepper(ForecastTable):
    def step(self, agenda):
        try:
            agenda.pop().run(self.board, self)
            agenda += reversed(self._next)
        finally:
            self._next.clear()


@pytest.mark.parametrize("id", ["steel-age", "mastery", "percentile"])
def test_nothing_kept_goes_stale_whatever_the_rules_or_the_gm_do(id):
    for seed in range(SEEDS):
        sample, random = SAMPLES[id], Random(seed)
        fight = sample.rules.begin(setup := with_waves(sample, random))
        board, agenda = sample.rules.rehearsal(fight.board), fight.agenda
        table = Stepper(board, random)
        for _ in range(300):
            if not (agenda and board.fighters):
                break
            with suppress(Refused):
                if board.round and random.random() < 0.15:
                    agenda.append(any_edit(sample, board, setup, random))
                table.step(agenda)
            fresh = plain(board, type(fight.board))
            assert answers(board) == answers(fresh), f"seed {seed}"
            if isinstance(board, SteelAgeBoard) and board.is_order_current():
                fix_order(fresh, None)
                assert board.order == fresh.order, f"seed {seed}"


@pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)
def test_a_rehearsal_ends_as_the_plain_board_does_and_leaves_it_untouched(sample):
    for seed in range(SEEDS):
        fight = sample.rules.begin(with_waves(sample, Random(seed)))
        start, boards = copied(fight.board), (sample.rules.rehearsal(fight.board), copied(fight.board))
        for board in boards:
            ForecastTable(board, Random(seed)).play(fight.agenda, lambda board: board.round > 30)
        assert plain(boards[0], type(start)) == boards[1], f"seed {seed}"
        assert fight.board == start
