"""Hours and days going by: rest, bleeding, festering, and Traumas that mend (MA-39, MA-41)."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.abilities.durations import after_rest
from rules.common.clock import DAY, HOUR, day_of, time_of
from rules.common.orders import Others, Several
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.mastery.combat.board import BoardStep, MasteryBoard
from rules.mastery.combat.dying import heal, knock_down, start_timer
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.rolls import ForcedTrial, attribute_roll, secret_dc
from rules.mastery.sheet.traumas import Wound

_FESTERING = ForcedTrial("MA-39", "{who} holds off the infection.", "{who}'s wound festers.")


def update_wounds(table: Table, me: Fighter, wounds: Iterable[Wound]) -> None:
    """Sets the fighter's wounds, leaving out those that have had all their treatment and rest."""
    kept = []
    for wound in wounds:
        row = wound.trauma
        if row.severity in ("minor", "severe") and not wound.treatments_due and wound.rested >= row.days:
            if "festering" in row.effects:
                me.infected = 0
            table.tell("MA-41", "{who} has recovered from a Trauma: {name}.", tone="good", who=me, name=wound.name)
        else:
            kept.append(wound)
    me.sheet = replace(me.sheet, traumas=tuple(kept))


def _bleed(board: MasteryBoard, table: Table, me: Fighter, minutes: int) -> None:
    open_wounds = [wound for wound in me.sheet.traumas if "bleeding" in wound.trauma.effects]
    lost = sum((wound.minutes % HOUR + minutes) // HOUR for wound in open_wounds)
    me.sheet = replace(
        me.sheet, traumas=tuple(replace(wound, minutes=wound.minutes + minutes) for wound in me.sheet.traumas)
    )
    if lost:
        was_up, me.health = me.is_up, max(0, me.health - lost)
        table.tell("MA-39", "{who} bleeds.", who=me)
        if not me.health:
            me.injuries = min(99, me.injuries + was_up)
            start_timer(board, me)
            knock_down(board, table, me, "unconscious", "MA-34", "{who} has lost too much blood, and is dying.")


def _fester(board: MasteryBoard, table: Table, me: Fighter) -> None:
    dcs = [wound.dc for wound in me.sheet.traumas if "festering" in wound.trauma.effects]
    if dcs and me.infected >= 3:
        me.wasted += 1
        me.health = min(me.health, me.max_health)
        table.tell("MA-39", "{who} is Diseased, and wastes away.", tone="grave", who=me)
        if not me.max_health:
            knock_down(board, table, me, "dead", "MA-39", "{who} dies of it.")
    elif dcs:
        roll, dc = attribute_roll(me, "festering", "endurance"), secret_dc(me, "Festering", max(dcs), "MA-39")
        if not _FESTERING.attempt(board, table, me, roll, dc):
            me.infected += 1


def _after_day_of_rest(wound: Wound, healer: int, day: int) -> Wound:
    """The wound after a day of rest. Rest counts only once the treatment is done."""
    if wound.trauma.severity == "grievous":
        return wound
    if wound.treatments_due and healer >= wound.trauma.healer and wound.treated_on != day:
        wound = replace(wound, treated=wound.treated + 1, treated_on=day)
    return wound if wound.treatments_due else replace(wound, rested=wound.rested + 1)


def _after_day_with_prosthesis(wound: Wound) -> Wound:
    return wound if wound.prosthetic_days is None else replace(wound, prosthetic_days=wound.prosthetic_days + 1)


def _suffer_wounds(board: MasteryBoard, table: Table, me: Fighter, minutes: int) -> None:
    """Bleeds and festers for up to a day. Daily effects happen at midnight, so that hours add up to them."""
    _bleed(board, table, me, minutes)
    if board.clock % DAY + minutes >= DAY:
        me.sheet = replace(me.sheet, traumas=tuple(map(_after_day_with_prosthesis, me.sheet.traumas)))
        _fester(board, table, me)


def _rest(board: MasteryBoard, table: Table, me: Fighter, healer: int, fed: bool) -> None:
    update_wounds(table, me, [_after_day_of_rest(wound, healer, board.clock // DAY) for wound in me.sheet.traumas])
    _suffer_wounds(board, table, me, DAY)
    if me.life == "up":
        me.spent, me.exhausted = 0, max(0, me.exhausted - fed)
        if me.wasted and not me.infected:
            me.wasted -= 1
        heal(board, me, me.sheet.tiers.endurance if fed else 0)


def _is_rested(me: Fighter) -> bool:
    """Whether another day of rest would change nothing."""
    is_worn = me.sheet.traumas or me.spent or me.exhausted or me.wasted or me.prone or me.timer
    return me.life == "up" and me.health == me.max_health and not is_worn


def _end_brief_conditions(me: Fighter) -> None:
    """Ends the conditions that fall by a tier each round, unless they are held (MA-33)."""
    is_down = me.prone and not me.is_up
    me.end_brief_conditions()
    me.prone = me.prone or is_down
    me.labels = tuple(label for label in me.labels if label.held or not label.tier)


def _minutes_until_bled_out(me: Fighter) -> int:
    """The minutes until bleeding takes the fighter to 0 health, or a day if that is sooner."""
    wounds = me.sheet.body.effects["bleeding"]
    return min(DAY, -(-max(1, me.health) // wounds) * HOUR) if wounds else DAY


def pass_time(
    board: MasteryBoard, table: Table, whom: Iterable[str], minutes: int, resting: Sequence[str] = (), fed: bool = True
) -> None:
    """Moves the clock on, stopping early if anyone starts dying. A rest that would come to that is refused."""
    party = [other for other in map(board.fighters.get, whom) if other and other.life != "dead"]
    if dying := next((other for other in party if other.is_dying), None):
        raise Illegal(f"{dying.name} is dying, and needs Triage first.")
    for me in party:
        _end_brief_conditions(me)
    end = board.clock + minutes
    while board.clock < end and not any(other.is_dying for other in party):
        living = [other for other in party if other.life in ("up", "stable")]
        if resting:
            living = [other for other in living if other.id not in resting or not _is_rested(other)]
            if not living:
                board.clock += -(-(end - board.clock) // DAY) * DAY
                break
        healer = max((other.sheet.mastery("healer") for other in board.fighters.values() if other.can_act), default=0)
        span = DAY if resting else min([end - board.clock, DAY, *map(_minutes_until_bled_out, living)])
        for me in living:
            if me.id in resting:
                _rest(board, table, me, healer, fed)
            else:
                _suffer_wounds(board, table, me, span)
            if resting and me.is_dying:
                raise Illegal(f"{me.name} would bleed until dying during this rest. Treat the open wound first.")
        board.clock += span
    for me in [other for other in party if other.id in resting and other.life in ("up", "stable")]:
        table.tell("MA-41", "{who} rests.", tone="quiet", who=me)
        after_rest(board, table, me, is_long=True)
    if board.clock < end:
        table.tell("MA-41", "The clock stops short, since someone needs Triage.", tone="grave")
    elif not resting:
        table.tell("MA-41", "It is now day {day}, {time}.", day=day_of(board.clock), time=time_of(board.clock))


class Rest(BoardStep, frozen=True, tag="rest"):
    whom: Several
    days: Annotated[int, Meta(ge=1, le=365)] = 1
    fed: Annotated[bool, Meta(title="With enough to eat")] = True
    others: Others = ()

    def run(self, board: MasteryBoard, table: Table) -> None:
        pass_time(board, table, self.whom + self.others, self.days * DAY, resting=self.whom, fed=self.fed)


class Travel(BoardStep, frozen=True, tag="travel"):
    whom: Several
    days: Annotated[int, Meta(ge=0, le=365)] = 0
    hours: Annotated[int, Meta(ge=0, le=23)] = 1
    others: Others = ()

    def run(self, board: MasteryBoard, table: Table) -> None:
        pass_time(board, table, self.whom + self.others, self.days * DAY + self.hours * HOUR)


class DaysAtHome(BoardStep, frozen=True, tag="days_at_home"):
    whom: tuple[str, ...]
    days: int

    def run(self, board: MasteryBoard, table: Table) -> None:
        pass_time(board, table, self.whom, self.days * DAY, resting=self.whom)


class TimePasses(BoardStep, frozen=True, tag="time_passes"):
    whom: tuple[str, ...]
    minutes: int

    def run(self, board: MasteryBoard, table: Table) -> None:
        pass_time(board, table, self.whom, self.minutes)
