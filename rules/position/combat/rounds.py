"""The shape of a combat: goals, then one pairing after another until it ends (PO-5, PO-16)."""

from msgspec import Struct

from rules.common.hiding import reveal
from rules.common.refereeing.referee import begin_round, referee_of
from rules.engine.menu import Blank, Choice, Menu, Option
from rules.engine.steps import Question, Table
from rules.position.combat import tactics
from rules.position.combat.board import BoardStep, PositionBoard
from rules.position.combat.fighter import Fighter
from rules.position.combat.track import POSITIONS, TITLES
from rules.position.combat.turns import Turn
from rules.position.presentation.odds import clash_odds

LONGEST_GOAL = 120


class Opening(Struct, frozen=True):
    position: int = 0
    ours: str = "Overcome the enemy"
    theirs: str = "Overcome the Heroes"


class ChooseOpening(Question[PositionBoard, Opening], frozen=True):
    purpose = "engage"
    is_personal = False
    answer_type = Opening

    def menu(self, board: PositionBoard) -> Menu:
        places = Choice("The Heroes start at", [Option(TITLES[at], {"position": at}) for at in POSITIONS])
        goals = [
            Blank("ours", "The Heroes want to", high=LONGEST_GOAL),
            Blank("theirs", "The enemy wants to", high=LONGEST_GOAL),
        ]
        return Menu(
            "Goals and Position", "PO-5", [places], Choice("Begin", [Option("Begin the combat", {})]), blanks=goals
        )

    def suggest(self, board: PositionBoard) -> Opening:
        usual = Opening()
        return Opening(board.position, board.goals[0] or usual.ours, board.goals[1] or usual.theirs)


def ready_shield(fighter: Fighter) -> None:
    """Make a used Shield available again (PO-9)."""
    if fighter.shield == "used":
        fighter.shield = "available"


def record_goals(board: PositionBoard, table: Table, ours: str, theirs: str) -> None:
    board.goals = ours or board.goals[0], theirs or board.goals[1]
    for side, goal in (("The Heroes'", ours), ("The enemy's", theirs)):
        if goal:
            table.tell("PO-5", "{side} goal: {goal}", side=side, goal=goal)


class Engage(BoardStep, frozen=True, tag="engage"):
    def run(self, board: PositionBoard, table: Table) -> None:
        (opening,) = table.ask(ChooseOpening(board.gm_question_owner()))
        for fighter in board.fighters.values():
            ready_shield(fighter)
        board.position = opening.position
        table.tell("PO-5", "The combat begins, with the Heroes at {place}.", place=TITLES[board.position])
        record_goals(board, table, opening.ours, opening.theirs)


class Pairing(Struct, frozen=True):
    hero: str
    enemy: str


class ChoosePair(Question[PositionBoard, Pairing], frozen=True):
    purpose = "pair"
    is_personal = False
    answer_type = Pairing

    def menu(self, board: PositionBoard) -> Menu:
        options = [
            Option(hero.name, {"hero": hero.id}, self._last_paired(board, hero), then=self._enemies(board, hero))
            for hero in board.standing("party")
        ]
        return Menu("Pair the next Exchange", "PO-5", [Choice("Hero", options)])

    def _last_paired(self, board: PositionBoard, hero: Fighter) -> str:
        return f"Last in Exchange {hero.paired_in}" if hero.paired_in else "Yet to act"

    def _enemies(self, board: PositionBoard, hero: Fighter) -> Choice:
        options = []
        for enemy in board.standing("foes"):
            notes = [TITLES[board.position_of(hero.id, enemy.id)]] if board.has_pair_tracks else []
            if enemy.is_hidden:
                notes.append("Hidden")
            if hero.aware != enemy.aware:
                notes.append("Unanswered")
            odds = clash_odds(board, hero, enemy) if hero.aware == enemy.aware else ""
            options.append(Option(enemy.name_for_gm, {"enemy": enemy.id}, ", ".join(notes), odds=odds))
        return Choice("Against", options)

    def suggest(self, board: PositionBoard) -> Pairing:
        hero, enemy = tactics.next_pair(board)
        return Pairing(hero.id, enemy.id)

    def objection(self, board: PositionBoard, answer: Pairing) -> str | None:
        return pairing_objection(board, answer.hero, answer.enemy)

    def is_foregone(self, board: PositionBoard) -> bool:
        return len(board.standing("party")) == len(board.standing("foes")) == 1


def pairing_objection(board: PositionBoard, one: str, other: str) -> str | None:
    hero, enemy = board.up(one), board.up(other)
    if not (hero and enemy):
        return "Someone who is out of the fight can't attack or be attacked."
    return None if (hero.side, enemy.side) == ("party", "foes") else "An Exchange is between one Hero and one enemy."


def pair_up(board: PositionBoard, table: Table, hero: Fighter, enemy: Fighter) -> None:
    reveal(table, enemy)
    board.exchange += 1
    board.set_pair(hero.id, enemy.id)
    hero.paired_in = enemy.paired_in = board.exchange
    table.tell("PO-5", "Exchange {n}: {hero} faces {enemy}.", tone="quiet", n=board.exchange, hero=hero, enemy=enemy)


class StartExchange(BoardStep, frozen=True, tag="match"):
    def run(self, board: PositionBoard, table: Table) -> None:
        if board.won_on_terms or not (board.standing("party") and board.standing("foes")):
            board.left_in_round = 0
            return
        (pairing,) = table.ask(ChoosePair(board.gm_question_owner(tactics.next_pair(board)[1])))
        pair_up(board, table, board.fighters[pairing.hero], board.fighters[pairing.enemy])
        board.left_in_round -= 1
        table.then(Turn(pairing.hero, pairing.enemy))


class NextExchange(BoardStep, frozen=True, tag="next"):
    """Starts the next Exchange, or ends the combat. A round, one Exchange for each Hero, only times the waves."""

    def run(self, board: PositionBoard, table: Table) -> None:
        if outcome := board.won_on_terms or board.outcome:
            board.ending = "terms" if board.won_on_terms else None
            referee_of(board).close(board, table, outcome)
            return
        board.phase, board.ending = "engage", None
        if board.left_in_round <= 0:
            begin_round(board, table, "PO-5")
            board.left_in_round = len(board.standing("party"))
        table.then(StartExchange(), self)
