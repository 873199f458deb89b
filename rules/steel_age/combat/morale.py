"""Whether the foes hold (SA-64)."""

from typing import Literal

from msgspec import Struct

from rules.common.combat import Out
from rules.common.refereeing.giving_up import give_up
from rules.common.spacing import squares_of
from rules.engine.footprints import spots_over
from rules.engine.menu import Choice, Menu, Option
from rules.engine.steps import Question, Table
from rules.steel_age.combat.board import BoardStep, SteelAgeBoard, Unit
from rules.steel_age.combat.conditions import add_condition
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.modifiers import roll_against
from rules.steel_age.combat.rolls import beats, roll_for

_PINNED = frozenset({"prone", "restrained", "asleep", "bound"})
_WAYS = Choice(
    "Now",
    [
        Option("Flee", {"out": "fled"}),
        Option("Yield", {"out": "yielded"}),
        Option("Panic", {"out": "panicked"}),
        Option("Fight on", {"out": ""}),
    ],
)


def _next_trigger(
    board: SteelAgeBoard, unit: Unit, members: list[Fighter], fallen: list[Fighter]
) -> tuple[str, int] | None:
    """Use up one trigger, the leader's first, and give its reason and CM."""
    if fallen and not unit.leader_checked and any(member.leader for member in fallen):
        unit.leader_checked = True
        return "their leader is down", board.options.morale_mark
    if not unit.losses_checked and len(fallen) * 2 >= len(members) and _is_outnumbered(board):
        unit.losses_checked = True
        return "half of them are down", board.options.morale_mark
    if unit.shocks:
        unit.shocks -= 1
        return "after a shock", board.options.shock_mark
    return None


def _is_outnumbered(board: SteelAgeBoard) -> bool:
    sides = [fighter.side for fighter in (*board.up_on("party"), *board.up_on("foes")) if not fighter.is_lurking]
    return sides.count("party") >= 2 * sides.count("foes")


def _is_boss(board: SteelAgeBoard, foe: Fighter) -> bool:
    """A leader, or one with at least half as much Health again as any other foe."""
    others = (one for one in board.fighters.values() if one.side == "foes" and one is not foe)
    return foe.leader or all(2 * foe.sheet.max_health >= 3 * one.sheet.max_health for one in others)


def _is_cornered(board: SteelAgeBoard, foe: Fighter) -> bool:
    """Pinned down, set on by two, or with no square to step to but those of its enemies."""
    beside = board.adjacent_hostiles(foe)
    is_hemmed_in = spots_over(squares_of(beside), foe.size).issuperset(board.grid.for_size[foe.size].steps[foe.at])
    return len(beside) >= 2 or is_hemmed_in or not _PINNED.isdisjoint(foe.conditions)


class Breaking(Struct, frozen=True):
    out: Out | Literal["panicked"]


class ChooseHowToBreak(Question[SteelAgeBoard, Breaking], frozen=True):
    why: str
    """Only the first of a unit's questions says it, since they are put together."""

    purpose = "break"
    answer_type = Breaking

    def menu(self, board: SteelAgeBoard) -> Menu:
        text = f"A morale check has failed ({self.why}). Players learn of it once you answer." if self.why else ""
        return Menu("Settle morale", "SA-64", buttons=_WAYS, text=text)

    def suggest(self, board: SteelAgeBoard) -> Breaking:
        foe = board.fighters[self.owner]
        if not (foe.is_wounded or foe.is_helpless) and _is_boss(board, foe):
            return Breaking("")
        return Breaking("yielded" if _is_cornered(board, foe) else "fled")


class Morale(BoardStep, frozen=True, tag="morale"):
    """One morale check, and then itself again in case another is due."""

    unit: str

    def run(self, board: SteelAgeBoard, table: Table) -> None:
        members, fallen, wavering = [], [], []
        for one in board.fighters.values():
            if one.side == "foes" and one.unit == self.unit and not (one.hiding and one.is_lurking):
                members.append(one)
                if not one.is_up:
                    fallen.append(one)
                elif not one.committed:
                    wavering.append(one)
        if not wavering or not (trigger := _next_trigger(board, board.units[self.unit], members, fallen)):
            return
        why, mark = trigger
        places = {id: place for place, id in enumerate(board.order)}
        standing = [member for member in members if member.is_up]
        commander = min(standing, key=lambda one: (-one.sheet.level("command"), places.get(one.id, len(places))))
        roll = roll_for(commander, "morale", "Morale", (commander.sheet.rank_bonus("command"),))
        check = roll_against(board, table, commander, roll, mark)
        if beats(check, mark):
            table.tell("SA-64", "The foes hold their nerve ({why}, CM {mark}).", check, why=why, mark=mark)
            table.then(self)
            return
        # Asked in the same step as the roll, so that nothing is told until the GM has answered.
        answers = table.ask(*[ChooseHowToBreak(one.id, why if one is wavering[0] else "") for one in wavering])
        if any(answer.out for answer in answers):
            table.tell("SA-64", "The foes break ({why}, CM {mark}).", check, tone="good", why=why, mark=mark)
        else:
            table.tell("SA-64", "The foes waver ({why}, CM {mark}).", check, why=why, mark=mark)
        for member, answer in zip(wavering, answers, strict=True):
            if answer.out == "panicked":
                add_condition(board, table, member, "panicked")
            elif answer.out:
                give_up(board, table, member, answer.out, "SA-64")
            else:
                table.tell("SA-64", "{who} fights on.", who=member)
