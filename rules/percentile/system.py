"""All that the web apps see of this game."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict, replace

from rules.common.brushes import DIFFICULT
from rules.common.combat import Fate
from rules.common.documents import typed
from rules.common.entries import Foe, ReadyMade
from rules.common.fields import Choices
from rules.common.scene import Chart, Status
from rules.common.setup import Document, Setup
from rules.common.system import Switch, System
from rules.engine.dice import Dice
from rules.engine.fight_state import FightState
from rules.engine.steps import Step
from rules.percentile.combat.abilities import PercentileAbilities
from rules.percentile.combat.actions import needs_treating
from rules.percentile.combat.board import PercentileBoard, RehearsalBoard
from rules.percentile.combat.fighter import Fighter
from rules.percentile.combat.rolls import D100
from rules.percentile.combat.rounds import PHASES, Round
from rules.percentile.downtime.economy import PercentileEconomy
from rules.percentile.downtime.procedures import PROCEDURES
from rules.percentile.downtime.recovery import RECOVERY
from rules.percentile.downtime.tasks import PercentileChecks
from rules.percentile.downtime.treatment import emergency
from rules.percentile.gm.referee import PercentileReferee
from rules.percentile.gm.rulings import RULINGS
from rules.percentile.gm.stunts import PercentileStunts
from rules.percentile.presentation import display, odds, scene
from rules.percentile.presentation.columns import COLUMNS
from rules.percentile.sheet import legality, sections
from rules.percentile.sheet.critical_tables import CriticalTable, OopsTable
from rules.percentile.sheet.entries import Armour, Supply, Weapon
from rules.percentile.sheet.gear import GEAR
from rules.percentile.sheet.model import Sheet
from rules.percentile.sheet.options import Options
from rules.percentile.steps import STEPS
from rules.percentile.upgrades import UPGRADES

SWITCHES = [
    Switch("defender_gains", "Defenders gain Advantage", "PC-4", "Winning an Opposed Test as the defender gives 1."),
    Switch("only_beyond", "Exactly 0 Wounds is no Critical", "PC-15", "A hit must take more Wounds than are left."),
]


class Percentile(System[PercentileBoard, Sheet]):
    id = "percentile"
    name = "Percentile"
    blurb = "Opposed d100 Tests, mounting Advantage, and Critical Wounds limb by limb."
    board_type = PercentileBoard
    steps = STEPS
    upgrades = UPGRADES
    sheet_type = Sheet
    options_type = Options
    entry_types = (Weapon, Armour, Supply, CriticalTable, OopsTable, Foe, ReadyMade)
    table_types = (CriticalTable, OopsTable)
    phases = PHASES
    switches = SWITCHES
    brushes = (DIFFICULT,)
    rulings = RULINGS
    procedures = PROCEDURES
    columns = COLUMNS
    gear = GEAR
    referee = PercentileReferee(PercentileBoard)
    economy = PercentileEconomy()
    recovery = RECOVERY
    checks = PercentileChecks()
    stunts = PercentileStunts()
    abilities = PercentileAbilities()
    traits = {"unaware": "Unaware: loses the first turn"}
    loss_name = "Wounds lost"
    fight_fields = frozenset(
        {"characteristics", "movement", "advances", "defences", "gear", "things", "vitals", "abilities", "outright"}
    )
    balance = staticmethod(sections.balance)
    awarded = staticmethod(sections.awarded)
    unspent = staticmethod(sections.unspent)
    sections = staticmethod(sections.sections)
    problems = staticmethod(legality.problems)
    glance = staticmethod(display.glance)
    scene = staticmethod(scene.scene)

    # Fights

    def muster(self, setup: Setup, **fields: Any) -> PercentileBoard:
        """Of several tables, the first by name is used. Our own stands in for one that the GM has deleted."""
        ours = replace(setup, tables={})
        criticals = [*sorted(self.tables(setup, CriticalTable), key=_name), *self.tables(ours, CriticalTable)]
        oops = [*sorted(self.tables(setup, OopsTable), key=_name), *self.tables(ours, OopsTable)]
        return super().muster(
            setup,
            criticals={table.part: table.rows for table in reversed(criticals)},
            oops=oops[0].rows,
            options=typed(setup.options, Options),
            **fields,
        )

    def begin(self, setup: Setup) -> FightState[PercentileBoard, Step[PercentileBoard]]:
        return FightState(self.muster(setup), [Round()])

    def dice_of(self, board: PercentileBoard, who: str) -> Dice:
        return D100

    def rehearsal(self, board: PercentileBoard) -> PercentileBoard:
        """A fighter holds nothing that changes in place, so a shallow copy of each will do."""
        own = super().rehearsal(replace(board, fighters={}))
        own.fighters = {id: replace(fighter) for id, fighter in board.fighters.items()}
        return RehearsalBoard(**asdict(own))

    def fate(self, before: PercentileBoard, after: PercentileBoard, id: str) -> Fate:
        fighter = after.fighter_or_departed(id)
        # Whoever is left Bleeding on a lost field has nobody to treat them.
        is_abandoned = bool(fighter.bleeding) and not fighter.is_up and after.outcome in ("foes", "draw")
        return Fate(not fighter.wounds, fighter.life == "dead" or is_abandoned, after.loss_since(before, id))

    def matchup(self, setup: Setup) -> Sequence[Chart]:
        board = self.muster(setup)
        one, other = board.fighters.values()
        return [*odds.matchup(board, one, other), *odds.matchup(board, other, one)]

    def picks(self, board: PercentileBoard, who: str = "") -> dict[str, Choices]:
        patients = [(one.id, one.name) for one in board.fighters.values() if needs_treating(one)]
        return super().picks(board, who) | {"patient": patients}

    # Sheets

    def tidied(self, sheet: Sheet) -> Sheet:
        advances = {skill: count for skill, count in sheet.advances.items() if count}
        return replace(Fighter.alone(sheet).current_sheet(), advances=advances)

    def newcomer(self, sheet: Document, options: Document, party: Sequence[Document]) -> Document:
        granted = [typed(options, Options).starting_advances, *[self.sheet(one).advances_granted for one in party]]
        return self.full_sheet(sheet | {"advances_granted": max(granted)})

    def status(self, sheet: Sheet, switches: tuple[str, ...]) -> Status:
        return scene.status(Fighter.alone(sheet))

    def is_dead(self, sheet: Sheet) -> bool:
        return sheet.vitals.life == "dead"

    def emergency(self, sheet: Sheet) -> str:
        return emergency(Fighter.alone(sheet))

    def display(self, sheet: Sheet, switches: tuple[str, ...]) -> dict[str, Any]:
        return display.display(sheet)


def _name(table: CriticalTable | OopsTable) -> str:
    return table.name.casefold()
