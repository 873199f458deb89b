"""All that the web apps see of this game."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rules.common.abilities.model import is_live
from rules.common.combat import Fate
from rules.common.documents import plain, typed
from rules.common.entries import Foe, ReadyMade
from rules.common.fields import Choices, Section
from rules.common.scene import Chart, Status
from rules.common.setup import Document, Setup
from rules.common.system import Switch, System
from rules.engine.fight_state import FightState
from rules.engine.steps import Step
from rules.position.combat.abilities import PositionAbilities
from rules.position.combat.board import PHASES, PositionBoard
from rules.position.combat.edges import is_spent, keyword_edge
from rules.position.combat.fighter import Fighter
from rules.position.combat.rolls import RESERVE
from rules.position.combat.rounds import Engage, NextExchange
from rules.position.downtime import advancement
from rules.position.downtime.economy import PositionEconomy
from rules.position.downtime.procedures import PROCEDURES
from rules.position.downtime.recovery import RECOVERY
from rules.position.downtime.tasks import PositionChecks
from rules.position.gm.referee import PositionReferee
from rules.position.gm.rulings import RULINGS
from rules.position.gm.stunts import PositionStunts
from rules.position.presentation import display, odds, scene
from rules.position.presentation.columns import COLUMNS
from rules.position.sheet import legality, sections
from rules.position.sheet.entries import Armor, Bag, Shield, Style, Supply, Weapon
from rules.position.sheet.gear import GEAR
from rules.position.sheet.model import PROWESS, Sheet
from rules.position.sheet.options import Options
from rules.position.steps import STEPS
from rules.position.upgrades import UPGRADES

SWITCHES = [
    Switch(
        "pair_tracks",
        "A track for each pair",
        "PO-8",
        "Each Hero has a Position of their own against each enemy, in place of one for the whole conflict.",
    ),
    Switch("styles", "Combat Styles", "PO-17", "Before the draws, a Hero may pick one Style from the catalogue."),
]


class PhysicalConflicts(System[PositionBoard, Sheet]):
    id = "position"
    name = "Physical Conflicts"
    blurb = "No grid and no dice: draw tokens, and push the enemy along one Position track."
    board_type = PositionBoard
    steps = STEPS
    upgrades = UPGRADES
    sheet_type = Sheet
    options_type = Options
    has_map = False
    brushes = ()
    referee = PositionReferee(PositionBoard)
    economy = PositionEconomy()
    recovery = RECOVERY
    checks = PositionChecks()
    stunts = PositionStunts()
    abilities = PositionAbilities()
    dice_name = "tokens"
    roll_name = "draw"
    loss_name = "Wounds taken"
    death_note = "The overcome don't count as dead: that is for the GM to say."
    phases = PHASES
    switches = SWITCHES
    traits = {"unaware": "Unaware"}
    entry_types = (Weapon, Armor, Shield, Supply, Bag, Style, Foe, ReadyMade)
    table_types = (Style,)
    rulings = RULINGS
    procedures = PROCEDURES
    columns = COLUMNS
    gear = GEAR
    problems = staticmethod(legality.problems)
    awarded = staticmethod(advancement.awarded)
    unspent = staticmethod(advancement.unspent)
    glance = staticmethod(display.glance)
    scene = staticmethod(scene.scene)

    def muster(self, setup: Setup, **fields: Any) -> PositionBoard:
        styles = tuple(self.tables(setup, Style)) if "styles" in setup.switches else ()
        board = super().muster(setup, options=typed(setup.options, Options), styles=styles, **fields)
        board.has_abilities |= any(is_live(one) or one.uses for style in styles for one in style.abilities)
        return board

    def begin(self, setup: Setup) -> FightState[PositionBoard, Step[PositionBoard]]:
        return FightState(self.muster(setup, phase="engage"), [NextExchange(), Engage()])

    def rehearsal(self, board: PositionBoard) -> PositionBoard:
        """A fighter holds nothing that changes in place, so a shallow copy of each will do."""
        own = super().rehearsal(replace(board, fighters={}))
        own.fighters = {id: replace(fighter) for id, fighter in board.fighters.items()}
        return own

    def fate(self, before: PositionBoard, after: PositionBoard, id: str) -> Fate:
        fighter = after.fighter_or_departed(id)
        return Fate(fighter.is_overcome, fighter.sheet.vitals.dead, after.loss_since(before, id))

    def matchup(self, setup: Setup) -> Sequence[Chart]:
        board = self.muster(setup)
        return list(odds.matchup(board, *board.fighters.values()))

    def tidied(self, sheet: Sheet) -> Sheet:
        return Fighter.alone(sheet).current_sheet()

    def newcomer(self, sheet: Document, options: Document, party: Sequence[Document]) -> Document:
        new, chosen = self.sheet(sheet), typed(options, Options)
        nature = replace(new.nature, fatigue_capacity=chosen.fatigue_capacity, wound_capacity=chosen.wound_capacity)
        return self.full_sheet(plain(replace(new, nature=nature)))

    def balance(self, sheet: Sheet, section: str) -> str:
        if section not in ("prowess", "gear"):
            return ""
        return f"Power {sheet.power.value}" if sheet.uses_gear else "Untrained: weapons, armor and Shields do nothing"

    def sections(self, sheet: Sheet) -> Sequence[Section]:
        return sections.SECTIONS

    def status(self, sheet: Sheet, switches: tuple[str, ...]) -> Status:
        return scene.status(Fighter.alone(sheet))

    def is_dead(self, sheet: Sheet) -> bool:
        return sheet.vitals.dead

    def display(self, sheet: Sheet, switches: tuple[str, ...]) -> dict[str, Any]:
        return display.display(sheet)

    def picks(self, board: PositionBoard, who: str = "") -> dict[str, Choices]:
        everyone = board.fighters.values()
        known = [ability.name for one in everyone if who in ("", one.id) for ability in one.sheet.skills]
        heroes = [one for one in everyone if who in ("", one.id) and one.side == "party"]
        keywords = {
            keyword_edge(keyword): f"{skill.name}: {keyword}"
            for one in heroes
            for skill in one.sheet.all_skills
            for keyword in one.sheet.keywords_of(skill.name)
            if not is_spent(one, keyword_edge(keyword))
        }
        return super().picks(board, who) | {
            "edge": [("", "None"), (RESERVE, "Spend 1 Reserve"), *sorted(keywords.items(), key=lambda one: one[1])],
            "own_ability": [(name, name) for name in dict.fromkeys([PROWESS, *known])],
            "combatant": [(one.id, one.name_for_gm) for one in everyone],
            "hero": [(one.id, one.name) for one in board.standing("party")],
            "ability": [(name, name) for name in dict.fromkeys([PROWESS, *known, "Another Ability"])],
        }
