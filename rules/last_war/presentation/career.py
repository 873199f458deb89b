"""The career part of a sheet: money, Class and Renown."""

from typing import Any

from rules.last_war.combat.board import LastWarBoard
from rules.last_war.downtime import goods, money, renown, repairs
from rules.last_war.sheet import career
from rules.last_war.sheet.career import CLASSES, FORTUNE_FOR_CLASS, GOLD_PER_MARK, IMPACT_TO_RISE, MARKS_TO_RISE


def career_statement(board: LastWarBoard, who: str) -> dict[str, Any]:
    fighter = board.fighters[who]
    held, is_bought = fighter.sheet.career, "bought_marks" in board.switches
    above = CLASSES[CLASSES.index(held.station) + 1 :][:1]
    return {
        "gold": career.in_gold(money.gold(fighter)),
        "fortune": renown.fortune(board, fighter).total,
        "marks": renown.marks(board, fighter),
        "marks_to_rise": MARKS_TO_RISE.get(held.station),
        "mark": GOLD_PER_MARK[held.station],
        "next_class": [(station, FORTUNE_FOR_CLASS[station]) for station in above],
        "impact_to_rise": IMPACT_TO_RISE.get(held.renown),
        "buys_marks": is_bought,
        "is_due": renown.rise_due(board, fighter) is not None,
        "can_repair": bool(repairs.damaged_things(fighter.sheet)),
        "can_harvest": bool(goods.surroundings_of(board).lodes),
    }
