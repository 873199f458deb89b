"""Things wearing off: as rounds pass, at a fight's end, on the clock, at a rest or by a roll."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from rules.common.abilities.calling import return_to_own_form
from rules.common.abilities.conditions import end_condition, set_active
from rules.common.abilities.holding import abilities_for
from rules.common.abilities.model import ActiveEffect, Duration
from rules.common.abilities.system_abilities import Origin, abilities_of
from rules.common.abilities.triggers import triggered
from rules.common.abilities.uses import renew
from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant
from rules.common.refereeing.arrivals import Remove
from rules.common.refereeing.referee import AS_A_FIGHT_ENDS, AS_A_ROUND_BEGINS, SharedFighterStep, SharedStep
from rules.engine.events import SECRET
from rules.engine.steps import Table


def end_active(board: Battlefield[Any], table: Table, fighter: Combatant, active: ActiveEffect) -> None:
    if active.condition:
        end_condition(board, table, fighter, active.condition)
        return
    set_active(board, fighter, [one for one in fighter.active if one != active])
    match [effect.does for effect in active.effects]:
        case ["form"]:
            return_to_own_form(board, table, fighter)
        case ["summon"]:
            Remove(fighter.id).run(board, table)
        case _ if not fighter.is_dead:
            tone = "quiet" if fighter.is_open else SECRET
            table.tell(abilities_of(board).rule, "{name} ends for {who}.", tone=tone, who=fighter, name=active.name)


def end_where(board: Battlefield[Any], table: Table, fighter: Combatant, ends: Callable[[ActiveEffect], bool]) -> None:
    for active in fighter.active:
        if active in fighter.active and not active.granted and ends(active):
            end_active(board, table, fighter, active)


def _rolls_to_end(fighter: Combatant) -> list["RollToEnd"]:
    return [RollToEnd(fighter.id, one) for one in fighter.active if one.lasts.ends == "roll" and fighter.is_up]


def _begin_round(board: Battlefield[Any], table: Table) -> None:
    """What happens each round comes before the count goes down, so three rounds of Burning burn three times."""
    board.triggered, counts_turns = {}, abilities_of(board).counts_turns
    for fighter in board.fighters.values():
        if fighter.uses_spent and board.round > 1:
            renew(fighter, ["round"], rounds=1)
        if fighter.active and any(one.lasts.in_a_fight for one in fighter.active):
            fighter.active = tuple(_in_rounds(one, board.round) for one in fighter.active)
        if not counts_turns:
            table.then(*triggered(board, fighter, abilities_for(fighter, "round")))
    if board.round > 1 and not counts_turns and any(fighter.active for fighter in board.fighters.values()):
        table.then(CountDown(tuple(id for id, fighter in board.fighters.items() if fighter.active), board.round))


def _in_rounds(active: ActiveEffect, round: int) -> ActiveEffect:
    rounds = active.lasts.in_a_fight
    return replace(active, lasts=Duration("rounds", rounds), began=round, until=0) if rounds else active


def begin_turn(board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
    """For a system that `counts_turns`."""
    table.then(*triggered(board, fighter, abilities_for(fighter, "round")), *_rolls_to_end(fighter))


def end_turn(board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
    fighter.active = tuple(_older(one) if one.lasts.ends == "rounds" else one for one in fighter.active)
    end_where(board, table, fighter, lambda one: one.lasts.ends == "rounds" and not one.lasts.count)


def _older(active: ActiveEffect) -> ActiveEffect:
    return replace(active, lasts=replace(active.lasts, count=max(0, active.lasts.count - 1)))


class CountDown(SharedStep, frozen=True, tag="count_down"):
    whom: tuple[str, ...]
    round: int

    def run(self, board: Battlefield[Any], table: Table) -> None:
        for fighter in board.named(self.whom):
            fighter.active = tuple(self._a_round_older(one) for one in fighter.active)
            end_where(board, table, fighter, lambda one: one.lasts.ends == "rounds" and not one.lasts.count)
            table.then(*_rolls_to_end(fighter))

    def _a_round_older(self, active: ActiveEffect) -> ActiveEffect:
        if active.lasts.ends != "rounds" or active.began == self.round:
            return active
        return _older(active)


class RollToEnd(SharedFighterStep, frozen=True, tag="roll_to_end"):
    active: ActiveEffect

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        save, origin = self.active.lasts.save, Origin(self.active.name, self.active.by)
        if (
            save
            and self.active in fighter.active
            and (step := abilities_of(board).save_step(board, fighter, save, origin))
        ):
            board.passed = False
            table.then(step, EndIfPassed(self.who, self.active))


class EndIfPassed(SharedFighterStep, frozen=True, tag="end_if_passed"):
    active: ActiveEffect

    @property
    def purpose(self) -> str:
        return f"To shake off {self.active.name}."

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        if board.passed and self.active in fighter.active:
            end_active(board, table, fighter, self.active)


def _end_fight(board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
    return_to_own_form(board, table, fighter)
    end_where(board, table, fighter, lambda one: one.lasts.ends in ("rounds", "fight") or _is_summons(one))
    renew(fighter, ["round", "fight"])


def _is_summons(active: ActiveEffect) -> bool:
    return any(effect.does == "summon" for effect in active.effects)


def has_run_out(active: ActiveEffect, clock: int) -> bool:
    """Whether the clock, having moved, has ended it. No count of rounds outlasts a minute."""
    return active.lasts.ends in ("rounds", "fight") or (active.lasts.ends == "minutes" and active.until <= clock)


class RunOut(SharedFighterStep, frozen=True, tag="run_out"):
    """Ends what the clock has ended."""

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        end_where(board, table, fighter, lambda one: has_run_out(one, board.clock))


def after_rest(board: Battlefield[Any], table: Table, fighter: Combatant, is_long: bool) -> None:
    """A rest also gives one try at being rid of whatever ends by a roll."""
    end_where(board, table, fighter, lambda one: one.lasts.ends in ("rounds", "fight", "rest"))
    renew(fighter, ["round", "fight", "rest", "long_rest"] if is_long else ["round", "fight", "rest"])
    table.then(*_rolls_to_end(fighter))


AS_A_ROUND_BEGINS.append(_begin_round)
AS_A_FIGHT_ENDS.append(_end_fight)
