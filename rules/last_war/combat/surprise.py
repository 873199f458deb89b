"""Hiding and Surprise (LW-19)."""

from typing import Annotated

from msgspec import Meta

from rules.common.hiding import reveal
from rules.common.orders import Several
from rules.engine.events import SECRET
from rules.engine.steps import Table
from rules.last_war.combat.board import War, WarStep
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import Result, check, earn
from rules.last_war.sheet.skills import Skill


def surprise(table: Table, fighter: Fighter) -> None:
    fighter.reaction, fighter.bought = "surprised", {}
    table.tell("LW-19", "{who} is Surprised.", who=fighter)


class Surprise(WarStep, frozen=True, tag="surprise"):
    whom: Several
    surprised: Annotated[bool, Meta(title="Surprised: no Reaction until their turn starts")] = True

    def run(self, board: War, table: Table) -> None:
        for fighter in filter(None, map(board.up, self.whom)):
            if self.surprised:
                surprise(table, fighter)
            elif fighter.reaction == "surprised":
                fighter.reaction = "ready"
                table.tell("LW-19", "{who} isn't Surprised.", who=fighter)


class Lurk(WarStep, frozen=True, tag="lurk"):
    """Each rolls once. An observer needs no Reaction, and wins a tie."""

    whom: Annotated[Several, Meta(title="Who hides")]

    def run(self, board: War, table: Table) -> None:
        hiders = list(filter(None, map(board.up, self.whom)))
        hiders = [one for one in hiders if one.side == hiders[0].side]
        others = [one for one in board.fighters.values() if hiders and one.side != hiders[0].side and one.is_up]
        watchers = [one for one in others if not one.is_helpless and any(board.can_see(one, h) for h in hiders)]
        results = _rolled(
            board, table, [(one, "maneuver") for one in hiders] + [(one, "perception") for one in watchers]
        )

        def notices(watcher: Fighter, hider: Fighter) -> bool:
            is_sharp = watcher.id in results and results[watcher.id].total >= results[hider.id].total
            return board.can_touch(watcher, hider) or (is_sharp and board.can_see(watcher, hider))

        for hider in hiders:
            _conceal(table, hider, any(notices(one, hider) for one in others))
        for one in others:
            is_aware = any(enemy.id not in self.whom for enemy in board.hostiles(one) if not enemy.handler)
            if not (is_aware or one.has_begun or any(notices(one, hider) for hider in hiders)):
                surprise(table, one)


def _rolled(board: War, table: Table, tries: list[tuple[Fighter, Skill]]) -> dict[str, Result]:
    checks = [check(one, skill, board.switches, contested=True) for one, skill in tries]
    rolled, results = iter(table.roll(*[roll for dice in checks for roll in dice.rolls])), {}
    for (one, skill), dice in zip(tries, checks, strict=True):
        result = results[one.id] = dice.read([next(rolled) for _ in dice.rolls])
        text = "{who} hides with {total}." if skill == "maneuver" else "{who} keeps watch with {total}."
        table.tell("LW-19", text, *result.working, tone="quiet", who=one, total=result.total)
        earn(table, one, skill, result.awards)
    return results


def _conceal(table: Table, hider: Fighter, is_noticed: bool) -> None:
    """Only a foe's token leaves the map."""
    if is_noticed:
        reveal(table, hider)
        table.tell("LW-19", "{who} is noticed.", who=hider)
        return
    table.tell("LW-19", "{who} goes unnoticed.", tone=SECRET if hider.hiding else "good", who=hider)
    if hider.side == "foes":
        hider.hiding = hider.hiding or "ambush"
