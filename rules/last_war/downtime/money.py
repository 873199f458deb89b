"""Paying and being paid (LW-66). Sums are in hundredths of a Gold."""

from msgspec.structs import replace

from rules.common.holdings.trade import Payment
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.last_war.combat.fighter import Fighter
from rules.last_war.sheet.career import GOLD, in_gold


def gold(fighter: Fighter) -> int:
    """All that the fighter can spend, in hundredths of a Gold."""
    return fighter.purse * GOLD + fighter.sheet.career.change


def revise_career(fighter: Fighter, **fields: object) -> None:
    fighter.revise(career=replace(fighter.sheet.career, **fields))


def require_funds(fighter: Fighter, hundredths: int, what: str) -> None:
    if hundredths > gold(fighter):
        raise Illegal(f"{what} costs {in_gold(hundredths)}, and {fighter.name} has {in_gold(gold(fighter))}.")


def pay(table: Table, fighter: Fighter, hundredths: int, what: str) -> None:
    """Takes money from the fighter. `what` is the ledger's reason, such as "Instruction in Aim"."""
    require_funds(fighter, hundredths, what)
    _change_purse(table, fighter, -hundredths, what, "{who} pays {sum}, and has {left}. {what}.")


def receive(table: Table, fighter: Fighter, hundredths: int, what: str) -> None:
    _change_purse(table, fighter, hundredths, what, "{who} receives {sum}, and has {left}. {what}.")


def _change_purse(table: Table, fighter: Fighter, hundredths: int, what: str, text: str) -> None:
    if hundredths:
        whole, change = divmod(gold(fighter) + hundredths, GOLD)
        if whole != fighter.purse:
            fighter.transact(Payment(what, whole - fighter.purse))
        revise_career(fighter, change=change)
        words = {"sum": in_gold(abs(hundredths)), "left": in_gold(gold(fighter)), "what": what}
        table.tell("LW-66", text, tone="quiet", who=fighter, **words)
