"""The Declaration Phase and the side roll (MA-9, MA-10)."""

from collections.abc import Iterator

from rules.engine.board import GM
from rules.engine.dice import Dice
from rules.engine.events import SECRET
from rules.engine.menu import Blank, Choice, Menu, Option
from rules.engine.rolls import Roll
from rules.engine.steps import Question, Table
from rules.mastery.combat import tactics
from rules.mastery.combat.board import Fray, FrayStep
from rules.mastery.combat.costs import COSTS
from rules.mastery.combat.equipment import gripped, is_in_hand
from rules.mastery.combat.fighter import Declaration, Fighter
from rules.mastery.combat.spells import spell_objection
from rules.mastery.combat.timing import (
    ALSO,
    MANEUVERS,
    MOST_WORDS,
    RANK,
    Described,
    declaration_objection,
    speed_of_declaration,
)
from rules.mastery.sheet.entries import BASH, UNARMED
from rules.mastery.sheet.terms import title

_STANCES = Choice(
    "Stance",
    [
        Option("Mutable", {"stance": "mutable"}, "no change"),
        Option("Striking", {"stance": "striking"}, "attack up, defense down"),
        Option("Stable", {"stance": "stable"}, "defense up, attack down"),
    ],
)


def _plans(board: Fray, me: Fighter, so_far: Declaration) -> Choice:
    """It follows the weapon and the spell, since they settle which holds and maneuvers are left."""
    speed = speed_of_declaration(board, me, so_far)
    options = [Option(f"Act in {title(speed)}", {"plan": ""})]
    options += [Option(f"Hold to {title(to)}", {"plan": to}) for to in RANK if RANK[to] > RANK[speed]]
    committed = Choice("Commit", [Option(f"{ap} AP", {"committed": ap}) for ap in range(1, me.ap + 1)])
    trigger, maneuver = (Blank("words", label, high=MOST_WORDS) for label in ("When", "What"))
    options.append(Option("Hold for a trigger", {"plan": "trigger"}, then=committed, blanks=[trigger]))
    for plan in ("deflect", "covering_fire", "maneuver"):
        if not declaration_objection(board, me, Declaration(so_far.weapon, spell=so_far.spell, plan=plan)):
            options.append(Option(MANEUVERS[plan], {"plan": plan}, blanks=[maneuver] * (plan == "maneuver")))
    return Choice("Plan", options)


def _spells(board: Fray, me: Fighter, so_far: Declaration) -> Choice:
    spells = [spell for spell in me.sheet.spells if spell.effect != "counter"]
    if not spells:
        return _plans(board, me, so_far)
    options = [Option("No spell", {"spell": ""}, then=_plans(board, me, so_far))]
    for spell in spells:
        objection, hint = spell_objection(me, spell), f"{title(spell.speed)}, {spell.magan} magan"
        then = None if objection else _plans(board, me, Declaration(so_far.weapon, so_far.style, spell.id))
        options.append(Option(spell.name, {"spell": spell.id}, hint, objection, then=then))
    return Choice("Spell", options)


def _weapons(board: Fray, me: Fighter) -> Iterator[Option]:
    sheet = me.sheet
    for weapon in [*sheet.weapons.values(), *[BASH] * bool(sheet.shield), UNARMED]:
        styles = [
            Option(title(style), {"style": style}, then=_spells(board, me, Declaration(weapon.id, style)))
            for style in sheet.styles_for(gripped(me, weapon))
            if style == sheet.style or weapon.id in sheet.weapons or not sheet.gear.weapon
        ]
        hint = title(weapon.speed) + ", to be drawn" * (not is_in_hand(me, weapon))
        if len(styles) == 1:
            yield Option(weapon.name, {"weapon": weapon.id} | styles[0].sets, hint, then=styles[0].then)
        else:
            yield Option(weapon.name, {"weapon": weapon.id}, hint, then=Choice("Style", styles))
    yield Option("No weapon", {"weapon": ""}, then=_spells(board, me, Declaration()))


class ChooseDeclaration(Question[Fray, Declaration], frozen=True):
    purpose = "declare"
    answer_type = Declaration
    sealed = True
    habit = "Declare the same each round"

    def menu(self, board: Fray) -> Menu:
        weapons = Choice("Weapon", list(_weapons(board, board.fighters[self.owner])))
        also = [] if "free_deeds" in board.switches else [Blank("also", "Also", "ticks", ticks=list(ALSO.items()))]
        return Menu("Declare", "MA-9", [weapons, _STANCES], blanks=also)

    def suggest(self, board: Fray) -> Declaration:
        return tactics.declaration(board, board.fighters[self.owner])

    def objection(self, board: Fray, answer: Declaration) -> str | None:
        return declaration_objection(board, board.fighters[self.owner], answer)

    def by_habit(self, board: Fray) -> Declaration | None:
        last = board.fighters[self.owner].last_declared
        return last if last and not (board.outcome or self.objection(board, last)) else None


def commit(board: Fray, table: Table, me: Fighter, declared: Declaration) -> None:
    now = me.now
    now.declared = me.last_declared = declared
    now.speed, now.shown, now.casting = speed_of_declaration(board, me, declared), me.side == "party", declared.spell
    if declared.plan == "trigger":
        now.held, me.ap = declared.committed, me.ap - declared.committed
    elif declared.plan == "deflect":
        now.deflections, me.ap = 3, me.ap - COSTS["maneuver"]
    table.tell("MA-9", "{who} declares: {what}.", tone="quiet" if now.shown else SECRET, who=me, what=Described(me))


class Declare(FrayStep, frozen=True, tag="declare"):
    """For whoever hasn't, so that a latecomer can use it too."""

    def run(self, board: Fray, table: Table) -> None:
        due = [one for one in board.fighters.values() if one.ap and one.now.declared is None]
        for me, declared in zip(due, table.ask(*[ChooseDeclaration(one.id) for one in due]), strict=True):
            commit(board, table, me, declared)


class SideRoll(FrayStep, frozen=True, tag="side_roll"):
    def run(self, board: Fray, table: Table) -> None:
        (rolled,) = table.roll(Roll(GM, "initiative", "Side roll", Dice(1, 6)))
        board.first = "party" if rolled.raw <= 3 else "foes"
        text = "The party goes first in each phase." if board.first == "party" else "The foes go first in each phase."
        table.tell("MA-10", text, rolled)
