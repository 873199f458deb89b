"""Workings cast out of danger, and rituals (SA-70, SA-75, SA-78)."""

from typing import Annotated, Any

from msgspec import Meta

from rules.common.abilities.badges import time_left
from rules.common.abilities.sentences import duration_in_words
from rules.common.abilities.surroundings import DEEDS, deed_of
from rules.common.deeds import Deed
from rules.common.orders import STRANGER
from rules.common.passing_time import PassTime
from rules.engine.board import GM
from rules.engine.errors import Illegal
from rules.engine.menu import Decision, Menu, yes_or_no
from rules.engine.odds import percent
from rules.engine.rolls import Roll
from rules.engine.steps import Question, Step, Table
from rules.steel_age.combat.board import FighterStep, SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.spells import SURROUNDINGS, CastWorking, cast_roll, strangers_roll
from rules.steel_age.combat.working_effects import as_set
from rules.steel_age.downtime.checks import CheckStep, Mark, Situational
from rules.steel_age.downtime.recipients import recipient
from rules.steel_age.downtime.rest import Rest
from rules.steel_age.downtime.travel.journey import Journey
from rules.steel_age.presentation.odds import casting_odds
from rules.steel_age.sheet.entries import Working
from rules.steel_age.sheet.legality import tier_objection


class SetWorking(CheckStep, frozen=True, tag="set_working"):
    working: Annotated[str, Meta(extra={"source": "working"})]
    target: Annotated[str, Meta(extra={"source": "working_target"})] = ""
    mark: Annotated[Mark | None, Meta(title="Another CM", description="Only if the GM names one.")] = None
    situational: Situational = 0
    stranger: Annotated[int, Meta(title="Stranger's bonus", ge=-10, le=20, description="To its roll to resist.")] = 0

    def _working(self, fighter: Fighter) -> Working:
        working = next((working for working in fighter.sheet.workings if working.id == self.working), None)
        if not working:
            raise Illegal(f"{fighter.name} doesn't know that Working.")
        if objection := tier_objection(fighter.sheet, working):
            raise Illegal(objection)
        return working

    def stakes(self, board: SteelAgeBoard, fighter: Fighter) -> tuple[Roll, int]:
        working = self._working(fighter)
        return cast_roll(fighter, working, situational=self.situational), self.mark or working.cm

    def target_of(self, board: SteelAgeBoard) -> str:
        caster = self._actor(board)
        target = recipient(board, caster, self._working(caster), self.target)
        return target.id if target else ""

    def feet_reached(self, board: SteelAgeBoard) -> int | None:
        return self._working(self._actor(board)).range

    def deeds(self, board: SteelAgeBoard) -> list[Deed]:
        working = self._working(self._actor(board))
        return [
            deed_of(one, self.who, working.name)
            for one in working.used_effects
            if working.is_for_surroundings and one.does in DEEDS
        ]

    def _cast(self, board: SteelAgeBoard) -> CastWorking:
        """Whoever has a sheet rolls to resist, whatever CM is named."""
        caster = self._actor(board)
        if caster.is_helpless:
            raise Illegal(f"{caster.name} is {'Asleep' if 'asleep' in caster.conditions else 'Bound'}, and can't cast.")
        working, target = self._working(caster), self.target_of(board)
        party = [one for one in board.fighters.values() if one.side == caster.side]
        if working.ritual and (dying := [one.name for one in party if one.life == "bleeding"]):
            raise Illegal(f"There is no time for a ritual: {dying[0]} is Bleeding Out.")
        if working.resist and not self.mark and self.target in ("", caster.id):
            raise Illegal(f"{working.name} is contested. Choose someone else to set it on.")
        whom = target or (SURROUNDINGS if self.target == SURROUNDINGS or working.is_for_surroundings else STRANGER)
        is_resisted = working.resist and (target not in ("", caster.id) or (whom == STRANGER and not self.mark))
        mark = None if is_resisted else self.mark or working.cm
        return CastWorking(caster.id, working, whom, True, mark, self.situational, stranger=self.stranger)

    def outlook(self, board: SteelAgeBoard) -> str:
        caster, cast = self._actor(board), self._cast(board)
        working, target = cast.working, board.fighters.get(cast.target)
        takes = f"It takes {time_left(working.minutes)}. " if working.ritual else ""
        terms = takes + _how_long(working) + (f"On {target.name}." if target else "")
        if cast.mark is None and target and not board.may_see_odds(caster, target):
            return f"{target.name} resists with {str(working.resist).title()}. {terms}"
        roll, _ = self.stakes(board, caster)
        fates = casting_odds(board, caster, working, roll, cast.mark or target or strangers_roll(self.stranger))
        chance = f"{percent(fates.get(1, 0))} to succeed: {roll.formula} must beat {cast.mark or 'the roll to resist'}."
        return f"{chance} {percent(fates.get(-1, 0))} risk of backlash. {terms}".rstrip()

    def attempt(self, board: SteelAgeBoard, table: Table, fighter: Fighter, roll: Roll, mark: int) -> None:
        cast = self._cast(board)
        if cast.working.ritual:
            text, takes = "{who} begins the ritual {working}, which takes {takes}.", time_left(cast.working.minutes)
            table.tell("SA-70", text, who=fighter, working=cast.working.name, takes=takes)
            table.then(Ritual(fighter.id, cast, fighter.health))
        else:
            table.then(cast)


