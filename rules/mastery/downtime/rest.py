"""Hours and days going by: rest, bleeding, festering, and Traumas that mend (MA-39, MA-41)."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.clock import DAY, HOUR, day_of, time_of
from rules.common.orders import Others, Several
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.mastery.combat.board import Fray, FrayStep
from rules.mastery.combat.dying import fell, heal, start_timer
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.rolls import Ordeal, attribute_roll, dc_of
from rules.mastery.sheet.traumas import Wound

_FESTERING = Ordeal("MA-39", "{who} holds off the infection.", "The wound of {who} festers.")


def rewrite(table: Table, me: Fighter, wounds: Iterable[Wound]) -> None:
    """Those that have had their treatment and their rest are gone."""
    kept = []
    for wound in wounds:
        row = wound.trauma
        if row.severity in ("minor", "severe") and not wound.treatments_due and wound.rested >= row.days:
            me.infected *= "festering" not in row.effects
            table.tell("MA-41", "{who} has recovered from: {name}.", tone="good", who=me, name=wound.name)
        else:
            kept.append(wound)
    me.sheet = replace(me.sheet, traumas=tuple(kept))


def _bleed(board: Fray, table: Table, me: Fighter, minutes: int) -> None:
    open_wounds = [wound for wound in me.sheet.traumas if "bleeding" in wound.trauma.effects]
    lost = sum((wound.minutes % HOUR + minutes) // HOUR for wound in open_wounds)
    me.sheet = replace(me.sheet, traumas=tuple(replace(one, minutes=one.minutes + minutes) for one in me.sheet.traumas))
    if lost:
        was_up, me.health = me.is_up, max(0, me.health - lost)
        table.tell("MA-39", "{who} bleeds.", who=me)
        if not me.health:
            me.injuries = min(99, me.injuries + was_up)
            start_timer(board, me)
            fell(table, me, "unconscious", "MA-34", "{who} has bled white, and is dying.")


def _fester(table: Table, me: Fighter) -> None:
    dcs = [wound.dc for wound in me.sheet.traumas if "festering" in wound.trauma.effects]
    if dcs and me.infected >= 3:
        me.wasted += 1
        me.health = min(me.health, me.max_health)
        table.tell("MA-39", "{who} is Diseased, and wastes away.", tone="grave", who=me)
        if not me.max_health:
            fell(table, me, "dead", "MA-39", "{who} dies of it.")
    elif dcs:
        roll, dc = attribute_roll(me, "festering", "endurance"), dc_of(me, "Festering", max(dcs), "MA-39")
        me.infected += not _FESTERING.undergo(table, me, roll, dc)


def _tended(wound: Wound, healer: int, day: int) -> Wound:
    """After a day of rest, which counts only once the treatment is done."""
    if wound.trauma.severity == "grievous":
        return wound
    if wound.treatments_due and healer >= wound.trauma.healer and wound.treated_on != day:
        wound = replace(wound, treated=wound.treated + 1, treated_on=day)
    return wound if wound.treatments_due else replace(wound, rested=wound.rested + 1)


def _worn_in(wound: Wound) -> Wound:
    return wound if wound.prosthetic_days is None else replace(wound, prosthetic_days=wound.prosthetic_days + 1)


def _endure(board: Fray, table: Table, me: Fighter, minutes: int) -> None:
    """A day at most. What happens daily does so at midnight, so that hours add up to it."""
    _bleed(board, table, me, minutes)
    if board.clock % DAY + minutes >= DAY:
        me.sheet = replace(me.sheet, traumas=tuple(map(_worn_in, me.sheet.traumas)))
        _fester(table, me)


def _rest(board: Fray, table: Table, me: Fighter, healer: int, fed: bool) -> None:
    rewrite(table, me, [_tended(wound, healer, board.clock // DAY) for wound in me.sheet.traumas])
    _endure(board, table, me, DAY)
    if me.life == "up":
        me.spent, me.exhausted = 0, max(0, me.exhausted - fed)
        me.wasted -= bool(me.wasted and not me.infected)
        heal(board, me, me.sheet.tiers.endurance * fed)


def _wear_off(me: Fighter) -> None:
    """MA-33: what falls by a tier each round is soon gone, unless it is held."""
    me.impaired, me.prone = me.impaired if me.held else 0, me.prone and not me.is_up
    me.labels = tuple(label for label in me.labels if label.held or not label.tier)


def _lasts(me: Fighter) -> int:
    """The minutes, up to a day, before bleeding fells them."""
    wounds = me.sheet.body.effects["bleeding"]
    return min(DAY, -(-max(1, me.health) // wounds) * HOUR) if wounds else DAY


def pass_time(
    board: Fray, table: Table, whom: Iterable[str], minutes: int, resting: Sequence[str] = (), fed: bool = True
) -> None:
    """It ends early if anyone starts dying. A rest that would come to that is refused."""
    party = [one for one in map(board.fighters.get, whom) if one and one.life != "dead"]
    if dying := next((one for one in party if one.is_dying), None):
        raise Illegal(f"{dying.name} is dying, and needs Triage first.")
    for me in party:
        _wear_off(me)
    end = board.clock + minutes
    while board.clock < end and not any(one.is_dying for one in party):
        living = [one for one in party if one.life in ("up", "stable")]
        healer = max((one.sheet.mastery("healer") for one in board.fighters.values() if one.can_act), default=0)
        span = DAY if resting else min([end - board.clock, DAY, *map(_lasts, living)])
        for me in living:
            if me.id in resting:
                _rest(board, table, me, healer, fed)
            else:
                _endure(board, table, me, span)
            if resting and me.is_dying:
                raise Illegal(f"{me.name} would bleed until dying during this rest. Treat the open wound first.")
        board.clock += span
    for me in [one for one in party if one.id in resting and one.life in ("up", "stable")]:
        table.tell("MA-41", "{who} rests.", tone="quiet", who=me)
    if board.clock < end:
        table.tell("MA-41", "The clock stops short, since someone needs Triage.", tone="grave")
    elif not resting:
        table.tell("MA-41", "It is now day {day}, {time}.", day=day_of(board.clock), time=time_of(board.clock))


class Rest(FrayStep, frozen=True, tag="rest"):
    whom: Several
    days: Annotated[int, Meta(ge=1, le=365)] = 1
    fed: Annotated[bool, Meta(title="With enough to eat")] = True
    others: Others = ()

    def run(self, board: Fray, table: Table) -> None:
        pass_time(board, table, self.whom + self.others, self.days * DAY, resting=self.whom, fed=self.fed)


class Travel(FrayStep, frozen=True, tag="travel"):
    whom: Several
    days: Annotated[int, Meta(ge=0, le=365)] = 0
    hours: Annotated[int, Meta(ge=0, le=23)] = 1
    others: Others = ()

    def run(self, board: Fray, table: Table) -> None:
        pass_time(board, table, self.whom + self.others, self.days * DAY + self.hours * HOUR)


class DaysAtHome(FrayStep, frozen=True, tag="days_at_home"):
    whom: tuple[str, ...]
    days: int

    def run(self, board: Fray, table: Table) -> None:
        pass_time(board, table, self.whom, self.days * DAY, resting=self.whom)


class TimePasses(FrayStep, frozen=True, tag="time_passes"):
    whom: tuple[str, ...]
    minutes: int

    def run(self, board: Fray, table: Table) -> None:
        pass_time(board, table, self.whom, self.minutes)
