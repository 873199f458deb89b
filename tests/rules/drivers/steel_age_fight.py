"""Plays a `fight` case through the live table, with every die typed in."""

from random import Random

from rules.common.setup import Setup
from rules.engine.errors import Illegal
from rules.engine.maps import BattleMap
from rules.registry import SYSTEMS
from rules.steel_age.combat.declarations import ChooseTarget
from rules.steel_age.combat.fighter import Declaration
from rules.steel_age.combat.rounds import EndRound
from rules.steel_age.combat.turns import ChooseWithdrawal, Withdraw, Withdrawal
from rules.steel_age.gm.rulings import SetCover, SetStabilizeMark
from tests.rules.drivers.script import Dice, compare
from tests.rules.drivers.steel_age_people import entrant, sheet, stated, working

SYSTEM = SYSTEMS["steel-age"]
MARGIN = 3


def actions(rounds):
    return [
        (name, action)
        for round in rounds
        for phase in ("opening", "closing")
        for name, action in round.get(phase, {}).items()
    ]


class Ground:
    """Open ground has no edge, so the map is laid around every square that the case names."""

    def __init__(self, given):
        squares = [person["at"] for person in given["combatants"]]
        squares += [square for _, action in actions(given["rounds"]) for square in action.get("path", ())]
        squares += [
            square for round in given["rounds"] for path in round.get("withdraw", {}).values() for square in path
        ]
        columns, rows = zip(*squares, strict=True)
        self.left, self.top = min(columns) - MARGIN, min(rows) - MARGIN
        self.map = BattleMap(max(columns) - self.left + MARGIN, max(rows) - self.top + MARGIN)

    def square(self, at):
        return at[0] - self.left, at[1] - self.top

    def at(self, square):
        return [square[0] + self.left, square[1] + self.top]


def run(given):
    ground = Ground(given)
    entrants = []
    for person in given["combatants"]:
        known = [
            action["working"]
            for name, action in actions(given["rounds"])
            if name == person["name"] and "working" in action
        ]
        entrants.append(entrant(person["name"], person, sheet(person, known), ground.square(person["at"])))
    setup = Setup(SYSTEM.id, ground.map, tuple(entrants), tuple(given.get("switches", ())))
    live = SYSTEM.play(setup, Random(0), lambda owner: True)
    for round in given["rounds"]:
        compare(Round(live, ground, round).play, round.get("expect", {}))


class Round:
    def __init__(self, live, ground, script):
        self.live, self.ground, self.script = live, ground, script
        self.dice = Dice(script.get("dice", {}))
        self.unread = {
            (part, name) for part in ("opening", "closing", "declare", "withdraw") for name in script.get(part, {})
        }

    def play(self):
        live, number = self.live, self.live.board.round + 1
        while not (live.board.round == number and isinstance(live.fight.agenda[-1], EndRound)):
            self.note_hemmed_in()
            if not live.step():
                assert live.prompts, "the fight ended before the case did"
                self.reply(live.prompts[0])
            assert not live.is_over, "the fight ended before the case did"
            self.note_unasked()
        self.dice.assert_spent()
        assert not self.unread, "these choices were never asked for"
        return self.report()

    def note_unasked(self):
        """A choice with one possible answer is made without a prompt. It must still be the case's own."""
        for name, fighter in self.live.board.fighters.items():
            if (declared := fighter.now.declared) and self.live.board.phase == "declare":
                listed = self.script.get("declare", {}).get(name)
                if listed and ("declare", name) in self.unread:
                    self.unread.remove(("declare", name))
                    if objection := ChooseTarget(name).objection(self.live.board, self.declaration(listed)):
                        raise Illegal(objection)
                assert not listed or declared.target == listed["target"]
            if fighter.now.disengaging and self.script.get("withdraw", {}).get(name) == []:
                self.unread.discard(("withdraw", name))

    def note_hemmed_in(self):
        """Someone with nowhere to withdraw to isn't asked, so a path listed for them is judged here."""
        board, step = self.live.board, self.live.fight.agenda[-1]
        if isinstance(step, Withdraw) and (path := self.script.get("withdraw", {}).get(step.who)):
            question, answer = ChooseWithdrawal(step.who), Withdrawal(path=tuple(map(self.ground.square, path)))
            if question.is_foregone(board) and (objection := question.objection(board, answer)):
                raise Illegal(objection)

    def reply(self, prompt):
        if prompt.question:
            getattr(self, f"answer_{prompt.question.purpose}")(prompt)
            return
        keys = [
            ("foes.morale" if roll.purpose == "morale" else roll.key, roll.source.count)
            for roll in prompt.rolls.values()
        ]
        self.live.roll(prompt.token, [self.dice.take(*key) for key in keys])

    def read(self, part, name):
        assert name in self.script.get(part, {}), f"{name} was asked for a choice in {part}, and the case has none"
        self.unread.discard((part, name))
        return self.script[part][name]

    def answer_segment(self, prompt):
        action = stated(self.read(self.live.board.phase, prompt.owner))
        cover, mark = action.pop("cover", None), action.pop("cm", None)
        if "path" in action:
            action["path"] = [self.ground.square(at) for at in action["path"]]
        if "working" in action:
            action["working"] = working(action["working"])["id"]
        self.live.answer(prompt.token, action)
        # A ruling of "none" would take away a shield's cover too, and the case speaks only of the ground.
        if cover in ("partial", "solid"):
            self.live.interject(SetCover(prompt.owner, cover))
        if mark:
            self.live.interject(SetStabilizeMark(prompt.owner, mark))

    def declaration(self, listed):
        return Declaration(listed["target"], listed.get("disengage", False), seize=listed.get("seize", False))

    def answer_declare(self, prompt):
        self.live.answer(prompt.token, self.declaration(self.read("declare", prompt.owner)))

    def answer_withdraw(self, prompt):
        path = [self.ground.square(at) for at in self.read("withdraw", prompt.owner)]
        self.live.answer(prompt.token, {"stay": not path, "path": path})

    def answer_knockdown(self, prompt):
        self.live.answer(prompt.token, {"yes": self.script["declare"].get(prompt.owner, {}).get("knockdown", False)})

    def answer_break_free(self, prompt):
        self.live.answer(prompt.token, {"yes": False})

    def answer_break(self, prompt):
        """A case's GM takes the rule as it is written."""
        self.live.answer(prompt.token, {"out": "fled"})

    def answer_fight_on(self, prompt):
        self.live.answer(prompt.token, {"yes": True})

    def report(self):
        board = self.live.board
        result = {"order": [fighter.id for fighter in board.standing()]}
        for name, fighter in board.fighters.items():
            result[name] = {
                figure: getattr(fighter, figure) for figure in ("state", "health", "fatigue", "strain", "momentum")
            }
            result[name] |= {"conditions": sorted(fighter.conditions), "at": self.ground.at(fighter.at)}
        return result
