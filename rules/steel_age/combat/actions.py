"""What a segment can be spent on (SA-30)."""

from msgspec import Struct

from rules.common.abilities.actions import objection_to
from rules.common.abilities.using import UseAbility
from rules.common.drawing import draw, draw_objection
from rules.common.moving.doors import door_objection, toggle_door
from rules.common.moving.locks import LockTask, lock_objection, try_lock
from rules.common.moving.moves import Movement, tell_move
from rules.common.spacing import squares_around
from rules.engine.maps import Square
from rules.engine.steps import Table
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.conditions import add_condition
from rules.steel_age.combat.consumables import UseThing, throw, throw_objection
from rules.steel_age.combat.fighter import Fighter, Task
from rules.steel_age.combat.killing import Kill, is_at_mercy
from rules.steel_age.combat.movement import after_move, walk, walkable_area
from rules.steel_age.combat.panic import RallyCheck, shaken_near
from rules.steel_age.combat.perks import EndPerk, begin_perk, perk_objection
from rules.steel_age.combat.rescue import StabilizeCheck, Struggle
from rules.steel_age.combat.shots import Shoot, shot_objection
from rules.steel_age.combat.spells import SURROUNDINGS, CastWorking, target_objection
from rules.steel_age.sheet.entries import Working
from rules.steel_age.sheet.gear import GEAR
from rules.steel_age.sheet.legality import tier_objection


