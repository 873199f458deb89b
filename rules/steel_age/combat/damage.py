"""Hits, Health and the Trauma Check."""

from rules.common.consequences import Owed
from rules.common.wording import figure
from rules.engine.odds import chance, percent
from rules.engine.rolls import Modifier, Modifiers, Roll, Rolled, Sum, add_up
from rules.engine.steps import Table
from rules.steel_age.combat.board import FighterStep, SteelAgeBoard
from rules.steel_age.combat.conditions import drop_out, interrupt_task, remove_condition
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.movement import after_move
from rules.steel_age.combat.rolls import TWO_DICE


def damage_of(attacker: Fighter, raw_margin: int, modifiers: Modifiers) -> Sum:
    """A blow's damage, as a sum (SA-50)."""
    return Sum(attacker.id, "Damage", (Modifier("Raw margin", raw_margin, "SA-50"), *modifiers))


def resilience_of(target: Fighter) -> Sum:
    return Sum(target.id, "Resilience", target.sheet.resilience + target.melee_bonuses("resilience"), private=True)


def loss_from(damage: Sum, resilience: Sum) -> int:
    """SA-51: nothing lost is a graze."""
    return max(0, add_up(damage.modifiers) - add_up(resilience.modifiers))


def hit(
    board: SteelAgeBoard,
    table: Table,
    target: Fighter,
    damage: Sum,
    rule: str,
    text: str,
    *rolls: Rolled,
    **words: object,
) -> None:
    """Land a blow. `text` tells it, with {whom} for the target and {lands} for "wounds" or "grazes"."""
    resilience = resilience_of(target)
    loss = loss_from(damage, resilience)
    beyond = lose_health(board, target, loss)
    count_hit(board, target)
    working: tuple[Rolled | Sum, ...] = (*rolls, damage, resilience)
    lands = "hits" if target.shows == "nothing" else "wounds" if loss else "grazes"
    table.tell(rule, text, *working, tone="hit", whom=target, lands=lands, **words)
    reel(board, table, target)
    face_trauma(board, table, target, beyond)


def count_hit(board: SteelAgeBoard, target: Fighter) -> None:
    """SA-51: every hit tires, whatever else it does."""
    target.now.fatigue_due += 1
    target.now.hit = True
    target.now.hit_in_melee |= board.phase == "press"


def reel(board: SteelAgeBoard, table: Table, target: Fighter) -> None:
    interrupt_task(table, target, "hit")
    if "asleep" in target.conditions:
        remove_condition(table, target, "asleep")
        after_move(board, table)


def lose_health(board: SteelAgeBoard, fighter: Fighter, loss: int) -> int | None:
    """Take Health away, and give the Wound Margin if a Trauma Check is due (SA-61)."""
    beyond = loss - fighter.health
    fighter.health = max(0, -beyond)
    if loss <= 0 or beyond < 0 or fighter.life == "dead":
        return None
    fighter.life = "bleeding"
    board.recount(fighter)
    return beyond


def face_trauma(board: SteelAgeBoard, table: Table, fighter: Fighter, wound_margin: int | None) -> None:
    if wound_margin is not None:
        drop_out(board, table, fighter)
        table.then(Trauma(fighter.id, wound_margin))


def die(board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
    was_up, fighter.health, fighter.life = fighter.is_up, 0, "dead"
    if was_up:
        board.recount(fighter)
    drop_out(board, table, fighter)


def trauma_limit(board: SteelAgeBoard, fighter: Fighter, wound_margin: int) -> Sum:
    parts = (
        Modifier("Toughness score", fighter.sheet.attributes.toughness, "SA-61"),
        Modifier("Wound Margin", -wound_margin, "SA-61"),
        *[part for part in fighter.penalty if part.rule == "SA-7" and "harsh_trauma" in board.switches],
    )
    return Sum(fighter.id, "Must not roll above", parts, private=True)


class Trauma(FighterStep, frozen=True, tag="trauma"):
    """SA-61: the one roll that must come in low."""

    wound_margin: int

    @property
    def owed(self) -> Owed:
        return Owed(self.who, "Trauma Check")

    def stakes_of(self, board: SteelAgeBoard, roll: Roll) -> str:
        limit = trauma_limit(board, board.fighters[self.who], self.wound_margin)
        lives = chance(lambda check: check.total <= limit.total, roll)
        working = " − ".join(f"{part.label} {abs(part.value)}" for part in limit.modifiers if part.value)
        if not lives:
            return f"Certain death: even a 2 is above {figure(limit.total)} ({working})."
        return f"{percent(lives)} to live: roll {limit.total} or less ({working})."

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        if fighter.life != "bleeding":
            if fighter.life != "dead":
                table.tell("SA-61", "{who} is spared the Trauma Check, by the GM's word.", who=fighter)
            return
        limit = trauma_limit(board, fighter, self.wound_margin)
        (check,) = table.roll(Roll(fighter.id, "trauma", "Trauma Check", TWO_DICE))
        if check.total <= limit.total:
            table.tell("SA-61", "{who} falls, alive but Bleeding Out.", check, limit, tone="grave", who=fighter)
        else:
            die(board, table, fighter)
            table.tell("SA-61", "{who} dies of the wound.", check, limit, tone="grave", who=fighter)
