"""A threat meets its target: defense, damage, riders and death, in that order (LW-24 to LW-30)."""

from typing import Literal

from rules.engine.rolls import Rolled
from rules.engine.steps import Table
from rules.last_war.combat.applying_effects import land
from rules.last_war.combat.attack_rolls import guard, methods, supplements
from rules.last_war.combat.board import FighterStep, War
from rules.last_war.combat.damage import wound
from rules.last_war.combat.defenses import Threat
from rules.last_war.combat.dying import Brink
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.object_damage import strike_item
from rules.last_war.combat.rolls import earn
from rules.last_war.sheet.skills import PHYSICAL, Defense


class Buy(FighterStep, frozen=True, tag="buy_defense"):
    """LW-27. It follows any Reaction Technique, which may have changed the Skill die."""

    threat: Threat
    method: Defense
    count: int

    def apply(self, board: War, table: Table, fighter: Fighter) -> None:
        sizes = guard(board, fighter, self.threat.feat, self.method).die.sizes
        fighter.bought[self.method] = fighter.bought.get(self.method, ()) + sizes * self.count
        if self.method in PHYSICAL:
            fighter.stamina = max(0, fighter.stamina - 2 * self.count)
        else:
            fighter.mana = max(0, fighter.mana - 3 * self.count)
        text = "{who} buys {count}d{size} for {method}."
        table.tell(
            "LW-27", text, tone="quiet", who=fighter, count=self.count, size=sizes[0], method=self.method.title()
        )


class Meet(FighterStep, frozen=True, tag="meet_threat"):
    threat: Threat
    method: Defense | Literal["none"]

    def apply(self, board: War, table: Table, fighter: Fighter) -> None:
        if fighter.dead:
            return
        working: list[Rolled] = []
        method = next((one for one in methods(board, fighter, self.threat.feat) if one == self.method), None)
        if method:
            dice = guard(board, fighter, self.threat.feat, method)
            working += table.roll(*dice.rolls, *supplements(fighter, method))
        if self.threat.portions:
            self._suffer(board, table, fighter, method, working)
        else:
            self._resist(board, table, fighter, working)
        if method:
            earn(table, fighter, method, dice.read(working).awards)

    def _resist(self, board: War, table: Table, me: Fighter, working: list[Rolled]) -> None:
        """LW-3: ties go to the defender."""
        threat, total = self.threat, sum(rolled.total for rolled in working)
        holds = total >= threat.total
        text = "{who} resists {what}, {total} to {theirs}." if holds else "{what} overcomes {who}, {theirs} to {total}."
        words = {"who": me, "what": threat.feat.name, "total": total, "theirs": threat.total}
        table.tell("LW-3", text, *working, tone="miss" if holds else "hit", **words)
        if not holds:
            self._ride(board, table, me, "hit")

    def _suffer(self, board: War, table: Table, me: Fighter, method: Defense | None, working: list[Rolled]) -> None:
        threat, total = self.threat, sum(rolled.total for rolled in working)
        if method == "evade" and total >= threat.total:
            table.tell("LW-24", "{who} Evades with {total}: a miss.", *working, tone="miss", who=me, total=total)
            me.exposed = ""
            return
        lost = wound(me, threat.past(total), threat.feat.tags, board.switches)
        _tell_hit(table, me, method, working, max(threat.total - total, 0), lost)
        self._ride(board, table, me, "hit", "damaging_hit" * bool(lost))
        strike_item(table, me, threat.is_critical, lost)
        if lost and (attacker := board.fighters.get(threat.by)):
            earn(table, attacker, threat.feat.skill, attacker.owed, "LW-59")
            attacker.owed = 0
        if lost and me.resolve <= 0:
            table.then(Brink(me.id))

    def _ride(self, board: War, table: Table, me: Fighter, *triggers: str) -> None:
        feat, attacker = self.threat.feat, board.fighters.get(self.threat.by)
        if attacker and (riders := feat.at(*triggers)):
            land(board, table, feat.cause(attacker), me, riders)


def _tell_hit(table: Table, me: Fighter, method: str | None, working: list[Rolled], through: int, lost: int) -> None:
    """How much a foe really loses would give away its Weaknesses and buffers."""
    text = "{who} {method}s with {total}: " if method in (*PHYSICAL, "ward") else "{who} defends with {total}: "
    text = (text if method else "{who} has no defense: ") + (
        "{through} gets through" if through else "nothing gets through"
    )
    if through and not lost:
        text += ", and does no harm"
    elif lost != through and me.is_open:
        text += ", and costs {lost} Resolve"
    words = {
        "method": (method or "").title(),
        "total": sum(one.total for one in working),
        "through": through,
        "lost": lost,
    }
    table.tell("LW-28" if through else "LW-25", text + ".", *working, tone="hit" if lost else "miss", who=me, **words)
