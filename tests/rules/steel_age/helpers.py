"""Stages a fight and plays it through the live table, with every die typed in."""

from random import Random

from msgspec.structs import replace

from rules.common.documents import changed
from rules.common.setup import Setup
from rules.engine.live import Live
from rules.engine.maps import BattleMap, Wall
from rules.registry import SYSTEMS
from rules.steel_age.combat.rounds import EndRound
from tests.rules.drivers.steel_age_people import entrant, sheet, with_abilities
from tests.rules.playing import Staged

SYSTEM = SYSTEMS["steel-age"]
FIELD = BattleMap(20, 12)
HIGH, EVEN, LOW = (6, 6), (3, 4), (1, 1)
ARCHER = {"bow": {"lethality": 0}, "skills": {"ranged": "trained"}}
CASTER = {"omen": "Farrkjol", "skills": {"unseen_craft": "skilled"}}
BLEEDING = {"vitals.health": 0, "vitals.life": "bleeding"}
RELEASE, COMPLETE = {"do": "release"}, {"do": "complete"}


def hero(name, at=(0, 0), edits=None, unit="", **person):
    """`person` is in the words of the cases, and `edits` reach the rest of the sheet by dotted path."""
    return replace(entrant(name, person, changed(sheet(person), edits or {}), at), unit=unit)


def foe(name, at, edits=None, **person):
    return hero(name, at, edits, side="foes", **person)


def knowing(**working):
    """Effects can be given in the short words of the cases."""
    return {"workings": [with_abilities({"id": "spell", "name": "Spell"} | working)]}


def move(*path):
    return {"do": "move", "path": path}


def aim(target):
    return {"do": "aim", "target": target}


def cast(target=""):
    return {"do": "cast", "working": "spell", "target": target}


def parted(**kind):
    """A field cut in two between columns 4 and 5. `kind` describes the piece across row 2."""
    walls = Wall("north", (5, 0), (5, 2)), Wall("gap", (5, 2), (5, 3), **kind), Wall("south", (5, 3), (5, 12))
    return BattleMap(20, 12, walls)


class Stage(Staged):
    """Whatever a test leaves unsaid is dull: people wait, say no, name the first enemy and roll 7.

    Opening Order is rolled from 12 down, in the order of entering.
    """

    def __init__(self, *entrants, map=FIELD, switches=(), **setup):
        super().__init__(SYSTEM, Setup(SYSTEM.id, map, entrants, switches, **setup))
        self.asked = []

    def rolls(self, key):
        return [rolled for rolled in self.live.rolled if rolled.roll.key == key]

    def bonus(self, key):
        """What was added to the dice of the last such roll."""
        rolled = self.rolls(key)[-1]
        return rolled.total - rolled.raw

    def rule(self, step):
        self.live.interject(step)
        assert self.live.step()
        return self

    def round(self, dice=None, **choices):
        """Play to the end of the next Aftermath. Choices go by phase for segments, and otherwise by purpose."""
        if self._is_between_rounds() and not self.live.step():
            self.live.answer(self.live.prompts[0].token, {"yes": True})
        self._play(self._is_new_round_over(), dice or {}, choices)
        return self

    def until(self, purpose, owner, dice=None, **choices):
        """Play until this question is put, and give it."""

        def found():
            asked = [prompt.question for prompt in self.live.prompts if prompt.question and prompt.owner == owner]
            return next((question for question in asked if question.purpose == purpose), None)

        self._play(found, dice or {}, choices)
        return found()

    def suggestion(self, owner, purpose="segment"):
        return self.live.suggestion(self.until(purpose, owner))

    def _is_between_rounds(self):
        return isinstance(self.live.fight.agenda[-1], EndRound)

    def _is_new_round_over(self):
        ended = self.board.round if self._is_between_rounds() else None
        return lambda: self._is_between_rounds() and self.board.round != ended

    def _play(self, is_done, dice, choices):
        unused = set(dice) | {(part, name) for part, answers in choices.items() for name in answers}
        while not is_done():
            assert self.board.round < 20, "it never came to that"
            if self.live.step() or is_done():
                continue
            assert self.live.prompts, "the fight is over"
            prompt = self.live.prompts[0]
            if prompt.question:
                purpose = prompt.question.purpose
                part = self.board.phase if purpose == "segment" else purpose
                self.asked.append((part, prompt.owner))
                unused.discard((part, prompt.owner))
                self.live.answer(prompt.token, choices.get(part, {}).get(prompt.owner) or self._dull_answer(prompt))
            else:
                rolls = prompt.rolls.values()
                unused -= {roll.key for roll in rolls}
                self.live.roll(prompt.token, [dice.get(roll.key) or self._dull_faces(roll) for roll in rolls])
        assert not unused, f"never called for: {unused}"

    def _dull_answer(self, prompt):
        if prompt.question.purpose == "declare":
            return {"target": self.board.adjacent_hostiles(self[prompt.owner])[0].id}
        dull = {"segment": {"do": "wait"}, "withdraw": {"stay": True}, "break": {"out": "fled"}}
        return dull.get(prompt.question.purpose, {"yes": False})

    def _dull_faces(self, roll):
        if roll.purpose != "order":
            return EVEN
        total = 12 - list(self.board.fighters).index(roll.owner)
        return total // 2, total - total // 2


def between_fights(steps, *entrants, dice=(), clock=0, **setup):
    """Run procedures, typing in `dice` in turn, and give the finished table. A prompt of several rolls takes a list."""
    setup, faces = Setup(SYSTEM.id, FIELD, entrants, **setup), list(dice)
    live = Live(SYSTEM.codec, FIELD, SYSTEM.interlude(setup, steps), Random(0), lambda owner: True)
    live.board.clock = clock
    live.advance()
    while live.prompts:
        if question := live.prompts[0].question:
            live.answer(live.prompts[0].token, live.suggestion(question))
        else:
            thrown = faces.pop(0)
            live.roll(live.prompts[0].token, thrown if isinstance(thrown, list) else [thrown])
        live.advance()
    assert not faces
    return live
