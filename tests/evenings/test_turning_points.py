"""Turning points of real fights, forecast with fewer runs than a server makes."""

import re
import zlib
from random import Random

import pytest

from campaigns.markdown import page_for_players
from encounters.forecasts import simulations
from evenings.recaps import swings
from evenings.recaps.fights import account_of
from evenings.recaps.turning_points import Replay, turning_point_of
from play.fights.resolver import state_of
from rules.engine.maps import BattleMap
from tests.play.tables import Table, foe


@pytest.fixture(autouse=True)
def _fewer_runs(monkeypatch):
    for name, runs in {"SCREENING": 12, "FINAL": 20, "CONFIRMING": 80, "CHART": 12}.items():
        monkeypatch.setattr(swings, f"{name}_RUNS", runs)


def play(simulation, played, total):
    played += simulations.play(simulation, range(len(played), total))


@pytest.fixture
def duel(gm, player, monkeypatch):
    def duel(hero="bandit", **details):
        monkeypatch.setattr("play.fights.resolver.DICE", Random(7))
        rival = foe("bandit", (1, 0), id="rival", **details)
        return Table(gm, {player: (hero, (0, 0))}, rival, map=BattleMap(12, 3))

    return duel


def on_a_knifes_edge(table, player):
    """Whoever is hit next falls."""
    for who in (table.piece(player), "rival"):
        table.rule("figure", who=who, figure="vitals.health", value=1)
    return table


def test_the_roll_that_decides_an_even_fight_is_named_and_charted(duel, player):
    table = on_a_knifes_edge(duel(), player).until(None)
    text = turning_point_of(table.fight, play)
    before, after = map(int, re.search(r"from (\d+)% to (\d+)%", text).groups())
    assert abs(after - before) > 15
    assert (after > before) == (table.board.outcome == "party")
    assert re.search("“(.*?[.!])[ ”]", text)[1] in table.texts(gm=False)
    assert f"went from {before}% to {after}% at the turning point" in page_for_players(text)


def test_a_foregone_fight_has_none(duel):
    table = duel(hero="brannoch")
    table.rule("figure", who="rival", figure="vitals.health", value=1)
    assert Replay(table.until(None).fight, play).rolls
    assert turning_point_of(table.fight, play) == ""


def test_a_ruling_or_an_arrival_that_swings_the_fight_is_no_roll(duel, gm, player):
    table = duel(hero="brannoch")
    table.rule("figure", who="rival", figure="vitals.health", value=1)
    table.until("clash")
    before = table.fight.head_id
    table.send(gm, "bring-in", foe="bandit", count=4)
    table.rule("harm", whom=table.piece(player), damage=30, direct="on", fatigue=0, lingering=0)
    ruled = set(table.fight.revisions.filter(pk__gt=before).values_list("pk", flat=True))
    assert table.until(None).board.outcome == "foes"
    assert not ruled & {roll.revision for roll in Replay(table.fight, play).rolls}
    assert turning_point_of(table.fight, play) == ""


def test_a_roll_that_comes_with_unexpected_foes_is_not_named(duel, player):
    fight = on_a_knifes_edge(duel(), player).until(None).fight
    last = (replay := Replay(fight, play)).rolls[-1].revision
    assert replay.is_roll(len(replay.rolls) - 1)
    for revision in fight.revisions.filter(pk__gte=last):
        state = state_of(fight, revision)
        state.board.enter(foe("bandit", (3, 2), id="latecomer"))
        revision.compressed = zlib.compress(fight.campaign.system.codec.save(state))
        revision.save()
    fight.refresh_from_db()
    assert not Replay(fight, play).is_roll(len(replay.rolls) - 1)


def test_foes_who_never_appeared_and_true_names_leave_no_trace(duel, player):
    """The same fight twice: as it was played, and with secrets written into every revision."""
    fight = on_a_knifes_edge(duel(alias="A stranger"), player).until(None).fight
    plain = account_of(fight)[0], turning_point_of(fight, play)
    assert "turning point" in plain[1]
    for revision in fight.revisions.all():
        state = state_of(fight, revision)
        state.board.fighters["rival"].true_name = "The Duke"
        state.board.enter(foe("cutthroat", (3, 2), hidden=True))
        state.board.reserves.append(foe("bandit", (2, 1), wave=2))
        revision.compressed = zlib.compress(fight.campaign.system.codec.save(state))
        revision.save()
    fight.refresh_from_db()
    assert (account_of(fight)[0], turning_point_of(fight, play)) == plain


@pytest.mark.parametrize("figures", ["10 20", "[10 200]", "[1 2] <b>", "1 " * 99 + "[1 2]"])
def test_a_chart_that_has_been_mangled_shows_as_typed(figures):
    html = page_for_players(f"```chance\n{figures}\n```")
    assert "<pre>" in html
    assert "<b>" not in html
