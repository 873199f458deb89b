"""Rest and sleep (SA-80 to SA-82)."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.common.abilities.durations import after_rest
from rules.common.clock import DAY
from rules.common.orders import Several
from rules.engine.errors import Illegal
from rules.engine.rolls import add_up
from rules.engine.steps import Table
from rules.steel_age.combat.board import BoardStep, SteelAgeBoard
from rules.steel_age.combat.conditions import end_temporary_conditions
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.downtime.figures import party_figure
from rules.steel_age.downtime.hunger import feed
from rules.steel_age.sheet.options import Options

Kind = Literal["turn", "segment", "sleep", "night"]
_NAMES = {"turn": "a Rest Turn", "segment": "a Rest Segment", "sleep": "a Sleep Segment", "night": "a night's sleep"}
_CHOICES = {
    "turn": "Rest Turn (10 minutes): a little Fatigue",
    "segment": "Rest Segment (2 hours): all Fatigue and scene Strain",
    "sleep": "Sleep Segment (2 hours): also 1 Lingering Fatigue",
    "night": "A night's sleep (until dawn): also Lingering Strain, and some Health",
}
SEGMENT = 120
NIGHT_SEGMENTS = 3
_MINUTES = {"turn": 10, "segment": SEGMENT, "sleep": SEGMENT, "night": NIGHT_SEGMENTS * SEGMENT}
DAWN = 6 * 60


def _nursing(party: Sequence[Fighter]) -> int:
    return add_up(party_figure(party, "nursing"))


def _sleep(options: Options, fighter: Fighter, now: int, day: int, nursing: int) -> str:
    """One Sleep Segment. Health doesn't change between the three, so it is still what it was at bedtime."""
    upkeep, remark = fighter.sheet.upkeep, ""
    is_unbroken = upkeep.woke is not None and upkeep.woke >= now
    slept = upkeep.slept + 1 if is_unbroken else 1
    fighter.lingering_fatigue = max(0, fighter.lingering_fatigue - 1)
    if slept >= 3 and upkeep.healed_on == day:
        slept, remark = 0, " It restores no more: that works once a day."
    elif slept >= 3:
        slept, upkeep = 0, replace(upkeep, healed_on=day)
        fighter.lingering_strain = 0
        if fighter.health and not upkeep.hunger:
            restored = options.wounded_night_health if fighter.is_wounded else options.night_health
            fighter.health = min(fighter.health + max(0, restored + nursing), fighter.sheet.max_health)
    fighter.sheet = replace(fighter.sheet, upkeep=replace(upkeep, slept=slept, woke=now + SEGMENT))
    return remark


def _rest(options: Options, fighter: Fighter, kind: Kind, start: int, day: int, nursing: int) -> str:
    end_temporary_conditions(fighter)
    if kind == "night" and not fighter.timer_of("asleep"):
        fighter.conditions.pop("asleep", None)
    if kind == "turn":
        fighter.fatigue = max(0, fighter.fatigue - options.rest_turn_fatigue)
        return ""
    fighter.fatigue = fighter.strain = 0
    segments = () if kind == "segment" else range(start, start + _MINUTES[kind], SEGMENT)
    return "".join([_sleep(options, fighter, minute, day, nursing) for minute in segments])


def sleep_until(board: SteelAgeBoard, fighter: Fighter, party: Sequence[Fighter], until: int, segments: int) -> None:
    """So many Sleep Segments in a row, the last of which ends then."""
    if segments == NIGHT_SEGMENTS:
        _rest(board.options, fighter, "night", until - segments * SEGMENT, until // DAY, _nursing(party))
        return
    for start in range(until - segments * SEGMENT, until, SEGMENT):
        _rest(board.options, fighter, "sleep", start, until // DAY, _nursing(party))


def able_to_rest(board: SteelAgeBoard, ids: tuple[str, ...]) -> list[Fighter]:
    for fighter in board.living(ids):
        if fighter.life == "bleeding":
            raise Illegal(f"{fighter.name} is Bleeding Out, and must be Stabilized before resting.")
    return board.living(ids)


class Rest(BoardStep, frozen=True, tag="rest"):
    whom: Several
    kind: Annotated[Kind, Meta(title="How long", extra={"choices": _CHOICES})] = "segment"

    def run(self, board: SteelAgeBoard, table: Table) -> None:
        end = board.clock + _MINUTES[self.kind]
        if self.kind == "night":
            # SA-83: a night lasts until the next dawn, if that is later.
            end = max(end, board.clock + DAY - (board.clock - DAWN) % DAY)
        party = able_to_rest(board, self.whom)
        for fighter in party:
            healed_on = fighter.sheet.upkeep.healed_on
            remark = _rest(board.options, fighter, self.kind, board.clock, end // DAY, _nursing(party))
            rule = "SA-80" if self.kind in ("turn", "segment") else "SA-81"
            table.tell(rule, "{who} takes {rest}.{remark}", who=fighter, rest=_NAMES[self.kind], remark=remark)
            if self.kind != "turn":
                is_long = self.kind == "night" or fighter.sheet.upkeep.healed_on != healed_on
                after_rest(board, table, fighter, is_long)
        board.clock = end


def _sleep_nights(options: Options, fighter: Fighter, dawns: range, nursing: int) -> None:
    """Once an ordinary night restores nothing, neither will the rest, and only the last one leaves a trace."""
    for dawn in dawns:
        feed(fighter)
        before, healed_on = (fighter.health, fighter.lingering_fatigue), fighter.sheet.upkeep.healed_on
        _rest(options, fighter, "night", dawn - _MINUTES["night"], dawn // DAY, nursing)
        is_ordinary = fighter.sheet.upkeep.healed_on != healed_on and not fighter.sheet.upkeep.hunger
        if is_ordinary and (fighter.health, fighter.lingering_fatigue) == before and dawn != dawns[-1]:
            _rest(options, fighter, "night", dawns[-1] - _MINUTES["night"], dawns[-1] // DAY, nursing)
            return


class DaysAtHome(BoardStep, frozen=True, tag="days_at_home"):
    """A day's food and a night's sleep for each day that passes."""

    whom: tuple[str, ...]
    days: int

    def run(self, board: SteelAgeBoard, table: Table) -> None:
        end = board.clock + self.days * DAY
        party = able_to_rest(board, self.whom)
        dawns = range(board.clock // DAY * DAY + DAY + DAWN, end // DAY * DAY + DAY, DAY)
        for fighter in party:
            _sleep_nights(board.options, fighter, dawns, _nursing(party))
            table.tell("SA-81", "{who} rests.", tone="quiet", who=fighter)
            after_rest(board, table, fighter, is_long=True)
        board.clock = end
