"""A journey, from the GM's order to the arrival (SA-100 to SA-107)."""

from collections.abc import Sequence

from msgspec.structs import astuple

from rules.common.abilities.durations import after_rest
from rules.common.clock import day_of, time_of
from rules.common.refereeing.referee import end_abilities
from rules.common.wording import counted
from rules.engine.board import GM
from rules.engine.dice import Dice
from rules.engine.events import SECRET
from rules.engine.rolls import Roll
from rules.engine.steps import Table
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.conditions import end_temporary_conditions
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.modifiers import after_reroll, settled
from rules.steel_age.combat.rolls import beats
from rules.steel_age.downtime.rest import NIGHT_SEGMENTS, SEGMENT
from rules.steel_age.downtime.travel.checks import TravelCheck, checks_for, mouths_fed_by
from rules.steel_age.downtime.travel.days import Days
from rules.steel_age.downtime.travel.outlook import outlook_lines
from rules.steel_age.downtime.travel.route import March, Route, next_dawn
from rules.steel_age.downtime.travel.trouble import WATCH, WATCHES, NightAlarm, watch_order

# For a success, and for a failure.
_RESULTS = {
    "guide": ("finds the way", "loses the way, which makes the journey half as long again"),
    "navigate": ("holds the course", "loses the course, which makes the journey half as long again"),
    "forage": ("finds food along the way", "finds nothing to eat"),
    "march": ("bears the pace", "is worn out by the pace"),
    "exposure": ("bears the weather", "suffers from the weather"),
}


class Journey(Route, frozen=True, tag="journey"):
    """The GM's order. Its outlook tells of the danger, so it never waits where a player would be shown that."""

    def outlook(self, board: SteelAgeBoard) -> str:
        return "\n".join(outlook_lines(self, board))

    def run(self, board: SteelAgeBoard, table: Table) -> None:
        party = self.party(board)
        self.marches(board)
        if self.miles:
            to = f" for {self.to}" if self.to else ""
            text = "{whom} set out{to}: {miles}." if party[1:] else "{whom} sets out{to}: {miles}."
            table.tell("SA-100", text, self.speed(party), whom=party, to=to, miles=counted(self.miles, "mile"))
        else:
            table.tell("SA-100", "It is time for {whom} to make camp.", whom=party)
        table.then(Travel(*astuple(self)))


class Travel(Route, frozen=True, tag="travel"):
    """Everyone rolls at once, and then the days go by."""

    def stakes_of(self, board: SteelAgeBoard, roll: Roll) -> str:
        return next((check.stakes for check in checks_for(self, board) if check.roll.key == roll.key), "")

    def run(self, board: SteelAgeBoard, table: Table) -> None:
        party, checks = self.party(board), checks_for(self, board)
        failed = _make_checks(board, table, checks)
        foragers = [one.fighter for one in checks if one.task == "forage" and (one.fighter.id, "forage") not in failed]
        marches = self.marches(board, is_lost=any(task in ("guide", "navigate") for _, task in failed))
        days = Days(self, board, table, party, failed, sum(map(mouths_fed_by, foragers)))
        for fighter in party:
            end_abilities(board, table, fighter)
            end_temporary_conditions(fighter)
        self._go(days, marches)

    def _go(self, days: Days, marches: Sequence[March]) -> None:
        board, table, nights = days.board, days.table, self.count_nights(marches)
        troubled_night, watch = self._roll_for_trouble(table, days.party, nights)
        rested, left = list[Fighter](), self.miles
        if wait := marches[0].start - board.clock:
            rested += days.sleep(March(board.clock, 0, 0), marches[0].start, min(NIGHT_SEGMENTS, wait // SEGMENT))
        for night, march in enumerate(marches):
            days.march(march, is_camped_after=night < nights)
            left -= march.miles
            if self.miles and night == len(marches) - 1:
                words = {
                    "at": f" at {self.to}" if self.to else "",
                    "day": day_of(march.end),
                    "time": time_of(march.end),
                }
                table.tell("SA-100", "They arrive{at} on day {day}, {time}.", tone="good", **words)
            if night == nights:
                break
            days.eat(night)
            if night == troubled_night:
                self._break_off(days, march, watch, left)
                break
            dawn = next_dawn(march.end)
            rested += days.sleep(march, dawn, min(NIGHT_SEGMENTS, (dawn - march.end) // SEGMENT))
            days.wake_hungry()
        for fighter in days.party if nights or wait >= SEGMENT else ():
            after_rest(board, table, fighter, is_long=fighter in rested)

    def _roll_for_trouble(self, table: Table, party: Sequence[Fighter], nights: int) -> tuple[int | None, int]:
        """The night and the watch in which it comes, each counted from 0."""
        if not (nights and (twelfths := self.trouble(party))):
            return None, 0
        each, watch = table.roll(
            Roll(GM, "trouble", "Trouble, a die for each night", Dice(nights, 12)),
            Roll(GM, "trouble_watch", "Its watch", Dice(1, WATCHES)),
        )
        table.tell("SA-107", "Trouble comes on {most} or less.", each, watch, tone=SECRET, most=twelfths)
        return next((night for night, face in enumerate(each.faces) if face <= twelfths), None), watch.total - 1

    def _break_off(self, days: Days, march: March, watch: int, left: int) -> None:
        when = max(march.end, next_dawn(march.end) - (WATCHES - watch) * WATCH)
        days.sleep(march, when, min(watch, NIGHT_SEGMENTS - 1, (when - march.end) // SEGMENT))
        text = "Something comes in the night, at {time}" + (", with {miles} still to go." if left else ".")
        days.table.tell("SA-107", text, tone="grave", time=time_of(when), miles=counted(left, "mile"))
        watcher = "" if self.nights == "unwatched" else watch_order(days.party)[watch].id
        days.table.then(NightAlarm(self.whom, watcher))


def _make_checks(board: SteelAgeBoard, table: Table, checks: Sequence[TravelCheck]) -> set[tuple[str, str]]:
    """Returns the failures, as ids with their tasks."""
    failed = set()
    for check, thrown in zip(checks, table.roll(*[one.roll for one in checks]) if checks else (), strict=True):
        rolled = settled(check.fighter, thrown)
        if not beats(rolled, check.mark):
            rolled = after_reroll(board, table, rolled)
        has_failed = not beats(rolled, check.mark)
        if has_failed:
            failed.add((check.fighter.id, check.task))
        words = {"who": check.fighter, "result": _RESULTS[check.task][has_failed], "mark": check.mark}
        table.tell(check.rule, "{who} {result} (CM {mark}).", rolled, tone="miss" if has_failed else "good", **words)
    return failed
