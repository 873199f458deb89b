from collections.abc import Iterator, Sequence
from typing import Any

from rules.common.documents import Changes, plain, typed
from rules.common.entries import Entry
from rules.common.fields import Choices, Section
from rules.common.scene import Scene, Status
from rules.common.setup import Document, Entrant, Setup
from rules.common.system import Switch, System
from rules.engine.fight import Fight
from rules.engine.grid import grid_of
from rules.engine.steps import Step
from rules.steel_age import display, legality, making, rulings, scene, sections, starter
from rules.steel_age.board import PHASES, Battle, BattleStep
from rules.steel_age.fighter import Fighter, ThisRound
from rules.steel_age.interlude import Reckon
from rules.steel_age.procedures import PROCEDURES
from rules.steel_age.rounds import Phase, Round
from rules.steel_age.sheet import Sheet

SWITCHES = [
    Switch(
        "harsh_trauma",
        "Fatigue counts against Trauma",
        "SA-7",
        "Fatigue and fear lower the figure that a Trauma Check must roll under, so the tired die more often.",
    ),
    Switch(
        "snap_shots", "Release needs no Aim", "SA-31", "A shot takes one segment. Spending another to Aim gives it +1."
    ),
    Switch(
        "knockdown",
        "Knockdown",
        "SA-53",
        "A Press that hits with a raw margin of 8 or more may make the target Prone in place of its damage.",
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
    fighter = Fighter(id="", name="", side="party", sheet=sheet, health=0, now=ThisRound())
    fighter.take_sheet(sheet, 0)
    return fighter


class SteelAge(System[Battle, Sheet]):
    id = "steel-age"
    name = "Steel Age"
    blurb = "Short, deadly fights of sealed declarations, Clashes and Momentum."
    board_type = Battle
    step_type = BattleStep
    sheet_type = Sheet
    options_type = making.Options
    phases = PHASES
    switches = SWITCHES
    traits = {"leader": "Leader", "committed": "Committed", "unaware": "Unaware"}
    entry_types = starter.ENTRY_TYPES
    rulings = rulings.RULINGS
    procedures = PROCEDURES
    fight_fields = frozenset({"attributes", "omen", "ranks", "paths", "gear", "perks", "workings", "vitals", "speed"})

    def _board(self, setup: Setup, phase: str) -> Battle:
        board = Battle(grid=grid_of(setup.map), switches=setup.switches, phase=phase)
        for entrant in setup.entrants:
            board.enter(entrant)
        return board

    def begin(self, setup: Setup) -> Fight[Battle, Step[Battle]]:
        return Fight(self._board(setup, "order"), [Round(), Phase("order")])

    def interlude(self, setup: Setup, steps: Sequence[Step[Battle]]) -> Fight[Battle, Step[Battle]]:
        return Fight(self._board(setup, ""), [Reckon(), *reversed(steps)])

    def scene(self, board: Battle, gm: bool) -> Scene:
        return scene.scene(board, gm)

    def removal(self, id: str) -> Step[Battle]:
        return rulings.Remove(id)

    def amendment(self, id: str, changes: Changes) -> Step[Battle]:
        return rulings.Amend(id, changes)

    def arrival(self, entrant: Entrant) -> Step[Battle]:
        return rulings.Arrive(entrant)

    def starter_entries(self) -> Sequence[Entry]:
        return list(starter.starter_entries().values())

    def demo(self) -> tuple[str, Setup]:
        return starter.demo()

    def status(self, sheet: Sheet, switches: tuple[str, ...]) -> Status:
        return scene.status(_alone(sheet), switches, with_figures=True)

    def glance(self, sheet: Sheet) -> str:
        return display.glance(sheet)

    def tidied(self, sheet: Sheet) -> Sheet:
        return making.tidied(sheet)

    def newcomer(self, sheet: Document, options: Document, party: Sequence[Document]) -> Document:
        level = making.newcomer(self.sheet(sheet), typed(options, making.Options), [self.sheet(one) for one in party])
        return self.whole(plain(level))

    def sections(self, sheet: Sheet) -> Sequence[Section]:
        return sections.sections(sheet)

    def suits(self, sheet: Sheet, entry: Entry) -> bool:
        return sections.suits(sheet, entry)

    def balance(self, sheet: Sheet, section: str) -> str:
        return sections.balance(sheet, section)

    def refresh(self, board: Battle, id: str, sheet: Document) -> None:
        board.fighters[id].take_sheet(self.sheet(sheet), board.round)

    def is_dead(self, sheet: Sheet) -> bool:
        return sheet.life == "dead"

    def problems(self, sheet: Sheet) -> Iterator[tuple[str, str]]:
        return legality.problems(sheet)

    def display(self, sheet: Sheet, switches: tuple[str, ...]) -> dict[str, Any]:
        return display.display(_alone(sheet), switches)

    def sheets(self, board: Battle) -> dict[str, Document]:
        everyone = board.fighters | board.departed
        return {id: plain(fighter.current_sheet()) for id, fighter in everyone.items() if fighter.side == "party"}

    def picks(self, board: Battle, who: str = "") -> dict[str, Choices]:
        fighters = [fighter for fighter in board.fighters.values() if not fighter.routed]
        sheet = board.fighters[who].sheet if who in board.fighters else Sheet()
        return {
            "combatant": [(fighter.id, fighter.name) for fighter in fighters],
            "fallen": [(fighter.id, fighter.name) for fighter in fighters if fighter.life in ("bleeding", "stable")],
            "unit": [(unit, unit or "The foes") for unit in board.units],
            "contact": [(id, f"{contact.name} ({contact.relationship})") for id, contact in sheet.contacts.items()],
            "working": [(working.id, working.name) for working in sheet.workings],
        }
