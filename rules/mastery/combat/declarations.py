"""The Declaration Phase and the side roll (MA-9, MA-10)."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.engine.board import GM
from rules.engine.dice import Dice
from rules.engine.events import SECRET
from rules.engine.menu import Blank, Choice, Menu, Option
from rules.engine.rolls import Roll
from rules.engine.steps import Question, Table
from rules.mastery.combat import tactics
from rules.mastery.combat.board import BoardStep, MasteryBoard
from rules.mastery.combat.costs import COSTS
from rules.mastery.combat.equipment import held_if_declared, is_in_hand
from rules.mastery.combat.fighter import Declaration, Fighter
from rules.mastery.combat.maneuvers import DoManeuver
from rules.mastery.combat.spells import spell_objection
from rules.mastery.combat.timing import (
    EXTRA_DECLARATIONS,
    MANEUVERS,
    MAX_WORDS_LENGTH,
    SPEED_RANK,
    LazyDeclarationText,
    declaration_objection,
    speed_of_declaration,
)
from rules.mastery.sheet.entries import SHIELD_BASH, UNARMED
from rules.mastery.sheet.terms import title

_STANCES = Choice(
    "Stance",
    [
        Option("Mutable", {"stance": "mutable"}, "no change"),
        Option("Striking", {"stance": "striking"}, "attack up, defense down"),
        Option("Stable", {"stance": "stable"}, "defense up, attack down"),
    ],
)


def _plan_choice(board: MasteryBoard, me: Fighter, so_far: Declaration) -> Choice:
    """The holds and maneuvers on offer. They are chosen last, since the weapon and the spell limit them."""
    speed = speed_of_declaration(board, me, so_far)
    options = [Option(f"Act in {title(speed)}", {"plan": ""})]
    options += [Option(f"Hold to {title(to)}", {"plan": to}) for to in SPEED_RANK if SPEED_RANK[to] > SPEED_RANK[speed]]
    committed = Choice("Commit", [Option(f"{ap} AP", {"committed": ap}) for ap in range(1, me.ap + 1)])
    trigger, maneuver = (Blank("words", label, high=MAX_WORDS_LENGTH) for label in ("When", "What"))
    options.append(Option("Hold for a trigger", {"plan": "trigger"}, then=committed, blanks=[trigger]))
    for known in me.sheet.maneuvers:
        if not declaration_objection(board, me, replace(so_far, plan="maneuver", maneuver=known.id)):
            options.append(Option(known.name, {"plan": "maneuver", "maneuver": known.id}, known.summary))
    for plan in ("deflect", "covering_fire", "maneuver"):
        if not declaration_objection(board, me, Declaration(so_far.weapon, spell=so_far.spell, plan=plan)):
            options.append(Option(MANEUVERS[plan], {"plan": plan}, blanks=[maneuver] if plan == "maneuver" else []))
    return Choice("Plan", options)


def _spell_choice(board: MasteryBoard, me: Fighter, so_far: Declaration) -> Choice:
    spells = [spell for spell in me.sheet.spells if spell.purpose != "counter"]
    if not spells:
        return _plan_choice(board, me, so_far)
    options = [Option("No spell", {"spell": ""}, then=_plan_choice(board, me, so_far))]
    for spell in spells:
        objection, hint = spell_objection(board, me, spell), f"{title(spell.speed)}, {spell.magan} magan"
        then = None if objection else _plan_choice(board, me, Declaration(so_far.weapon, so_far.style, spell.id))
        options.append(Option(spell.name, {"spell": spell.id}, hint, objection, then=then))
    return Choice("Spell", options)


def _weapon_options(board: MasteryBoard, me: Fighter) -> Iterator[Option]:
    sheet = me.sheet
    always_at_hand = [SHIELD_BASH, UNARMED] if sheet.shield else [UNARMED]
    for weapon in [*sheet.weapons.values(), *always_at_hand]:
        styles = [
            Option(title(style), {"style": style}, then=_spell_choice(board, me, Declaration(weapon.id, style)))
            for style in sheet.styles_for(held_if_declared(me, weapon))
            if style == sheet.style or weapon.id in sheet.weapons or not sheet.gear.weapon
        ]
        hint = title(weapon.speed) if is_in_hand(me, weapon) else f"{title(weapon.speed)}, to be drawn"
        if len(styles) == 1:
            yield Option(weapon.name, {"weapon": weapon.id} | styles[0].sets, hint, then=styles[0].then)
        else:
            yield Option(weapon.name, {"weapon": weapon.id}, hint, then=Choice("Style", styles))
    yield Option("No weapon", {"weapon": ""}, then=_spell_choice(board, me, Declaration()))


class ChooseDeclaration(Question[MasteryBoard, Declaration], frozen=True):
    purpose = "declare"
    answer_type = Declaration
    sealed = True
    habit = "Declare the same each round"

    def menu(self, board: MasteryBoard) -> Menu:
        weapons = Choice("Weapon", list(_weapon_options(board, board.fighters[self.owner])))
        also = (
            []
            if "free_deeds" in board.switches
            else [Blank("also", "Also", "ticks", ticks=list(EXTRA_DECLARATIONS.items()))]
        )
        return Menu("Declare", "MA-9", [weapons, _STANCES], blanks=also)

    def suggest(self, board: MasteryBoard) -> Declaration:
        return tactics.choose_declaration(board, board.fighters[self.owner])

    def objection(self, board: MasteryBoard, answer: Declaration) -> str | None:
        return declaration_objection(board, board.fighters[self.owner], answer)

    def by_habit(self, board: MasteryBoard) -> Declaration | None:
        last = board.fighters[self.owner].last_declared
        return last if last and not (board.outcome or self.objection(board, last)) else None


def record_declaration(board: MasteryBoard, table: Table, me: Fighter, declared: Declaration) -> None:
    now = me.now
    now.declared = me.last_declared = declared
    now.speed, now.shown, now.casting = speed_of_declaration(board, me, declared), me.side == "party", declared.spell
    if declared.plan == "trigger":
        now.held, me.ap = declared.committed, me.ap - declared.committed
    elif declared.plan == "deflect":
        now.deflections, me.ap = board.options.deflections, me.ap - COSTS["maneuver"]
    elif declared.maneuver and me.maneuver and me.maneuver.timing == "guard":
        # Everyone has declared by now, and a guard is plain to see.
        now.shown, me.ap = not me.hiding, me.ap - COSTS["maneuver"]
        table.then(DoManeuver(me.id))
    table.tell(
        "MA-9", "{who} declares: {what}.", tone="quiet" if now.shown else SECRET, who=me, what=LazyDeclarationText(me)
    )


class Declare(BoardStep, frozen=True, tag="declare"):
    """Asks everyone who hasn't declared yet, so that it also serves someone who joins in mid-round."""

    def run(self, board: MasteryBoard, table: Table) -> None:
        due = [other for other in board.fighters.values() if other.ap and other.now.declared is None]
        for me, declared in zip(due, table.ask(*[ChooseDeclaration(other.id) for other in due]), strict=True):
            record_declaration(board, table, me, declared)


class SideRoll(BoardStep, frozen=True, tag="side_roll"):
    def run(self, board: MasteryBoard, table: Table) -> None:
        (rolled,) = table.roll(Roll(GM, "initiative", "Side roll", Dice(1, 6)))
        board.first = "party" if rolled.raw <= board.options.party_first else "foes"
        text = "The party goes first in each phase." if board.first == "party" else "The foes go first in each phase."
        table.tell("MA-10", text, rolled)
