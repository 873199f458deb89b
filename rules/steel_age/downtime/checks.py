"""Rolls between fights. Each can say its exact chance before it is made."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.entries import HIDDEN
from rules.common.orders import Who
from rules.engine.errors import Illegal
from rules.engine.odds import percent
from rules.engine.rolls import Modifier, Roll, Sum
from rules.engine.steps import Table
from rules.steel_age.combat.board import FighterStep, SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.modifiers import chance_to_beat, roll_against
from rules.steel_age.combat.rescue import StabilizeCheck, stabilize_mark, tending_roll
from rules.steel_age.combat.rolls import beats, roll_for, task_check
from rules.steel_age.gm.harm import Bleed
from rules.steel_age.sheet.model import Relationship
from rules.steel_age.sheet.paths import path_bonus
from rules.steel_age.sheet.skills import ATTRIBUTES, SKILLS, Attribute

Mark = Annotated[
    int, Meta(title="Challenge Mark", ge=2, le=40, description="6 routine, 8 standard, 10 hard, 12 severe, 14 extreme.")
]
Situational = Annotated[int, Meta(title="Situational modifier", ge=-20, le=20)]
_SKILLS = {key: skill.name for key, skill in SKILLS.items()}
ABILITIES = _SKILLS | {name: f"{name.title()} (competency)" for name in ATTRIBUTES}
# SA-110: the task that a check of a skill is for, with a defender and without.
_DEFENDED_TASKS = {"stealth": "sneak", "thievery": "steal", "deception": "lie"}
_PLAIN_TASKS = {"deception": "disguise"}
# SA-15, from worst to best
RELATIONSHIPS: dict[Relationship, int] = {
    "burned": 0,
    "fraying": -3,
    "wary": -1,
    "neutral": 0,
    "trusted": 1,
    "bound": 3,
}


class CheckStep(FighterStep, frozen=True):
    """One roll that must beat a figure."""

    who: Who

    def stakes(self, board: SteelAgeBoard, fighter: Fighter) -> tuple[Roll, int]:
        """The roll and what it must exceed. Raises `Illegal` if it can't be tried."""
        raise NotImplementedError

    def chance(self, board: SteelAgeBoard) -> Fraction:
        roll, mark = self.stakes(board, self._actor(board))
        return chance_to_beat(self._actor(board), roll, mark)

    def outlook(self, board: SteelAgeBoard) -> str:
        roll, mark = self.stakes(board, self._actor(board))
        return f"{percent(self.chance(board))} to succeed: {roll.formula} must beat {mark}."

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        self.attempt(board, table, self._actor(board), *self.stakes(board, fighter))

    def attempt(self, board: SteelAgeBoard, table: Table, fighter: Fighter, roll: Roll, mark: int) -> None:
        check = roll_against(board, table, fighter, roll, mark)
        verb, tone = ("passes", "good") if beats(check, mark) else ("fails", "miss")
        board.passed = beats(check, mark)
        text = "{who} {verb} the {what} check against CM {mark}."
        table.tell("SA-6", text, check, tone=tone, who=fighter, verb=verb, what=roll.title, mark=mark)

    def _actor(self, board: SteelAgeBoard) -> Fighter:
        fighter = board.fighters[self.who]
        if not fighter.is_up:
            raise Illegal(f"{fighter.name} is at 0 Health, and can't act.")
        return fighter


class Check(CheckStep, frozen=True, tag="check"):
    """A check of a skill or an attribute against a Challenge Mark (SA-3, SA-4)."""

    ability: Annotated[str, Meta(title="Skill or attribute", extra={"choices": ABILITIES})] = "melee"
    mark: Mark = 8
    situational: Situational = 0
    task: Annotated[str, HIDDEN] = ""

    def stakes(self, board: SteelAgeBoard, fighter: Fighter) -> tuple[Roll, int]:
        if self.ability not in ATTRIBUTES and self.ability not in SKILLS:
            raise Illegal(f"There is no skill called {self.ability}.")
        task, situation = (
            self.task or _PLAIN_TASKS.get(self.ability, ""),
            Modifier("Situation", self.situational, "SA-6"),
        )
        return task_check(fighter, self.ability, task, (situation,)), self.mark


