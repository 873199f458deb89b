"""The defender's choice, made after seeing what is coming (LW-21 to LW-27)."""

from collections.abc import Iterator
from copy import copy
from math import ceil
from typing import Literal

from msgspec import Struct

from rules.engine.menu import Choice, Menu, Option
from rules.engine.odds import percent, totals
from rules.engine.steps import Question
from rules.last_war.combat.attack_rolls import affordable, best_method, guard, methods, strength, supplements
from rules.last_war.combat.board import War
from rules.last_war.combat.damage import buffer_of, felt, kinds_of
from rules.last_war.combat.feats import MOST_BOUGHT, Feat, feat_of, use_objection
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.targeting import in_reach
from rules.last_war.sheet.conditions import Boon
from rules.last_war.sheet.skills import PHYSICAL, SKILLS, Defense

_PERIL = 0.1
"""With more chance than this of reaching the brink, a standing answer gives way to the question."""


class Threat(Struct, frozen=True, forbid_unknown_fields=True):
    """A finished Damage Pool, or the attacker's side of a Contest."""

    by: str
    feat: Feat
    total: int
    portions: tuple[tuple[str, int], ...] = ()
    """By damage type, the weapon's first."""
    is_critical: bool = False

    def past(self, defense: int) -> dict[str, int]:
        """LW-29: one total, spent on each portion in turn. An unlearned spell's penalty goes the same way."""
        left = defense + sum(part for _, part in self.portions) - self.total
        through = {}
        for type, part in self.portions:
            through[type], left = max(part - left, 0), max(left - part, 0)
        return through


class Guard(Struct, frozen=True, forbid_unknown_fields=True):
    method: Defense | Literal["none"] = "none"
    buy: int = 0
    technique: str = ""


def reactions(board: War, me: Fighter, threat: Threat) -> dict[str, Feat]:
    """LW-16: Techniques that answer a threat. One that strikes back takes the place of a defense."""
    known = [one for one in me.sheet.usable if one.action == "reaction"]
    if not known or me.reaction != "ready" or me.is_helpless or threat.feat.action == "reaction":
        return {}
    feats, attacker = [feat_of(me, one) for one in known if not use_objection(me, one)], board.up(threat.by)
    return {
        one.id: one
        for one in feats
        if one.targets != "enemy" or (attacker and in_reach(board, me, attacker, one.reach))
    }


def _suits(reaction: Feat, method: str) -> bool:
    if reaction.targets == "enemy":
        return method == "none"
    skills = [effect.about for effect in reaction.effects if effect.about in SKILLS]
    return method in skills or not skills


def _helped(me: Fighter, reaction: Feat | None) -> Fighter:
    """As it would be with a Reaction's boons, for the odds."""
    if reaction is None or reaction.resolution != "automatic":
        return me
    helped = copy(me)
    helped.boons = [*me.boons, *[Boon(reaction.name, effect) for effect in reaction.at("use", "hit")]]
    return helped


