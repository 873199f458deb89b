"""Hits, Health and the Trauma Check."""

from rules.common.abilities.stopping import after_damage
from rules.common.abilities.triggers import after_hit
from rules.common.consequences import Owed
from rules.common.entries import Entry
from rules.common.wording import figure
from rules.engine.odds import percent
from rules.engine.rolls import Modifier, Modifiers, Roll, Rolled, Sum, add_up
from rules.engine.steps import Table
from rules.steel_age.combat.board import FighterStep, SteelAgeBoard
from rules.steel_age.combat.conditions import drop_out, interrupt_task, remove_condition
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.modifiers import added_to, after_reroll, chance_to_pass
from rules.steel_age.combat.movement import after_move
from rules.steel_age.combat.rolls import TWO_DICE


def damage_of(attacker: Fighter, raw_margin: int, modifiers: Modifiers) -> Sum:
    """A blow's damage, as a sum (SA-50)."""
    return Sum(attacker.id, "Damage", (Modifier("Raw margin", raw_margin, "SA-50"), *modifiers))


def ability_damage(board: SteelAgeBoard, target: Fighter, name: str, amount: int, harm_type: str) -> Sum:
    parts = [Modifier(name, amount, "SA-93")]
    if harm_type == "cold" and "chilled" in target.conditions:
        parts.append(Modifier("Chilled", board.options.chilled_lethality, "SA-59"))
    return Sum("", "Damage", tuple(parts))


def resilience_of(target: Fighter, element: str = "", at_hand: Rolled | None = None) -> Sum:
    parts = target.sheet.resilience + (target.melee_perk("resilience") if target.sheet.perks else ())
    if target.active or target.sheet.passives:
        parts += added_to(target, "resilience", f"{element}_resilience", at_hand=at_hand)
    return Sum(target.id, "Resilience", parts, private=True)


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
    at_hand: Rolled | None = None,
    weapon: Entry | None = None,
    element: str = "",
    **words: object,
) -> None:
    """Land a blow. `text` tells it, with {whom} for the target and {lands} for "wounds" or "grazes".

    `at_hand` is the roll that struck it.
    """
    resilience = resilience_of(target, element, at_hand)
    loss = loss_from(damage, resilience)
    beyond = lose_health(board, target, loss)
    count_hit(board, target)
    working: tuple[Rolled | Sum, ...] = (*rolls, damage, resilience)
    lands = "hits" if target.shows == "nothing" else "wounds" if loss else "grazes"
    table.tell(rule, text, *working, tone="hit", whom=target, lands=lands, **words)
    if element and loss:
        after_damage(board, table, target, [element])
    reel(board, table, target)
    face_trauma(board, table, target, beyond)
    if board.has_abilities and (attacker := board.fighters.get(damage.owner)):
        after_hit(board, table, attacker, target, at_hand, wounded=loss > 0, weapon=weapon)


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


def trauma_limit(board: SteelAgeBoard, fighter: Fighter, wound_margin: int, at_hand: Rolled | None = None) -> Sum:
    parts = (
        Modifier("Toughness score", fighter.sheet.attributes.toughness, "SA-61"),
        Modifier("Wound Margin", -wound_margin, "SA-61"),
        *[part for part in fighter.penalty if part.rule == "SA-7" and "harsh_trauma" in board.switches],
    )
    if fighter.active or fighter.sheet.passives:
        parts += added_to(fighter, "trauma", at_hand=at_hand)
    return Sum(fighter.id, "Must not roll above", parts, private=True)


class Trauma(FighterStep, frozen=True, tag="trauma"):
    """SA-61: the one roll that must come in low."""

    wound_margin: int

    @property
    def owed(self) -> Owed:
        return Owed(self.who, "Trauma Check")

    def stakes_of(self, board: SteelAgeBoard, roll: Roll) -> str:
        fighter = board.fighters[self.who]
        limit = trauma_limit(board, fighter, self.wound_margin)
        lives = chance_to_pass(
            fighter, roll, lambda check: check.total <= trauma_limit(board, fighter, self.wound_margin, check).total
        )
        terms = [
            f"{'+' if part.value > 0 else '−'} {part.label} {abs(part.value)}" for part in limit.modifiers if part.value
        ]
        working = " ".join(terms).removeprefix("+ ")
        if not lives:
            return f"Certain death: even a 2 is above {figure(limit.total)} ({working})."
        return f"{percent(lives)} to live: roll {limit.total} or less ({working})."

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        if fighter.life != "bleeding":
            if fighter.life != "dead":
                table.tell("SA-61", "{who} is spared the Trauma Check, by the GM's ruling.", who=fighter)
            return
        (check,) = table.roll(Roll(fighter.id, "trauma", "Trauma Check", TWO_DICE))
        limit = trauma_limit(board, fighter, self.wound_margin, check)
        if check.total > limit.total and (fighter.active or fighter.sheet.passives):
            check = after_reroll(board, table, check)
            limit = trauma_limit(board, fighter, self.wound_margin, check)
        if check.total <= limit.total:
            table.tell("SA-61", "{who} falls, alive but Bleeding Out.", check, limit, tone="grave", who=fighter)
        else:
            die(board, table, fighter)
            table.tell("SA-61", "{who} dies of the wound.", check, limit, tone="grave", who=fighter)
