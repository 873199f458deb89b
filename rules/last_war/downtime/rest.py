"""The three rests, and how often they can be taken (LW-54 to LW-57)."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.clock import DAY, HOUR
from rules.common.orders import Several
from rules.engine.errors import Illegal
from rules.engine.pool import Pool
from rules.engine.rolls import Roll
from rules.engine.steps import Table
from rules.last_war.combat.board import War, WarStep
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.upkeep import let_time_pass
from rules.last_war.combat.vitals import heal
from rules.last_war.downtime.companions import embodied, keep, pay_upkeep

_RESETS = ("fight", "short_rest", "long_rest", "full_rest")
Lost = Annotated[int, Meta(title="Minutes lost to interruptions", ge=0, le=DAY)]
Attunes = Annotated[bool, Meta(title="Take the two free hours, and attune a Focus")]


def _within_a_day(times: Sequence[int], clock: int) -> tuple[int, ...]:
    """LW-57: the 24 hours roll, from the start of one rest to the start of the next."""
    return tuple(time for time in times if 0 <= clock - time < DAY)


def _refuse_past(limit: int, times: Sequence[int], clock: int, who: str, what: str) -> None:
    if len(recent := _within_a_day(times, clock)) >= limit:
        hours, minutes = divmod(min(recent) + DAY - clock, HOUR)
        wait = " ".join([f"{hours} h"] * bool(hours) + [f"{minutes} min"] * bool(minutes))
        raise Illegal(f"{who} has had {what} in the last 24 hours. The next can begin in {wait}.")


def _resters(board: War, whom: Sequence[str]) -> list[Fighter]:
    living = [one for one in map(board.fighters.get, whom) if one and not one.dead]
    if not living:
        raise Illegal("The dead can't rest.")
    return living


def _beasts(handler: Fighter) -> dict[str, Fighter]:
    beasts = {key: embodied(one, handler.id) for key, one in handler.sheet.companions.items()}
    for beast in beasts.values():
        # Off the board, it is tied to nobody, so what is timed can simply be dropped.
        beast.conditions, beast.boons = [one for one in beast.conditions if not (one.turns or one.by)], []
    return {key: beast for key, beast in beasts.items() if not beast.dead}


def _refresh(fighter: Fighter, rest: str, resolve: int, mana: int = 0, fatigue: int = 0) -> None:
    """What every rest does. It cures nothing (LW-39)."""
    sheet, barred = fighter.sheet, fighter.sheet.vitals.barred
    gains = {"resolve": resolve, "stamina": sheet.max_stamina, "mana": mana}
    heal(fighter, **{pool: gain for pool, gain in gains.items() if pool not in barred})
    fighter.fatigue = max(0, fighter.fatigue - fatigue * ("fatigue" not in barred))
    waiting = {one.id for one in sheet.known if _RESETS.index(one.resets) > _RESETS.index(rest)}
    fighter.used = {id: spent for id, spent in fighter.used.items() if id in waiting}


def _night(fighter: Fighter, full: bool) -> None:
    sheet = fighter.sheet
    if full:
        _refresh(fighter, "full_rest", sheet.max_resolve - fighter.resolve, sheet.max_mana, fighter.fatigue)
        fighter.piety, fighter.corruption = max(0, fighter.piety - 1), max(0, fighter.corruption - 1)
        fighter.revival_tried = fighter.complicated = False
    else:
        _refresh(fighter, "long_rest", -(-sheet.max_resolve // 2), -(-sheet.max_mana // 2), 1)


def sleep(fighter: Fighter, began: int, full: bool, attunes: bool = True) -> None:
    """LW-55, LW-56: one night of a living character and their companions. It checks no limit, and tells nothing."""
    _night(fighter, full)
    fighter.hope |= full
    fighter.revise_vitals(long_rests=(began,), attuned=attunes or fighter.sheet.vitals.attuned)
    for key, beast in _beasts(fighter).items():
        _night(beast, full)
        keep(fighter, key, beast)


def _recover(fighter: Fighter) -> Roll:
    return Roll(fighter.id, "recover", "Recover", Pool((fighter.sheet.dice["recover"][0],)))


class ShortRest(WarStep, frozen=True, tag="short_rest"):
    whom: Several
    lost: Annotated[Lost, Meta(description="A fight or exertion starts the hour again.")] = 0

    def run(self, board: War, table: Table) -> None:
        resters, began = _resters(board, self.whom), board.clock + self.lost
        for one in resters:
            _refuse_past(2, one.sheet.vitals.short_rests, began, one.name, "two Short Rests")
        beasts = [(one, key, beast) for one in resters for key, beast in _beasts(one).items()]
        theirs = [replace(_recover(beast), purpose=key, title=f"{beast.name}'s Recover") for _, key, beast in beasts]
        rolls = table.roll(*map(_recover, resters), *theirs)
        for one, rolled in zip(resters, rolls, strict=False):
            let_time_pass(board, table, one)
            _refresh(one, "short_rest", rolled.total)
            one.revise_vitals(short_rests=(*_within_a_day(one.sheet.vitals.short_rests, began), began))
            table.tell("LW-54", "{who} takes a Short Rest.", rolled, who=one)
        for (handler, key, beast), rolled in zip(beasts, rolls[len(resters) :], strict=True):
            _refresh(beast, "short_rest", rolled.total)
            keep(handler, key, beast)
            table.tell("LW-67", "{name} rests too.", rolled, tone="quiet", name=beast.name)
        board.clock = began + HOUR


def _rest_long(board: War, table: Table, rest: "LongRest | FullRest", full: bool) -> None:
    for one in _resters(board, rest.whom):
        _refuse_past(1, one.sheet.vitals.long_rests, board.clock, one.name, "a Long or Full Rest")
        hope = ", and has Hope again." if full and not one.hope else "."
        let_time_pass(board, table, one)
        sleep(one, board.clock, full, rest.attunes)
        rule, text = ("LW-56", "{who} takes a Full Rest") if full else ("LW-55", "{who} takes a Long Rest")
        table.tell(rule, text + hope, tone="good", who=one)
        pay_upkeep(table, one)
    board.clock += (8 if rest.attunes else 6) * HOUR + rest.lost


class LongRest(WarStep, frozen=True, tag="long_rest"):
    whom: Several
    attunes: Attunes = True
    lost: Annotated[Lost, Meta(description="A fight or exertion only pauses it.")] = 0

    def run(self, board: War, table: Table) -> None:
        _rest_long(board, table, self, full=False)


class FullRest(WarStep, frozen=True, tag="full_rest"):
    whom: Several
    safe: Annotated[bool, Meta(title="The place is safe, and there are supplies")] = True
    attunes: Attunes = True
    lost: Annotated[Lost, Meta(description="A fight or exertion only pauses it.")] = 0

    def run(self, board: War, table: Table) -> None:
        if not self.safe:
            raise Illegal("A Full Rest needs safety and supplies. Take a Long Rest instead.")
        _rest_long(board, table, self, full=True)
