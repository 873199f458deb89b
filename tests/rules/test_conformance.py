"""What every system must do, whatever its rules."""

import json
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from rules.common.documents import plain, typed
from rules.common.refereeing.arrivals import Remove
from rules.engine.errors import Malformed
from rules.engine.forecast_table import ForecastTable
from rules.engine.live import Live
from rules.engine.maps import BattleMap
from rules.engine.odds import chances
from rules.registry import SYSTEMS
from tests.example_game import WITH_EXAMPLE
from tests.rules.playing import answer_at_random, follow_suggestion, pauses, play_out
from tests.rules.samples import SAMPLES, sample_of

FIXTURES = sorted((Path(__file__).parent / "fixtures").glob("*.json"))
seeds = pytest.mark.parametrize("seed", range(6))


@pytest.fixture(params=WITH_EXAMPLE.values(), ids=WITH_EXAMPLE)
def sample(request):
    return sample_of(request.param)


def begin(sample, seed, by_hand=False):
    return sample.rules.play(sample.setup(Random(seed)), Random(seed), lambda owner: by_hand)


def reloaded(live):
    copy = Live(
        live.codec, live.map, live.codec.load(live.codec.save(live.fight), live.map), live.random, live.rolls_by_hand
    )
    copy.look()
    return copy


def test_every_registered_system_is_sampled():
    assert SYSTEMS.keys() <= SAMPLES.keys()


def test_tactics_finish_every_fight(sample):
    for seed in range(150):
        fight = sample.rules.begin(sample.setup(Random(seed)))
        finished = ForecastTable(fight.board, Random(seed)).play(fight.agenda, lambda board: board.round > 80)
        assert finished, f"seed {seed}"
        assert fight.board.ended


@seeds
def test_saving_and_loading_after_each_command_changes_nothing(sample, seed):
    straight = play_out(begin(sample, seed, by_hand=True))
    live, events = begin(sample, seed, by_hand=True), []
    live.advance()
    while not live.is_over:
        events += live.events
        prompts, live = live.prompts, reloaded(live)
        assert live.prompts == prompts
        follow_suggestion(live, live.prompts[0])
        live.advance()
    assert live.board == straight.board
    assert events + live.events == straight.events


@seeds
def test_server_dice_typed_dice_and_the_forecast_agree(sample, seed):
    served = play_out(begin(sample, seed))
    faces = [rolled.faces for rolled in served.rolled]
    by_key = {}
    for rolled in served.rolled:
        by_key.setdefault(rolled.roll.key, []).append(rolled.faces)

    typed_in = begin(sample, seed, by_hand=True)
    for _ in pauses(typed_in):
        prompt = typed_in.prompts[-1]
        if prompt.question:
            follow_suggestion(typed_in, prompt)
        else:
            typed_in.roll(prompt.token, [by_key[roll.key].pop(0) for roll in prompt.rolls.values()])
    assert [rolled.faces for rolled in typed_in.rolled] == faces
    assert typed_in.board == served.board

    forecast = sample.rules.begin(sample.setup(Random(seed)))
    ForecastTable(forecast.board, Random(seed)).play(forecast.agenda, lambda board: False)
    assert forecast.board == served.board


@seeds
def test_the_order_of_answers_in_a_batch_does_not_matter(sample, seed):
    backwards = begin(sample, seed)
    for _ in pauses(backwards):
        follow_suggestion(backwards, backwards.prompts[-1])
    assert backwards.events == play_out(begin(sample, seed)).events


@seeds
def test_a_token_survives_other_answers(sample, seed):
    live = begin(sample, seed, by_hand=True)
    for _ in islice(pauses(live), 60):
        first, *others = live.prompts
        follow_suggestion(live, first)
        live.advance()
        assert first.token not in [prompt.token for prompt in live.prompts]
        assert not others or live.prompts == others


def test_odds_match_sampling(sample):
    random = Random(1)
    roll = play_out(begin(sample, 0)).rolled[-1].roll
    seen = Counter(roll.showing(roll.source.draw(random)).total for _ in range(20_000))
    exact = chances(lambda rolled: rolled.total, roll)
    assert sum(exact.values()) == 1
    assert {total: seen[total] / 20_000 for total in exact} == pytest.approx(
        {t: float(p) for t, p in exact.items()}, abs=0.012
    )


@seeds
def test_whatever_a_menu_offers_is_legal(sample, seed):
    live, random = begin(sample, seed), Random(seed)
    for _ in islice(pauses(live), 150):
        answer_at_random(live, random.choice(live.prompts), random)
    assert play_out(live).board.ended


