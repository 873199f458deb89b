"""Resolving a threat against one target: defense, damage, riders and death, in that order (LW-24 to LW-30)."""

from typing import Literal

from msgspec.structs import replace

from rules.common.abilities.modifiers import reroll
from rules.common.abilities.triggers import after_hit
from rules.engine.rolls import Rolled, add_up
from rules.engine.steps import Table
from rules.last_war.combat.attack_rolls import bought_dice, defense_check, defense_methods, feat_check
from rules.last_war.combat.board import FighterStep, LastWarBoard
from rules.last_war.combat.damage import deal_damage
from rules.last_war.combat.defenses import IncomingThreat
from rules.last_war.combat.dying import CheckBrink
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.object_damage import strike_item
from rules.last_war.combat.riders import apply_riders
from rules.last_war.combat.tallies import earn_tallies
from rules.last_war.sheet.skills import PHYSICAL_DEFENSES, Defense


class BuyDefenseDice(FighterStep, frozen=True, tag="buy_defense"):
    """Buys dice for a defense (LW-27). It follows any Reaction Technique, which may have changed the Skill die."""

    threat: IncomingThreat
    method: Defense
    count: int

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        sizes = defense_check(board, fighter, self.threat.feat, self.method).die.sizes
        fighter.bought[self.method] = fighter.bought.get(self.method, ()) + sizes * self.count
        if self.method in PHYSICAL_DEFENSES:
            fighter.stamina = max(0, fighter.stamina - board.options.defense_stamina * self.count)
        else:
            fighter.mana = max(0, fighter.mana - board.options.defense_mana * self.count)
        text = "{who} buys {count}d{size} for {method}."
        table.tell(
            "LW-27", text, tone="quiet", who=fighter, count=self.count, size=sizes[0], method=self.method.title()
        )


class RollDefense(FighterStep, frozen=True, tag="meet_threat"):
    threat: IncomingThreat
    method: Defense | Literal["none"]

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        if fighter.dead:
            return
        working: list[Rolled] = []
        method = next(
            (other for other in defense_methods(board, fighter, self.threat.feat) if other == self.method), None
        )
        if method:
            dice = defense_check(board, fighter, self.threat.feat, method)
            result = dice.roll_against(board, table, fighter, self.threat.total, *bought_dice(fighter, method))
            working += result.working
        if self.threat.portions:
            self._resolve_attack(board, table, fighter, method, working)
        else:
            is_final = bool(method and result.is_rerolled)
            settled = self if is_final else self._after_reroll(board, table, sum(one.total for one in working))
            settled._resolve_contest(board, table, fighter, working)
        if method:
            earn_tallies(table, fighter, method, result.awards)

    def _after_reroll(self, board: LastWarBoard, table: Table, defense: int) -> "RollDefense":
        """Lets whoever opened a Contest, and is losing it, use a reroll (LW-73)."""
        threat = self.threat
        if not (threat.rerollable and threat.total <= defense and (attacker := board.up(threat.by))):
            return self
        dice = feat_check(board, attacker, threat.feat)
        # The Skill die is taken as it is now, which an effect may have changed since the Contest was opened.
        faces = threat.rerollable
        kept = {"higher": max, "lower": min}.get(dice.die.twice, max)(faces)
        failed = Rolled(roll=dice.rolls[0], faces=faces, raw=kept, total=kept + add_up(dice.rolls[0].modifiers))
        total = threat.total - failed.total + (again := reroll(board, table, attacker, "contest", failed)).total
        if again is not failed:
            table.tell("LW-73", "{who} now has {total}.", again, who=attacker, total=total)
        return replace(self, threat=replace(threat, total=total))

    def _resolve_contest(self, board: LastWarBoard, table: Table, me: Fighter, working: list[Rolled]) -> None:
        """Settles a Contest, in which a tie goes to the defender (LW-3)."""
        threat, total = self.threat, sum(rolled.total for rolled in working)
        holds = total >= threat.total
        text = "{who} resists {what}, {total} to {theirs}." if holds else "{what} overcomes {who}, {theirs} to {total}."
        words = {"who": me, "what": threat.feat.name, "total": total, "theirs": threat.total}
        table.tell("LW-3", text, *working, tone="miss" if holds else "hit", **words)
        if not holds:
            self._apply_riders(board, table, me, "hit")

    def _resolve_attack(
        self, board: LastWarBoard, table: Table, me: Fighter, method: Defense | None, working: list[Rolled]
    ) -> None:
        threat, total = self.threat, sum(rolled.total for rolled in working)
        if method == "evade" and total >= threat.total:
            table.tell("LW-24", "{who} Evades with {total}: a miss.", *working, tone="miss", who=me, total=total)
            me.exposed = ""
            return
        if threat.feat.sunders:
            self._resolve_sunder(table, me, method, working, max(threat.total - total, 0))
            return
        lost = deal_damage(board, table, me, threat.damage_past(total), threat.feat.tags)
        _tell_hit(table, me, method, working, max(threat.total - total, 0), lost)
        triggers = ("hit", "wounding_hit") if lost else ("hit",)
        self._apply_riders(board, table, me, *triggers)
        strike_item(table, me, threat.is_critical, lost)
        if lost and (attacker := board.fighters.get(threat.by)):
            earn_tallies(table, attacker, threat.feat.skill, attacker.owed, "LW-59")
            attacker.owed = 0
        if lost and me.resolve <= 0:
            table.then(CheckBrink(me.id))
        if board.can_be_set_off and (attacker := board.fighters.get(threat.by)):
            after_hit(board, table, attacker, me, threat.dice, wounded=bool(lost))

    def _resolve_sunder(
        self, table: Table, me: Fighter, method: Defense | None, working: list[Rolled], through: int
    ) -> None:
        item = getattr(me.sheet.gear, self.threat.feat.sunders)
        if through and (not item or item.is_natural or me.sheet.is_broken(item)):
            table.tell("LW-80", "{who} has nothing there to break.", *working, tone="miss", who=me)
            return
        if through and not self.threat.is_critical:
            table.tell("LW-80", "{who} takes the blow on the item, but only a critical marks it.", *working, who=me)
        else:
            _tell_hit(table, me, method, working, through, through)
        me.exposed = item.id if item else ""
        strike_item(table, me, self.threat.is_critical, through)

    def _apply_riders(self, board: LastWarBoard, table: Table, me: Fighter, *triggers: str) -> None:
        threat, attacker = self.threat, board.fighters.get(self.threat.by)
        if attacker and threat.feat.abilities:
            apply_riders(board, table, attacker, threat.feat, [me], triggers, threat.dice)


def _tell_hit(table: Table, me: Fighter, method: str | None, working: list[Rolled], through: int, lost: int) -> None:
    """Logs a hit. A foe's real loss is left out, since it would give away its Weaknesses and buffers."""
    text = (
        "{who} {method}s with {total}: " if method in (*PHYSICAL_DEFENSES, "ward") else "{who} defends with {total}: "
    )
    text = (text if method else "{who} has no defense: ") + (
        "{through} gets through" if through else "nothing gets through"
    )
    if through and not lost:
        text += ", and does no harm"
    elif lost != through and me.is_open:
        text += ", and costs {lost} Resolve"
    words = {
        "method": (method or "").title(),
        "total": sum(rolled.total for rolled in working),
        "through": through,
        "lost": lost,
    }
    table.tell("LW-28" if through else "LW-25", text + ".", *working, tone="hit" if lost else "miss", who=me, **words)
