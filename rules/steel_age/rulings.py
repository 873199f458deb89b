"""What the GM can do at any pause. Each is an ordinary step, put ahead of the one that is waiting."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.common.combat import Outcome
from rules.common.documents import Changes, changed, plain, typed
from rules.common.entries import signed
from rules.common.fields import fields_of
from rules.common.orders import Order, Several, Who
from rules.engine.errors import Illegal
from rules.engine.events import SECRET
from rules.engine.steps import Table
from rules.steel_age.arrivals import CallWave
from rules.steel_age.board import Battle, BattleStep, FighterStep
from rules.steel_age.conditions import drop_out, inflict, lift
from rules.steel_age.entries import Condition
from rules.steel_age.fighter import Cause, Cover, Fighter
from rules.steel_age.hardship import Harm, Heal
from rules.steel_age.movement import make_room, settle
from rules.steel_age.rounds import Round, close, stand_down
from rules.steel_age.sheet import Attributes, Sheet, Vitals
from rules.steel_age.staging import OpenOdds, Place, SetOrder, SkipTurn, SwingDoor, Veil
from rules.steel_age.trials import Check

_FIGURES = {
    field.path: field.label
    for field in (*fields_of(Vitals, "vitals."), *fields_of(Attributes, "attributes."))
    if field.kind == "number"
}


def adopt(board: Battle, table: Table, fighter: Fighter, sheet: Sheet) -> None:
    """Take on new figures as they are, and mend whatever they no longer allow."""
    was_up, gained = fighter.is_up, [name for name in sheet.vitals.conditions if name not in fighter.conditions]
    fighter.take_sheet(sheet, board.round)
    table.tell("", "The figures of {who} are changed.", who=fighter)
    for condition in gained:
        del fighter.conditions[condition]
        inflict(board, table, fighter, condition)
    if not fighter.is_up:
        drop_out(board, table, fighter)
    elif not was_up:
        make_room(board, fighter)
    settle(board, table)


class Amend(BattleStep, frozen=True, tag="amend"):
    who: str
    changes: Changes

    def run(self, board: Battle, table: Table) -> None:
        if fighter := board.fighters.get(self.who) or board.departed.get(self.who):
            adopt(board, table, fighter, typed(changed(plain(fighter.current_sheet()), self.changes), Sheet))


class SetFigure(BattleStep, frozen=True, tag="figure"):
    who: Who
    figure: Annotated[str, Meta(extra={"choices": _FIGURES})] = "vitals.health"
    value: Annotated[int, Meta(ge=0, le=999)] = 0

    def run(self, board: Battle, table: Table) -> None:
        fighter = board.fighters.get(self.who)
        revived = {"vitals.life": "alive"} if fighter and self.figure == "vitals.health" and self.value else {}
        Amend(self.who, {self.figure: self.value} | revived).run(board, table)


class SetLife(BattleStep, frozen=True, tag="life"):
    who: Who
    life: Annotated[Literal["bleeding", "stable", "dead"], Meta(title="State")] = "stable"

    def run(self, board: Battle, table: Table) -> None:
        Amend(self.who, {"vitals.health": 0, "vitals.life": self.life}).run(board, table)


class Remove(FighterStep, frozen=True, tag="remove"):
    who: Who

    def befall(self, board: Battle, table: Table, fighter: Fighter) -> None:
        drop_out(board, table, fighter)
        stand_down(table, fighter)
        table.tell("SA-65", "{who} leaves the fight.", who=fighter)
        board.departed[fighter.id] = board.fighters.pop(fighter.id)
        board.order = [id for id in board.order if id != fighter.id]


class SetCondition(BattleStep, frozen=True, tag="condition"):
    whom: Several
    condition: Condition = "prone"
    change: Annotated[Literal["give", "end"], Meta(extra={"choices": {"give": "Give it", "end": "End it"}})] = "give"
    by: Annotated[str, Meta(title="Held by", description="For Restrained.", extra={"source": "combatant"})] = ""

    def run(self, board: Battle, table: Table) -> None:
        for fighter in filter(None, map(board.fighters.get, self.whom)):
            if self.change == "give":
                inflict(board, table, fighter, self.condition, Cause(by=self.by))
            else:
                lift(table, fighter, self.condition)
        settle(board, table)


class Situation(FighterStep, frozen=True, tag="situation"):
    who: Who
    modifier: Annotated[int, Meta(ge=-20, le=20, description="It stands until you set it back to 0.")] = 1

    def befall(self, board: Battle, table: Table, fighter: Fighter) -> None:
        fighter.situational = self.modifier
        tone = "" if fighter.is_open else SECRET
        table.tell("SA-6", "{who} rolls at {modifier}.", tone=tone, who=fighter, modifier=signed(self.modifier))


class RuleCover(FighterStep, frozen=True, tag="rule_cover"):
    who: Annotated[Who, Meta(title="Shooter")]
    cover: Cover = "partial"

    def befall(self, board: Battle, table: Table, fighter: Fighter) -> None:
        fighter.ruled_cover = self.cover
        cover = "no" if self.cover == "none" else self.cover
        table.tell("SA-34", "The next shot by {who} meets {cover} cover.", who=fighter, cover=cover)


class RuleMark(FighterStep, frozen=True, tag="rule_mark"):
    who: Annotated[Who, Meta(title="Healer")]
    mark: Annotated[int, Meta(title="Challenge Mark", ge=2, le=30)] = 10

    def befall(self, board: Battle, table: Table, fighter: Fighter) -> None:
        fighter.ruled_mark = self.mark
        table.tell("SA-36", "The next Stabilize by {who} is at CM {mark}.", who=fighter, mark=self.mark)


class Shock(BattleStep, frozen=True, tag="shock"):
    unit: Annotated[str, Meta(extra={"source": "unit"})] = ""

    def run(self, board: Battle, table: Table) -> None:
        if self.unit not in board.units:
            raise Illegal("There is no such unit in this fight.")
        board.units[self.unit].shocks += 1
        table.tell("SA-64", "The foes are shaken. Their morale is tested in the Aftermath.")


class End(BattleStep, frozen=True, tag="end"):
    winner: Annotated[
        Outcome | None,
        Meta(
            extra={"choices": {"": "As the fight stands", "party": "The party", "foes": "The foes", "draw": "Nobody"}}
        ),
    ] = None

    def run(self, board: Battle, table: Table) -> None:
        close(board, table, self.winner or board.outcome or "draw")


class Resume(BattleStep, frozen=True, tag="resume"):
    def run(self, board: Battle, table: Table) -> None:
        board.ended = None
        table.tell("SA-65", "The fight goes on.")
        table.then(Round())


RULINGS = [
    Order("Harm", Harm, "A Trauma Check follows by itself."),
    Order("Heal", Heal),
    Order("Condition", SetCondition, "Give or end a condition. Ending Unaware makes someone aware."),
    Order("Call for a check", Check),
    Order("Situational modifier", Situation, "Added to every total that they roll."),
    Order("Cover of a shot", RuleCover, "In place of what the map and a shield would give."),
    Order("Set a figure", SetFigure, "Just the figure, with no Trauma Check."),
    Order("Bleeding, stable or dead", SetLife, "Health goes to 0."),
    Order("Difficulty of a Stabilize", RuleMark),
    Order("Call a shock", Shock, "The unit checks morale against CM 10 in the Aftermath."),
    Order("Move or turn someone", Place),
    Order("Skip someone's turn", SkipTurn, "Their segment or their declaration, in this phase."),
    Order("Reorder", SetOrder),
    Order("Open or shut a door", SwingDoor),
    Order("Call in a wave", CallWave),
    Order("Hide, reveal or disguise", Veil),
    Order("Show players the odds", OpenOdds, "They can work out a foe's figures from them."),
    Order("Remove someone", Remove, "For anyone who escapes or yields."),
    Order("End the fight", End),
]
