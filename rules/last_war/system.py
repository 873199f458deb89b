from collections.abc import Sequence
from typing import Any

from rules.common.documents import plain, typed
from rules.common.entries import Foe, ReadyMade
from rules.common.fields import Choices
from rules.common.scene import Chart, Status
from rules.common.setup import Document, Setup
from rules.common.system import System
from rules.engine.fight_state import FightState
from rules.engine.steps import Step
from rules.last_war.combat import rounds
from rules.last_war.combat.abilities import LastWarAbilities
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.downtime import procedures
from rules.last_war.downtime.economy import LastWarEconomy
from rules.last_war.downtime.recovery import RECOVERY
from rules.last_war.downtime.tasks import LastWarChecks
from rules.last_war.gm import rulings
from rules.last_war.gm.referee import LastWarReferee, with_companion
from rules.last_war.gm.stunts import LastWarStunts
from rules.last_war.presentation import display, odds, scene
from rules.last_war.presentation.columns import COLUMNS
from rules.last_war.sheet import creation, legality, sections
from rules.last_war.sheet.gear import GEAR
from rules.last_war.sheet.items import Armor, Focus, Resource, Shield, Supply, Vehicle, Weapon
from rules.last_war.sheet.model import Sheet
from rules.last_war.sheet.options import SWITCHES, Options
from rules.last_war.sheet.origins import Homeland, Profession, Race
from rules.last_war.sheet.techniques import Spell, Technique
from rules.last_war.steps import STEPS
from rules.last_war.upgrades import UPGRADES


class LastWar(System[LastWarBoard, Sheet]):
    id = "last-war"
    name = "The Last War"
    blurb = "Dice that grow with use, Hope at the brink, and a whole career between fights."
    board_type = LastWarBoard
    steps = STEPS
    upgrades = UPGRADES
    sheet_type = Sheet
    options_type = Options
    referee = LastWarReferee(LastWarBoard)
    economy = LastWarEconomy()
    recovery = RECOVERY
    checks = LastWarChecks()
    stunts = LastWarStunts()
    abilities = LastWarAbilities()
    loss_name = "Resolve lost"
    death_note = "Someone who is revived doesn't count as dead."
    phases = rounds.PHASES
    switches = SWITCHES
    traits = rounds.TRAITS
    entry_types = (
        Weapon, Armor, Shield, Focus, Supply, Resource, Vehicle,
        Technique, Spell, Race, Homeland, Profession, Foe, ReadyMade,
    )  # fmt: skip
    rulings = rulings.RULINGS
    procedures = procedures.PROCEDURES
    columns = COLUMNS
    gear = GEAR
    fight_fields = frozenset(Sheet.__struct_fields__) - {"career"}
    glance = staticmethod(display.glance)
    suits = staticmethod(sections.suits)
    balance = staticmethod(sections.balance)
    problems = staticmethod(legality.problems)
    scene = staticmethod(scene.scene)
    display = staticmethod(display.display)
    sections = staticmethod(sections.sections)

    def muster(self, setup: Setup, **fields: Any) -> LastWarBoard:
        return super().muster(setup, options=typed(setup.options, Options), **fields)

    def begin(self, setup: Setup) -> FightState[LastWarBoard, Step[LastWarBoard]]:
        board = self.muster(setup)
        for handler in list(board.fighters.values()):
            board.add_companion(handler)
        return FightState(board, list(reversed(rounds.opening_steps(board))))

    def sheets(self, board: LastWarBoard) -> dict[str, Document]:
        party = [
            fighter
            for fighter in (board.fighters | board.departed).values()
            if fighter.side == "party" and not fighter.handler
        ]
        return {fighter.id: plain(with_companion(board, fighter)) for fighter in party}

    def matchup(self, setup: Setup) -> Sequence[Chart]:
        return list(odds.matchup(self.muster(setup)))

    def status(self, sheet: Sheet, switches: tuple[str, ...]) -> Status:
        return scene.status(Fighter.alone(sheet))

    def rested(self, sheet: Document) -> Document:
        return sheet | {"vitals": {"hope": self.sheet(sheet).origin.race is not None}}

    def tidied(self, sheet: Sheet) -> Sheet:
        return creation.tidied(Fighter.alone(sheet).current_sheet())

    def newcomer(self, sheet: Document, options: Document, party: Sequence[Document]) -> Document:
        others = [self.sheet(fighter) for fighter in party]
        return self.full_sheet(plain(creation.newcomer(self.sheet(sheet), typed(options, Options), others)))

    def is_dead(self, sheet: Sheet) -> bool:
        """Whether the character is dead for good. While the Revival Window is open, they aren't."""
        return sheet.vitals.dead and not sheet.vitals.revivable

    def emergency(self, sheet: Sheet) -> str:
        if sheet.vitals.dead:
            return "can still be revived. Try it, or close the Revival Window." if sheet.vitals.revivable else ""
        for condition in sheet.vitals.conditions:
            if condition.damage and not (condition.turns or condition.by):
                return f"is {condition.name.title()}, for {condition.damage} a turn. End that, or let turns pass."
        return ""

    def picks(self, board: LastWarBoard, who: str = "") -> dict[str, Choices]:
        revivable = [
            (fighter.id, fighter.name) for fighter in board.fighters.values() if fighter.dead and fighter.revivable
        ]
        own = {"revivable": revivable} | procedures.picks(board, who)
        return super().picks(board, who) | own