class BaseAction(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    def objection(self, board: SteelAgeBoard, me: Fighter) -> str | None:
        return None

    def continues(self, task: Task) -> bool:
        """Whether this is the task's second segment. Anything else breaks it off (SA-32)."""
        return False

    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        raise NotImplementedError


class Wait(BaseAction, frozen=True, tag="wait"):
    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        table.tell("SA-30", "{who} waits.", tone="quiet", who=me)


def stuck_objection(me: Fighter) -> str | None:
    if "restrained" in me.conditions:
        return "The Restrained can't move."
    return "The Prone must Stand first." if "prone" in me.conditions else None


def disengage_objection(fighter: Fighter) -> str | None:
    """Why the fighter can't Disengage, if they can't (SA-49, SA-56, SA-58)."""
    if fighter.committed:
        return "The Committed never Disengage."
    if "prone" in fighter.conditions:
        return "The Prone can't Disengage."
    return "The Restrained can't Disengage." if "restrained" in fighter.conditions else None


class Move(BaseAction, Movement, frozen=True, tag="move", tag_field="do"):
    def objection(self, board: SteelAgeBoard, me: Fighter) -> str | None:
        return stuck_objection(me) or self.obstacle(walkable_area(board, me))

    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        walk(board, table, me, self.path or self.route(walkable_area(board, me)))
        tell_move(board, table, "SA-23", me, self.toward)
        after_move(board, table)


def bow_objection(me: Fighter) -> str | None:
    if not me.sheet.gear.bow:
        return "No ranged weapon."
    if "blind" in me.conditions:
        return "The Blind can't shoot."
    return "Reload first." if me.reloads_due else None


class Aim(BaseAction, frozen=True, tag="aim"):
    target: str

    def objection(self, board: SteelAgeBoard, me: Fighter) -> str | None:
        return bow_objection(me) or shot_objection(board, me, board.up(self.target))

    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        target = board.fighters[self.target]
        me.task = Task("aim", target.id)
        me.face(target)
        table.tell("SA-31", "{who} aims at {whom}.", who=me, whom=target)


class Release(BaseAction, frozen=True, tag="release"):
    target: str = ""
    """Empty for whoever was aimed at."""
    perk: str = ""

    def continues(self, task: Task) -> bool:
        return task.kind == "aim" and self.target in ("", task.target)

    def objection(self, board: SteelAgeBoard, me: Fighter) -> str | None:
        aim = me.task if me.task and self.continues(me.task) else None
        if not aim and "snap_shots" not in board.switches:
            return bow_objection(me) or "Aim first."
        target = board.up(aim.target if aim else self.target)
        return bow_objection(me) or shot_objection(board, me, target) or perk_objection(me, self.perk, ranged=True)

    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        aim, me.task = me.task, None
        if not aim:
            me.face(board.fighters[self.target])
        shot = Shoot(me.id, aim.target if aim else self.target, self.perk, aimed=bool(aim))
        if self.perk and me.sheet.has_elaborate_perks:
            begin_perk(board, table, me, self.perk, board.fighters[shot.target])
            table.then(shot, EndPerk(me.id, self.perk))
        else:
            table.then(shot)


class Reload(BaseAction, frozen=True, tag="reload"):
    def objection(self, board: SteelAgeBoard, me: Fighter) -> str | None:
        return None if me.reloads_due else "Already loaded."

    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        me.reloads_due -= 1
        table.tell("SA-31", "{who} is reloading." if me.reloads_due else "{who} has reloaded.", tone="quiet", who=me)


class Ready(BaseAction, frozen=True, tag="ready"):
    """SA-39: a carried weapon or shield takes the place of the one in hand."""

    thing: str
    slot: str

    def objection(self, board: SteelAgeBoard, me: Fighter) -> str | None:
        return draw_objection(GEAR, me, self.thing, self.slot)

    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        draw(GEAR, board, table, "SA-39", me, self.thing, self.slot)
        board.note_abilities(me)
        if self.slot == "bow" and me.sheet.gear.bow:
            me.reloads_due = me.sheet.gear.bow.reload


class Use(BaseAction, frozen=True, tag="use"):
    thing: str
    target: str = ""

    def objection(self, board: SteelAgeBoard, me: Fighter) -> str | None:
        return UseThing(me.id, self.thing, self.target).objection(board)

    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        UseThing(me.id, self.thing, self.target).run(board, table)


class Throw(BaseAction, frozen=True, tag="throw"):
    thing: str
    target: str

    def objection(self, board: SteelAgeBoard, me: Fighter) -> str | None:
        return throw_objection(board, me, self.thing, board.up(self.target))

    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        throw(board, table, me, self.thing, board.fighters[self.target])


class AbilityAction(BaseAction, frozen=True, tag="ability"):
    """SA-94."""

    ability: str
    target: str = ""
    square: Square | None = None

    def objection(self, board: SteelAgeBoard, me: Fighter) -> str | None:
        return objection_to(board, me, self.ability, self.target, self.square)

    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        table.then(UseAbility(me.id, self.ability, self.target, self.square))


def working_objection(me: Fighter, working: Working) -> str | None:
    return "A ritual can't be cast in a fight." if working.ritual else tier_objection(me.sheet, working)


class Cast(BaseAction, frozen=True, tag="cast"):
    working: str
    target: str = ""
    """Empty for the caster."""

    def _working(self, me: Fighter) -> Working | None:
        return next((working for working in me.sheet.workings if working.id == self.working), None)

    def objection(self, board: SteelAgeBoard, me: Fighter) -> str | None:
        if not (working := self._working(me)):
            return "The caster doesn't know that Working."
        if self.target == SURROUNDINGS:
            return working_objection(me, working) or ("This Working is for an enemy." if working.resist else None)
        target = board.fighters.get(self.target or me.id)
        return working_objection(me, working) or target_objection(board, me, working, target)

    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        target, working = board.fighters.get(self.target, me), self._working(me)
        me.task = Task("cast", target.id, working, self.target == SURROUNDINGS)
        me.face(target)
        text = "{who} begins {working}." if target is me else "{who} begins {working} on {whom}."
        table.tell("SA-31", text, who=me, working=working and working.name, whom=target)


class Complete(BaseAction, frozen=True, tag="complete"):
    def continues(self, task: Task) -> bool:
        return task.kind == "cast"

    def objection(self, board: SteelAgeBoard, me: Fighter) -> str | None:
        return None if me.task and me.task.working else "No Working has been begun."

    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        task, me.task = me.task, None
        if task and task.working:
            table.then(CastWorking(me.id, task.working, SURROUNDINGS if task.on_surroundings else task.target))


class Stabilize(BaseAction, frozen=True, tag="stabilize"):
    target: str

    def continues(self, task: Task) -> bool:
        return task.kind == "stabilize" and task.target == self.target

    def objection(self, board: SteelAgeBoard, me: Fighter) -> str | None:
        patient = board.fighters.get(self.target)
        if not patient or patient.life != "bleeding":
            return "Only someone Bleeding Out can be Stabilized."
        return None if board.can_touch(me, patient) else "Not adjacent."

    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        if me.task:
            me.task = None
            table.then(StabilizeCheck(me.id, self.target))
        else:
            me.task = Task("stabilize", self.target)
            table.tell("SA-36", "{who} kneels to tend {whom}.", who=me, whom=board.fighters[self.target])


class GoProne(BaseAction, frozen=True, tag="prone"):
    def objection(self, board: SteelAgeBoard, me: Fighter) -> str | None:
        return "Already Prone." if "prone" in me.conditions else None

    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        add_condition(board, table, me, "prone")


class Stand(BaseAction, frozen=True, tag="stand"):
    def objection(self, board: SteelAgeBoard, me: Fighter) -> str | None:
        return None if "prone" in me.conditions else "Already standing."

    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        del me.conditions["prone"]
        table.tell("SA-30", "{who} stands up.", tone="quiet", who=me)


class TakeCover(BaseAction, frozen=True, tag="cover"):
    def objection(self, board: SteelAgeBoard, me: Fighter) -> str | None:
        if me.taking_cover:
            return "Already in cover."
        return "No low cover is adjacent." if board.grid.cover.isdisjoint(squares_around(board.grid, me)) else None

    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        me.taking_cover = True
        table.tell("SA-34", "{who} takes cover.", tone="quiet", who=me)


class BreakFree(BaseAction, frozen=True, tag="break_free"):
    def objection(self, board: SteelAgeBoard, me: Fighter) -> str | None:
        if "restrained" not in me.conditions:
            return "Not Restrained."
        return None if board.phase == "closing" else "Only on a Closing turn."

    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        table.then(Struggle(me.id))


class Rally(BaseAction, frozen=True, tag="rally"):
    def objection(self, board: SteelAgeBoard, me: Fighter) -> str | None:
        if not me.sheet.is_a_leader:
            return "It takes the Leadership path."
        return None if shaken_near(board, me) else "No ally near is Panicked or Frightened."

    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        table.then(RallyCheck(me.id))


class Finish(BaseAction, frozen=True, tag="finish"):
    target: str

    def objection(self, board: SteelAgeBoard, me: Fighter) -> str | None:
        victim = board.fighters.get(self.target)
        if not (victim and victim.side != me.side and is_at_mercy(victim) and board.can_touch(me, victim)):
            return "Only an adjacent enemy who is asleep, bound or Incapacitated."
        return None if me.sheet.weapon.lethal else "It takes a lethal weapon."

    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        table.then(Kill(me.id, self.target))


class Door(BaseAction, frozen=True, tag="door"):
    door: str

    def objection(self, board: SteelAgeBoard, me: Fighter) -> str | None:
        return door_objection(board, me, self.door)

    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        toggle_door(board, table, "SA-37", me, self.door)
        after_move(board, table)


class WorkLock(BaseAction, frozen=True, tag="lock"):
    task: LockTask
    door: str

    def objection(self, board: SteelAgeBoard, me: Fighter) -> str | None:
        return lock_objection(board, me, self.task, self.door)

    def take(self, board: SteelAgeBoard, table: Table, me: Fighter) -> None:
        try_lock(board, table, "SA-37", me, self.task, self.door)


Action = (
    Wait
    | Move
    | Aim
    | Release
    | Reload
    | Ready
    | Use
    | Throw
    | AbilityAction
    | Cast
    | Complete
    | Stabilize
    | GoProne
    | Stand
    | TakeCover
    | BreakFree
    | Rally
    | Finish
    | Door
    | WorkLock
)
