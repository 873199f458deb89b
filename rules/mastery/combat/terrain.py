"""The kinds of ground, and what they do to whoever crosses them (MA-28)."""

from rules.common.brushes import Brush
from rules.common.fields import choices_of
from rules.engine.footprints import footprint
from rules.engine.maps import Ground, Square
from rules.engine.rolls import Modifier
from rules.engine.steps import Table
from rules.mastery.combat.board import BoardStep, FighterStep, MasteryBoard
from rules.mastery.combat.damage import Damage, give_condition
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.rolls import ForcedTrial, secret_dc, trial_roll
from rules.mastery.sheet.terms import DAMAGE_TYPES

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
        "It does a little damage, whatever the resistance.",
        settings=[("Type", choices_of(DAMAGE_TYPES)), ("When", _HAZARD_TIMES)],
    ),
    Brush("cover", "Cover", "Cover 1 and 2 hinder aim. Cover 3 bars a shot.", "cover", [("Cover", choices_of("123"))]),
    Brush("height", "Height", "The higher has Dominance.", "height", [("Height", choices_of("12345"))]),
)


_DANGEROUS = ("hazardous", "unstable")
_FOOTING = ForcedTrial("MA-28", "{who} crosses the Unstable ground.", "{who} slips.")


def _terrain(board: MasteryBoard, me: Fighter, square: Square) -> tuple[str, ...]:
    """The name of a square's terrain, and its two settings. Under someone large, any that is dangerous counts."""
    if me.size > 1:
        under = [board.grid.ground[one] for one in footprint(square, me.size) if one in board.grid.ground]
        square = next((ground.at for ground in under if is_dangerous_ground(me, ground)), square)
    ground = board.grid.ground.get(square) if me.sheet.nature.gait != "fly" else None
    return (ground.terrain, *ground.detail, "", "") if ground else ("open", "", "")


def is_dangerous_ground(me: Fighter, ground: Ground) -> bool:
    return ground.terrain in _DANGEROUS and me.sheet.nature.gait != "fly"


def is_dangerous(board: MasteryBoard, me: Fighter, square: Square) -> bool:
    """Whether it would be for the fighter to stand there."""
    return (square in board.grid.ground or me.size > 1) and _terrain(board, me, square)[0] in _DANGEROUS


def hazard_steps(board: MasteryBoard, me: Fighter, *moments: str) -> list[BoardStep]:
    name, kind, when, *_ = _terrain(board, me, me.at)
    if name != "hazardous" or (when or "entering") not in moments:
        return []
    harm = next((harm for harm in DAMAGE_TYPES if harm == kind), DAMAGE_TYPES[0])
    return [Damage(me.id, ((harm, (Modifier("Hazardous ground", board.options.hazard_damage, "MA-28"),)),))]


def terrain_steps(board: MasteryBoard, me: Fighter, before: Square) -> list[BoardStep]:
    name, dc, *_ = ground = _terrain(board, me, me.at)
    is_new = ground != _terrain(board, me, before)
    if name == "unstable" and is_new and not me.prone:
        return [KeepFooting(me.id, int(dc) if dc.isdecimal() else 6)]
    return hazard_steps(board, me, "moving", "entering") if is_new else hazard_steps(board, me, "moving")


class KeepFooting(FighterStep, frozen=True, tag="keep_footing"):
    dc: int

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        tier = me.sheet.tiers.agility
        roll = trial_roll(
            me, "footing", "Agility trial", (tier, tier), me.sheet.body.trial_penalties(["balance"]), about=("agility",)
        )
        if not _FOOTING.attempt(board, table, me, roll, secret_dc(me, "Unstable", self.dc, "MA-28")):
            give_condition(table, me, "prone", 1, "MA-28")
