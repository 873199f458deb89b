"""What ties one fighter to another: holds (LW-42), Persistent spells (LW-37) and riding (LW-69)."""

from rules.common.abilities.durations import end_active, end_where
from rules.common.hiding import reveal
from rules.common.holdings.structures import is_destroyed
from rules.common.moving.doors import doors_in_reach
from rules.common.moving.walkable import make_room
from rules.common.refereeing.referee import look_around
from rules.engine.steps import Table
from rules.last_war.combat.board import BoardStep, LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.sheet.conditions import Condition


def is_sustaining(caster: Fighter, name: str) -> bool:
    return any(spell.name == name for spell in caster.sustained)


def affected_by(board: LastWarBoard, keeper: Fighter, source: str) -> list[Fighter]:
    """The fighters who are under one of the keeper's holds or spells."""
    return [
        fighter
        for fighter in board.fighters.values()
        if (keeper.id, source)
        in [(condition.by, condition.source) for condition in fighter.conditions]
        + [(one.by, one.name) for one in fighter.active if one.kept_up]
    ]


def sustained_by(board: LastWarBoard, keeper: Fighter) -> list[str]:
    """The names of the spells and holds that the keeper could end."""
    holds = [
        condition.source
        for fighter in board.fighters.values()
        for condition in fighter.conditions
        if condition.by == keeper.id
    ]
    return list(dict.fromkeys([*[spell.name for spell in keeper.sustained], *holds]))


def stop_sustaining(board: LastWarBoard, table: Table, keeper: Fighter, source: str) -> None:
    is_spell = is_sustaining(keeper, source)
    keeper.sustained = [spell for spell in keeper.sustained if spell.name != source]
    for fighter in list(board.fighters.values()):
        fighter.conditions = [
            condition for condition in fighter.conditions if (condition.by, condition.source) != (keeper.id, source)
        ]
        end_where(board, table, fighter, lambda one: one.kept_up and (one.by, one.name) == (keeper.id, source))
    if is_spell:
        table.tell("LW-37", "{who} no longer keeps up {spell}.", who=keeper, spell=source)
    else:
        table.tell("LW-42", "{who} lets go.", who=keeper)


def _is_still_sustained(board: LastWarBoard, bearer: Fighter, by: str, source: str, is_hold: bool) -> bool:
    keeper = board.fighters.get(by)
    if keeper is None:
        # Between fights, a keeper may simply have no part in this procedure.
        return not board.round
    has_leverage = is_hold and not keeper.is_helpless and (not board.round or board.can_touch(keeper, bearer))
    return has_leverage or is_sustaining(keeper, source)


def _drop_unsustained(board: LastWarBoard, table: Table, fighter: Fighter) -> None:
    for active in fighter.active:
        if active.kept_up and not _is_still_sustained(board, fighter, active.by, active.name, False):
            end_active(board, table, fighter, active)
    for condition in [existing for existing in fighter.conditions if existing.by]:
        if not _is_still_sustained(board, fighter, condition.by, condition.source, bool(condition.escape)):
            end_condition(table, fighter, condition, "LW-42")


def end_condition(table: Table, fighter: Fighter, condition: Condition, rule: str) -> None:
    fighter.conditions.remove(condition)
    if not (fighter.dead or fighter.has(condition.name)):
        table.tell(rule, "{who} is no longer {what}.", tone="quiet", who=fighter, what=condition_label(condition.name))


def condition_label(condition: str) -> str:
    return "in Stasis" if condition == "stasis" else condition.title()


def dismount(board: LastWarBoard, rider: Fighter) -> None:
    if rider.riding or rider.aboard:
        rider.riding = rider.aboard = ""
        make_room(board, rider)


def refresh_board(board: LastWarBoard, table: Table) -> None:
    """Ends the spells, holds and rides that can't go on, and reveals whoever can no longer hide."""
    for fighter in board.fighters.values():
        if fighter.sustained and (fighter.dead or fighter.is_unconscious):
            for spell in fighter.sustained:
                stop_sustaining(board, table, fighter, spell.name)
    for fighter in board.fighters.values():
        if fighter.conditions or fighter.active:
            _drop_unsustained(board, table, fighter)
        if fighter.riding and not (fighter.is_up and (mount := board.up(fighter.riding)) and mount.at == fighter.at):
            dismount(board, fighter)
            table.tell("LW-69", "{who} is out of the saddle.", who=fighter)
    if board.objects or board.braced or board.concealed:
        _refresh_positions(board, table)
    if board.round:
        look_around(board, table)


def come_into_view(board: LastWarBoard, table: Table, fighter: Fighter) -> None:
    """Ends the hiding of a foe, or of one of the party (LW-81)."""
    reveal(table, fighter)
    if fighter.id in board.concealed:
        board.concealed = tuple(id for id in board.concealed if id != fighter.id)
        table.tell("LW-81", "{who} is no longer hidden.", who=fighter)


def _refresh_positions(board: LastWarBoard, table: Table) -> None:
    for fighter in board.fighters.values():
        if fighter.aboard and is_destroyed(wreck := board.objects[fighter.aboard].component):
            dismount(board, fighter)
            fighter.conditions = [*[one for one in fighter.conditions if one.name != "prone"], Condition("prone")]
            table.tell("LW-84", "{who} is thrown from {name}, and is Prone.", who=fighter, name=wreck.name)
    for door, id in board.braced.items():
        bracer = board.up(id)
        is_held = bracer and not bracer.is_helpless and any(one.id == door for one in doors_in_reach(board, bracer))
        if door in board.grid.opened or not is_held:
            board.braced = {other: by for other, by in board.braced.items() if other != door}
            if bracer:
                table.tell("LW-82", "{who} no longer braces the door.", tone="quiet", who=bracer)
    for hider in board.named(board.concealed):
        if not hider.is_up or any(board.can_touch(hider, enemy) for enemy in board.up_on("foes")):
            come_into_view(board, table, hider)


class RefreshBoard(BoardStep, frozen=True, tag="settle"):
    def run(self, board: LastWarBoard, table: Table) -> None:
        refresh_board(board, table)


def riders_of(board: LastWarBoard, mount: Fighter) -> list[Fighter]:
    return [fighter for fighter in board.fighters.values() if fighter.riding == mount.id]
