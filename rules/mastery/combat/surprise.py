"""Being caught unaware (MA-7)."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.common.orders import Several
from rules.common.sides import Side
from rules.engine.board import GM
from rules.engine.menu import Blank, Menu
from rules.engine.rolls import Modifier, Roll, Rolled, Sum
from rules.engine.steps import Question, Table
from rules.mastery.combat.alertness import AskIfWarnedInTime, alertness_roll, gives_warning, senses_danger
from rules.mastery.combat.board import BoardStep, MasteryBoard
from rules.mastery.combat.damage import give_condition
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.rolls import mastery_dc, passes, percent_to_pass, settle_trial, trial_roll
from rules.mastery.sheet.options import USUAL_DC, Options

MAX_DC = 60


def startle_roll(me: Fighter) -> Roll:
    steps = me.sheet.tiers.agility, me.sheet.tiers.perception
    return trial_roll(me, "startle", "Startle trial", steps, about=("startle", "agility", "perception"))


def impaired_tier(options: Options, rolled: Rolled, dc: int) -> int:
    if passes(rolled, dc):
        return 0
    shortfall = dc - max(0, rolled.total)
    return 3 if shortfall >= options.paralyzed_margin else 2 if shortfall >= options.stunned_margin else 1


def ambush_dc(board: MasteryBoard, victims: Side) -> int:
    others = [fighter for fighter in board.fighters.values() if fighter.side != victims and fighter.can_act]
    leader = next((fighter for fighter in others if "ambusher" in fighter.traits), None)
    if leader is None:
        return board.options.startle_dc
    helper = max((fighter.sheet.mastery("helper") for fighter in others if fighter is not leader), default=0)
    return min(MAX_DC, leader.sheet.nature.ambush or mastery_dc(leader, "stealth", "agility").total + helper)


def _is_ambushed(board: MasteryBoard, side: Side) -> bool:
    return any("ambusher" in one.traits for one in board.fighters.values() if one.side != side and one.is_up)


def _unaware(board: MasteryBoard, side: Side) -> list[Fighter]:
    """The fighters marked Unaware, or the whole side if the other has sprung an ambush."""
    everyone = [fighter for fighter in board.fighters.values() if fighter.is_up]
    is_ambushed = _is_ambushed(board, side)
    ours = [fighter for fighter in everyone if fighter.side == side and "forewarned" not in fighter.traits]
    return [fighter for fighter in ours if is_ambushed or "unaware" in fighter.traits]


class StartleTerms(Struct, frozen=True, forbid_unknown_fields=True):
    dc: Annotated[int, Meta(ge=0, le=MAX_DC)]
    exempt: tuple[str, ...] = ()


class AskStartleTerms(Question[MasteryBoard, StartleTerms], frozen=True):
    side: Side

    purpose = "startle"
    answer_type = StartleTerms

    def menu(self, board: MasteryBoard) -> Menu:
        unaware, dc = _unaware(board, self.side), ambush_dc(board, self.side)
        odds = ", ".join(f"{fighter.name} {percent_to_pass(fighter, startle_roll(fighter), dc)}" for fighter in unaware)
        exempt = Blank("exempt", "Forewarned", "ticks", ticks=[(fighter.id, fighter.name) for fighter in unaware])
        blanks = [Blank("dc", "DC", "number", 0, MAX_DC), exempt]
        text = f"To pass DC {dc}: {odds}."
        for one in board.up_on(self.side):
            has_sense = one in unaware and one.sheet.mastery("alertness") and _is_ambushed(board, self.side)
            if feat := "give warning" if "watchman" in one.traits else "sense it first" if has_sense else "":
                text += f" {one.name}: {percent_to_pass(one, alertness_roll(one), dc)} to {feat}."
        return Menu(f"Startle the {self.side}", "MA-7", text=text, blanks=blanks)

    def suggest(self, board: MasteryBoard) -> StartleTerms:
        return StartleTerms(ambush_dc(board, self.side))


class CheckForStartle(BoardStep, frozen=True, tag="opening"):
    side: Side

    def run(self, board: MasteryBoard, table: Table) -> None:
        if unaware := _unaware(board, self.side):
            (terms,) = table.ask(AskStartleTerms(GM, self.side))
            caught = [fighter for fighter in unaware if fighter.id not in terms.exempt]
            if caught and (startled := self._still_unaware(board, table, caught, terms.dc)):
                table.then(Startle(tuple(fighter.id for fighter in startled), terms.dc))

    def _still_unaware(self, board: MasteryBoard, table: Table, caught: list[Fighter], dc: int) -> list[Fighter]:
        """Those whom neither a Watchman nor Danger Sense has saved (MA-53)."""
        watchmen = [one for one in board.up_on(self.side) if "watchman" in one.traits and one.can_act]
        alert = [one.id for one in watchmen if gives_warning(board, table, one, dc)]
        caught = [one for one in caught if one.id not in alert]
        if alert and caught and table.ask(AskIfWarnedInTime(GM))[0].yes:
            table.tell("MA-53", "The warning comes in time, and nobody is Startled.", tone="good")
            return []
        is_ambushed = _is_ambushed(board, self.side)
        may_try = [one.id for one in caught if alert or (is_ambushed and one.sheet.mastery("alertness"))]
        return [one for one in caught if not (one.id in may_try and senses_danger(board, table, one, dc))]


class Startle(BoardStep, frozen=True, tag="startle"):
    whom: Several
    dc: Annotated[int, Meta(title="DC", ge=0, le=MAX_DC)] = USUAL_DC

    def run(self, board: MasteryBoard, table: Table) -> None:
        startled = list(filter(None, map(board.up, self.whom)))
        dc = Sum(GM, "DC", (Modifier("Startle", self.dc, "MA-7"),), private=True)
        for me, first in zip(startled, table.roll(*map(startle_roll, startled)), strict=True):
            rolled = settle_trial(board, table, me, first, self.dc)
            tier = impaired_tier(board.options, rolled, self.dc)
            table.tell("MA-7", "{who} is Startled." if tier else "{who} isn't Startled.", rolled, dc, who=me)
            if tier:
                give_condition(table, me, "impaired", tier, "MA-7")
