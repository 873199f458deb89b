"""Moves, the ground that they cross, and the reactions that they provoke (MA-26 to MA-28, MA-40)."""

from rules.common.battlefield import FEET
from rules.common.brushes import Brush
from rules.common.fields import choices_of
from rules.common.hiding import reveal_adjacent
from rules.common.moving.moves import tell_move
from rules.common.moving.walkable import Path, WalkableArea, make_room, path_until_ambush
from rules.engine.geometry import squares_apart
from rules.engine.maps import Square
from rules.engine.rolls import Modifier
from rules.engine.steps import Table
from rules.mastery.combat import attack_rolls
from rules.mastery.combat.attacks import ReactionAttack, start_attack
from rules.mastery.combat.board import BoardStep, FighterStep, MasteryBoard
from rules.mastery.combat.damage import Damage, give_condition
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.rolls import ForcedTrial, attribute_roll, secret_dc, trial_roll
from rules.mastery.sheet.terms import DAMAGE_TYPES

COVERED_FEET = 30
_HAZARD_TIMES = [("entering", "On entering"), ("moving", "For each square"), ("ending", "On ending a turn")]
BRUSHES = (
    Brush("difficult", "Rugged", "Each square costs two."),
    Brush(
        "unstable",
        "Unstable",
        "An Agility trial, or fall Prone.",
        settings=[("DC", [(str(dc), str(dc)) for dc in (6, 2, 4, 8, 10, 12, 16)])],
    ),
    Brush(
        "hazardous",
        "Hazardous",
        "It does 1 damage, whatever the resistance.",
        settings=[("Type", choices_of(DAMAGE_TYPES)), ("When", _HAZARD_TIMES)],
    ),
    Brush("cover", "Cover", "Cover 1 and 2 hinder aim. Cover 3 bars a shot.", "cover", [("Cover", choices_of("123"))]),
    Brush("height", "Height", "The higher has Dominance.", "height", [("Height", choices_of("12345"))]),
)
_FOOTING = ForcedTrial("MA-28", "{who} crosses the Unstable ground.", "{who} slips.")
_STUMBLE = ForcedTrial("MA-40", "{who} doesn't Stumble.", "{who} Stumbles.")


