"""The defender's choice, made after seeing what is coming (LW-21 to LW-27)."""

from collections.abc import Iterator
from copy import copy
from math import ceil
from typing import Literal

from msgspec import Struct

from rules.common.abilities.model import ActiveEffect
from rules.engine.menu import Choice, Menu, Option
from rules.engine.odds import percent
from rules.engine.rolls import Rolled
from rules.engine.steps import Question
from rules.last_war.combat.attack_rolls import (
    affordable_dice,
    best_defense,
    bought_dice,
    defense_check,
    defense_methods,
    estimate_defense,
)
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.damage import damage_after_resistance, damage_kinds, total_buffer
from rules.last_war.combat.dice_tricks import as_one_roll
from rules.last_war.combat.feats import MAX_DICE_BOUGHT, Feat, feat_of, use_objection
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.targeting import in_reach
from rules.last_war.sheet.skills import PHYSICAL_DEFENSES, SKILLS, Defense

_PERIL_CHANCE = 0.1
"""The chance of reaching the brink above which a player is asked, despite their standing answer."""


class IncomingThreat(Struct, frozen=True, forbid_unknown_fields=True):
    """A finished Damage Pool, or the attacker's side of a Contest."""

    by: str
    feat: Feat
    total: int
    portions: tuple[tuple[str, int], ...] = ()
    """The damage of each type, the weapon's first."""
    is_critical: bool = False
    shown: tuple[tuple[int, int], ...] = ()
    """The size and face of each die, if an ability might ask."""
    rerollable: tuple[int, ...] = ()
    """The faces of the Skill die that opened a Contest, if its maker has a reroll."""
    is_carried_over: bool = False

    @property
    def dice(self) -> Rolled | None:
        return as_one_roll(self.shown) if self.shown else None

    def damage_past(self, defense: int) -> dict[str, int]:
        """The damage of each type that gets past a defense.

        The defense is one total, spent on each portion in turn, and so is an unlearned spell's penalty (LW-29).
        """
        left = defense + sum(part for _, part in self.portions) - self.total
        through = {}
        for type, part in self.portions:
            through[type], left = max(part - left, 0), max(left - part, 0)
        return through


class DefenseChoice(Struct, frozen=True, forbid_unknown_fields=True):
    method: Defense | Literal["none"] = "none"
    buy: int = 0
    technique: str = ""


def usable_reactions(board: LastWarBoard, me: Fighter, threat: IncomingThreat) -> dict[str, Feat]:
    """The Techniques that can answer a threat (LW-16). One that strikes back takes the place of a defense."""
    known = me.sheet.reactions
    if not known or me.reaction != "ready" or me.is_helpless or threat.feat.action == "reaction":
        return {}
    feats, attacker = [feat_of(me, entry) for entry in known if not use_objection(me, entry)], board.up(threat.by)
    return {
        feat.id: feat
        for feat in feats
        if feat.targets != "enemy" or (attacker and in_reach(board, me, attacker, feat.reach))
    }


def _goes_with(reaction: Feat, method: str) -> bool:
    if reaction.targets == "enemy":
        return method == "none"
    skills = [effect.about for effect in reaction.effects if effect.about in SKILLS]
    return method in skills or not skills


def _helped_by(me: Fighter, reaction: Feat | None) -> Fighter:
    """A copy of the fighter that has a Reaction's effects, for working out the odds."""
    if reaction is None or reaction.resolution != "automatic":
        return me
    helped = copy(me)
    helped.active += tuple(ActiveEffect(reaction.name, effects=(one,)) for one in reaction.effects_on("use", "hit"))
    return helped


