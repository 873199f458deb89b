"""Clashes, and the Momentum that they give (SA-41 to SA-44)."""

from collections.abc import Sequence

from rules.common.spacing import is_in_rear_of
from rules.engine.geometry import is_behind
from rules.engine.rolls import Roll, Rolled
from rules.engine.steps import Table
from rules.steel_age.combat.board import BoardStep, SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.modifiers import after_rerolls, settled
from rules.steel_age.combat.rolls import roll_for

Pair = tuple[Fighter, Fighter]


def clash_roll(fighter: Fighter, opponent: Fighter) -> Roll:
    sheet = fighter.sheet
    modifiers = sheet.clash + fighter.melee_perk("clash") if sheet.perks else sheet.clash
    return roll_for(fighter, "clash", "Clash", modifiers, opponent.id)


def margin_of(ours: Rolled, theirs: Rolled) -> int:
    return ours.total - theirs.total


def has_named(fighter: Fighter, other: Fighter) -> bool:
    return fighter.now.declared is not None and fighter.now.declared.target == other.id


def is_in_rear(fighter: Fighter, other: Fighter) -> bool:
    """SA-24, SA-43: by how `other` faced before turning to a target."""
    facing = other.now.turned_from or other.facing
    # The usual case is asked for so often that a call less shows in a forecast.
    if fighter.size == other.size:
        return is_behind(other.at, facing, fighter.at)
    return is_in_rear_of(other, facing, fighter)


def _handicap(fighter: Fighter, opponent: Fighter) -> str:
    if "prone" in fighter.conditions:
        return "Prone"
    return "Blind" if "blind" in fighter.conditions and "blind" not in opponent.conditions else ""


def automatic_margin(one: Fighter, other: Fighter) -> tuple[int, str] | None:
    """SA-43: the sign of `one`'s margin, and why, in a Clash that takes no dice."""
    if one.conditions or other.conditions:
        mine, theirs = _handicap(one, other), _handicap(other, one)
        if mine or theirs:
            return bool(theirs) - bool(
                mine
            ), "neither can fight well" if mine and theirs else f"the {mine or theirs} lose"
    strikes = has_named(one, other) and is_in_rear(one, other)
    is_struck = has_named(other, one) and is_in_rear(other, one)
    return None if strikes == is_struck else (1 if strikes else -1, "from the rear")


def _pairs(board: SteelAgeBoard, standing: Sequence[Fighter]) -> list[Pair]:
    """Each pair once, led by one who named the other."""
    pairs: list[Pair] = []
    led: dict[str, str] = {}
    for fighter in standing:
        if not (declared := fighter.now.declared) or declared.target == fighter.momentum:
            continue
        target = None if led.get(declared.target) == fighter.id else board.up(declared.target)
        if target and target.momentum != fighter.id and board.are_adjacent(fighter, target):
            led[fighter.id] = target.id
            pairs.append((fighter, target))
    return pairs


def _decide(table: Table, one: Fighter, other: Fighter, margin: int, why: str = "", *rolls: Rolled) -> None:
    """Give or take Momentum by a Clash's margin (SA-42)."""
    rule, ending = ("SA-43", " ({why}).") if why else ("SA-42", ".")
    winner, loser = (one, other) if margin >= 0 else (other, one)
    loser.now.won_every_clash = False
    if margin == 0:
        winner.now.won_every_clash = False
        table.tell(rule, "{who} and {whom} Clash to a tie" + ending, *rolls, tone="miss", who=one, whom=other, why=why)
        return
    loser.now.lost_clash = True
    if has_named(winner, loser) and winner.can_hold_momentum:
        winner.momentum, text = loser.id, "{who} wins the Clash and takes Momentum over {whom}"
    else:
        text = "{who} fends off {whom}"
    table.tell(rule, text + ending, *rolls, who=winner, whom=loser, why=why)


class Clashes(BoardStep, frozen=True, tag="clashes"):
    def run(self, board: SteelAgeBoard, table: Table) -> None:
        standing = board.standing()
        contested: list[Pair] = []
        calls: list[Roll] = []
        for one, other in _pairs(board, standing):
            if other.conditions and not other.is_aware:
                self._ambush(table, one, other)
            elif verdict := automatic_margin(one, other):
                _decide(table, one, other, *verdict)
            else:
                contested.append((one, other))
                calls += clash_roll(one, other), clash_roll(other, one)
        rolls = iter(table.roll(*calls))
        for one, other in contested:
            first, second = next(rolls), next(rolls)
            if one.active or one.sheet.passives or other.active or other.sheet.passives:
                first, second = after_rerolls(board, table, settled(one, first), settled(other, second), margin_of)
            _decide(table, one, other, first.total - second.total, "", first, second)
        for fighter in standing:
            if fighter.now.declared and fighter.now.declared.disengage:
                self._try_to_disengage(table, fighter)

    def _ambush(self, table: Table, fighter: Fighter, target: Fighter) -> None:
        if fighter.can_hold_momentum:
            fighter.momentum = target.id
            table.tell("SA-52", "{who} catches {whom} unaware and takes Momentum.", who=fighter, whom=target)

    def _try_to_disengage(self, table: Table, fighter: Fighter) -> None:
        if fighter.now.won_every_clash:
            fighter.now.disengaging, fighter.momentum = True, None
            table.tell("SA-44", "{who} gives up the attack, to Disengage.", who=fighter)
        else:
            table.tell("SA-44", "{who} can't get clear, and fights on.", tone="miss", who=fighter)
