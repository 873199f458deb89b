"""Moves, and the reactions that they provoke (MA-26, MA-27, MA-40)."""

from rules.common.battlefield import FEET
from rules.common.moving.halting import halted_path
from rules.common.moving.moves import tell_move
from rules.common.moving.walkable import Path, WalkableArea, make_room
from rules.common.refereeing.referee import look_around
from rules.engine.footprints import gap
from rules.engine.maps import Square
from rules.engine.rolls import add_up
from rules.engine.steps import Table
from rules.mastery.combat import attack_rolls
from rules.mastery.combat.attacks import ReactionAttack, start_attack
from rules.mastery.combat.board import FighterStep, MasteryBoard
from rules.mastery.combat.bonuses import bonuses
from rules.mastery.combat.damage import give_condition
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.rolls import ForcedTrial, attribute_roll, secret_dc
from rules.mastery.combat.terrain import (
    terrain_steps,
)

_STUMBLE = ForcedTrial("MA-40", "{who} doesn't Stumble.", "{who} Stumbles.")


def speed_of(me: Fighter) -> int:
    """The squares in the fighter's next move, before terrain (MA-27)."""
    sheet, effects = me.sheet, me.sheet.body.effects
    if me.mounted and (mount := me.mount):
        if me.mount_is_frightened:
            return 0
        return mount.speed + mount.speed // 2 if me.now.running else mount.speed
    if "no_walking" in effects:
        return 0
    speed = sheet.speed - effects.get("limp", 0)
    if (me.active or sheet.passives) and (bonus := add_up(bonuses(me, "speed"))):
        speed += bonus
        if speed <= 0 and bonus < 0:
            return 0
    if me.prone or sheet.lacks_a_crutch:
        return 1
    speed = max(1, speed // 2 if "half_speed" in effects or me.exhausted == 3 else speed)
    return speed + speed // 2 if me.now.running else speed


def why_rooted(me: Fighter) -> str:
    """For someone with no speed."""
    return "The mount is frightened, and must be calmed." if me.mount_is_frightened else "Cannot walk."


def walkable_area(board: MasteryBoard, me: Fighter) -> WalkableArea:
    return WalkableArea(board, me, speed_of(me), flat=me.prone or me.sheet.nature.gait == "fly")


def start_move(board: MasteryBoard, table: Table, me: Fighter, path: Path, toward: str = "") -> None:
    """Queues a move whose AP have been paid."""
    me.now.moves += 1
    me.now.running, me.faces = True, ""
    path, sequel = halted_path(board, table, me, path)
    table.then(Walk(me.id, path, me.prone), EndMove(me.id, toward), *sequel)


class Walk(FighterStep, frozen=True, tag="stride"):
    """Walks a path until something interrupts, then queues another `Walk` for the rest of it."""

    path: Path
    crawling: bool
    passed: tuple[str, ...] = ()
    """The enemies who have already had their chance of a reprisal."""

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        if not me.can_act or me.prone != self.crawling:
            return
        watchers = (
            [] if me.hiding else [enemy for enemy in board.hostiles(me) if enemy.ap and enemy.id not in self.passed]
        )
        onward = board.grid.for_size[me.size].steps
        for place, square in enumerate(self.path):
            if square not in onward[me.at]:
                return
            if left := tuple([watcher.id for watcher in watchers if _leaves_reach(board, watcher, me, square)]):
                rest = Walk(me.id, self.path[place:], self.crawling, self.passed + left)
                table.then(*[ReactionAttack(id, me.id, "reprisal") for id in left], rest)
                return
            before, me.at = me.at, square
            if (square in board.grid.ground or me.size > 1) and (steps := terrain_steps(board, me, before)):
                table.then(*steps, Walk(me.id, self.path[place + 1 :], self.crawling, self.passed))
                return


def _leaves_reach(board: MasteryBoard, watcher: Fighter, mover: Fighter, there: Square) -> bool:
    weapon = watcher.weapon
    was_in_reach = attack_rolls.reaches(board, watcher, weapon, mover.at, mover.size)
    return was_in_reach and not attack_rolls.reaches(board, watcher, weapon, there, mover.size)


class EndMove(FighterStep, frozen=True, tag="halt"):
    toward: str = ""

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        if not me.is_up:
            return
        make_room(board, me)
        tell_move(board, table, "MA-27", me, self.toward)
        look_around(board, table)
        if me.now.moves == 2 and not (me.prone or me.mounted) and _stumbles(board, table, me):
            give_condition(table, me, "prone", 1, "MA-40")
        table.then(*[CoveringShot(other.id, me.id) for other in board.fighters.values() if other.now.covering])


def _stumbles(board: MasteryBoard, table: Table, me: Fighter) -> bool:
    body = me.sheet.body
    if "falls" in body.effects or not body.stumble:
        return "falls" in body.effects
    roll = attribute_roll(me, "stumble", "physique")
    return not _STUMBLE.attempt(board, table, me, roll, secret_dc(me, "Stumble", body.stumble, "MA-40"))


class CoveringShot(FighterStep, frozen=True, tag="covering_shot"):
    """Shoots at an enemy who has moved under Covering Fire (MA-15)."""

    mover: str

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        mover, now, weapon = board.up(self.mover), me.now, me.weapon
        if not (mover and now.covering and weapon.is_ranged) or mover.side == me.side or mover.hiding:
            return
        if (
            len(now.covered) >= board.options.covering_shots
            or mover.id in now.covered
            or gap(mover.at, mover.size, now.covering, 1) * FEET > board.options.covered_feet
        ):
            return
        if not (
            attack_rolls.weapon_objection(board, me, weapon) or attack_rolls.target_objection(board, me, weapon, mover)
        ):
            now.covered += (mover.id,)
            start_attack(board, table, me, weapon, mover, "covering")
