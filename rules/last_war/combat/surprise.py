"""Hiding and Surprise (LW-19)."""

from typing import Annotated

from msgspec import Meta

from rules.common.hiding import reveal
from rules.common.orders import Several
from rules.engine.events import SECRET
from rules.engine.steps import Table
from rules.last_war.combat.board import BoardStep, LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import CheckResult, skill_check
from rules.last_war.combat.tallies import earn_tallies
from rules.last_war.sheet.skills import Skill


def surprise(table: Table, fighter: Fighter) -> None:
    fighter.reaction, fighter.bought = "surprised", {}
    table.tell("LW-19", "{who} is Surprised.", who=fighter)


class Surprise(BoardStep, frozen=True, tag="surprise"):
    whom: Several
    surprised: Annotated[bool, Meta(title="Surprised: no Reaction until their turn starts")] = True

    def run(self, board: LastWarBoard, table: Table) -> None:
        for fighter in filter(None, map(board.up, self.whom)):
            if self.surprised:
                surprise(table, fighter)
            elif fighter.reaction == "surprised":
                fighter.reaction = "ready"
                table.tell("LW-19", "{who} isn't Surprised.", who=fighter)


class HidingContest(BoardStep, frozen=True, tag="lurk"):
    """Rolls Maneuver against Perception, once for each fighter. An observer needs no Reaction, and wins a tie."""

    whom: Annotated[Several, Meta(title="Who hides")]

    def run(self, board: LastWarBoard, table: Table) -> None:
        hiders = list(filter(None, map(board.up, self.whom)))
        hiders = [fighter for fighter in hiders if fighter.side == hiders[0].side]
        others = [
            fighter
            for fighter in board.fighters.values()
            if hiders and fighter.side != hiders[0].side and fighter.is_up
        ]
        watchers = [
            fighter
            for fighter in others
            if not fighter.is_helpless and any(board.can_see(fighter, hider) for hider in hiders)
        ]
        results = roll_watch(
            board,
            table,
            [(fighter, "maneuver") for fighter in hiders] + [(fighter, "perception") for fighter in watchers],
        )

        def notices(watcher: Fighter, hider: Fighter) -> bool:
            is_sharp = watcher.id in results and results[watcher.id].total >= results[hider.id].total
            return board.can_touch(watcher, hider) or (is_sharp and board.can_see(watcher, hider))

        for hider in hiders:
            _apply_hiding(table, hider, any(notices(fighter, hider) for fighter in others))
        for fighter in others:
            is_aware = any(enemy.id not in self.whom for enemy in board.hostiles(fighter) if not enemy.handler)
            if not (is_aware or fighter.has_begun or any(notices(fighter, hider) for hider in hiders)):
                surprise(table, fighter)


def roll_watch(board: LastWarBoard, table: Table, tries: list[tuple[Fighter, Skill]]) -> dict[str, CheckResult]:
    checks = [skill_check(fighter, skill, board.switches, contested=True) for fighter, skill in tries]
    rolled, results = iter(table.roll(*[roll for dice in checks for roll in dice.rolls])), {}
    firsts = [[next(rolled) for _ in dice.rolls] for dice in checks]
    totals = [(dice.skill, dice.read(first).total) for dice, first in zip(checks, firsts, strict=True)]
    # A reroll is for a hider whom anyone would notice, or a watcher who would notice nobody (LW-73).
    needed = {
        "maneuver": max((total + 1 for skill, total in totals if skill == "perception"), default=0),
        "perception": min((total for skill, total in totals if skill == "maneuver"), default=0),
    }
    for (fighter, skill), dice, first in zip(tries, checks, firsts, strict=True):
        result = results[fighter.id] = dice.read_against(board, table, fighter, needed[skill], first)
        text = "{who} hides with {total}." if skill == "maneuver" else "{who} keeps watch with {total}."
        table.tell("LW-19", text, *result.working, tone="quiet", who=fighter, total=result.total)
        earn_tallies(table, fighter, skill, result.awards)
    return results


def _apply_hiding(table: Table, hider: Fighter, is_noticed: bool) -> None:
    """Logs whether the hider was noticed. Only a foe's token leaves the map."""
    if is_noticed:
        reveal(table, hider)
        table.tell("LW-19", "{who} is noticed.", who=hider)
        return
    table.tell("LW-19", "{who} goes unnoticed.", tone=SECRET if hider.hiding else "good", who=hider)
    if hider.side == "foes":
        hider.hiding = hider.hiding or "ambush"
