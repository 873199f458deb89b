"""Holding a door shut, and forcing one that is held (LW-82)."""

from rules.common.moving.doors import door_objection, doors_in_reach, toggle_door
from rules.engine.steps import Table
from rules.last_war.combat.board import FighterStep, LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.holds_and_mounts import refresh_board
from rules.last_war.combat.rolls import CheckDice, roll_contest, skill_check
from rules.last_war.combat.tallies import earn_tallies
from rules.last_war.downtime.checks import take_test


def _reaches(board: LastWarBoard, fighter: Fighter, door: str) -> bool:
    return any(one.id == door for one in doors_in_reach(board, fighter))


def enemy_bracing(board: LastWarBoard, me: Fighter, door: str) -> Fighter | None:
    bracer = board.up(board.braced.get(door))
    return bracer if bracer and bracer.side != me.side else None


def bracing_objection(board: LastWarBoard, me: Fighter, door: str) -> str | None:
    if not _reaches(board, me, door):
        return "That door is out of reach."
    if door in board.grid.opened:
        return "Shut the door first."
    return "It is braced already." if door in board.braced else None


def barging_objection(board: LastWarBoard, me: Fighter, door: str) -> str | None:
    if not _reaches(board, me, door):
        return "That door is out of reach."
    return None if enemy_bracing(board, me, door) else "No enemy is bracing that door."


def rival_at(board: LastWarBoard, me: Fighter, door: str) -> Fighter | None:
    """The strongest known enemy at the door."""
    there = [enemy for enemy in board.hostiles(me) if not enemy.is_helpless and _reaches(board, enemy, door)]
    return max(there, key=lambda enemy: sum(enemy.sheet.dice["force"]), default=None)


def force_check(board: LastWarBoard, fighter: Fighter, contested: bool = False) -> CheckDice:
    return skill_check(fighter, "force", board.switches, contested=contested)


class BraceDoor(FighterStep, frozen=True, tag="brace_door"):
    door: str

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        if bracing_objection(board, fighter, self.door):
            return
        if rival := rival_at(board, fighter, self.door):
            sides = [(one, force_check(board, one, contested=True)) for one in (fighter, rival)]
            ours, theirs = roll_contest(board, table, *sides)
            text = f"{{who}} strains against {{whom}} at the door, {ours.total} to {theirs.total}."
            table.tell("LW-3", text, *ours.working, *theirs.working, who=fighter, whom=rival)
            earn_tallies(table, fighter, "force", ours.awards)
            earn_tallies(table, rival, "force", theirs.awards)
            if ours.total <= theirs.total:
                table.tell("LW-82", "{who} can't hold the door.", tone="miss", who=fighter)
                return
        board.braced = board.braced | {self.door: fighter.id}
        table.tell("LW-82", "{who} braces the door.", tone="good", who=fighter)


class BargeDoor(FighterStep, frozen=True, tag="barge_door"):
    door: str

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        if not (bracer := enemy_bracing(board, fighter, self.door)):
            return
        table.tell("LW-82", "{who} heaves at the braced door.", who=fighter)
        if take_test(board, table, fighter, force_check(board, fighter), bracer.sheet.affinities.might, by_rule=True):
            board.braced = {door: by for door, by in board.braced.items() if door != self.door}
            if door_objection(board, fighter, self.door):
                table.tell("LW-82", "The brace gives, but the door is locked or barred too.")
            else:
                toggle_door(board, table, "LW-82", fighter, self.door)
            refresh_board(board, table)
