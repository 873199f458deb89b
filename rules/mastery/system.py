from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict, replace

from rules.common.combat import Fate
from rules.common.documents import typed
from rules.common.entries import Foe, ReadyMade
from rules.common.fields import Choices
from rules.common.scene import Chart, Status
from rules.common.setup import Document, Setup
from rules.common.system import Switch, System
from rules.engine.fight_state import FightState
from rules.engine.steps import Step
from rules.mastery.combat.abilities import MasteryAbilities
from rules.mastery.combat.board import PHASES, MasteryBoard, RehearsalBoard
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.rounds import Round
from rules.mastery.combat.surprise import CheckForStartle
from rules.mastery.combat.terrain import BRUSHES
from rules.mastery.downtime.economy import MasteryEconomy
from rules.mastery.downtime.procedures import PROCEDURES
from rules.mastery.downtime.recovery import RECOVERY
from rules.mastery.downtime.tasks import MasteryChecks
from rules.mastery.gm.referee import MasteryReferee
from rules.mastery.gm.rulings import RULINGS
from rules.mastery.gm.stunts import MasteryStunts
from rules.mastery.presentation import display, odds, scene
from rules.mastery.presentation.columns import COLUMNS
from rules.mastery.sheet import legality, sections
from rules.mastery.sheet.entries import Armor, Item, Mount, Shield, Spell, Weapon
from rules.mastery.sheet.gear import GEAR
from rules.mastery.sheet.model import Sheet
from rules.mastery.sheet.options import Options
from rules.mastery.sheet.terms import ATTRIBUTES
from rules.mastery.sheet.training import CharacterClass, Maneuver
from rules.mastery.sheet.traumas import Trauma
from rules.mastery.steps import STEPS
from rules.mastery.upgrades import UPGRADES

SWITCHES = [
    Switch("free_deeds", "Deeds need no declaring", "MA-9", "Interactions, skills and Triage are open on any turn."),
    Switch("foes_linger", "Unnamed foes can be dying", "MA-34", "At 0 health they get a timer, like anyone else."),
]


class Mastery(System[MasteryBoard, Sheet]):
    id = "mastery"
    name = "Mastery"
    blurb = "Declared rounds, two Action Points to attack or defend with, exploding dice and lasting Traumas."
    board_type = MasteryBoard
    steps = STEPS
    upgrades = UPGRADES
    sheet_type = Sheet
    options_type = Options
    referee = MasteryReferee(MasteryBoard)
    economy = MasteryEconomy()
    recovery = RECOVERY
    checks = MasteryChecks()
    abilities = MasteryAbilities()
    stunts = MasteryStunts()
    phases = PHASES
    switches = SWITCHES
    brushes = BRUSHES
    traits = {
        "unaware": "Unaware",
        "forewarned": "Forewarned",
        "ambusher": "Leads an ambush",
        "watchman": "Watchman",
        "mounted": "Mounted",
    }
    entry_types = (Weapon, Armor, Shield, Item, Mount, Spell, Maneuver, CharacterClass, Trauma, Foe, ReadyMade)
    table_types = (Trauma,)
    rulings = RULINGS
    procedures = PROCEDURES
    columns = COLUMNS
    gear = GEAR
    problems = staticmethod(legality.problems)
    glance = staticmethod(display.glance)
    scene = staticmethod(scene.scene)
    sections = staticmethod(sections.sections)

    def muster(self, setup: Setup, **fields: Any) -> MasteryBoard:
        rows = tuple(self.tables(setup, Trauma))
        return super().muster(setup, options=typed(setup.options, Options), traumas=rows, **fields)

    def begin(self, setup: Setup) -> FightState[MasteryBoard, Step[MasteryBoard]]:
        return FightState(
            self.muster(setup, phase="startle"), [Round(), CheckForStartle("foes"), CheckForStartle("party")]
        )

    def rehearsal(self, board: MasteryBoard) -> MasteryBoard:
        fighters = {id: replace(fighter, now=replace(fighter.now)) for id, fighter in board.fighters.items()}
        own = replace(board, fighters=fighters, departed=dict(board.departed), litter=list(board.litter))
        return RehearsalBoard(**asdict(own))

    def fate(self, before: MasteryBoard, after: MasteryBoard, id: str) -> Fate:
        me = after.fighter_or_departed(id)
        # Nobody is left to give Triage to whoever is still dying when a forecast ends.
        return Fate(me.life != "up", me.life == "dead" or me.is_dying, after.loss_since(before, id))

    def matchup(self, setup: Setup) -> Sequence[Chart]:
        board = self.muster(setup)
        return list(odds.matchup(board, *board.fighters.values()))

    def starter_sheet(self, written: Document) -> Document:
        """A full sheet from a content file, which lists the tiers in the sheet's order."""
        orders = {"react": "never"}
        if not written.get("nature", {}).get("named", True):
            # So that the GM isn't asked about every reaction of an unnamed foe.
            orders |= dict.fromkeys(("defend", "counter", "reprisal", "fight_on", "ward", "cast_back"), "judged")
        tiers = dict(zip(ATTRIBUTES, written["tiers"], strict=True))
        return self.full_sheet(written | {"tiers": tiers, "orders": orders | written.get("orders", {})})

    def tidied(self, sheet: Sheet) -> Sheet:
        masteries = {name: level for name, level in sheet.masteries.items() if level}
        return replace(Fighter.alone(sheet).current_sheet(), masteries=masteries)

    def balance(self, sheet: Sheet, section: str) -> str:
        return f"Maximum health {sheet.full_health}" if section in ("tiers", "health") else ""

    def status(self, sheet: Sheet, switches: tuple[str, ...]) -> Status:
        return scene.status(Fighter.alone(sheet))

    def is_dead(self, sheet: Sheet) -> bool:
        return sheet.vitals.life == "dead"

    def emergency(self, sheet: Sheet) -> str:
        return "is dying, and needs Triage first." if Fighter.alone(sheet).is_dying else ""

    def display(self, sheet: Sheet, switches: tuple[str, ...]) -> dict[str, Any]:
        return display.display(Fighter.alone(sheet))

    def picks(self, board: MasteryBoard, who: str = "") -> dict[str, Choices]:
        everyone = board.fighters.values()
        spells = [spell for fighter in everyone if who in ("", fighter.id) for spell in fighter.sheet.spells]
        wounds = [(fighter, place, wound) for fighter in everyone for place, wound in enumerate(fighter.sheet.traumas)]
        neediest = sorted(
            everyone,
            key=lambda fighter: (
                not fighter.is_dying,
                fighter.is_up,
                fighter.health - fighter.max_health,
                -fighter.injuries,
            ),
        )
        return super().picks(board, who) | {
            "patient": [(fighter.id, fighter.name) for fighter in neediest],
            "holder": [
                (fighter.id, f"{fighter.name}: {fighter.declared.words}".strip(": "))
                for fighter in everyone
                if fighter.now.held
            ],
            "wound": [(f"{fighter.id}/{place}", f"{fighter.name}: {wound.name}") for fighter, place, wound in wounds],
            "healing": list({spell.id: spell.name for spell in spells if spell.purpose in ("heal", "other")}.items()),
        }
