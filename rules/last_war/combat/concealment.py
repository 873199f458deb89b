"""Hiding as a turn's Action, and looking for the hidden (LW-81)."""

from math import prod

from rules.engine.odds import percent
from rules.engine.steps import Table
from rules.last_war.combat.board import FighterStep, LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.holds_and_mounts import come_into_view, riders_of
from rules.last_war.combat.rolls import CheckDice, skill_check
from rules.last_war.combat.surprise import roll_watch
from rules.last_war.sheet.skills import Skill


def _is_hiding(board: LastWarBoard, fighter: Fighter) -> bool:
    return fighter.is_lurking or fighter.id in board.concealed


def hiding_objection(board: LastWarBoard, me: Fighter) -> str | None:
    if _is_hiding(board, me):
        return f"{me.name} is hidden already."
    if me.riding or me.aboard or riders_of(board, me):
        return "You can only hide on foot."
    return "An enemy is too near." if any(board.can_touch(me, enemy) for enemy in board.hostiles(me)) else None


def _can_watch(board: LastWarBoard, watcher: Fighter, hider: Fighter) -> bool:
    return not (watcher.is_helpless or watcher.has("blinded")) and board.can_see(watcher, hider)


def _watchers(board: LastWarBoard, hider: Fighter) -> list[Fighter]:
    """Hidden enemies are left out, since their rolls would give them away."""
    return [enemy for enemy in board.hostiles(hider) if _can_watch(board, enemy, hider)]


def _dice(board: LastWarBoard, fighter: Fighter, skill: Skill) -> CheckDice:
    return skill_check(fighter, skill, board.switches, contested=True)


def _average(dice: CheckDice) -> str:
    return f"averages {sum(total * share for total, share in dice.spread.items()):.0f}"


def hiding_odds(board: LastWarBoard, me: Fighter) -> str:
    ours, watchers = _dice(board, me, "maneuver"), _watchers(board, me)
    if not watchers:
        return "Nobody is watching"
    theirs = [_dice(board, watcher, "perception") for watcher in watchers if board.may_see_odds(me, watcher)]
    if len(theirs) < len(watchers) or any(dice.reroll for dice in theirs):
        return _average(ours)
    spreads = [dice.spread.items() for dice in theirs]
    chance = sum(
        share * prod(sum(other for against, other in spread if against < total) for spread in spreads)
        for total, share in ours.reach.items()
    )
    return f"{percent(chance)} to hide"


def seeking_odds(board: LastWarBoard, me: Fighter) -> str:
    return _average(_dice(board, me, "perception"))


class Hide(FighterStep, frozen=True, tag="hide_in_turn"):
    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        if hiding_objection(board, fighter):
            return
        if watchers := _watchers(board, fighter):
            watch: list[tuple[Fighter, Skill]] = [(watcher, "perception") for watcher in watchers]
            results = roll_watch(board, table, [(fighter, "maneuver"), *watch])
            if any(results[watcher.id].total >= results[fighter.id].total for watcher in watchers):
                table.tell("LW-81", "{who} tries to hide, and is seen.", tone="miss", who=fighter)
                return
        table.tell("LW-81", "{who} slips out of sight.", tone="good", who=fighter)
        if fighter.side == "party":
            board.concealed = (*board.concealed, fighter.id)
        else:
            # The party knows that it is there, so the GM can go on playing it.
            fighter.hiding, fighter.by_hand = "ambush", True


class Seek(FighterStep, frozen=True, tag="seek"):
    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        hiders = [
            other
            for other in board.fighters.values()
            if other.side != fighter.side
            and other.is_up
            and _is_hiding(board, other)
            and _can_watch(board, fighter, other)
        ]
        hiding: list[tuple[Fighter, Skill]] = [(hider, "maneuver") for hider in hiders]
        results = roll_watch(board, table, [(fighter, "perception"), *hiding])
        found = [hider for hider in hiders if results[fighter.id].total >= results[hider.id].total]
        for hider in found:
            come_into_view(board, table, hider)
        if not found:
            table.tell("LW-81", "{who} finds nobody.", tone="miss", who=fighter)
