"""A Hero's edge on one draw: a Keyword, or a point of Reserve (PO-21, PO-22)."""

from msgspec.structs import replace

from rules.common.abilities.model import Spent
from rules.engine.steps import Table
from rules.position.combat.board import PositionBoard
from rules.position.combat.fighter import Fighter
from rules.position.combat.rolls import KEYWORD, RESERVE, ability_draw, attack_draw
from rules.position.sheet.model import PROWESS


def keyword_edge(keyword: str) -> str:
    """Also its name among a fighter's spent uses, which is why it is cut short."""
    return (KEYWORD + keyword)[:60]


def is_spent(fighter: Fighter, edge: str) -> bool:
    return any(one.name.casefold() == edge.casefold() for one in fighter.uses_spent)


def edges_of(board: PositionBoard, fighter: Fighter, ability: str | None = None) -> list[str]:
    """Those that can be taken now, Keywords first. With no Ability, the draw is an attack."""
    if fighter.side != "party":
        return []
    edges = [
        edge for edge in map(keyword_edge, fighter.sheet.keywords_of(ability or PROWESS)) if not is_spent(fighter, edge)
    ]
    if fighter.sheet.reserve:
        usual, more = (
            ability_draw(board, fighter, ability, edge) if ability else attack_draw(board, fighter, edge)
            for edge in ("", RESERVE)
        )
        if more.source != usual.source:
            edges.append(RESERVE)
    return edges


def edge_objection(board: PositionBoard, fighter: Fighter, edge: str, ability: str | None = None) -> str | None:
    if not edge or edge in edges_of(board, fighter, ability):
        return None
    if fighter.side != "party":
        return "Only Heroes use Keywords and Reserve."
    if edge == RESERVE:
        return f"{fighter.name} {'can draw no more tokens' if fighter.sheet.reserve else 'has no Reserve'}."
    keyword = edge.removeprefix(KEYWORD)
    if is_spent(fighter, edge):
        return f"{fighter.name} has used “{keyword}”. It comes back after a rest."
    return f"“{keyword}” isn't a Keyword of {fighter.name}'s {ability or PROWESS}."


def spend_edge(board: PositionBoard, table: Table, fighter: Fighter, edge: str, ability: str | None = None) -> str:
    """Pay for an edge as its draw is made, so that a lapsed attack costs nothing. Empty if it has gone meanwhile."""
    if not edge or edge_objection(board, fighter, edge, ability):
        return ""
    if edge == RESERVE:
        fighter.sheet = replace(fighter.sheet, reserve=fighter.sheet.reserve - 1)
        table.tell("PO-22", "{who} spends Reserve for one more token.", who=fighter)
    else:
        fighter.uses_spent += (Spent(edge, 1, "rest"),)
        table.tell("PO-21", "{who} uses a Keyword: {keyword}.", who=fighter, keyword=edge.removeprefix(KEYWORD))
    return edge


def regain_reserve(board: PositionBoard, table: Table, fighter: Fighter, nights: int) -> None:
    reserve = min(fighter.sheet.reserve + nights, board.options.full_reserve)
    if fighter.side == "party" and reserve > fighter.sheet.reserve and not fighter.is_dead:
        fighter.sheet = replace(fighter.sheet, reserve=reserve)
        table.tell("PO-22", "{who} regains Reserve.", tone="good", who=fighter)
