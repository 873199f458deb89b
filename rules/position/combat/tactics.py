"""What each side would do. Pairing reads no figures, since players can see who is suggested."""

from rules.position.combat.board import PositionBoard
from rules.position.combat.edges import edges_of
from rules.position.combat.fighter import Fighter
from rules.position.combat.track import END

USUAL_ATTACK, USUAL_FEAT = 5, 4
"""Difficulties."""


def next_pair(board: PositionBoard) -> tuple[Fighter, Fighter]:
    """The Hero who has waited longest, against an ambusher, or else their last opponent, or else whoever is idlest."""
    hero = min(board.standing("party"), key=lambda one: one.paired_in)

    def reluctance(enemy: Fighter) -> tuple[bool, bool, bool, int]:
        return enemy.hiding == "still", enemy.hiding != "ambush", enemy.id != hero.opponent, enemy.paired_in

    return hero, min(board.standing("foes"), key=reluctance)


def edge(board: PositionBoard, hero: Fighter, enemy: Fighter) -> str:
    """An edge is kept for when the Hero is behind, since every Clash then costs a Wound. Keywords come back sooner."""
    if not enemy.aware or board.position_of(hero.id, enemy.id) >= 0:
        return ""
    return next(iter(edges_of(board, hero)), "")


def wants_shield(bare: int, shielded: int) -> bool:
    """Whether to use the Shield: when it saves a Wound, or keeps its bearer off the end of the track."""
    return bare < 0 <= shielded or bare == -END


def wants_to_yield(fighter: Fighter) -> bool:
    nature = fighter.sheet.nature
    is_last_wound = not fighter.is_protected and fighter.wounds + 1 >= nature.wound_capacity
    return fighter.side == "foes" and nature.yields and is_last_wound
