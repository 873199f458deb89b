"""Wards against an attack, and spells cast as a counterattack (MA-52)."""

from typing import ClassVar

from msgspec import Struct

from rules.common.abilities.choosing import mean_of
from rules.common.abilities.system_abilities import abilities_of
from rules.engine.menu import Choice, Menu, Option
from rules.engine.steps import Question, Table
from rules.mastery.combat import attack_rolls
from rules.mastery.combat.board import FighterStep, MasteryBoard
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.spells import Cast, fighters_in_area, range_objection, spell_objection
from rules.mastery.combat.standing_answers import set_standing_answer
from rules.mastery.presentation import odds
from rules.mastery.sheet.entries import Spell, Weapon


class SpellReply(Struct, frozen=True, forbid_unknown_fields=True):
    spell: str = ""
    """Empty to cast none."""
    stands: bool = False


class OfferSpell(Question[MasteryBoard, SpellReply], frozen=True):
    """Its `purpose` is the name of its standing answer on the sheet."""

    target: str

    answer_type = SpellReply
    title: ClassVar[str]

    def suits(self, board: MasteryBoard, spell: Spell) -> bool:
        raise NotImplementedError

    def worth(self, board: MasteryBoard, spell: Spell) -> float:
        """The table suggests the spell that is worth most, if that is above 0."""
        raise NotImplementedError

    def situation(self, board: MasteryBoard) -> str:
        return ""

    def odds(self, board: MasteryBoard, spell: Spell) -> str:
        return ""

    def spells(self, board: MasteryBoard) -> list[Spell]:
        me, target = board.fighters[self.owner], board.fighters[self.target]
        return [
            spell
            for spell in me.sheet.reaction_spells
            if self.suits(board, spell)
            and not (spell_objection(board, me, spell) or range_objection(board, me, spell, target))
        ]

    def menu(self, board: MasteryBoard) -> Menu:
        me = board.fighters[self.owner]
        options = [
            Option(
                spell.name, {"spell": spell.id, "stands": False}, f"{spell.magan} magan", odds=self.odds(board, spell)
            )
            for spell in self.spells(board)
        ]
        options += [Option(label, {"spell": "", "stands": label == "Never"}) for label in ("Not now", "Never")]
        text = f"{self.situation(board)} 1 of your {me.ap} AP.".strip()
        if me.now.casting:
            text += " You would lose your spell."
        title = self.title.format(board.fighters[self.target].name)
        return Menu(title, "MA-52", [Choice("Spell", options)], text=text)

    def suggest(self, board: MasteryBoard) -> SpellReply:
        me = board.fighters[self.owner]
        order = getattr(me.sheet.orders, self.purpose)
        best = max(self.spells(board), key=lambda spell: self.worth(board, spell), default=None)
        if best and (order == "always" or (order != "never" and not me.now.casting and self.worth(board, best) > 0)):
            return SpellReply(best.id)
        return SpellReply()

    def objection(self, board: MasteryBoard, answer: SpellReply) -> str | None:
        is_open = not answer.spell or any(spell.id == answer.spell for spell in self.spells(board))
        return None if is_open else "That spell can't be cast now."

    def is_foregone(self, board: MasteryBoard) -> bool:
        return bool(getattr(board.fighters[self.owner].sheet.orders, self.purpose) != "ask")

    def is_taken(self, board: MasteryBoard, table: Table, me: Fighter) -> bool:
        """Asks if there is a spell to cast, and queues the one that is chosen."""
        if not (me.can_act and me.ap and self.spells(board)):
            return False
        (reply,) = table.ask(self)
        spell = me.sheet.spell(reply.spell)
        if spell:
            me.ap, me.now.running = me.ap - spell.cost, False
            table.then(Cast(me.id, spell, self.target))
        elif reply.stands:
            set_standing_answer(table, me, self.purpose, "never")
        return spell is not None


class OfferWard(OfferSpell, frozen=True):
    attacker: str
    weapon: Weapon

    purpose, title = "ward", "Ward {}?"

    def suits(self, board: MasteryBoard, spell: Spell) -> bool:
        target = board.fighters[self.target]
        is_new = all(one.name != spell.name for one in target.active)
        return is_new and bool(spell.warding(self.weapon.harm, on_self=self.target == self.owner))

    def worth(self, board: MasteryBoard, spell: Spell) -> float:
        me, target = board.fighters[self.owner], board.fighters[self.target]
        can_defend = target.ap > (target is me) or target.now.deflections > 0
        effects = spell.warding(self.weapon.harm, on_self=target is me)
        stopped = sum(one.amount or 2 for one in effects if can_defend or one.does == "resistance")
        rules = abilities_of(board)
        threat = rules.attack_worth(board, board.fighters[self.attacker])
        saved = min(stopped, threat) * max(1, len(board.adjacent_hostiles(target)))
        # An AP that could still be spent on a turn is given up only for a better gain, or to save someone from falling.
        is_free = me.now.acted or threat - stopped < target.health + target.durability <= threat
        return saved - (0 if is_free else rules.attack_worth(board, me))

    def situation(self, board: MasteryBoard) -> str:
        return f"{board.fighters[self.attacker].name} attacks: {self.weapon.name}."

    def odds(self, board: MasteryBoard, spell: Spell) -> str:
        effects = spell.warding(self.weapon.harm, on_self=self.target == self.owner)
        return odds.ward_odds(board, board.fighters[self.target], board.fighters[self.attacker], self.weapon, effects)


class Ward(FighterStep, frozen=True, tag="ward"):
    """Offers a fighter the chance to ward themselves or an ally against an attack that is on its way."""

    target: str
    attacker: str
    weapon: Weapon

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        if board.up(self.target) and board.able_to_act(self.attacker):
            OfferWard(me.id, self.target, self.attacker, self.weapon).is_taken(board, table, me)


def wards(board: MasteryBoard, attacker: Fighter, target: Fighter, weapon: Weapon) -> list[Ward]:
    """The target's own chance comes first."""
    casters = [one for one in board.up_on(target.side) if one.sheet.has_wards and one.ap and not one.is_lurking]
    casters.sort(key=lambda one: one is not target)
    return [Ward(one.id, target.id, attacker.id, weapon) for one in casters]


class OfferSpellCounterattack(OfferSpell, frozen=True):
    purpose, title = "cast_back", "Counterattack {} with a spell?"

    def suits(self, board: MasteryBoard, spell: Spell) -> bool:
        return spell.purpose == "harm"

    def worth(self, board: MasteryBoard, spell: Spell) -> float:
        me, target = board.fighters[self.owner], board.fighters[self.target]
        if any(one.side == me.side for one in fighters_in_area(board, spell, target)):
            return 0
        effects = [effect for ability in spell.when_cast for effect in ability.effects if not effect.on_self]
        done = sum(one.amount + (mean_of(one.dice) if one.dice else 0) if one.does == "harm" else 3 for one in effects)
        has_weapon = attack_rolls.reaction_weapon(board, me, target)
        return done - (abilities_of(board).attack_worth(board, me) if has_weapon else 0)

    def odds(self, board: MasteryBoard, spell: Spell) -> str:
        return odds.spell_odds(board, board.fighters[self.owner], spell, board.fighters[self.target])
