"""Casting, countering and saving (MA-29)."""

from msgspec.structs import replace

from rules.common.abilities.applying import apply_effects
from rules.common.abilities.holding import why_idle
from rules.common.abilities.model import Effect
from rules.common.abilities.system_abilities import Origin
from rules.common.abilities.uses import spend, why_spent
from rules.common.abilities.using import apply_entry
from rules.common.battlefield import FEET, feet_between
from rules.common.hiding import reveal
from rules.common.spacing import has_line, squares_between
from rules.engine.steps import Table
from rules.mastery.combat.board import FighterStep, MasteryBoard
from rules.mastery.combat.bonuses import bonuses
from rules.mastery.combat.damage import Damage, damage_parts, damage_type
from rules.mastery.combat.effect_dice import has_exploded, roll_effects
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.rolls import (
    ForcedTrial,
    attribute_roll,
    bears_strain,
    casting_roll,
    is_all_ones,
    passes,
    roll_trial,
    secret_dc,
    spell_dc,
)
from rules.mastery.combat.spell_loss import lose_spell
from rules.mastery.combat.standing_answers import ReactionOffer
from rules.mastery.sheet.entries import Spell

_MUMBLING = ForcedTrial("MA-39", "{who} gets the words out.", "{who} mangles the words, and the spell is lost.")
_COUNTERING = ForcedTrial("MA-29", "{who} counters the spell.", "{who}'s counter fails.")


def spell_objection(board: MasteryBoard, me: Fighter, spell: Spell) -> str | None:
    if spell.magan > me.magan:
        return f"It takes {spell.magan} magan."
    if board.has_abilities:
        whys = [why_idle(board, me, one) or why_spent(board, me, one) for one in spell.when_cast]
        if whys and all(whys):
            return whys[0]
    return "Its components must be retrieved first." if spell.stored and not me.has_components else None


def range_objection(board: MasteryBoard, me: Fighter, spell: Spell, target: Fighter) -> str | None:
    if feet_between(me, target) > spell.range:
        return "Out of range."
    return None if board.can_see(me, target) else "Out of sight."


def fighters_in_area(board: MasteryBoard, spell: Spell, target: Fighter) -> list[Fighter]:
    if not spell.area:
        return [target]
    squares = spell.area // FEET
    near = [fighter for fighter in board.fighters.values() if squares_between(target, fighter) <= squares]
    return [one for one in near if one.life != "dead" and not one.has_fled and has_line(board.grid, target, one)]


def _try_to_cast(board: MasteryBoard, table: Table, me: Fighter, spell: Spell) -> bool:
    """Spends the spell's magan, and returns whether the spell goes off."""
    if me.now.casting != spell.id:
        lose_spell(table, me, "casting another")
    if not bears_strain(board, table, me):
        return False
    me.now.casting, me.now.has_cast, me.has_components = "", True, me.has_components and not spell.stored
    me.spent += min(spell.magan, me.magan)
    if spell.verbal and "mumbling" in me.sheet.body.effects:
        dc = secret_dc(me, "Magan", spell.magan, "MA-39")
        return _MUMBLING.attempt(board, table, me, casting_roll(me, "miscast", spell.form), dc)
    return True


class Cast(FighterStep, frozen=True, tag="cast"):
    """Casts a spell whose AP have been paid."""

    spell: Spell
    target: str

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        target = board.fighters.get(self.target)
        if target and me.can_act and _try_to_cast(board, table, me, self.spell):
            reveal(table, me)
            table.tell("MA-29", "{who} casts {spell} on {whom}.", who=me, whom=target, spell=self.spell.name)
            table.then(AllowCounters(me.id, self.spell, target.id))


class OfferCounterspell(ReactionOffer, frozen=True):
    caster: str
    counter: Spell

    purpose, verb = "counterspell", "Counter"

    def heading(self, board: MasteryBoard, me: Fighter) -> tuple[str, str]:
        cost = f"{self.counter.name}: {self.counter.cost} AP and {self.counter.magan} magan."
        warning = " You would lose your own spell." if me.now.casting else ""
        return f"Counter {board.fighters[self.caster].name}'s spell?", cost + warning

    def is_advisable(self, board: MasteryBoard, me: Fighter) -> bool:
        return not me.now.casting