class DefendedCheck(CheckStep, frozen=True, tag="defended_check"):
    """SA-5. The defender is someone in the party, or else a stranger whose figures are typed in."""

    skill: Annotated[str, Meta(extra={"choices": _SKILLS})] = "deception"
    base: Annotated[int, Meta(ge=0, le=30)] = 7
    defender: Annotated[
        str, Meta(description="Choose None for a stranger who has no sheet.", extra={"source": "combatant"})
    ] = ""
    attribute: Annotated[Attribute, Meta(title="Defender's attribute")] = "mind"
    defence: Annotated[str, Meta(title="Defender's skill", extra={"choices": _SKILLS})] = ""
    stranger: Annotated[
        int, Meta(title="A stranger's bonus", ge=-10, le=20, description="Attribute modifier and rank bonus together.")
    ] = 0
    situational: Situational = 0

    def score(self, board: SteelAgeBoard) -> Sum:
        parts = [Modifier("Base", self.base, "SA-5")]
        if defender := board.fighters.get(self.defender):
            parts.append(defender.sheet.modifiers[self.attribute])
            parts += [defender.sheet.rank_bonus(self.defence)] if self.defence else []
        else:
            parts.append(Modifier("Defender", self.stranger, "SA-5"))
        return Sum(self.defender, "Defense Score", tuple(parts), private=bool(defender))

    def stakes(self, board: SteelAgeBoard, fighter: Fighter) -> tuple[Roll, int]:
        task = _DEFENDED_TASKS.get(self.skill, "")
        roll, _ = Check(self.who, self.skill, situational=self.situational, task=task).stakes(board, fighter)
        return roll, self.score(board).total

    def attempt(self, board: SteelAgeBoard, table: Table, fighter: Fighter, roll: Roll, mark: int) -> None:
        check = roll_against(board, table, fighter, roll, mark)
        verb, tone = ("passes", "good") if beats(check, mark) else ("fails", "miss")
        board.passed = beats(check, mark)
        words = {"who": fighter, "verb": verb, "what": roll.title, "whom": board.fighters.get(self.defender)}
        text = "{who} {verb} a defended {what} check" + (" against {whom}." if words["whom"] else ".")
        table.tell("SA-5", text, check, self.score(board), tone=tone, **words)


class ContactRequest(CheckStep, frozen=True, tag="contact"):
    """Asking a contact for help (SA-15)."""

    contact: Annotated[str, Meta(extra={"source": "contact"})]
    mark: Mark = 8
    situational: Situational = 0

    def stakes(self, board: SteelAgeBoard, fighter: Fighter) -> tuple[Roll, int]:
        sheet = fighter.sheet
        if not (contact := sheet.contacts.get(self.contact)):
            raise Illegal(f"{fighter.name} has no such contact.")
        if contact.relationship == "burned":
            raise Illegal(f"{contact.name} is Burned, and can't be asked.")
        standing = Modifier(contact.relationship.title(), RELATIONSHIPS[contact.relationship], "SA-15")
        situation = Modifier("Situation", self.situational, "SA-6")
        modifiers = sheet.modifiers["charm"], sheet.rank_bonus("persuasion"), standing, situation
        return roll_for(
            fighter, "check", "Request", modifiers + path_bonus(sheet.paths, "contact"), task="contact"
        ), self.mark

    def attempt(self, board: SteelAgeBoard, table: Table, fighter: Fighter, roll: Roll, mark: int) -> None:
        check = roll_against(board, table, fighter, roll, mark)
        contact, granted = fighter.sheet.contacts[self.contact], beats(check, mark)
        text = "{name} agrees to help {who} (CM {mark})." if granted else "{name} turns {who} down (CM {mark})."
        if not granted and mark - check.total >= board.options.souring_margin:
            ladder = list(RELATIONSHIPS)
            contact = replace(contact, relationship=ladder[ladder.index(contact.relationship) - 1])
            fighter.sheet = replace(fighter.sheet, contacts=fighter.sheet.contacts | {self.contact: contact})
            text += " They are now {standing}."
        words = {"who": fighter, "name": contact.name, "mark": mark, "standing": contact.relationship.title()}
        table.tell("SA-15", text, check, tone="good" if granted else "miss", **words)


Patient = Annotated[str, Meta(extra={"source": "fallen"})]


class StopBleeding(CheckStep, frozen=True, tag="stop_bleeding"):
    """Stabilizing someone between fights (SA-36)."""

    patient: Patient
    mark: Annotated[
        Mark | None,
        Meta(title="Challenge Mark", description="Empty: the campaign's CM, which is higher without supplies."),
    ] = None
    situational: Situational = 0

    def stakes(self, board: SteelAgeBoard, fighter: Fighter) -> tuple[Roll, int]:
        patient = board.fighters.get(self.patient)
        if not patient or patient.life != "bleeding":
            raise Illegal("Only someone Bleeding Out can be Stabilized.")
        return tending_roll(fighter, self.situational), self.mark or stabilize_mark(board, fighter, patient)

    def attempt(self, board: SteelAgeBoard, table: Table, fighter: Fighter, roll: Roll, mark: int) -> None:
        table.then(StabilizeCheck(fighter.id, self.patient, mark, self.situational), Bleed())


class Revive(CheckStep, frozen=True, tag="revive"):
    """Bringing round someone at 0 Health (SA-82)."""

    patient: Patient
    mark: Mark = 8
    situational: Situational = 0

    def stakes(self, board: SteelAgeBoard, fighter: Fighter) -> tuple[Roll, int]:
        patient = board.fighters.get(self.patient)
        if not patient or patient.life != "stable":
            raise Illegal("Only someone Stabilized at 0 Health can be brought round.")
        return Check(self.who, "healing", self.mark, self.situational, "revive").stakes(board, fighter)

    def attempt(self, board: SteelAgeBoard, table: Table, fighter: Fighter, roll: Roll, mark: int) -> None:
        check = roll_against(board, table, fighter, roll, mark)
        patient = board.fighters[self.patient]
        text, tone = "{who} can't bring {whom} round (CM {mark}).", "miss"
        if beats(check, mark):
            patient.health, patient.life = 1, "alive"
            text, tone = "{who} brings {whom} round (CM {mark}).", "good"
        table.tell("SA-82", text, check, tone=tone, who=fighter, whom=patient, mark=mark)
