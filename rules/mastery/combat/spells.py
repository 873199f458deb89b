"""Casting, countering and saving (MA-29)."""

from rules.common.battlefield import FEET, feet_between
from rules.common.hiding import reveal
from rules.engine.geometry import squares_apart
from rules.engine.rolls import Roll
from rules.engine.steps import Table
from rules.mastery.combat.attacks import has_exploded
from rules.mastery.combat.board import FighterStep, Fray
from rules.mastery.combat.damage import Damage, afflict, resisted
from rules.mastery.combat.dying import heal
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.rolls import (
    Ordeal,
    attribute_roll,
    bears_strain,
    casting_roll,
    dc_of,
    is_all_ones,
    mastery_dc,
    passes,
)
from rules.mastery.combat.spell_loss import lose_spell
from rules.mastery.combat.standing_orders import Offer
from rules.mastery.sheet.dice_ladder import STEPS, pool
from rules.mastery.sheet.entries import Spell

_MUMBLING = Ordeal("MA-39", "{who} gets the words out.", "{who} mangles the words, and the spell is lost.")
_COUNTERING = Ordeal("MA-29", "{who} counters the spell.", "The counter of {who} fails.")


def spell_objection(me: Fighter, spell: Spell) -> str | None:
    if spell.magan > me.magan:
        return f"It takes {spell.magan} magan."
    return "Its components must be retrieved first." if spell.stored and not me.has_components else None


def range_objection(board: Fray, me: Fighter, spell: Spell, target: Fighter) -> str | None:
    if feet_between(me, target) > spell.range:
        return "Out of range."
    return None if board.can_see(me, target) else "Out of sight."


def is_reflex(spell: Spell) -> bool:
    return spell.reaction and spell.speed == "fast" and spell.effect != "counter"


def caught(board: Fray, spell: Spell, target: Fighter) -> list[Fighter]:
    if not spell.area:
        return [target]
    squares = spell.area // FEET
    near = [one for one in board.fighters.values() if squares_apart(target.at, one.at) <= squares]
    return [one for one in near if one.life != "dead" and board.can_see(target, one)]


def _speak(board: Fray, table: Table, me: Fighter, spell: Spell) -> bool:
    """Spend its magan, and say whether it goes off."""
    if me.now.casting != spell.id:
        lose_spell(table, me, "casting another")
    if not bears_strain(board, table, me):
        return False
    me.now.casting, me.now.has_cast, me.has_components = "", True, me.has_components and not spell.stored
    me.spent += min(spell.magan, me.magan)
    if spell.verbal and "mumbling" in me.sheet.body.effects:
        dc = dc_of(me, "Magan", spell.magan, "MA-39")
        return _MUMBLING.undergo(table, me, casting_roll(me, "miscast", spell.form), dc)
    return True


class Cast(FighterStep, frozen=True, tag="cast"):
    """Its AP have been paid."""

    spell: Spell
    target: str

    def apply(self, board: Fray, table: Table, me: Fighter) -> None:
        target = board.fighters.get(self.target)
        if target and me.can_act and _speak(board, table, me, self.spell):
            reveal(table, me)
            table.tell("MA-29", "{who} casts {spell} on {whom}.", who=me, whom=target, spell=self.spell.name)
            table.then(Contest(me.id, self.spell, target.id))


class Counterspell(Offer, frozen=True):
    caster: str
    counter: Spell

    purpose, verb = "counterspell", "Counter"

    def heading(self, board: Fray, me: Fighter) -> tuple[str, str]:
        cost = f"{self.counter.name}: {self.counter.cost} AP and {self.counter.magan} magan."
        own = " You would lose your own spell." * bool(me.now.casting)
        return f"Counter the spell of {board.fighters[self.caster].name}?", cost + own

    def is_wise(self, board: Fray, me: Fighter) -> bool:
        return not me.now.casting


def _counter_of(board: Fray, me: Fighter, caster: Fighter) -> Spell | None:
    counters = (spell for spell in me.sheet.spells if spell.effect == "counter" and spell.cost <= me.ap)
    return next(
        (one for one in counters if not (spell_objection(me, one) or range_objection(board, me, one, caster))), None
    )


class Contest(FighterStep, frozen=True, tag="contest"):
    """Each enemy who can may try to counter, one at a time."""

    spell: Spell
    target: str
    asked: tuple[str, ...] = ()

    def apply(self, board: Fray, table: Table, me: Fighter) -> None:
        for rival in board.hostiles(me):
            if rival.sheet.spells and rival.id not in self.asked and (counter := _counter_of(board, rival, me)):
                if not self._is_countered(board, table, me, rival, counter):
                    table.then(Contest(me.id, self.spell, self.target, (*self.asked, rival.id)))
                return
        table.then(Resolve(me.id, self.spell, self.target))

    def _is_countered(self, board: Fray, table: Table, me: Fighter, rival: Fighter, counter: Spell) -> bool:
        if not Counterspell(rival.id, me.id, counter).is_taken(table, rival):
            return False
        rival.ap -= counter.cost
        dc, roll = mastery_dc(me, self.spell.form, me.sheet.casting), casting_roll(rival, "counter", counter.form)
        return _speak(board, table, rival, counter) and _COUNTERING.undergo(table, rival, roll, dc)


class Resolve(FighterStep, frozen=True, tag="resolve"):
    spell: Spell
    target: str

    def apply(self, board: Fray, table: Table, me: Fighter) -> None:
        spell, target = self.spell, board.fighters.get(self.target)
        if target is None:
            return
        rolls = table.roll(Roll(me.id, "spell", spell.name, pool(STEPS[spell.dice], 1))) if spell.dice else ()
        amount = sum(rolled.total for rolled in rolls)
        table.tell("MA-29", "{spell} takes effect.", *rolls, spell=spell.name)
        table.then(
            *[Undergo(one.id, spell, me.id, amount, has_exploded(rolls)) for one in caught(board, spell, target)]
        )


class Undergo(FighterStep, frozen=True, tag="undergo"):
    spell: Spell
    caster: str
    amount: int
    exploded: bool

    def apply(self, board: Fray, table: Table, me: Fighter) -> None:
        spell, caster, saved, botched = self.spell, board.fighters.get(self.caster), False, False
        if spell.effect == "heal":
            heal(board, me, self.amount)
            me.injuries = max(0, me.injuries - spell.treats)
            table.tell("MA-41", "{who} is healed.", tone="good", who=me)
            return
        reveal(table, me)
        if spell.save and caster and me.is_up:
            (rolled,) = table.roll(attribute_roll(me, "save", spell.save))
            dc = mastery_dc(caster, spell.form, caster.sheet.casting)
            saved, botched = passes(rolled, dc.total), is_all_ones(rolled)
            table.tell("MA-29", "{who} saves." if saved else "{who} fails to save.", rolled, dc, who=me)
        if spell.condition and not saved:
            afflict(table, me, spell.condition, spell.tier, "MA-29")
        if spell.dice:
            parts = resisted(me, self.amount // 2 if saved else self.amount, spell.harm)
            table.then(Damage(me.id, ((spell.harm, parts),), self.caster, self.exploded, botched))