def speed_of(me: Fighter) -> int:
    """The squares in the fighter's next move, before terrain (MA-27)."""
    sheet, effects = me.sheet, me.sheet.body.effects
    if "no_walking" in effects:
        return 0
    if me.prone:
        return 1
    speed: int = 3 + sheet.tiers.agility - sheet.small + sheet.nature.size + getattr(sheet.nature, sheet.nature.gait)
    speed -= effects["limp"]
    speed = max(1, speed // 2 if "half_speed" in effects or me.exhausted == 3 else speed)
    return speed + speed // 2 if me.now.running else speed


def walkable_area(board: MasteryBoard, me: Fighter) -> WalkableArea:
    return WalkableArea(board, me, speed_of(me), flat=me.prone or me.sheet.nature.gait == "fly")


def _terrain(board: MasteryBoard, me: Fighter, square: Square) -> tuple[str, ...]:
    """The name of a square's terrain, followed by its two settings."""
    ground = board.grid.ground.get(square) if me.sheet.nature.gait != "fly" else None
    return (ground.terrain, *ground.detail, "", "") if ground else ("open", "", "")


def is_dangerous(board: MasteryBoard, me: Fighter, square: Square) -> bool:
    return square in board.grid.ground and _terrain(board, me, square)[0] in ("hazardous", "unstable")


def hazard_steps(board: MasteryBoard, me: Fighter, *moments: str) -> list[BoardStep]:
    name, kind, when, *_ = _terrain(board, me, me.at)
    if name != "hazardous" or (when or "entering") not in moments:
        return []
    harm = next((harm for harm in DAMAGE_TYPES if harm == kind), DAMAGE_TYPES[0])
    return [Damage(me.id, ((harm, (Modifier("Hazardous ground", 1, "MA-28"),)),))]


def start_move(board: MasteryBoard, table: Table, me: Fighter, path: Path, toward: str = "") -> None:
    """Queues a move whose AP have been paid."""
    me.now.moves += 1
    me.now.running = True
    table.then(Walk(me.id, path_until_ambush(board, table, me, path), me.prone), EndMove(me.id, toward))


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
        for place, square in enumerate(self.path):
            if square not in board.grid.steps[me.at]:
                return
            if left := tuple([watcher.id for watcher in watchers if _leaves_reach(board, watcher, me.at, square)]):
                rest = Walk(me.id, self.path[place:], self.crawling, self.passed + left)
                table.then(*[ReactionAttack(id, me.id, "reprisal") for id in left], rest)
                return
            before, me.at = me.at, square
            if square in board.grid.ground and (steps := _terrain_steps(board, me, before)):
                table.then(*steps, Walk(me.id, self.path[place + 1 :], self.crawling, self.passed))
                return


def _leaves_reach(board: MasteryBoard, watcher: Fighter, here: Square, there: Square) -> bool:
    weapon = watcher.weapon
    was_in_reach = attack_rolls.reaches(board, watcher, weapon, here)
    return was_in_reach and not attack_rolls.reaches(board, watcher, weapon, there)


def _terrain_steps(board: MasteryBoard, me: Fighter, before: Square) -> list[BoardStep]:
    name, dc, *_ = ground = _terrain(board, me, me.at)
    is_new = ground != _terrain(board, me, before)
    if name == "unstable" and is_new and not me.prone:
        return [KeepFooting(me.id, int(dc) if dc.isdecimal() else 6)]
    return hazard_steps(board, me, "moving", "entering") if is_new else hazard_steps(board, me, "moving")


class KeepFooting(FighterStep, frozen=True, tag="keep_footing"):
    dc: int

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        tier = me.sheet.tiers.agility
        roll = trial_roll(me, "footing", "Agility trial", (tier, tier), me.sheet.body.trial_penalties(["balance"]))
        if not _FOOTING.attempt(table, me, roll, secret_dc(me, "Unstable", self.dc, "MA-28")):
            give_condition(table, me, "prone", 1, "MA-28")


class EndMove(FighterStep, frozen=True, tag="halt"):
    toward: str = ""

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        if not me.is_up:
            return
        make_room(board, me)
        tell_move(board, table, "MA-27", me, self.toward)
        reveal_adjacent(board, table)
        if me.now.moves == 2 and not me.prone and _stumbles(table, me):
            give_condition(table, me, "prone", 1, "MA-40")
        table.then(*[CoveringShot(other.id, me.id) for other in board.fighters.values() if other.now.covering])


def _stumbles(table: Table, me: Fighter) -> bool:
    body = me.sheet.body
    if "falls" in body.effects or not body.stumble:
        return "falls" in body.effects
    roll = attribute_roll(me, "stumble", "physique")
    return not _STUMBLE.attempt(table, me, roll, secret_dc(me, "Stumble", body.stumble, "MA-40"))


class CoveringShot(FighterStep, frozen=True, tag="covering_shot"):
    """Shoots at an enemy who has moved under Covering Fire (MA-15)."""

    mover: str

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        mover, now, weapon = board.up(self.mover), me.now, me.weapon
        if not (mover and now.covering and weapon.is_ranged) or mover.side == me.side or mover.hiding:
            return
        if (
            len(now.covered) == 2
            or mover.id in now.covered
            or squares_apart(mover.at, now.covering) * FEET > COVERED_FEET
        ):
            return
        if not (
            attack_rolls.weapon_objection(board, me, weapon) or attack_rolls.target_objection(board, me, weapon, mover)
        ):
            now.covered += (mover.id,)
            start_attack(table, me, weapon, mover, "covering")