def _how_long(working: Working) -> str:
    timed = [one.lasts for one in as_set(working).used_effects if one.lasts.ends == "minutes"]
    return f"It lasts {duration_in_words(max(timed, key=lambda one: one.count))}. " if timed else ""


class AskWhetherUndisturbed(Question[SteelAgeBoard, Decision], frozen=True):
    caster: str
    working: str
    minutes: int

    purpose = "ritual"
    answer_type = Decision

    def menu(self, board: SteelAgeBoard) -> Menu:
        title = f"{board.fighters[self.caster].name} begins {self.working}"
        text = "A ritual that is broken off takes half the time, costs its Strain and does nothing."
        return yes_or_no(title, "SA-70", f"Let {time_left(self.minutes)} pass", "Break it off", text)

    def suggest(self, board: SteelAgeBoard) -> Decision:
        return Decision(yes=True)


class Ritual(FighterStep, frozen=True, tag="ritual"):
    """It waits for the GM to let the time pass, and anything that disturbs the caster meanwhile breaks it off."""

    cast: CastWorking
    health: int
    """The caster's, as it began."""

    @property
    def minutes_allowed(self) -> int:
        return self.cast.working.minutes

    def objection_to(self, board: SteelAgeBoard, order: Step[Any]) -> str | None:
        casts = isinstance(order, SetWorking) and order.who == self.who
        is_barred = casts or (isinstance(order, Journey | Rest) and self.who in order.whom)
        return self.kept_in_place(board).get(self.who) if is_barred else None

    def kept_in_place(self, board: SteelAgeBoard) -> dict[str, str]:
        why = f"is in the middle of {self.cast.working.name}. The GM must first let its time pass, or break it off."
        return {one.id: f"{one.name} {why}" for one in board.named([self.who])}

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        working, minutes = self.cast.working, self.minutes_allowed
        if why := self._disturbance(board, fighter):
            self._break_off(table, fighter, why)
            return
        (answer,) = table.ask(AskWhetherUndisturbed(GM, fighter.id, working.name, minutes))
        present = tuple(id for id in board.fighters if id not in board.fighting_elsewhere)
        table.then(PassTime(present, minutes if answer.yes else max(1, minutes // 2)))
        if answer.yes:
            table.then(self.cast)
        else:
            self._break_off(table, fighter, "interrupted")

    def _disturbance(self, board: SteelAgeBoard, caster: Fighter) -> str:
        if caster.id in board.fighting_elsewhere or self.cast.target in board.fighting_elsewhere:
            return "a fight has begun"
        if caster.health < self.health:
            return "hurt"
        return next(
            (name.title() for name in ("asleep", "bound", "restrained", "dazed") if name in caster.conditions), ""
        )

    def _break_off(self, table: Table, caster: Fighter, why: str) -> None:
        working = self.cast.working
        caster.lingering_strain += working.tier
        table.tell(
            "SA-70", "{who} breaks off {working}: {why}.", tone="miss", who=caster, working=working.name, why=why
        )
