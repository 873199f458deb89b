"""The three rests, and how often they can be taken (LW-54 to LW-57)."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.abilities.durations import after_rest
from rules.common.abilities.uses import renew
from rules.common.clock import DAY, HOUR
from rules.common.orders import Several
from rules.engine.errors import Illegal
from rules.engine.pool import Pool
from rules.engine.rolls import Roll
from rules.engine.steps import Table
from rules.last_war.combat.board import BoardStep, LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.upkeep import end_timed_effects
from rules.last_war.combat.vitals import heal
from rules.last_war.downtime.companions import companion_as_fighter, pay_upkeep, save_companion

_RESETS = ("fight", "short_rest", "long_rest", "full_rest")
MinutesLost = Annotated[int, Meta(title="Minutes lost to interruptions", ge=0, le=DAY)]
Attunes = Annotated[bool, Meta(title="Take the two free hours, and attune a Focus")]


def _within_a_day(times: Sequence[int], clock: int) -> tuple[int, ...]:
    """The rests that began in the last 24 hours. The limit runs from one rest's start to the next (LW-57)."""
    return tuple(time for time in times if 0 <= clock - time < DAY)


def _refuse_over_limit(limit: int, times: Sequence[int], clock: int, who: str, what: str) -> None:
    if len(recent := _within_a_day(times, clock)) >= limit:
        hours, minutes = divmod(min(recent) + DAY - clock, HOUR)
        wait = " ".join(f"{amount} {unit}" for amount, unit in ((hours, "h"), (minutes, "min")) if amount)
        raise Illegal(f"{who} has had {what} in the last 24 hours. The next can begin in {wait}.")


def _resters(board: LastWarBoard, whom: Sequence[str]) -> list[Fighter]:
    living = [fighter for fighter in map(board.fighters.get, whom) if fighter and not fighter.dead]
    if not living:
        raise Illegal("The dead can't rest.")
    return living


def _resting_companions(handler: Fighter) -> dict[str, Fighter]:
    companions = {key: companion_as_fighter(kept, handler.id) for key, kept in handler.sheet.companions.items()}
    for companion in companions.values():
        # A companion that is off the board keeps up nothing on anyone, so its timed effects can just be dropped.
        companion.conditions = [one for one in companion.conditions if not (one.turns or one.by)]
        companion.active = tuple(one for one in companion.active if one.lasts.ends not in ("rounds", "fight", "rest"))
    return {key: companion for key, companion in companions.items() if not companion.dead}


def _apply_rest(fighter: Fighter, rest: str, resolve: int, mana: int = 0, fatigue: int = 0) -> None:
    """Restores pools and uses, as every rest does. No rest cures a Condition (LW-39)."""
    sheet, barred = fighter.sheet, fighter.sheet.vitals.barred
    gains = {"resolve": resolve, "stamina": sheet.max_stamina, "mana": mana}
    heal(fighter, **{pool: gain for pool, gain in gains.items() if pool not in barred})
    if "fatigue" not in barred:
        fighter.fatigue = max(0, fighter.fatigue - fatigue)
    waiting = {entry.id for entry in sheet.known if _RESETS.index(entry.resets) > _RESETS.index(rest)}
    renew(fighter, ["round", "fight", "rest"] if rest == "short_rest" else ["round", "fight", "rest", "long_rest"])
    fighter.used = {id: spent for id, spent in fighter.used.items() if id in waiting}


