"""Tending someone between fights (MA-38, MA-41)."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.common.clock import DAY
from rules.common.orders import Several, Who
from rules.engine.errors import Illegal
from rules.engine.rolls import Roll
from rules.engine.steps import Table
from rules.mastery.combat.board import BoardStep, FighterStep, MasteryBoard
from rules.mastery.combat.bonuses import RollAgainstDc
from rules.mastery.combat.consumables import need_of
from rules.mastery.combat.dying import heal, tick_dying_timer, triage
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.rolls import passes, percent_to_pass, roll_trial, trial_roll
from rules.mastery.combat.spells import Cast, spell_objection
from rules.mastery.downtime.checks import DC
from rules.mastery.downtime.rest import update_wounds
from rules.mastery.sheet.dice_ladder import trial_pool
from rules.mastery.sheet.gear import GEAR, healing_supplies
from rules.mastery.sheet.traumas import Wound

Patient = Annotated[str, Meta(extra={"source": "patient"})]
WoundKey = Annotated[str, Meta(title="Trauma", extra={"source": "wound"})]
_AID = {
    "triage": "Triage: stop someone dying",
    "medicine": "10 minutes of medicine: wake someone stable",
    "injury": "Healing Supplies: treat an Injury",
    "health": "Healing Supplies: restore health",
}


def _require_able(me: Fighter) -> Fighter:
    if not me.can_act:
        raise Illegal(f"{me.name} is Helpless.")
    return me


def _patient(board: MasteryBoard, id: str) -> Fighter:
    patient = board.fighters.get(id)
    if patient is None or patient.life == "dead":
        raise Illegal("They are beyond help, or elsewhere.")
    return patient


def _find_wound(board: MasteryBoard, key: str) -> tuple[Fighter, list[Wound], int]:
    id, _, place = key.rpartition("/")
    patient = _patient(board, id)
    if not (place.isdecimal() and int(place) < len(patient.sheet.traumas)):
        raise Illegal("That Trauma has gone.")
    return patient, list(patient.sheet.traumas), int(place)


class Aid(FighterStep, frozen=True, tag="aid"):
    who: Who
    patient: Patient
    kind: Annotated[str, Meta(title="How", extra={"choices": _AID})] = "triage"

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        patient, sheet = _patient(board, self.patient), _require_able(me).sheet
        is_needed, why_not = {
            "triage": (patient.is_dying and patient is not me, "isn't someone else who is dying"),
            "medicine": (patient.life == "stable", "isn't stable"),
            "injury": (patient.injuries > 0, "has no Injury"),
            "health": (0 < patient.health < patient.max_health, "isn't both awake and wounded"),
        }[self.kind]
        if not is_needed:
            raise Illegal(f"{patient.name} {why_not}.")
        if self.kind == "triage":
            triage(board, table, me, patient)
        elif self.kind == "medicine":
            heal(board, patient, 1)
            board.clock += 10
            table.tell("MA-38", "{who} brings {whom} round.", tone="good", who=me, whom=patient)
        elif supplies := healing_supplies(sheet):
            self._use_supplies(board, table, me, patient, supplies.key)
        else:
            raise Illegal(f"{me.name} has no Healing Supplies.")
        patient.prone = False

    def _use_supplies(self, board: MasteryBoard, table: Table, me: Fighter, patient: Fighter, key: str) -> None:
        dice = trial_pool(me.sheet.tiers.wisdom, me.sheet.mastery("healer"))
        rolls = table.roll(Roll(me.id, "supplies", "Healing Supplies", dice)) if self.kind == "health" else ()
        me.sheet = GEAR.used_up(me.sheet, key)
        heal(board, patient, sum(rolled.total for rolled in rolls))
        if self.kind == "injury":
            patient.injuries -= 1
        table.tell("MA-41", "{who} uses Healing Supplies on {whom}.", *rolls, tone="good", who=me, whom=patient)


class Treat(FighterStep, frozen=True, tag="treat"):
    who: Who
    wound: WoundKey
    dc: Annotated[DC, Meta(description="For anyone below its Healer tier.")] = 8

    def _roll(self, board: MasteryBoard, me: Fighter) -> RollAgainstDc | None:
        """The trial to treat the wound, or None for a Healer who can't fail."""
        _, wounds, place = _find_wound(board, self.wound)
        wound, sheet = wounds[place], _require_able(me).sheet
        is_too_late = wound.trauma.severity == "grievous" and (
            wound.trauma.eased_by != "same_day" or wound.minutes >= DAY
        )
        if is_too_late or not wound.treatments_due:
            raise Illegal("No treatment would help that now.")
        if wound.treated_on == board.clock // DAY:
            raise Illegal("That has already been treated today.")
        if sheet.mastery("healer") >= wound.trauma.healer:
            return None
        steps = sheet.tiers.wisdom, sheet.mastery("healer")
        return trial_roll(me, "treat", "Wisdom and Healer", steps, about=("wisdom", "healer"))

    def outlook(self, board: MasteryBoard) -> str:
        roll = self._roll(board, me := board.fighters[self.who])
        return (
            f"{roll.formula}: {percent_to_pass(me, roll, self.dc)} to pass"
            if roll
            else "A Healer of this tier can't fail."
        )

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        rolls = [roll_trial(board, table, me, roll, self.dc)] if (roll := self._roll(board, me)) else []
        (patient, wounds, place), works = (
            _find_wound(board, self.wound),
            all(passes(rolled, self.dc) for rolled in rolls),
        )
        wound = wounds[place] = replace(
            wounds[place], treated=wounds[place].treated + works, treated_on=board.clock // DAY
        )
        text = "{who} treats {whom}: {name}." if works else "{who} fails to treat {whom}: {name}."
        table.tell("MA-41", text, *rolls, who=me, whom=patient, name=wound.name)
        if works and wound.trauma.eased_by == "same_day":
            wounds[place : place + 1] = [Wound(row) for row in board.traumas if row.severity == "harmless"][:1]
        update_wounds(table, patient, wounds)


