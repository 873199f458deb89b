"""The Clash: draws, triggers, the shift, and what each side's Position costs it (PO-6 to PO-10)."""

from rules.engine.menu import Choice, Decision, Menu, Option
from rules.engine.rolls import Rolled
from rules.engine.steps import Question, Table
from rules.position.combat import tactics
from rules.position.combat.board import BoardStep, LastClash, PairStep, PositionBoard
from rules.position.combat.concession import OfferConcession, pay_for_position
from rules.position.combat.damage import apply_armor_trigger
from rules.position.combat.edges import spend_edge
from rules.position.combat.fighter import Fighter
from rules.position.combat.hits import LandHit
from rules.position.combat.rolls import as_drawn, attack_draw, in_style, redraw, show_hand
from rules.position.combat.track import END, TITLES, on_track, prices, shift_for


class Clash(PairStep, frozen=True, tag="clash"):
    style: str = ""
    edge: str = ""

    def between(self, board: PositionBoard, table: Table, hero: Fighter, enemy: Fighter) -> None:
        if enemy.hiding or not (hero.aware and enemy.aware):
            return
        edge = spend_edge(board, table, hero, self.edge)
        styled = in_style(board, hero, self.style)
        ours, theirs = table.roll(attack_draw(board, styled, edge), attack_draw(board, enemy))
        if is_affected := board.has_abilities or styled.is_affected or enemy.is_affected:
            ours, theirs = _with_abilities(board, table, styled, enemy, ours, theirs)
        show_hand(board, hero, ours)
        show_hand(board, enemy, theirs)
        table.tell("PO-6", "{hero} and {enemy} Clash.", ours, theirs, hero=hero, enemy=enemy)
        apply_armor_trigger(table, hero, ours, enemy)
        apply_armor_trigger(table, enemy, theirs, hero)
        board.last = LastClash(hero.id, enemy.id, ours.total, theirs.total, board.position_of(hero.id, enemy.id))
        board.phase = "shift"
        # The step ends here because the loser must see the totals before choosing.
        table.then(Shift(hero.id, enemy.id, ours.total, theirs.total))
        if is_affected and ours.total != theirs.total:
            winner, loser, draw = (hero, enemy, ours) if ours.total > theirs.total else (enemy, hero, theirs)
            table.then(LandHit(winner.id, loser.id, draw, loser.wounds, self.style))


def _with_abilities(
    board: PositionBoard, table: Table, hero: Fighter, enemy: Fighter, ours: Rolled, theirs: Rolled
) -> tuple[Rolled, Rolled]:
    """Only whoever loses the first draws may draw again (PO-20)."""
    our_draw, their_draw = as_drawn(hero, "attack", ours), as_drawn(enemy, "attack", theirs)
    if our_draw.total < their_draw.total:
        return redraw(board, table, hero, "attack", ours), their_draw
    if their_draw.total < our_draw.total:
        return our_draw, redraw(board, table, enemy, "attack", theirs)
    return our_draw, their_draw


class UseShield(Question[PositionBoard, Decision], frozen=True):
    margin: int
    bare: int
    shielded: int
    """Positions are the owner's own."""

    purpose = "shield"
    answer_type = Decision

    def menu(self, board: PositionBoard) -> Menu:
        options = [
            Option(label, {"yes": yes}, f"{TITLES[position]}: {prices(board.options)[position]}")
            for label, yes, position in (("Use the Shield", True, self.shielded), ("Save it", False, self.bare))
        ]
        text = f"Beaten by {self.margin}. The Shield gives back one step, once in this combat."
        return Menu("Shield?", "PO-9", buttons=Choice("Shield", options), text=text)

    def suggest(self, board: PositionBoard) -> Decision:
        return Decision(tactics.wants_shield(self.bare, self.shielded))


class Shift(PairStep, frozen=True, tag="shift"):
    ours: int
    theirs: int

    def between(self, board: PositionBoard, table: Table, hero: Fighter, enemy: Fighter) -> None:
        before, steps = board.position_of(hero.id, enemy.id), shift_for(board.options, self.ours, self.theirs)
        winner, loser, sign = (hero, enemy, -1) if steps > 0 else (enemy, hero, 1)
        position, shielded = on_track(before + steps), on_track(before + int(steps / 2))
        margin = abs(self.ours - self.theirs)
        can_shield = loser.shield == "available" and loser.sheet.uses_gear and shielded != position
        if can_shield and table.ask(UseShield(loser.id, margin, position * sign, shielded * sign))[0].yes:
            loser.shield, position = "used", shielded
            table.tell("PO-9", "{who} gives one step less behind a Shield.", tone="good", who=loser)
        board.move(hero.id, enemy.id, position)
        text = "{who} wins by {margin}. {hero} is at {place}." if steps else "A tie. {hero} stays at {place}."
        table.tell("PO-8", text, who=winner, margin=margin, hero=hero, place=TITLES[position])
        board.phase = "consequence"
        both = [PayForPosition(hero.id, enemy.id, position), PayForPosition(enemy.id, hero.id, -position)]
        # Whoever is worse off goes first, so that any terms are put to someone who is still standing.
        table.then(*(both if position <= 0 else reversed(both)))


class PayForPosition(BoardStep, frozen=True, tag="consequence"):
    who: str
    opponent: str
    position: int

    def run(self, board: PositionBoard, table: Table) -> None:
        if not (fighter := board.up(self.who)):
            return
        if self.position == -END:
            table.then(OfferConcession(self.who, self.opponent))
        else:
            pay_for_position(board, table, fighter, self.position)
