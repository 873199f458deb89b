"""At 0 health: the timer, fighting on and Triage (MA-34 to MA-38)."""

from rules.common.consequences import Owed
from rules.common.moving.walkable import make_room
from rules.engine.rolls import Roll
from rules.engine.steps import Table
from rules.mastery.combat.board import FighterStep, MasteryBoard
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.rolls import ForcedTrial, attribute_roll, percent_to_pass, secret_dc
from rules.mastery.combat.spell_loss import lose_spell
from rules.mastery.combat.standing_answers import ReactionOffer
from rules.mastery.sheet.terms import LifeState

_CONSCIOUS = ForcedTrial("MA-34", "{who} stays conscious.", "{who} can't stay conscious.")


def drop_what_cannot_continue(table: Table, me: Fighter) -> None:
    """Takes away the AP, spell and holds, and the seat on a mount, that the fighter's condition no longer allows."""
    me.ap = min(me.ap, me.max_ap)
    if me.mounted and (me.prone or not me.can_act):
        me.leave_saddle()
        me.prone = True
        table.tell("MA-49", "{who} falls from the saddle.", who=me)
    if not me.can_act:
        lose_spell(table, me, "Helpless")
        me.task, me.now.held, me.now.deflections, me.now.covering = None, 0, 0, None


def knock_down(board: MasteryBoard, table: Table, me: Fighter, life: LifeState, rule: str, text: str) -> None:
    """Puts a fighter at 0 health, as unconscious, stable or dead."""
    me.life, me.health, me.prone = life, 0, life != "dead"
    if me.mounted:
        me.leave_saddle()
    board.recount(me)
    if not me.is_dying:
        me.timer = 0
    table.tell(rule, text, tone="good" if life == "stable" else "grave", who=me)
    drop_what_cannot_continue(table, me)


def start_timer(board: MasteryBoard, me: Fighter) -> None:
    me.timer, me.fell_in = me.sheet.dying_rounds, board.round


def tick_dying_timer(board: MasteryBoard, table: Table, me: Fighter) -> None:
    """Counts the dying timer down by one round (MA-37)."""
    me.timer -= 1
    if me.timer > 0:
        table.tell("MA-37", "{who} is nearer to death.", who=me)
    else:
        knock_down(board, table, me, "dead", "MA-37", "Time runs out for {who}, who dies.")


def triage(board: MasteryBoard, table: Table, me: Fighter, patient: Fighter) -> None:
    table.tell("MA-38", "{who} gives Triage to {whom}.", who=me, whom=patient)
    knock_down(board, table, patient, "stable", "MA-38", "{who} is stable.")


def heal(board: MasteryBoard, me: Fighter, amount: int) -> None:
    """Restores health. Any health at all ends dying (MA-38)."""
    was_up, me.health = me.is_up, min(me.max_health, me.health + amount)
    if me.health:
        me.life, me.timer = "up", 0
        # Between fights there is no turn on which to stand up.
        me.prone = me.prone and bool(board.phase)
        if not was_up:
            make_room(board, me)


class StayConscious(FighterStep, frozen=True, tag="stay_conscious"):
    damage: int

    @property
    def owed(self) -> Owed:
        return Owed(self.who, "trial to stay conscious")

    def stakes_of(self, board: MasteryBoard, roll: Roll) -> str:
        return f"{percent_to_pass(board.fighters[self.who], roll, self.damage)} to stay conscious: DC {self.damage}."

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        if me.life != "fighting_on":
            return
        dc = secret_dc(me, "Health damage", self.damage, "MA-34")
        if _CONSCIOUS.attempt(board, table, me, attribute_roll(me, "endurance", "endurance"), dc):
            table.then(StandOrDrop(me.id))
        else:
            knock_down(board, table, me, "unconscious", "MA-34", "{who} falls, dying.")


class OfferFightOn(ReactionOffer, frozen=True):
    purpose, verb, refusal, rule = "fight_on", "Fight on", "Drop", "MA-34"

    def heading(self, board: MasteryBoard, me: Fighter) -> tuple[str, str]:
        return "Fight on?", f"The timer stands at {me.timer} either way. On your feet, every wound risks a Trauma."


class StandOrDrop(FighterStep, frozen=True, tag="stand_or_drop"):
    @property
    def owed(self) -> Owed:
        return Owed(self.who, "choice to fight on")

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        if me.life != "fighting_on":
            return
        if OfferFightOn(me.id).is_taken(table, me):
            table.tell("MA-34", "{who} fights on, dying.", tone="grave", who=me)
        else:
            knock_down(board, table, me, "unconscious", "MA-34", "{who} drops, dying.")