class ChooseDefense(Question[LastWarBoard, DefenseChoice], frozen=True):
    who: str
    threat: IncomingThreat

    purpose = "defense"
    answer_type = DefenseChoice
    habit = "Unless in peril, defend as I did last"

    def menu(self, board: LastWarBoard) -> Menu:
        me, threat = board.fighters[self.who], self.threat
        parts = " and ".join(f"{part} {type.title()}" for type, part in threat.damage_past(0).items() if part)
        attacker = board.fighters.get(threat.by)
        source = f"{attacker.name}, {threat.feat.name}" if attacker and not attacker.is_hidden else threat.feat.name
        pools = f"{me.resolve} Resolve, {me.stamina} Stamina and {me.mana} Mana"
        text = f"{source}: {parts or threat.total}. {me.name} has {pools}."
        title = f"{me.name} defends" if me.handler else "Defend"
        return Menu(
            f"{title} against {threat.total}", "LW-21", [Choice("Defense", list(self._options(board)))], text=text
        )

    def _options(self, board: LastWarBoard) -> Iterator[Option]:
        me = board.fighters[self.who]
        able, answers = defense_methods(board, me, self.threat.feat), usable_reactions(board, me, self.threat).values()
        for method in able:
            for reaction in (None, *[candidate for candidate in answers if _goes_with(candidate, method)]):
                yield self._method_option(board, _helped_by(me, reaction), method, reaction)
        for candidate in answers:
            if _goes_with(candidate, "none"):
                yield Option(candidate.name, {"method": "none", "technique": candidate.id}, "In place of a defense")
        odds = self._odds(board, me, DefenseChoice())
        yield Option(
            "No defense",
            {"method": "none", "technique": ""},
            "Keeps the Reaction" if me.reaction == "ready" else "",
            odds=odds,
        )

    def _method_option(self, board: LastWarBoard, me: Fighter, method: Defense, reaction: Feat | None) -> Option:
        dice, sets = (
            defense_check(board, me, self.threat.feat, method),
            {"method": method, "technique": reaction.id if reaction else ""},
        )
        costs = board.options
        price = f"{costs.defense_stamina} Stamina" if method in PHYSICAL_DEFENSES else f"{costs.defense_mana} Mana"
        buys = [
            Option(
                f"+{count}d{dice.die.sizes[0]}" if count else "No more",
                {"buy": count},
                odds=self._odds(board, me, DefenseChoice(method, count)),
            )
            for count in range(self._max_dice_to_buy(board, method, reaction) + 1)
        ]
        formula = " + ".join(roll.formula for roll in (*dice.rolls, *bought_dice(me, method)))
        label = method.title() + (f" with {reaction.name}" if reaction else "")
        more = Choice(f"Buy dice, at {price} each", buys) if buys[1:] else None
        return Option(label, sets, formula, then=more, odds=buys[0].odds)

    def _max_dice_to_buy(self, board: LastWarBoard, method: Defense, reaction: Feat | None) -> int:
        me = board.fighters[self.who]
        if reaction:
            me = copy(me)
            me.stamina, me.mana = me.stamina - reaction.stamina, me.mana - reaction.mana
        return min(affordable_dice(board, me, method), MAX_DICE_BOUGHT)

    def _chances(self, board: LastWarBoard, me: Fighter, answer: DefenseChoice) -> tuple[float, float]:
        """The chances of taking no harm, and of reaching 0 Resolve."""
        threat, spread = self.threat, {0: 1.0}
        if answer.method != "none":
            dice = defense_check(board, me, threat.feat, answer.method)
            spread = dice.spread_against(threat.total, *bought_dice(me, answer.method, dice.die.sizes * answer.buy))
        if threat.feat.sunders and not threat.is_critical:
            return 1, 0
        if threat.feat.sunders or not threat.portions:
            return sum(share for total, share in spread.items() if total >= threat.total), 0
        safe = brink = 0.0
        for total, share in spread.items():
            parts = threat.damage_past(total).items()
            harm = sum(
                damage_after_resistance(me, part, damage_kinds(type, threat.feat.tags), board.switches)
                for type, part in parts
                if part
            )
            lost = harm - total_buffer(me)
            if lost <= 0:
                safe += share
            elif lost >= me.resolve:
                brink += share
        return safe, brink

    def _odds(self, board: LastWarBoard, me: Fighter, answer: DefenseChoice) -> str:
        safe, brink = self._chances(board, me, answer)
        if self.threat.feat.sunders:
            return f"{percent(safe)} to spare the item"
        if not self.threat.portions:
            return f"{percent(safe)} to resist"
        if not brink:
            return f"{percent(safe)} unhurt"
        return f"{percent(safe)} unhurt, {percent(brink)} {'brink' if me.has_usable_hope else 'death'}"

    def suggest(self, board: LastWarBoard) -> DefenseChoice:
        me, threat = board.fighters[self.who], self.threat
        method = best_defense(board, me, threat.feat)
        if method is None:
            return DefenseChoice()
        average, size = estimate_defense(board, me, threat.feat, method)
        shortfall = -average if threat.feat.sunders and not threat.is_critical else threat.total - average
        reaction = next(
            (entry for entry in usable_reactions(board, me, threat).values() if _goes_with(entry, method)), None
        )
        reaction = reaction if shortfall > -3 else None
        # A point or two of damage isn't worth buying dice against, unless Resolve is low.
        bearable = min(2, me.resolve - 4) if threat.portions else 2
        buy = min(max(ceil((shortfall - bearable) * 2 / (size + 1)), 0), self._max_dice_to_buy(board, method, reaction))
        return DefenseChoice(method, buy, reaction.id if reaction else "")

    def by_habit(self, board: LastWarBoard) -> DefenseChoice | None:
        me = board.fighters[self.who]
        able = defense_methods(board, me, self.threat.feat)
        method = next(
            (candidate for candidate in able if candidate == me.last_defense), best_defense(board, me, self.threat.feat)
        )
        answer = DefenseChoice(method or "none")
        can_do_more = len(able) > 1 or any(affordable_dice(board, me, candidate) for candidate in able)
        return None if can_do_more and self._chances(board, me, answer)[1] > _PERIL_CHANCE else answer

    def objection(self, board: LastWarBoard, answer: DefenseChoice) -> str | None:
        me = board.fighters[self.who]
        reaction = usable_reactions(board, me, self.threat).get(answer.technique)
        if answer.technique and not (reaction and _goes_with(reaction, answer.method)):
            return "That Technique can't be used now."
        if answer.method == "none":
            return "Dice can only be bought for a defense." if answer.buy else None
        if answer.method not in defense_methods(board, me, self.threat.feat):
            return f"{me.name} can't use {answer.method.title()} against this."
        most = self._max_dice_to_buy(board, answer.method, reaction)
        return (
            None
            if 0 <= answer.buy <= most
            else f"{me.name} can buy {'one die' if most == 1 else f'{most} dice'} at most."
        )

    @property
    def subject(self) -> str:
        return self.who

    def is_foregone(self, board: LastWarBoard) -> bool:
        me = board.fighters[self.who]
        able = defense_methods(board, me, self.threat.feat)
        has_choice = len(able) > 1 or any(affordable_dice(board, me, method) for method in able)
        return not (has_choice or usable_reactions(board, me, self.threat))