class Remedy(BoardStep, frozen=True, tag="remedy"):
    wound: WoundKey
    by: Literal["magic", "prosthesis"] = "magic"

    def run(self, board: MasteryBoard, table: Table) -> None:
        patient, wounds, place = _find_wound(board, self.wound)
        wound = wounds.pop(place)
        if self.by == "prosthesis":
            if wound.trauma.eased_by not in ("prosthesis", "practice"):
                raise Illegal("No prosthesis helps with that.")
            wounds.insert(place, replace(wound, prosthetic_days=wound.prosthetic_days or 0))
        text = "Magic mends {who}: {name}." if self.by == "magic" else "{who} is fitted with a prosthesis: {name}."
        table.tell("MA-39", text, tone="good", who=patient, name=wound.name)
        update_wounds(table, patient, wounds)


class CastHealing(FighterStep, frozen=True, tag="cast_healing"):
    who: Who
    spell: Annotated[str, Meta(extra={"source": "healing"})]
    patient: Patient

    def target_of(self, board: MasteryBoard) -> str:
        spell, patient = board.fighters[self.who].sheet.spell(self.spell), _patient(board, self.patient)
        if spell and not any(need_of(effect, patient) for held in spell.when_cast for effect in held.effects):
            raise Illegal(f"{spell.name} wouldn't help {patient.name}.")
        return patient.id

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        spell, me.has_components = _require_able(me).sheet.spell(self.spell), True
        if spell is None or (objection := spell_objection(board, me, spell)):
            raise Illegal(objection if spell else f"{me.name} doesn't know that spell.")
        table.then(Cast(me.id, replace(spell, area=0), _patient(board, self.patient).id))


class Repair(BoardStep, frozen=True, tag="repair"):
    whom: Several

    def run(self, board: MasteryBoard, table: Table) -> None:
        for me in board.named(self.whom):
            me.wear = me.shield_wear = 0
            table.tell("MA-22", "{who}'s armor and shield are mended.", who=me)


class RoundsWithoutTriage(FighterStep, frozen=True, tag="linger"):
    who: Who
    rounds: Annotated[int, Meta(ge=1, le=99)] = 1

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        for _ in range(min(self.rounds, me.timer)):
            tick_dying_timer(board, table, me)
