"""The Exchange: draws, triggers, the shift, and what each side's Position costs it."""

from rules.engine.dice import Bag, Modifier, Roll
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.position.board import BAGS, END, TRACK, Conflict, ConflictStep, Duelist
from rules.position.harm import suffer, trigger
from rules.position.questions import Concede, UseShield

_DRAWS = {"untrained": 2, "trained": 3, "expert": 4, "master": 5}
_WOUNDS_AND_FATIGUE = {-2: (1, 0), -1: (1, 0), 0: (0, 2), 1: (0, 2), 2: (0, 1)}


def draw_of(duelist: Duelist) -> Roll:
    """PO-2, PO-4, PO-6."""
    sheet = duelist.sheet
    power = sheet.power if duelist.is_trained or duelist.side == "foes" else 0
    bag = Bag(_DRAWS[sheet.rank], BAGS[sheet.bag])
    return Roll(duelist.id, "draw", "Performance", bag, (Modifier("Power", power, "PO-6"),))


def shift_for(margin: int) -> int:
    """PO-8: steps toward the Hero."""
    steps = 0 if margin == 0 else 1 if abs(margin) <= 3 else 2
    return steps if margin > 0 else -steps


def _on_track(position: int) -> int:
    return max(-END, min(END, position))


class Engage(ConflictStep, frozen=True, tag="engage"):
    """PO-5, PO-9: a new combat, in which Shields are fresh."""

    def run(self, board: Conflict, table: Table) -> None:
        for duelist in board.duelists.values():
            if duelist.sheet.shield == "used":
                duelist.sheet.shield = "available"
        table.tell("PO-5", "The conflict begins.", tone="heading")


class NextExchange(ConflictStep, frozen=True, tag="next"):
    """Pairs the first of each side who can fight, until a side has nobody left (PO-16)."""

    def run(self, board: Conflict, table: Table) -> None:
        if board.outcome:
            board.ended = board.outcome
            return
        board.round += 1
        standing = [duelist for duelist in board.duelists.values() if duelist.is_up]
        hero, enemy = (next(one for one in standing if one.side == side) for side in ("party", "foes"))
        hero.aware = enemy.aware = True
        table.then(Pair(hero.id, enemy.id), NextExchange())


class Pair(ConflictStep, frozen=True, tag="pair"):
    """PO-5, PO-13."""

    hero: str
    enemy: str

    def run(self, board: Conflict, table: Table) -> None:
        if not all(board.duelists[id].is_up and board.duelists[id].aware for id in (self.hero, self.enemy)):
            raise Illegal("Only two who can both respond can Clash.")
        table.then(Clash(self.hero, self.enemy))


class Clash(ConflictStep, frozen=True, tag="clash"):
    hero: str
    enemy: str

    def run(self, board: Conflict, table: Table) -> None:
        hero, enemy = board.duelists.get(self.hero), board.duelists.get(self.enemy)
        if not (hero and enemy and hero.is_up and enemy.is_up):
            return
        ours, theirs = table.roll(draw_of(hero), draw_of(enemy))
        table.tell("PO-6", "{hero} and {enemy} Clash.", ours, theirs, hero=hero, enemy=enemy)
        trigger(table, hero, ours, enemy)
        trigger(table, enemy, theirs, hero)
        # The step ends here because the loser must see the totals before choosing.
        loser = enemy if ours.total > theirs.total else hero
        table.then(Shift(loser.id, shift_for(ours.total - theirs.total)), Consequence(hero.id), Consequence(enemy.id))


class Shift(ConflictStep, frozen=True, tag="shift"):
    loser: str
    steps: int

    def run(self, board: Conflict, table: Table) -> None:
        position = _on_track(board.position + self.steps)
        shielded = _on_track(board.position + int(self.steps / 2))
        loser = board.duelists.get(self.loser)
        can_shield = loser and loser.is_trained and loser.sheet.shield == "available" and shielded != position
        if loser and can_shield and table.ask(UseShield(loser.id))[0].yes:
            loser.sheet.shield, position = "used", shielded
            table.tell("PO-9", "{who} gives less ground behind a Shield.", who=loser)
        board.position = position
        table.tell("PO-8", "The Heroes' Position is {position}.", position=TRACK[position + END])


class Consequence(ConflictStep, frozen=True, tag="consequence"):
    """PO-10, PO-11."""

    who: str

    def run(self, board: Conflict, table: Table) -> None:
        if not (duelist := board.duelists.get(self.who)):
            return
        position = board.position_of(duelist)
        if position == -END and table.ask(Concede(duelist.id))[0].yes:
            duelist.conceded = True
            table.tell("PO-11", "{who} concedes.", who=duelist)
            return
        suffer(duelist, *_WOUNDS_AND_FATIGUE[position])
        table.tell("PO-10", "{who} pays for a Position of {position}.", who=duelist, position=TRACK[position + END])


class Unanswered(ConflictStep, frozen=True, tag="unanswered"):
    """PO-14: one draw against a Difficulty, at someone who can't respond."""

    attacker: str
    target: str
    difficulty: int = 5
    wounds: int = 1
    fatigue: int = 0

    def run(self, board: Conflict, table: Table) -> None:
        attacker, target = board.duelists.get(self.attacker), board.duelists.get(self.target)
        if not (attacker and target):
            return
        if not (attacker.is_up and target.is_up and attacker.aware) or target.aware:
            raise Illegal("An attack goes unanswered only when its maker can respond and its target can't.")
        (draw,) = table.roll(draw_of(attacker))
        trigger(table, attacker, draw, target)
        if draw.total < self.difficulty:
            table.tell("PO-14", "{who} misses {whom}.", draw, tone="miss", who=attacker, whom=target)
            return
        suffer(target, self.wounds, self.fatigue)
        table.tell("PO-14", "{who} hits {whom}.", draw, tone="hit", who=attacker, whom=target)


class Remove(ConflictStep, frozen=True, tag="remove"):
    who: str

    def run(self, board: Conflict, table: Table) -> None:
        if duelist := board.duelists.pop(self.who, None):
            table.tell("PO-16", "{who} leaves the conflict.", who=duelist)
