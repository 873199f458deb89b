"""Rolling for a Trauma, and giving one (MA-36, MA-39)."""

from msgspec.structs import replace

from rules.common.consequences import Owed
from rules.engine.dice import Dice
from rules.engine.odds import chance, percent
from rules.engine.rolls import Roll
from rules.engine.steps import Table
from rules.mastery.combat.board import FighterStep, MasteryBoard
from rules.mastery.combat.dying import StayConscious, drop_what_cannot_continue
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.rolls import ForcedTrial, attribute_roll, percent_to_pass, secret_dc
from rules.mastery.sheet.model import MAX_TRAUMAS
from rules.mastery.sheet.traumas import Trauma, Wound

_DEADLY = ForcedTrial("MA-36", "{who} is spared the worst of that blow.", "That blow wounds {who} deeply.")


def give_trauma(table: Table, me: Fighter, row: Trauma, face: int, dc: int = 6) -> None:
    wound = Wound(row, level=me.sheet.level, dc=dc)
    if row.paired:
        wound = replace(wound, side="left" if face * 2 <= row.low + row.high else "right")
    fingers = table.roll(Roll(me.id, "finger", "Which finger", Dice(1, 10))) if "finger" in row.effects else ()
    for rolled in fingers:
        wound = replace(wound, finger=rolled.raw, side="left" if rolled.raw <= 5 else "right")
    me.sheet = replace(me.sheet, traumas=(*me.sheet.traumas, wound)[:MAX_TRAUMAS])
    me.infected = min(3, me.infected + ("festering" in row.effects))
    text = "{who} suffers a Trauma: {name}. {does}."
    table.tell("MA-39", text, *fingers, tone="grave", who=me, name=wound.name, does=row.effects_text)
    drop_what_cannot_continue(table, me)


def trauma_at(board: MasteryBoard, face: int) -> Trauma | None:
    return next((row for row in board.traumas if row.low <= face <= row.high), None)


def roll_trauma(board: MasteryBoard, table: Table, me: Fighter, dc: int = 6) -> bool:
    """Rolls on the Trauma table, and returns whether a Trauma came of it. A Close Call gives none."""
    (rolled,) = table.roll(Roll(me.id, "trauma", "Trauma", Dice(1, 100)))
    row = trauma_at(board, rolled.raw)
    table.tell("MA-39", "{who} rolls on the Trauma table." if row else "A Close Call for {who}.", rolled, who=me)
    if row:
        give_trauma(table, me, row, rolled.raw, dc)
    return row is not None


class RollForWound(FighterStep, frozen=True, tag="shock"):
    """Makes the rolls that follow health damage, in the order of MA-36."""

    damage: int
    traumas: int
    has_fallen: bool
    is_deadly: bool
    festering: int

    @property
    def owed(self) -> Owed:
        return Owed(self.who, "roll for the wound")

    def stakes_of(self, board: MasteryBoard, roll: Roll) -> str:
        if roll.purpose == "deadly":
            dc = board.options.deadly_dc
            return f"{percent_to_pass(board.fighters[self.who], roll, dc)} to be spared a Trauma: DC {dc}."
        if roll.purpose == "trauma":
            return f"{percent(chance(lambda rolled: not trauma_at(board, rolled.raw), roll))} for a Close Call."
        return ""

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        due = self.traumas
        if self.is_deadly:
            roll = attribute_roll(me, "deadly", "endurance")
            due += not _DEADLY.attempt(
                board, table, me, roll, secret_dc(me, "Deadly", board.options.deadly_dc, "MA-36")
            )
        suffered = [roll_trauma(board, table, me, self.festering) for _ in range(due)]
        if self.has_fallen or any(suffered):
            table.then(StayConscious(me.id, self.damage))
