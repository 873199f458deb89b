"""All that the web apps see of this game."""

from collections.abc import Sequence
from typing import Any

from rules.common.combat import Fate
from rules.common.documents import plain, typed
from rules.common.entries import Foe, ReadyMade
from rules.common.fields import Choices
from rules.common.orders import STRANGER, recipients
from rules.common.scene import Chart, Status
from rules.common.setup import Document, Setup
from rules.common.system import Switch, System
from rules.engine.dice import Dice
from rules.engine.fight_state import FightState
from rules.engine.steps import Step
from rules.steel_age.combat.abilities import SteelAgeAbilities
from rules.steel_age.combat.board import PHASES, SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter, ThisRound
from rules.steel_age.combat.rehearsal import RehearsalBoard
from rules.steel_age.combat.rolls import TWO_DICE
from rules.steel_age.combat.rounds import Phase, Round
from rules.steel_age.combat.spells import SURROUNDINGS
from rules.steel_age.downtime.economy import SteelAgeEconomy
from rules.steel_age.downtime.ending import EndProcedure
from rules.steel_age.downtime.finishing import victims
from rules.steel_age.downtime.perks import perk_actions
from rules.steel_age.downtime.procedures import PROCEDURES
from rules.steel_age.downtime.recovery import RECOVERY
from rules.steel_age.downtime.tasks import SteelAgeChecks
from rules.steel_age.gm import rulings
from rules.steel_age.gm.referee import SteelAgeReferee
from rules.steel_age.gm.stunts import SteelAgeStunts
from rules.steel_age.presentation import display, odds, scene
from rules.steel_age.presentation.columns import COLUMNS
from rules.steel_age.sheet import creation, legality, sections, starter
from rules.steel_age.sheet.entries import Armour, Bow, Perk, Shield, Supply, Weapon, Working
from rules.steel_age.sheet.gear import GEAR
from rules.steel_age.sheet.model import Sheet
from rules.steel_age.sheet.options import Options
from rules.steel_age.steps import STEPS
from rules.steel_age.upgrades import UPGRADES

SWITCHES = [
    Switch(
        "harsh_trauma",
        "Fatigue counts against Trauma",
        "SA-7",
        "Fatigue and fear lower the figure that a Trauma Check must roll under, so the tired die more often.",
    ),
    Switch(
        "snap_shots",
        "Release needs no Aim",
        "SA-31",
        "A shot takes one segment. Spending another to Aim gives it a bonus.",
    ),
    Switch(
        "knockdown",
        "Knockdown",
        "SA-53",
        "A Press that hits by the Knockdown margin (8 in the book) may make the target Prone in place of its damage.",
    ),
    Switch(
        "hardy_casters",
        "Toughness raises the Strain Threshold",
        "SA-73",
        "A caster adds the Toughness modifier to the Threshold.",
    ),
    Switch(
        "tiring_workings", "Every Working tires", "SA-74", "Each Working cast costs 1 more Fatigue, even a success."
    ),
]


def _alone(sheet: Sheet) -> Fighter:
    return Fighter.alone(sheet, health=0, now=ThisRound())