def _usable_counter(board: MasteryBoard, me: Fighter, caster: Fighter) -> Spell | None:
    counters = (spell for spell in me.sheet.spells if spell.purpose == "counter" and spell.cost <= me.ap)
    return next(
        (
            spell
            for spell in counters
            if not (spell_objection(board, me, spell) or range_objection(board, me, spell, caster))
        ),
        None,
    )


class AllowCounters(FighterStep, frozen=True, tag="contest"):
    """Lets each enemy who can try to counter the spell, one at a time."""

    spell: Spell
    target: str
    asked: tuple[str, ...] = ()

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        for rival in board.hostiles(me):
            if rival.sheet.spells and rival.id not in self.asked and (counter := _usable_counter(board, rival, me)):
                if not self._is_countered(board, table, me, rival, counter):
                    table.then(AllowCounters(me.id, self.spell, self.target, (*self.asked, rival.id)))
                return
        table.then(RollSpell(me.id, self.spell, self.target))

    def _is_countered(self, board: MasteryBoard, table: Table, me: Fighter, rival: Fighter, counter: Spell) -> bool:
        if not OfferCounterspell(rival.id, me.id, counter).is_taken(table, rival):
            return False
        rival.ap -= counter.cost
        dc, roll = spell_dc(me, self.spell.form), casting_roll(rival, "counter", counter.form)
        return _try_to_cast(board, table, rival, counter) and _COUNTERING.attempt(board, table, rival, roll, dc)


class RollSpell(FighterStep, frozen=True, tag="resolve"):
    spell: Spell
    target: str

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        spell, target = self.spell, board.fighters.get(self.target)
        if target is None:
            return
        effects, others = list[Effect](), []
        for ability in spell.when_cast:
            if ability.on != "target" or ability.save:
                others.append(ability)
            elif not (board.has_abilities and (why_idle(board, me, ability) or why_spent(board, me, ability))):
                effects += ability.effects
                spend(board, me, ability)
        effects, rolls = roll_effects(table, me.id, "spell", spell.name, effects)
        table.tell("MA-29", "{spell} takes effect.", *rolls, spell=spell.name)
        reached, exploded = fighters_in_area(board, spell, target), has_exploded(rolls)
        theirs = tuple([effect for effect in effects if not effect.on_self])
        if effects or not others:
            table.then(*[ApplySpell(other.id, spell, me.id, theirs, exploded) for other in reached])
        if len(theirs) < len(effects):
            apply_effects(board, table, Origin(spell.name, me.id), me, [one for one in effects if one.on_self])
        if others:
            # These have a reach or a save of their own.
            reached.sort(key=lambda other: other is not target)
            apply_entry(board, table, me, replace(spell, abilities=tuple(others)), reached)


class ApplySpell(FighterStep, frozen=True, tag="undergo"):
    """Applies a spell to one of the fighters that it reaches."""

    spell: Spell
    caster: str
    effects: tuple[Effect, ...]
    """With their dice rolled."""
    exploded: bool

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        spell, caster, saved, botched = self.spell, board.fighters.get(self.caster), False, False
        if spell.purpose == "harm" or (spell.purpose == "other" and caster and caster.side != me.side):
            reveal(table, me)
            if spell.save and caster and me.is_up:
                dc = spell_dc(caster, spell.form)
                rolled = roll_trial(board, table, me, attribute_roll(me, "save", spell.save), dc.total)
                saved, botched = passes(rolled, dc.total), is_all_ones(rolled)
                table.tell("MA-29", "{who} saves." if saved else "{who} fails to save.", rolled, dc, who=me)
        bonus = bonuses(caster, "spell_damage") if caster and (caster.active or caster.sheet.passives) else ()
        portions, rest = [], []
        for effect in self.effects:
            if effect.does == "harm":
                harm = damage_type(effect.about)
                portions.append((harm, damage_parts(me, effect.amount // 2 if saved else effect.amount, harm) + bonus))
                bonus = ()
            elif not saved:
                rest.append(effect)
        if portions:
            table.then(Damage(me.id, tuple(portions), self.caster, self.exploded, botched))
        if rest:
            apply_effects(board, table, Origin(spell.name, self.caster), me, rest)
