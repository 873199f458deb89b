"""Losing a spell that has been declared (MA-30)."""

from rules.engine.steps import Table
from rules.mastery.combat.board import FighterStep, MasteryBoard
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.rolls import casting_roll, passes, roll_trial, secret_dc


def _tone(me: Fighter, tone: str) -> str:
    """A foe's spell is a secret until its declaration has been shown."""
    return tone if me.now.shown else "secret"


def lose_spell(table: Table, me: Fighter, why: str) -> None:
    spell, me.now.casting = me.sheet.spell(me.now.casting), ""
    if spell:
        me.spent += min(spell.magan, me.magan)
        text = "{who} loses {spell} and its magan: {why}."
        table.tell("MA-30", text, tone=_tone(me, "grave"), who=me, spell=spell.name, why=why)


class Miscast(FighterStep, frozen=True, tag="miscast"):
    damage: int

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        if spell := me.sheet.spell(me.now.casting):
            rolled = roll_trial(board, table, me, casting_roll(me, "miscast", spell.form), self.damage)
            keeps_spell = passes(rolled, self.damage)
            text = "{who} holds on to the spell." if keeps_spell else "{who} falters."
            table.tell(
                "MA-30", text, rolled, secret_dc(me, "Health damage", self.damage, "MA-30"), tone=_tone(me, ""), who=me
            )
            if not keeps_spell:
                lose_spell(table, me, "a Miscast")
