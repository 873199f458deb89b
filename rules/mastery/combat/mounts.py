"""Riding (MA-49)."""

from rules.common.spacing import squares_around
from rules.engine.rolls import Roll
from rules.engine.steps import Table
from rules.mastery.combat.board import FighterStep, MasteryBoard
from rules.mastery.combat.bonuses import RollAgainstDc
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.rolls import ForcedTrial, chance_to_pass, percent_to_pass, secret_dc, trial_roll

_CALMING = ForcedTrial("MA-49", "{who} calms the mount.", "{who}'s mount is still frightened.")
_STEADYING = ForcedTrial("MA-49", "{who} keeps the mount steady.", "{who}'s mount takes fright.")


def riding_roll(me: Fighter) -> RollAgainstDc:
    steps = me.sheet.tiers.charisma, me.sheet.mastery("riding")
    return trial_roll(me, "riding", "Riding trial", steps, about=("charisma", "riding"))


def chance_to_calm(me: Fighter) -> float:
    return chance_to_pass(me, riding_roll(me), me.mount.nerves) if me.mount else 0


def mount_objection(board: MasteryBoard, me: Fighter, do: str) -> str | None:
    if do == "dismount":
        return None if me.mounted else "You aren't in the saddle."
    if do == "calm":
        return None if me.mount and me.mount_is_frightened else "There is no frightened mount to calm."
    if me.mounted or not me.sheet.gear.mount:
        return "There is nothing to mount."
    if me.prone:
        return "Stand up first."
    is_near = me.mount_at is None or me.mount_at in me.squares or me.mount_at in squares_around(board.grid, me)
    return None if is_near else "The mount is where it was left, out of reach."


def handle_mount(board: MasteryBoard, table: Table, me: Fighter, do: str) -> None:
    if do == "calm":
        table.then(HoldMount(me.id))
    elif do == "mount":
        me.take_saddle()
        board.note_abilities(me)
        table.tell("MA-49", "{who} mounts.", who=me)
    else:
        me.leave_saddle()
        table.tell("MA-49", "{who} dismounts.", who=me)


class HoldMount(FighterStep, frozen=True, tag="hold_mount"):
    """A Riding trial, to calm a frightened mount or to keep a calm one from taking fright."""

    def stakes_of(self, board: MasteryBoard, roll: Roll) -> str:
        me = board.fighters[self.who]
        dc = me.mount.nerves if me.mount else 0
        return f"{percent_to_pass(me, roll, dc)} to have the mount in hand: DC {dc}."

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        if (mount := me.mount) and me.can_act:
            trial = _CALMING if me.mount_is_frightened else _STEADYING
            dc = secret_dc(me, mount.name, mount.nerves, "MA-49")
            me.mount_is_frightened = not trial.attempt(board, table, me, riding_roll(me), dc)
