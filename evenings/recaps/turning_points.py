"""A fight's rolls as moments to forecast from, and its turning point in words."""

from collections.abc import Callable
from functools import cache
from itertools import groupby
from random import Random
from typing import Any, NamedTuple

from campaigns import log
from campaigns.markdown import chance_charts
from campaigns.markdown.escaping import literal
from encounters.forecasts.simulations import Simulation
from evenings.recaps.fights import everyone_on, seen_foes
from evenings.recaps.swings import MOST_ROLLS, Moment, Swing, find_swing
from play.fights.fog_of_war import FoggedLive
from play.fights.resolver import state_of
from play.models import Fight
from rules.common.forecast import SimulatedFight
from rules.common.refereeing.arrivals import Remove
from rules.engine.events import Line
from rules.engine.fight_state import FightState
from rules.engine.forecast_table import ForecastTable

MOST_LINES = 30_000
"""Of a fight's log, from its end."""
MOST_QUOTED = 3
Play = Callable[[Simulation, list[SimulatedFight], int], None]
"""Adds to a list of played fights until it has that many."""


class OpenRoll(NamedTuple):
    """A command in which the players saw dice fall, and the GM overruled nothing."""

    revision: int
    lines: list[Line]
    follows_a_ruling: bool


def _has_dice(line: Line) -> bool:
    return any(row.faces for row in line.working)


def open_rolls(fight: Fight) -> list[OpenRoll]:
    entries = fight.campaign.log.filter(topic=fight.topic, undone=False, mark__gt=0).order_by("-pk")
    latest = list(entries.only("campaign", "mark", "sender", "for_gm", "for_players")[:MOST_LINES])
    rolls, was_ruled = [], False
    for revision, group in groupby(reversed(latest), lambda entry: entry.mark):
        told = list(group)
        lines = [log.line_of(entry, gm=False) for entry in told if entry.for_players]
        is_ruled = any(entry.for_gm.get("overruled") for entry in told)
        if not is_ruled and any(map(_has_dice, lines)):
            rolls.append(OpenRoll(revision, lines, was_ruled))
        was_ruled = is_ruled if lines else was_ruled
    return rolls[-MOST_ROLLS:]


def _weightiest(lines: list[Line]) -> list[Line]:
    """Of a command's rolls, the one that most came of, with the lines that say what."""
    groups: list[list[Line]] = []
    for line in lines:
        if _has_dice(line):
            groups.append([line])
        elif groups and (line.changes or line.tone in ("grave", "good")):
            groups[-1].append(line)
    weights = {"grave": 3, "good": 2}
    return max(groups, key=lambda group: sum(weights.get(one.tone, 0) + bool(one.changes) for one in group))


class Replay:
    """Forecasts from the moments before and after each open roll, as if the foes never seen had not been there."""

    def __init__(self, fight: Fight, play: Play) -> None:
        self.fight, self.play = fight, play
        self.rolls, self.seen = open_rolls(fight), seen_foes(fight).keys()
        self._live_at = cache(self._replayed)
        self._played: dict[Simulation, list[SimulatedFight]] = {}

    def state_at(self, moment: Moment) -> FightState[Any, Any]:
        return self._live_at(moment).fight

    def _replayed(self, moment: Moment) -> FoggedLive:
        fight = self.fight
        revision = fight.revisions.get(pk=self.rolls[moment.roll].revision)
        if not moment.is_after:
            revision = fight.revisions.get(pk=revision.parent_id or revision.pk)
        live = FoggedLive(fight.campaign.system.codec, fight.map_at(revision), state_of(fight, revision), Random(0))
        live.veiled = dict(revision.fog_state.veiled)
        live.stop_following_sight()
        board = live.board
        for id, one in everyone_on(board).items():
            if one.side == "foes" and id not in self.seen:
                Remove(id).run(board, ForecastTable(board, Random(0)))
                del board.departed[id]
        board.reserves = [one for one in board.reserves if one.side == "party" or one.id in self.seen]
        return live

    def chance(self, moment: Moment, seed: int, runs: int) -> float:
        live, system = self._live_at(moment), self.fight.campaign.system
        # Without what was gathered, one roll's end is often the next one's start, and is played only once.
        state = system.codec.save(FightState(live.board, live.fight.agenda))
        simulation = Simulation(system.id, live.map, state, seed, veiled=tuple(live.veiled.items()))
        played = self._played.setdefault(simulation, [])
        self.play(simulation, played, runs)
        return sum(one.outcome == "party" for one in played[:runs]) / runs

    def is_roll(self, number: int) -> bool:
        """Not if the GM may have set its dice, or if someone joined whom the forecast wasn't expecting."""
        before, after = (self.state_at(Moment(number, is_after)) for is_after in (False, True))
        has_faces = any(waiting.faces for waiting in before.gathered.values())
        if len(before.set_rolls) > len(after.set_rolls) or (has_faces and self.rolls[number].follows_a_ruling):
            return False
        expected = {*before.board.fighters, *(one.id for one in before.board.reserves if one.wave > 0)}
        return all(id in expected or one.is_companion for id, one in after.board.fighters.items())

    def in_words(self, swing: Swing) -> str:
        board = self.state_at(Moment(swing.roll, False)).board
        when = f"{self.fight.campaign.system.round_name.lower()} {max(board.round, 1)}"
        roll, *results = _weightiest(self.rolls[swing.roll].lines)
        quoted = " ".join(literal(line.text) for line in [roll, *results[1 - MOST_QUOTED :]])
        before, after = (round(share * 100) for share in (swing.before, swing.after))
        moved = f"{'rose' if after > before else 'fell'} from {before}% to {after}%"
        earlier, later = ([round(share * 100) for share in shares] for shares in (swing.earlier, swing.later))
        chart = chance_charts.as_markdown(earlier, (before, after), later)
        return f"**The turning point** came in {when}: “{quoted}” The party's chance of victory {moved}.\n\n{chart}"


def turning_point_of(fight: Fight, play: Play, report: Callable[[float], None] = lambda done: None) -> str:
    """As Markdown, which is empty if no roll stands out from the forecast's noise."""
    replay = Replay(fight, play)
    swing = find_swing(len(replay.rolls), replay.chance, replay.is_roll, report)
    return replay.in_words(swing) if swing else ""
