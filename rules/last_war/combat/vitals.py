"""Healing, Fatigue, Piety and Corruption, and the death that they can bring."""

from rules.engine.events import SECRET
from rules.engine.steps import Table
from rules.last_war.combat.board import Moment, War
from rules.last_war.combat.fighter import Fighter

_GRACE = 4
"""LW-52: this much Piety restores Hope, and this much Corruption takes it."""


def die(board: War, table: Table, fighter: Fighter, rule: str, text: str = "{who} dies.") -> None:
    """LW-43, LW-49. Only someone with a career can be brought back."""
    has_career = fighter.side == "party" and fighter.sheet.origin.race is not None
    fighter.dead, fighter.hope, fighter.near_death, fighter.reprieved = True, False, False, False
    fighter.revivable, fighter.died_in = has_career and not fighter.revival_tried, board.round
    if has_career or (board.moment and board.moment.who == fighter.id):
        board.moment = Moment(fighter.id, "dead")
    table.tell(rule, text, tone="grave", who=fighter)


def heal(fighter: Fighter, resolve: int = 0, stamina: int = 0, mana: int = 0) -> None:
    """LW-46, LW-57. It tells nothing: the next line of the log carries the changes."""
    if not fighter.dead:
        sheet = fighter.sheet
        fighter.resolve = min(fighter.resolve + resolve, sheet.max_resolve)
        fighter.stamina = max(0, min(fighter.stamina + stamina, sheet.max_stamina))
        fighter.mana = max(0, min(fighter.mana + mana, sheet.max_mana))
        fighter.near_death &= fighter.resolve <= 1


def tire(board: War, table: Table, fighter: Fighter, fatigue: int) -> None:
    """LW-53: the total decides at once, up or down."""
    if fighter.dead or not fatigue:
        return
    before, endurance = fighter.fatigue, fighter.sheet.endurance
    fighter.fatigue = min(max(0, before + fatigue), 999)
    was, past = max(before - endurance, 0), max(fighter.fatigue - endurance, 0)
    if past >= 3:
        die(board, table, fighter, "LW-53", "{who} dies of exhaustion.")
    elif past == 2 != was:
        table.tell("LW-53", "{who} collapses, Unconscious with Fatigue.", tone="grave", who=fighter)
    elif past < 2 <= was:
        table.tell("LW-53", "{who} comes round.", tone="good", who=fighter)
    elif past == 1 != was:
        _tell(table, fighter, "LW-53", "{who} is too tired to hope, and is Doomed.", "grave")
    else:
        _tell(table, fighter, "LW-53", "{who} tires." if fatigue > 0 else "{who} is less tired.", "quiet")


def sway(board: War, table: Table, fighter: Fighter, piety: int = 0, corruption: int = 0) -> None:
    """LW-52."""
    if fighter.dead or not (piety or corruption):
        return
    balance = max(0, fighter.piety + piety) - max(0, fighter.corruption + corruption)
    fighter.piety, fighter.corruption = max(balance, 0) % _GRACE, max(-balance, 0) % _GRACE
    _tell(table, fighter, "LW-52", f"The spirit of {{who}} {'darkens' if corruption > piety else 'clears'}.", "quiet")
    if balance >= _GRACE:
        fighter.hope = True
        _tell(table, fighter, "LW-52", "Piety restores the Hope of {who}.", "good")
    for _ in range(max(-balance, 0) // _GRACE):
        if not fighter.hope:
            die(board, table, fighter, "LW-52", "Corruption finds no Hope to take, and {who} dies.")
            return
        fighter.hope = False
        _tell(table, fighter, "LW-52", "Corruption takes the Hope of {who}.", "grave")


def _tell(table: Table, fighter: Fighter, rule: str, text: str, tone: str) -> None:
    table.tell(rule, text, tone=tone if fighter.is_open else SECRET, who=fighter)
