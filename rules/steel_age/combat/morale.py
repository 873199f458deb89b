"""Whether the foes hold (SA-64)."""

from rules.common.refereeing.giving_up import give_up
from rules.engine.steps import Table
from rules.steel_age.combat.board import BoardStep, SteelAgeBoard, Unit
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.rolls import beats, roll_for

MARK, SHOCK_MARK = 8, 10


def _next_trigger(
    board: SteelAgeBoard, unit: Unit, members: list[Fighter], fallen: list[Fighter]
) -> tuple[str, int] | None:
    """Use up one trigger, the leader's first, and give its reason and CM."""
    if fallen and not unit.leader_checked and any(member.leader for member in fallen):
        unit.leader_checked = True
        return "their leader is down", MARK
    if not unit.losses_checked and len(fallen) * 2 >= len(members) and _is_outnumbered(board):
        unit.losses_checked = True
        return "half of them are down", MARK
    if unit.shocks:
        unit.shocks -= 1
        return "after a shock", SHOCK_MARK
    return None


def _is_outnumbered(board: SteelAgeBoard) -> bool:
    sides = [fighter.side for fighter in (*board.up_on("party"), *board.up_on("foes")) if not fighter.is_lurking]
    return sides.count("party") >= 2 * sides.count("foes")


class Morale(BoardStep, frozen=True, tag="morale"):
    """One morale check, and then itself again in case another is due."""

    unit: str

    def run(self, board: SteelAgeBoard, table: Table) -> None:
        members, fallen, wavering = [], [], []
        for one in board.fighters.values():
            if one.side == "foes" and one.unit == self.unit and not one.is_lurking:
                members.append(one)
                if not one.is_up:
                    fallen.append(one)
                elif not one.committed:
                    wavering.append(one)
        if not wavering or not (trigger := _next_trigger(board, board.units[self.unit], members, fallen)):
            return
        why, mark = trigger
        places = {id: place for place, id in enumerate(board.order)}
        standing = [member for member in members if member.is_up]
        commander = min(standing, key=lambda one: (-one.sheet.level("command"), places.get(one.id, len(places))))
        (check,) = table.roll(roll_for(commander, "morale", "Morale", (commander.sheet.rank_bonus("command"),)))
        if beats(check, mark):
            table.tell("SA-64", "The foes hold their nerve ({why}, CM {mark}).", check, why=why, mark=mark)
            table.then(self)
            return
        table.tell("SA-64", "The foes break ({why}, CM {mark}).", check, tone="good", why=why, mark=mark)
        for member in wavering:
            give_up(board, table, member, "fled", "SA-64")
