"""What may be declared, and the phase that it leads to (MA-9 to MA-12)."""

from rules.mastery.combat.board import MasteryBoard
from rules.mastery.combat.equipment import held_if_declared, is_in_hand, weapon_by_id
from rules.mastery.combat.fighter import Declaration, Fighter
from rules.mastery.combat.maneuvers import maneuver_objection
from rules.mastery.combat.spells import spell_objection
from rules.mastery.sheet.terms import SPEEDS, Speed, title

SPEED_RANK: dict[str, int] = {speed: rank for rank, speed in enumerate(SPEEDS)}
MANEUVERS = {"deflect": "Deflect", "covering_fire": "Covering Fire", "maneuver": "Another maneuver"}
EXTRA_DECLARATIONS = {"interact": "Handle something", "skill": "Use a skill", "triage": "Triage"}
MAX_WORDS_LENGTH = 80


def speed_of_declaration(board: MasteryBoard, me: Fighter, declared: Declaration) -> Speed:
    """The slowest of the declared weapon, styles and spell (MA-11)."""
    if me.impaired:
        return "slow"
    speeds: list[Speed] = ["fast"]
    if weapon := weapon_by_id(me, declared.weapon):
        speeds.append(weapon.speed)
    if declared.style:
        speeds += getattr(board.options, declared.style), getattr(board.options, me.sheet.style)
    if spell := me.sheet.spell(declared.spell):
        speeds.append(spell.speed)
    return "slow" if "slow" in speeds else "moderate" if "moderate" in speeds else "fast"


def phase_of(me: Fighter) -> str:
    plan = me.now.declared.plan if me.now.declared else ""
    return "slow" if me.impaired else plan if plan in SPEED_RANK else me.now.speed


def is_due(board: MasteryBoard, me: Fighter) -> bool:
    """Whether the fighter is still to act in this phase."""
    return not me.now.acted and me.can_act and SPEED_RANK[phase_of(me)] <= SPEED_RANK.get(board.phase, -1)


def first_to_act(board: MasteryBoard) -> Fighter | None:
    """The first who is due, with the winners of the side roll before the rest."""
    found = None
    for fighter in board.fighters.values():
        if not fighter.now.acted and (found is None or fighter.side == board.first) and is_due(board, fighter):
            if fighter.side == board.first:
                return fighter
            found = fighter
    return found


def declaration_objection(board: MasteryBoard, me: Fighter, declared: Declaration) -> str | None:
    weapon, spell = weapon_by_id(me, declared.weapon), me.sheet.spell(declared.spell)
    if (declared.weapon and not weapon) or (declared.spell and not spell):
        return "That isn't on the sheet."
    if declared.style and declared.style not in me.sheet.styles_for(held_if_declared(me, weapon)):
        return "That style doesn't suit what is carried."
    if spell and (objection := spell_objection(board, me, spell)):
        return objection
    if spell and spell.purpose == "counter":
        return "A counter is a reaction, and isn't declared."
    if declared.maneuver:
        if not ((maneuver := me.sheet.maneuver(declared.maneuver)) and declared.plan == "maneuver"):
            return "That maneuver isn't on the sheet."
        if weapon and not is_in_hand(me, weapon):
            return "A maneuver leaves no AP to draw a weapon."
        if objection := maneuver_objection(board, me, maneuver, weapon):
            return objection
    return _plan_objection(board, me, declared, bool(weapon and weapon.is_ranged))


def _plan_objection(board: MasteryBoard, me: Fighter, declared: Declaration, can_shoot: bool) -> str | None:
    plan = declared.plan
    if plan in SPEED_RANK and SPEED_RANK[plan] <= SPEED_RANK[speed := speed_of_declaration(board, me, declared)]:
        return f"That declaration is {title(speed)} already. A hold must be to a later phase."
    if plan == "trigger" and not 1 <= declared.committed <= me.ap:
        return f"There are {me.ap} AP to commit."
    if plan in MANEUVERS and me.ap < 2:
        return "A maneuver takes 2 AP."
    if plan in MANEUVERS and declared.spell:
        return "A maneuver leaves no AP for a spell."
    if plan == "covering_fire" and not can_shoot:
        return "Covering Fire needs a ranged weapon."
    return f"That can be up to {MAX_WORDS_LENGTH} characters long." if len(declared.words) > MAX_WORDS_LENGTH else None


def describe_declaration(me: Fighter, declared: Declaration) -> str:
    weapon, spell, plan = weapon_by_id(me, declared.weapon), me.sheet.spell(declared.spell), declared.plan
    parts: list[object] = [
        weapon and weapon.name,
        declared.style and declared.style != "single" and title(declared.style),
    ]
    parts += [spell and spell.name, declared.stance != "mutable" and f"{title(declared.stance)} stance"]
    maneuver = me.sheet.maneuver(declared.maneuver)
    parts += [maneuver.name if maneuver else MANEUVERS.get(plan), plan in SPEED_RANK and f"held to {title(plan)}"]
    parts += [plan == "trigger" and f"{declared.committed} AP held", declared.words and f"“{declared.words}”"]
    return (
        ", ".join([str(part) for part in parts if part] + [EXTRA_DECLARATIONS[also] for also in declared.also])
        or "Moves only"
    )


class LazyDeclarationText:
    """A declaration that is worded only when it is logged, so that forecasts don't pay for it."""

    def __init__(self, me: Fighter) -> None:
        self.me = me

    def __str__(self) -> str:
        return describe_declaration(self.me, self.me.declared)
