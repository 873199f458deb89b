"""What one unit keeps up on another: holds (LW-42), Persistent spells (LW-37) and a seat in the saddle (LW-69)."""

from rules.common.hiding import reveal_adjacent
from rules.common.moving.walkable import make_room
from rules.engine.steps import Table
from rules.last_war.combat.board import War, WarStep
from rules.last_war.combat.fighter import Fighter
from rules.last_war.sheet.conditions import Condition


def keeps_up(caster: Fighter, name: str) -> bool:
    return any(spell.name == name for spell in caster.sustained)


def borne_by(board: War, keeper: Fighter, source: str) -> list[Fighter]:
    """Everyone who is under one hold or spell."""
    return [
        one
        for one in board.fighters.values()
        if (keeper.id, source)
        in [(tie.by, tie.source) for tie in one.conditions] + [(b.by, b.source) for b in one.boons]
    ]


def kept_by(board: War, keeper: Fighter) -> list[str]:
    """The names of the spells and holds that it could let go."""
    holds = [tie.source for one in board.fighters.values() for tie in one.conditions if tie.by == keeper.id]
    return list(dict.fromkeys([*[spell.name for spell in keeper.sustained], *holds]))


def let_go(board: War, table: Table, keeper: Fighter, source: str) -> None:
    is_spell = keeps_up(keeper, source)
    keeper.sustained = [spell for spell in keeper.sustained if spell.name != source]
    for one in board.fighters.values():
        one.conditions = [tie for tie in one.conditions if (tie.by, tie.source) != (keeper.id, source)]
        one.boons = [boon for boon in one.boons if (boon.by, boon.source) != (keeper.id, source)]
    if is_spell:
        table.tell("LW-37", "{who} no longer keeps up {spell}.", who=keeper, spell=source)
    else:
        table.tell("LW-42", "{who} lets go.", who=keeper)


def _stands(board: War, bearer: Fighter, by: str, source: str, is_hold: bool) -> bool:
    keeper = board.fighters.get(by)
    if keeper is None:
        # Between fights, a keeper may simply have no part in this procedure.
        return not board.round
    has_leverage = is_hold and not keeper.is_helpless and (not board.round or board.can_touch(keeper, bearer))
    return has_leverage or keeps_up(keeper, source)


def _slip(board: War, table: Table, fighter: Fighter) -> None:
    fighter.boons = [one for one in fighter.boons if not one.by or _stands(board, fighter, one.by, one.source, False)]
    for tie in [one for one in fighter.conditions if one.by]:
        if not _stands(board, fighter, tie.by, tie.source, bool(tie.escape)):
            end_condition(table, fighter, tie, "LW-42")


def end_condition(table: Table, fighter: Fighter, condition: Condition, rule: str) -> None:
    fighter.conditions.remove(condition)
    if not (fighter.dead or fighter.has(condition.name)):
        table.tell(rule, "{who} is no longer {what}.", tone="quiet", who=fighter, what=label(condition.name))


def label(condition: str) -> str:
    return "in Stasis" if condition == "stasis" else condition.title()


def dismount(board: War, rider: Fighter) -> None:
    if rider.riding:
        rider.riding = ""
        make_room(board, rider)


def settle(board: War, table: Table) -> None:
    """End whatever can no longer be kept up, and find whoever can no longer hide."""
    for one in board.fighters.values():
        if one.sustained and (one.dead or one.is_unconscious):
            for spell in one.sustained:
                let_go(board, table, one, spell.name)
    for one in board.fighters.values():
        if one.conditions or one.boons:
            _slip(board, table, one)
        if one.riding and not (one.is_up and (mount := board.up(one.riding)) and mount.at == one.at):
            dismount(board, one)
            table.tell("LW-69", "{who} is out of the saddle.", who=one)
    if board.round:
        reveal_adjacent(board, table)


class Settle(WarStep, frozen=True, tag="settle"):
    def run(self, board: War, table: Table) -> None:
        settle(board, table)
