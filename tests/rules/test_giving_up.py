"""Yielding, fleeing and taking up arms again, in every system."""

from itertools import islice
from random import Random

import pytest

from rules.common.refereeing.giving_up import Flee, TakeUpArms, Yield
from tests.example_game import WITH_EXAMPLE
from tests.rules.playing import answer_at_random, pauses, play_out
from tests.rules.samples import sample_of


@pytest.fixture(params=WITH_EXAMPLE.values(), ids=WITH_EXAMPLE)
def sample(request):
    return sample_of(request.param)


def begin(sample, seed=0):
    live = sample.rules.play(sample.setup(Random(seed)), Random(seed), lambda owner: True)
    live.advance()
    return live


def rule(live, step):
    live.interject(step)
    assert live.step()


def foes_of(live):
    return tuple(one.id for one in live.board.up_on("foes"))


@pytest.mark.parametrize(("step", "state"), [(Yield, "Yielded"), (Flee, "Fled")])
def test_foes_who_give_up_are_beaten_but_have_not_fallen(sample, step, state):
    live = begin(sample)
    live.board.reserves, foes = [], foes_of(live)
    rule(live, step(foes))
    cards = [card for card in sample.rules.scene(live.board, gm=True).cards if card.id in foes]
    assert live.board.outcome == "party"
    assert {(card.status.state, card.order) for card in cards} == {(state, None)}
    assert not any(live.board.fighters[id].has_fallen for id in foes)
    assert step is Yield or not any(card.at for card in cards)
    assert play_out(live).board.ended == "party"


def test_a_foe_who_has_yielded_can_take_up_arms_again(sample):
    live = begin(sample)
    foes = foes_of(live)
    rule(live, Yield(foes))
    assert [id for id, _ in sample.rules.picks(live.board)["given_up"]] == list(foes)
    rule(live, TakeUpArms(foes))
    assert (foes_of(live), live.board.outcome) == (foes, None)


@pytest.mark.parametrize("seed", range(2))
def test_whoever_has_given_up_is_never_asked_or_offered_as_a_target(sample, seed):
    live, random = begin(sample, seed), Random(seed)
    for _ in islice(pauses(live), 60):
        board = live.board
        out = {id for id, one in board.fighters.items() if one.has_yielded or one.has_fled}
        for question in filter(None, (prompt.question for prompt in live.prompts)):
            assert question.owner not in out
            assert not out & {getattr(live.suggestion(question), "target", None)}
        foes = [id for id, one in board.fighters.items() if one.side == "foes"]
        if foes and random.random() < 0.2:
            live.interject(random.choice([Yield, Flee, TakeUpArms, TakeUpArms])((random.choice(foes),)))
        else:
            answer_at_random(live, random.choice(live.prompts), random)
    assert play_out(live).board.ended