class SteelAge(System[SteelAgeBoard, Sheet]):
    id = "steel-age"
    name = "Steel Age"
    blurb = "Short, deadly fights of sealed declarations, Clashes and Momentum."
    board_type = SteelAgeBoard
    steps = STEPS
    upgrades = UPGRADES
    sheet_type = Sheet
    has_facing = True
    referee = SteelAgeReferee(SteelAgeBoard)
    economy = SteelAgeEconomy()
    recovery = RECOVERY
    checks = SteelAgeChecks()
    abilities = SteelAgeAbilities()
    stunts = SteelAgeStunts()
    options_type = Options
    phases = PHASES
    switches = SWITCHES
    traits = {"leader": "Leader", "committed": "Committed", "unaware": "Unaware"}
    entry_types = (Weapon, Bow, Armour, Shield, Supply, Perk, Working, Foe, ReadyMade)
    rulings = rulings.RULINGS
    procedures = PROCEDURES
    columns = COLUMNS
    gear = GEAR
    fight_fields = frozenset(
        {"attributes", "omen", "ranks", "paths", "gear", "things", "perks", "workings", "vitals", "speed"}
        | {"abilities", "outright"}
    )
    glance = staticmethod(display.glance)
    tidied = staticmethod(creation.tidied)
    suits = staticmethod(sections.suits)
    balance = staticmethod(sections.balance)
    awarded = staticmethod(sections.awarded)
    unspent = staticmethod(sections.unspent)
    problems = staticmethod(legality.problems)
    scene = staticmethod(scene.scene)
    sections = staticmethod(sections.sections)

    def muster(self, setup: Setup, **fields: Any) -> SteelAgeBoard:
        return super().muster(setup, options=typed(setup.options, Options), **fields)

    def begin(self, setup: Setup) -> FightState[SteelAgeBoard, Step[SteelAgeBoard]]:
        return FightState(self.muster(setup, phase="order"), [Round(), Phase("order")])

    def interlude(
        self, setup: Setup, steps: Sequence[Step[SteelAgeBoard]]
    ) -> FightState[SteelAgeBoard, Step[SteelAgeBoard]]:
        return FightState(self.muster(setup), [EndProcedure(), *reversed(steps)])

    def dice_of(self, board: SteelAgeBoard, who: str) -> Dice:
        return TWO_DICE

    def rehearsal(self, board: SteelAgeBoard) -> SteelAgeBoard:
        return RehearsalBoard.of(board)

    def fate(self, before: SteelAgeBoard, after: SteelAgeBoard, id: str) -> Fate:
        fighter = after.fighter_or_departed(id)
        # Whoever is left bleeding on a lost field has nobody to tend them.
        died = fighter.life == "dead" or (fighter.life == "bleeding" and after.outcome in ("foes", "draw"))
        return Fate(fighter.has_fallen, died, after.loss_since(before, id))

    def matchup(self, setup: Setup) -> Sequence[Chart]:
        board = self.muster(setup)
        return list(odds.matchup(board, *board.fighters.values()))

    def starter_sheet(self, written: Document) -> Document:
        return self.full_sheet(starter.expand_sheet(written))

    def status(self, sheet: Sheet, switches: tuple[str, ...]) -> Status:
        return scene.status(_alone(sheet), switches, with_figures=True)

    def newcomer(self, sheet: Document, options: Document, party: Sequence[Document]) -> Document:
        level = creation.newcomer(self.sheet(sheet), typed(options, Options), [self.sheet(one) for one in party])
        return self.full_sheet(plain(level))

    def is_dead(self, sheet: Sheet) -> bool:
        return sheet.life == "dead"

    def emergency(self, sheet: Sheet) -> str:
        return "is Bleeding Out. Stabilize them, or let the Bleeding go on." if sheet.life == "bleeding" else ""

    def display(self, sheet: Sheet, switches: tuple[str, ...]) -> dict[str, Any]:
        return display.display(_alone(sheet), switches)

    def picks(self, board: SteelAgeBoard, who: str = "") -> dict[str, Choices]:
        fighters = [fighter for fighter in board.fighters.values() if not fighter.has_fled]
        sheet = board.fighters[who].sheet if who in board.fighters else Sheet()
        return super().picks(board, who) | {
            "recipient": recipients([(fighter.id, fighter.name) for fighter in fighters]),
            "working_target": [
                ("", "Whoever needs it"),
                *[(fighter.id, fighter.name) for fighter in fighters],
                (STRANGER, "A stranger"),
                (SURROUNDINGS, "The surroundings"),
            ],
            "fallen": [(fighter.id, fighter.name) for fighter in fighters if fighter.life in ("bleeding", "stable")],
            "victim": victims(board, who),
            "unit": [(unit, unit or "The foes") for unit in board.units],
            "contact": [(id, f"{contact.name} ({contact.relationship})") for id, contact in sheet.contacts.items()],
            "perk_action": [(name, name) for name in perk_actions(sheet)],
            "working": [(working.id, working.name) for working in sheet.workings],
        }
