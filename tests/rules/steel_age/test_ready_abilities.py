"""The ready abilities, on fighters and inside their perks and Workings, play alike live and in a forecast."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.common.abilities.ready import ready_abilities
from rules.common.documents import plain
from rules.common.forecast import play
from rules.engine.live import Live
from tests.rules.steel_age.helpers import SYSTEM

DEMO = SYSTEM.demo()[1]
READY = [
    replace(one, effects=tuple(replace(e, about="beast") if e.does in ("summon", "form") else e for e in one.effects))
    for one in ready_abilities(SYSTEM)
]


def endowed(entrant, random):
    def used():
        return plain(replace(random.choice([one for one in READY if one.when != "always"]), name="", when="use"))

    sheet = entrant.sheet | {"abilities": plain(random.sample([one for one in READY if one.when != "use"], 3))}
    for part in ("perks", "workings"):
        sheet[part] = [one | {"abilities": [*one.get("abilities", ()), used()]} for one in sheet[part]]
    return replace(entrant, sheet=sheet)


@pytest.mark.parametrize("seed", range(2))
def test_a_forecast_of_them_is_what_tactics_would_play_at_the_table(seed):
    random = Random(seed)
    entrants = tuple(endowed(one, random) for one in DEMO.entrants[1:7])
    setup = replace(DEMO, entrants=entrants, creatures={"beast": DEMO.entrants[-1]})
    (forecast,) = play(SYSTEM, SYSTEM.begin(setup), 0, range(seed, seed + 1))
    live = Live(SYSTEM.codec, setup.map, SYSTEM.begin(setup), Random(seed))
    while not live.is_over and live.board.round <= forecast.rounds:
        if not live.step():
            for prompt in live.prompts:
                assert not prompt.question or prompt.question.menu(live.board)
                live.answer(prompt.token, prompt.question.suggest(live.board) if prompt.question else None)
    start = SYSTEM.begin(setup).board
    assert {id: SYSTEM.fate(start, live.board, id) for id in forecast.fates} == forecast.fates
