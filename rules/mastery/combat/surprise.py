"""Being caught unaware (MA-7)."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.common.combat import Side
from rules.common.orders import Several
from rules.engine.board import GM
from rules.engine.menu import Blank, Menu
from rules.engine.rolls import Modifier, Roll, Rolled, Sum
from rules.engine.steps import Question, Table
from rules.mastery.combat.board import Fray, FrayStep
from rules.mastery.combat.damage import afflict
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.rolls import mastery_dc, odds_of, passes, trial_roll

USUAL_DC = 6
MOST_DC = 60


def startle_roll(me: Fighter) -> Roll:
    return trial_roll(me, "startle", "Startle trial", (me.sheet.tiers.agility, me.sheet.tiers.perception))


def impairment(rolled: Rolled, dc: int) -> int:
    short = dc - max(0, rolled.total)
    return 0 if passes(rolled, dc) else 1 if short < 3 else 2 if short < 5 else 3


def ambush_dc(board: Fray, victims: Side) -> int:
    others = [one for one in board.fighters.values() if one.side != victims and one.can_act]
    leader = next((one for one in others if "ambusher" in one.traits), None)
    if leader is None:
        return USUAL_DC
    helper = max((one.sheet.mastery("helper") for one in others if one is not leader), default=0)
    return min(MOST_DC, leader.sheet.nature.ambush or mastery_dc(leader, "stealth", "agility").total + helper)


def _unaware(board: Fray, side: Side) -> list[Fighter]:
    """Those marked so, or the whole side if the other has sprung an ambush."""
    everyone = [one for one in board.fighters.values() if one.is_up]
    is_ambushed = any("ambusher" in one.traits for one in everyone if one.side != side)
    ours = [one for one in everyone if one.side == side and "forewarned" not in one.traits]
    return [one for one in ours if is_ambushed or "unaware" in one.traits]


class Terms(Struct, frozen=True, forbid_unknown_fields=True):
    dc: Annotated[int, Meta(ge=0, le=MOST_DC)]
    exempt: tuple[str, ...] = ()


class SetTerms(Question[Fray, Terms], frozen=True):
    side: Side

    purpose = "startle"
    answer_type = Terms

    def menu(self, board: Fray) -> Menu:
        unaware, dc = _unaware(board, self.side), ambush_dc(board, self.side)
        odds = ", ".join(f"{one.name} {odds_of(startle_roll(one), dc)}" for one in unaware)
        exempt = Blank("exempt", "Forewarned", "ticks", ticks=[(one.id, one.name) for one in unaware])
        blanks = [Blank("dc", "DC", "number", 0, MOST_DC), exempt]
        return Menu(f"Startle the {self.side}", "MA-7", text=f"To pass DC {dc}: {odds}.", blanks=blanks)

    def suggest(self, board: Fray) -> Terms:
        return Terms(ambush_dc(board, self.side))


class Opening(FrayStep, frozen=True, tag="opening"):
    side: Side

    def run(self, board: Fray, table: Table) -> None:
        if unaware := _unaware(board, self.side):
            (terms,) = table.ask(SetTerms(GM, self.side))
            if startled := tuple(one.id for one in unaware if one.id not in terms.exempt):
                table.then(Startle(startled, terms.dc))


class Startle(FrayStep, frozen=True, tag="startle"):
    whom: Several
    dc: Annotated[int, Meta(title="DC", ge=0, le=MOST_DC)] = USUAL_DC

    def run(self, board: Fray, table: Table) -> None:
        startled = list(filter(None, map(board.up, self.whom)))
        dc = Sum(GM, "DC", (Modifier("Startle", self.dc, "MA-7"),), private=True)
        for me, rolled in zip(startled, table.roll(*map(startle_roll, startled)), strict=True):
            tier = impairment(rolled, self.dc)
            table.tell("MA-7", "{who} is Startled." if tier else "{who} isn't Startled.", rolled, dc, who=me)
            if tier:
                afflict(table, me, "impaired", tier, "MA-7")
