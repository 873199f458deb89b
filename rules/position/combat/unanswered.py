"""An attack on someone who can't respond (PO-14)."""

from msgspec import Struct

from rules.common.abilities.triggers import before_attack
from rules.engine.menu import Blank, Choice, Menu, Option
from rules.engine.steps import Question, Table
from rules.position.combat import tactics
from rules.position.combat.board import BoardStep, PositionBoard
from rules.position.combat.damage import apply_armor_trigger, take_harm
from rules.position.combat.edges import spend_edge
from rules.position.combat.fighter import Fighter
from rules.position.combat.hits import LandHit
from rules.position.combat.rolls import attack_draw, draw_against, in_style, meets, show_hand
from rules.position.combat.track import harm_in_words
from rules.position.presentation.odds import odds_by_difficulty

HARDEST, WORST = 30, 20
DIFFICULTY = Blank("difficulty", "Difficulty", "number", 0, HARDEST)
_ANNOUNCE = Choice("Announce", [Option("Announce the stakes", {})])


class Stakes(Struct, frozen=True, forbid_unknown_fields=True):
    difficulty: int = tactics.USUAL_ATTACK
    wounds: int = 1
    fatigue: int = 0
    alerts: bool = True


def goes_unanswered(attacker: Fighter, target: Fighter) -> bool:
    return attacker.is_up and target.is_up and attacker.aware and not target.aware


def _lapses(attacker: Fighter, target: Fighter, is_busy: bool) -> bool:
    """Pairing reveals an enemy, so one who is hidden now has slipped away since."""
    is_open_to_it = attacker.aware if is_busy else goes_unanswered(attacker, target)
    return bool(attacker.hiding or target.hiding) or not is_open_to_it


class SetStakes(Question[PositionBoard, Stakes], frozen=True):
    attacker: str
    target: str
    style: str
    edge: str

    purpose = "stakes"
    is_personal = False
    answer_type = Stakes

    def menu(self, board: PositionBoard) -> Menu:
        attacker, target = board.fighters[self.attacker], board.fighters[self.target]
        styled = in_style(board, attacker, self.style)
        odds = odds_by_difficulty(styled, "attack", attack_draw(board, styled, self.edge))
        after = [Option("Can respond", {"alerts": True}), Option("Still can't", {"alerts": False})]
        harms = [Blank(key, f"{key.title()} on a hit", "number", 0, WORST) for key in ("wounds", "fatigue")]
        text = f"{attacker.name} attacks {target.name}. By Difficulty: {odds}."
        choices = [] if target.aware else [Choice(f"Afterwards, {target.name}", after)]
        return Menu("Unanswered attack", "PO-14", choices, _ANNOUNCE, text=text, blanks=[DIFFICULTY, *harms])

    def suggest(self, board: PositionBoard) -> Stakes:
        return Stakes()


class Unanswered(BoardStep, frozen=True, tag="unanswered"):
    """Sets the stakes of an Unanswered attack, which are told before anything is drawn."""

    attacker: str
    target: str
    style: str = ""
    is_busy: bool = False
    """Whether the target could respond, but has their hands full for this Exchange (PO-19)."""
    edge: str = ""

    def run(self, board: PositionBoard, table: Table) -> None:
        attacker, target = board.up(self.attacker), board.up(self.target)
        if not (attacker and target) or _lapses(attacker, target, self.is_busy):
            return
        keeper = board.gm_question_owner(attacker if attacker.side == "foes" else target)
        (stakes,) = table.ask(SetStakes(keeper, attacker.id, target.id, self.style, self.edge))
        text = "{whom} can't respond to {who}. Difficulty {difficulty}; a hit means {harm}."
        harm = harm_in_words(stakes.wounds, stakes.fatigue)
        table.tell("PO-14", text, who=attacker, whom=target, difficulty=stakes.difficulty, harm=harm)
        if board.has_abilities:
            table.then(*before_attack(board, attacker, target))
        table.then(Strike(attacker.id, target.id, stakes, self.style, self.is_busy, self.edge))


class Strike(BoardStep, frozen=True, tag="strike"):
    attacker: str
    target: str
    stakes: Stakes
    style: str
    is_busy: bool = False
    edge: str = ""

    def run(self, board: PositionBoard, table: Table) -> None:
        attacker, target, stakes = board.up(self.attacker), board.up(self.target), self.stakes
        if not (attacker and target) or _lapses(attacker, target, self.is_busy):
            return
        edge = spend_edge(board, table, attacker, self.edge)
        styled, wounds_before = in_style(board, attacker, self.style), target.wounds
        draw = draw_against(board, table, styled, "attack", attack_draw(board, styled, edge), stakes.difficulty)
        show_hand(board, attacker, draw)
        board.last, board.passed = None, meets(draw.total, stakes.difficulty)
        tone, text = ("hit", "{who} hits {whom}.") if board.passed else ("miss", "{who} misses {whom}.")
        table.tell("PO-14", text, draw, tone=tone, who=attacker, whom=target)
        apply_armor_trigger(table, attacker, draw, target)
        if board.passed:
            harm = harm_in_words(stakes.wounds, stakes.fatigue)
            take_harm(table, target, stakes.wounds, stakes.fatigue, "PO-14", "{who} faces {harm}.", harm=harm)
            if board.has_abilities or styled.is_affected:
                table.then(LandHit(attacker.id, target.id, draw, wounds_before, self.style))
        is_held = any(one.condition == "unaware" for one in target.active)
        if stakes.alerts and target.is_up and not (target.aware or is_held):
            target.aware = True
            table.tell("PO-14", "{who} can now respond.", tone="quiet", who=target)