@pytest.mark.parametrize("seed", range(15))
def test_removing_anyone_or_editing_any_figure_leaves_a_playable_fight(sample, seed):
    live, random = begin(sample, seed, by_hand=True), Random(seed)
    for _ in islice(pauses(live), 200):
        sample.rules.scene(live.board, gm=True)
        luck, ids = random.random(), list(live.board.pieces)
        if luck < 0.03 and ids:
            live.interject(Remove(random.choice(ids)))
        elif luck < 0.2 and ids:
            sample.edit(live, random.choice(ids), random)
        else:
            answer_at_random(live, random.choice(live.prompts), random)
    assert play_out(live).board.ended


def players_view(sample, live):
    board = live.board
    ours = [prompt for prompt in live.prompts if prompt.owner in board.pieces and board.pieces[prompt.owner].is_open]
    asked = [(p.token, p.rolls, p.question and (p.question.menu(board), live.suggestion(p.question))) for p in ours]
    return plain([sample.rules.scene(board, gm=False), asked])


@seeds
def test_changing_a_secret_does_not_change_a_players_view(sample, seed):
    live = begin(sample, seed, by_hand=True)
    for _ in islice(pauses(live), 80):
        altered = reloaded(live)
        for piece in altered.board.pieces.values():
            if not piece.is_open:
                sample.change_secret(piece)
        altered.look()
        assert players_view(sample, altered) == players_view(sample, live)
        follow_suggestion(live, live.prompts[0])


@seeds
def test_a_sealed_answer_changes_nothing_visible(sample, seed):
    live = begin(sample, seed)
    for _ in pauses(live):
        before, told, batch = plain(sample.rules.scene(live.board, gm=True)), len(live.events), len(live.prompts)
        follow_suggestion(live, live.prompts[0])
        if batch > 1:
            live.advance()
            assert (plain(sample.rules.scene(live.board, gm=True)), len(live.events)) == (before, told)


def foes_figures(sample, lines, foes):
    """The kinds of secret that these lines hold."""
    rows = [row for line in lines for row in line.working if row.who in foes]
    kinds = {row.title for row in rows if row.title in sample.secrets}
    if any(row.modifiers for row in rows):
        kinds.add("modifiers")
    if any(change.who in foes for line in lines for change in line.changes):
        kinds.add("changes")
    return kinds


def test_players_are_never_told_a_foes_figures(sample):
    told_the_gm = set()
    for seed in range(12):
        live = play_out(begin(sample, seed))
        foes = {piece.name for piece in live.board.pieces.values() if not piece.is_open}
        assert not foes_figures(sample, [event.for_players for event in live.events if event.for_players], foes)
        told_the_gm |= foes_figures(sample, [event.for_gm for event in live.events], foes)
    assert told_the_gm == sample.secrets


@seeds
def test_an_event_knows_every_piece_that_it_names(sample, seed):
    live, random = begin(sample, seed), Random(seed)
    for _ in islice(pauses(live), 100):
        answer_at_random(live, random.choice(live.prompts), random)
    for event in live.events:
        named = {id for id, piece in live.board.pieces.items() if piece.name in event.for_gm.text}
        assert named <= event.about, event.for_gm.text


@seeds
def test_nobody_waits_for_a_hidden_foe_or_reads_its_name(sample, seed):
    live, random = begin(sample, seed, by_hand=True), Random(seed)
    for _ in islice(pauses(live), 60):
        foe = random.choice([piece for piece in live.board.pieces.values() if piece.side == "foes"])
        foe.hiding, told = "still", len(live.events)
        live.advance()
        if live.board.hides(foe.id):
            assert not [p for p in live.prompts if p.owner == foe.id and (p.rolls or p.question.is_personal)]
            assert foe.name not in str([event.for_players for event in live.events[told:]])
            live.board.pieces[foe.id].hiding = ""
            live.advance()
        if live.prompts:
            follow_suggestion(live, live.prompts[0])


def test_every_system_has_a_stored_fixture():
    assert {json.loads(file.read_text())["system"] for file in FIXTURES} == SAMPLES.keys()


@pytest.mark.parametrize("file", FIXTURES, ids=lambda file: file.stem)
def test_every_stored_fixture_loads_and_plays_on(file):
    stored = json.loads(file.read_text())
    codec, map = SAMPLES[stored["system"]].rules.codec, typed(stored["map"], BattleMap)
    live = Live(codec, map, codec.load(json.dumps(stored["fight"]).encode(), map), Random(0))
    live.look()
    assert [prompt.token for prompt in live.prompts] == stored["tokens"]
    assert play_out(live).board.ended


def test_a_fight_from_a_newer_version_is_refused(sample):
    live = begin(sample, 0)
    live.fight.version += 1
    with pytest.raises(Malformed, match="newer"):
        reloaded(live)