class ChooseDefense(Question[War, Guard], frozen=True):
    who: str
    threat: Threat

    purpose = "defense"
    answer_type = Guard
    habit = "Unless in peril, defend as I did last"

    def menu(self, board: War) -> Menu:
        me, threat = board.fighters[self.who], self.threat
        parts = " and ".join(f"{part} {type.title()}" for type, part in threat.past(0).items() if part)
        attacker = board.fighters.get(threat.by)
        source = f"{attacker.name}, {threat.feat.name}" if attacker and not attacker.is_hidden else threat.feat.name
        pools = f"{me.resolve} Resolve, {me.stamina} Stamina and {me.mana} Mana"
        text = f"{source}: {parts or threat.total}. {me.name} has {pools}."
        title = f"{me.name} defends" if me.handler else "Defend"
        return Menu(
            f"{title} against {threat.total}", "LW-21", [Choice("Defense", list(self._options(board)))], text=text
        )

    def _options(self, board: War) -> Iterator[Option]:
        me = board.fighters[self.who]
        able, answers = methods(board, me, self.threat.feat), reactions(board, me, self.threat).values()
        for method in able:
            for reaction in (None, *[one for one in answers if _suits(one, method)]):
                yield self._method(board, _helped(me, reaction), method, reaction)
        for one in answers:
            if _suits(one, "none"):
                yield Option(one.name, {"method": "none", "technique": one.id}, "In place of a defense")
        odds = self._odds(board, me, Guard())
        yield Option(
            "No defense",
            {"method": "none", "technique": ""},
            "Keeps the Reaction" * (me.reaction == "ready"),
            odds=odds,
        )

    def _method(self, board: War, me: Fighter, method: Defense, reaction: Feat | None) -> Option:
        dice, sets = (
            guard(board, me, self.threat.feat, method),
            {"method": method, "technique": reaction.id if reaction else ""},
        )
        price = "2 Stamina" if method in PHYSICAL else "3 Mana"
        buys = [
            Option(
                f"+{count}d{dice.die.sizes[0]}" if count else "No more",
                {"buy": count},
                odds=self._odds(board, me, Guard(method, count)),
            )
            for count in range(self._most(board, method, reaction) + 1)
        ]
        formula = " + ".join(roll.formula for roll in (*dice.rolls, *supplements(me, method)))
        label = method.title() + (f" with {reaction.name}" if reaction else "")
        more = Choice(f"Buy dice, at {price} each", buys) if buys[1:] else None
        return Option(label, sets, formula, then=more, odds=buys[0].odds)

    def _most(self, board: War, method: Defense, reaction: Feat | None) -> int:
        me = board.fighters[self.who]
        if reaction:
            me = copy(me)
            me.stamina, me.mana = me.stamina - reaction.stamina, me.mana - reaction.mana
        return min(affordable(board, me, method), MOST_BOUGHT)

    def _chances(self, board: War, me: Fighter, answer: Guard) -> tuple[float, float]:
        """Of coming through untouched, and of reaching 0 Resolve."""
        threat, spread = self.threat, {0: 1.0}
        if answer.method != "none":
            dice = guard(board, me, threat.feat, answer.method)
            spread = totals(*dice.rolls, *supplements(me, answer.method, dice.die.sizes * answer.buy))
        if not threat.portions:
            return sum(share for total, share in spread.items() if total >= threat.total), 0
        safe = brink = 0.0
        for total, share in spread.items():
            parts = threat.past(total).items()
            harm = sum(felt(me, part, kinds_of(type, threat.feat.tags), board.switches) for type, part in parts if part)
            lost = harm - buffer_of(me)
            safe, brink = safe + share * (lost <= 0), brink + share * (lost >= max(me.resolve, 1))
        return safe, brink

    def _odds(self, board: War, me: Fighter, answer: Guard) -> str:
        safe, brink = self._chances(board, me, answer)
        if not self.threat.portions:
            return f"{percent(safe)} to resist"
        return f"{percent(safe)} unhurt" + f", {percent(brink)} {'brink' if me.has_usable_hope else 'death'}" * bool(
            brink
        )

    def suggest(self, board: War) -> Guard:
        me, threat = board.fighters[self.who], self.threat
        method = best_method(board, me, threat.feat)
        if method is None:
            return Guard()
        usual, size = strength(board, me, threat.feat, method)
        short = threat.total - usual
        reaction = next((one for one in reactions(board, me, threat).values() if _suits(one, method)), None)
        reaction = reaction if short > -3 else None
        # It will bear a scratch for nothing, and pay more the less Resolve it has to spare.
        bearable = min(2, me.resolve - 4) if threat.portions else 2
        buy = min(max(ceil((short - bearable) * 2 / (size + 1)), 0), self._most(board, method, reaction))
        return Guard(method, buy, reaction.id if reaction else "")

    def by_habit(self, board: War) -> Guard | None:
        me = board.fighters[self.who]
        able = methods(board, me, self.threat.feat)
        method = next((one for one in able if one == me.last_defense), best_method(board, me, self.threat.feat))
        answer = Guard(method or "none")
        can_do_more = len(able) > 1 or any(affordable(board, me, one) for one in able)
        return None if can_do_more and self._chances(board, me, answer)[1] > _PERIL else answer

    def objection(self, board: War, answer: Guard) -> str | None:
        me = board.fighters[self.who]
        reaction = reactions(board, me, self.threat).get(answer.technique)
        if answer.technique and not (reaction and _suits(reaction, answer.method)):
            return "That Technique can't be used now."
        if answer.method == "none":
            return "Dice are bought for a defense." if answer.buy else None
        if answer.method not in methods(board, me, self.threat.feat):
            return f"{me.name} can't use {answer.method.title()} against this."
        most = self._most(board, answer.method, reaction)
        return None if 0 <= answer.buy <= most else f"{me.name} can buy {most} dice at most."

    @property
    def subject(self) -> str:
        return self.who

    def is_foregone(self, board: War) -> bool:
        me = board.fighters[self.who]
        able = methods(board, me, self.threat.feat)
        has_choice = len(able) > 1 or any(affordable(board, me, one) for one in able)
        return not (has_choice or reactions(board, me, self.threat))