def _apply_night(fighter: Fighter, full: bool) -> None:
    sheet = fighter.sheet
    if full:
        _apply_rest(fighter, "full_rest", sheet.max_resolve - fighter.resolve, sheet.max_mana, fighter.fatigue)
        fighter.piety, fighter.corruption = max(0, fighter.piety - 1), max(0, fighter.corruption - 1)
        fighter.revival_tried = fighter.complicated = False
    else:
        _apply_rest(fighter, "long_rest", -(-sheet.max_resolve // 2), -(-sheet.max_mana // 2), 1)


def sleep(fighter: Fighter, began: int, full: bool, attunes: bool = True) -> None:
    """Gives a character and their companions a night's rest, without checking limits or logging (LW-55, LW-56)."""
    _apply_night(fighter, full)
    fighter.hope |= full
    fighter.revise_vitals(long_rests=(began,), attuned=attunes or fighter.sheet.vitals.attuned)
    for key, companion in _resting_companions(fighter).items():
        _apply_night(companion, full)
        save_companion(fighter, key, companion)


def _recover_roll(fighter: Fighter) -> Roll:
    return Roll(fighter.id, "recover", "Recover", Pool((fighter.sheet.dice["recover"][0],)))


def _conversions(fighter: Fighter, recovered: int) -> list[tuple[str, str, int, int]]:
    """What the Stamina held before a Short Rest becomes: each source, pool, Stamina used and gain (LW-75)."""
    sheet, barred, made = fighter.sheet, fighter.sheet.vitals.barred, []
    stamina = 0 if "stamina" in barred else fighter.stamina
    lacks = {"resolve": sheet.max_resolve - fighter.resolve - recovered, "mana": sheet.max_mana - fighter.mana}
    for pool, lack in lacks.items():
        rates = [
            (max(one.amount, 1), name) for name, one in fighter.effects() if (one.does, one.about) == ("convert", pool)
        ]
        if rates and pool not in barred:
            rate, name = min(rates)
            if (gain := min(lack, stamina // rate)) > 0:
                stamina -= gain * rate
                made.append((name, pool, gain * rate, gain))
    return made


class ShortRest(BoardStep, frozen=True, tag="short_rest"):
    whom: Several
    lost: Annotated[MinutesLost, Meta(description="A fight or exertion starts the hour again.")] = 0

    def run(self, board: LastWarBoard, table: Table) -> None:
        resters, began = _resters(board, self.whom), board.clock + self.lost
        limit = board.options.short_rests
        rests = {1: "a Short Rest", 2: "two Short Rests"}.get(limit, f"{limit} Short Rests")
        for fighter in resters:
            _refuse_over_limit(limit, fighter.sheet.vitals.short_rests, began, fighter.name, rests)
        companions = [
            (fighter, key, companion) for fighter in resters for key, companion in _resting_companions(fighter).items()
        ]
        theirs = [
            replace(_recover_roll(companion), purpose=key, title=f"{companion.name}'s Recover")
            for _, key, companion in companions
        ]
        rolls = table.roll(*map(_recover_roll, resters), *theirs)
        for fighter, rolled in zip(resters, rolls, strict=False):
            conversions = _conversions(fighter, rolled.total)
            end_timed_effects(board, table, fighter)
            after_rest(board, table, fighter, is_long=False)
            _apply_rest(fighter, "short_rest", rolled.total)
            fighter.revise_vitals(short_rests=(*_within_a_day(fighter.sheet.vitals.short_rests, began), began))
            table.tell("LW-54", "{who} takes a Short Rest.", rolled, who=fighter)
            for name, pool, stamina, gain in conversions:
                heal(fighter, **{pool: gain})
                text = "{name}: {who} turns {stamina} unspent Stamina into {gain} {pool}."
                words = {"name": name, "stamina": stamina, "gain": gain, "pool": pool.title()}
                table.tell("LW-75", text, tone="good", who=fighter, **words)
        for (handler, key, companion), rolled in zip(companions, rolls[len(resters) :], strict=True):
            _apply_rest(companion, "short_rest", rolled.total)
            save_companion(handler, key, companion)
            table.tell("LW-67", "{name} rests too.", rolled, tone="quiet", name=companion.name)
        board.clock = began + HOUR


def _rest_long(board: LastWarBoard, table: Table, rest: "LongRest | FullRest", full: bool) -> None:
    for fighter in _resters(board, rest.whom):
        _refuse_over_limit(1, fighter.sheet.vitals.long_rests, board.clock, fighter.name, "a Long or Full Rest")
        hope = ", and has Hope again." if full and not fighter.hope else "."
        end_timed_effects(board, table, fighter)
        after_rest(board, table, fighter, is_long=True)
        sleep(fighter, board.clock, full, rest.attunes)
        rule, text = ("LW-56", "{who} takes a Full Rest") if full else ("LW-55", "{who} takes a Long Rest")
        table.tell(rule, text + hope, tone="good", who=fighter)
        pay_upkeep(table, fighter)
    board.clock += (8 if rest.attunes else 6) * HOUR + rest.lost


class LongRest(BoardStep, frozen=True, tag="long_rest"):
    whom: Several
    attunes: Attunes = True
    lost: Annotated[MinutesLost, Meta(description="A fight or exertion only pauses it.")] = 0

    def run(self, board: LastWarBoard, table: Table) -> None:
        _rest_long(board, table, self, full=False)


class FullRest(BoardStep, frozen=True, tag="full_rest"):
    whom: Several
    safe: Annotated[bool, Meta(title="The place is safe, and there are supplies")] = True
    attunes: Attunes = True
    lost: Annotated[MinutesLost, Meta(description="A fight or exertion only pauses it.")] = 0

    def run(self, board: LastWarBoard, table: Table) -> None:
        if not self.safe:
            raise Illegal("A Full Rest needs safety and supplies. Take a Long Rest instead.")
        _rest_long(board, table, self, full=True)
