from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.mastery.helpers import MASTERY
from tests.rules.playing import answer_at_random, pauses, play_out
from tests.rules.samples import catalogue_fight


@pytest.mark.parametrize("seed", range(4))
def test_any_answers_play_out_without_a_map_and_with_waves_and_the_hidden(seed):
    random = Random(seed)
    setup = catalogue_fight(MASTERY, random)
    *others, last = setup.entrants
    late = replace(last, id="late", wave=2, hidden=True)
    options = {"trauma": random.choice(["brutal", "deadly"])}
    setup = replace(setup, entrants=(*others, last, late), mapless=bool(seed % 2), options=options)
    live = MASTERY.play(setup, random)
    for _ in islice(pauses(live), 60):
        MASTERY.scene(live.board, gm=False)
        answer_at_random(live, random.choice(live.prompts), random)
    assert play_out(live).board.ended


def test_a_matchup_charts_every_outcome():
    setup = MASTERY.demo()[1]
    charts = MASTERY.matchup(replace(setup, entrants=(setup.entrants[0], setup.entrants[4])))
    assert [sum(share for _, share in chart.bars) for chart in charts] == pytest.approx([1] * 4)
