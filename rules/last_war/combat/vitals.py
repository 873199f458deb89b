"""Healing, Fatigue, Piety and Corruption, and the death that they can bring."""

from rules.engine.events import SECRET
from rules.engine.steps import Table
from rules.last_war.combat.board import BrinkState, LastWarBoard
from rules.last_war.combat.fighter import Fighter


def die(board: LastWarBoard, table: Table, fighter: Fighter, rule: str, text: str = "{who} dies.") -> None:
    """Kills a fighter. Only a character of the party who has a Race can be revived (LW-43, LW-49)."""
    has_career = fighter.side == "party" and fighter.sheet.origin.race is not None
    fighter.dead, fighter.hope, fighter.near_death, fighter.reprieved = True, False, False, False
    fighter.revivable, fighter.died_in = has_career and not fighter.revival_tried, board.round
    if has_career or (board.moment and board.moment.who == fighter.id):
        board.moment = BrinkState(fighter.id, "dead")
    table.tell(rule, text, tone="grave", who=fighter)


def heal(fighter: Fighter, resolve: int = 0, stamina: int = 0, mana: int = 0) -> None:
    """Changes the pools (LW-46, LW-57). It logs nothing, since the next line of the log carries the changes."""
    if not fighter.dead:
        sheet = fighter.sheet
        fighter.resolve = min(fighter.resolve + resolve, sheet.max_resolve)
        fighter.stamina = max(0, min(fighter.stamina + stamina, sheet.max_stamina))
        fighter.mana = max(0, min(fighter.mana + mana, sheet.max_mana))
        fighter.near_death &= fighter.resolve <= 1


def add_fatigue(board: LastWarBoard, table: Table, fighter: Fighter, fatigue: int) -> None:
    """Adds or removes Fatigue, and applies what the new total means at once (LW-53)."""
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


def add_piety_or_corruption(
    board: LastWarBoard, table: Table, fighter: Fighter, piety: int = 0, corruption: int = 0
) -> None:
    """Nets Piety against Corruption, and restores or takes Hope when either reaches its limit (LW-52)."""
    if fighter.dead or not (piety or corruption):
        return
    limit = board.options.spirit_limit
    balance = max(0, fighter.piety + piety) - max(0, fighter.corruption + corruption)
    fighter.piety, fighter.corruption = max(balance, 0) % limit, max(-balance, 0) % limit
    _tell(table, fighter, "LW-52", f"{{who}}'s spirit {'darkens' if corruption > piety else 'clears'}.", "quiet")
    if balance >= limit:
        fighter.hope = True
        _tell(table, fighter, "LW-52", "Piety restores {who}'s Hope.", "good")
    for _ in range(max(-balance, 0) // limit):
        if not fighter.hope:
            die(board, table, fighter, "LW-52", "Corruption finds no Hope to take, and {who} dies.")
            return
        fighter.hope = False
        _tell(table, fighter, "LW-52", "Corruption takes {who}'s Hope.", "grave")


def _tell(table: Table, fighter: Fighter, rule: str, text: str, tone: str) -> None:
    table.tell(rule, text, tone=tone if fighter.is_open else SECRET, who=fighter)
