"""Drawing from a bag (PO-2, PO-6)."""

from msgspec.structs import replace

from rules.common.abilities.model import ActiveEffect
from rules.common.abilities.modifiers import has_reroll, modifiers_of, reroll
from rules.engine.bag import Bag
from rules.engine.rolls import Modifier, Modifiers, Roll, Rolled, add_up
from rules.engine.steps import Table
from rules.position.combat.board import PositionBoard
from rules.position.combat.fighter import Fighter, Hand
from rules.position.sheet.model import MOST_DRAWN

TRIGGERS = {"party": "M", "foes": "!"}
_STYLE = "a Style"
RESERVE, KEYWORD = "Reserve", "Keyword: "
"""An edge is the first of these, or the second with a Keyword after it."""


def in_style(board: PositionBoard, fighter: Fighter, style: str) -> Fighter:
    """A copy of the fighter that has the Style's abilities, or the fighter itself if there is no Style (PO-17)."""
    for one in board.styles if style else ():
        if one.id == style:
            return replace(
                fighter, active=(*fighter.active, ActiveEffect(one.name, abilities=one.abilities, by=_STYLE))
            )
    return fighter


def _draw(fighter: Fighter, purpose: str, title: str, count: int, about: str, edge: str, parts: Modifiers = ()) -> Roll:
    tokens = fighter.sheet.tokens
    if edge == RESERVE:
        count = min(count + 1, MOST_DRAWN)
    elif edge:
        parts += (Modifier(edge.removeprefix(KEYWORD), 1, "PO-21"),)
    if fighter.active or fighter.sheet.passives:
        parts += modifiers_of(fighter, about)
        count = max(1, min(count + add_up(modifiers_of(fighter, "tokens")), MOST_DRAWN))
    return Roll(fighter.id, purpose, title, Bag(count if count <= len(tokens) else len(tokens), tokens), parts)


def attack_draw(board: PositionBoard, fighter: Fighter, edge: str = "") -> Roll:
    sheet = fighter.sheet
    count = sheet.outright.draws or board.options.draws(sheet.prowess.rank)
    return _draw(fighter, "draw", "Performance", count, "attack", edge, (sheet.power,))


def ability_draw(board: PositionBoard, fighter: Fighter, ability: str, edge: str = "") -> Roll:
    """PO-15: no Power."""
    return _draw(fighter, "ability", ability, board.options.draws(fighter.sheet.rank_in(ability)), "check", edge)


def as_drawn(fighter: Fighter, about: str, draw: Rolled) -> Rolled:
    """The draw, with the modifiers that depend on what its tokens show."""
    if not (fighter.active or fighter.sheet.passives):
        return draw
    more = tuple(one for one in modifiers_of(fighter, about, draw) if one not in draw.roll.modifiers)
    return replace(draw.roll, modifiers=draw.roll.modifiers + more).showing(draw.faces, draw.typed) if more else draw


def redraw(board: PositionBoard, table: Table, fighter: Fighter, about: str, failed: Rolled) -> Rolled:
    """A failed draw, before `as_drawn`, made again if the fighter has a reroll for it (PO-20)."""
    again = reroll(board, table, fighter, about, failed)
    # The fighter may be a copy, in a Style.
    own = board.fighters[fighter.id]
    own.uses_spent, own.active = fighter.uses_spent, tuple(one for one in fighter.active if one.by != _STYLE)
    return as_drawn(fighter, about, again)


def draw_against(
    board: PositionBoard, table: Table, fighter: Fighter, about: str, roll: Roll, difficulty: int
) -> Rolled:
    (first,) = table.roll(roll)
    draw = as_drawn(fighter, about, first)
    if meets(draw.total, difficulty) or not has_reroll(fighter, about):
        return draw
    return redraw(board, table, fighter, about, first)


def show_hand(board: PositionBoard, fighter: Fighter, draw: Rolled) -> None:
    tokens = [fighter.sheet.tokens[face] for face in draw.faces]
    fighter.hand = Hand(tuple((token.value, token.mark) for token in tokens), draw.total, board.exchange)


def has_mark(fighter: Fighter, draw: Rolled, mark: str) -> bool:
    return any(fighter.sheet.tokens[face].mark == mark for face in draw.faces)


def has_trigger(fighter: Fighter, draw: Rolled) -> bool:
    return has_mark(fighter, draw, TRIGGERS[fighter.side])


def meets(total: int, difficulty: int) -> bool:
    return total >= difficulty
