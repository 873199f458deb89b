"""Small fights whose dice are typed in."""

from rules.common.documents import changed, plain
from rules.common.setup import Entrant, Setup
from rules.engine.maps import BattleMap
from rules.registry import SYSTEMS
from tests.rules.playing import Staged

SYSTEM = SYSTEMS["last-war"]
FOLK = {"origin": {"race": {"id": "folk", "name": "Folk"}}, "vitals": {"hope": True}}


def entry(id):
    return plain(SYSTEM.starters[id])


def hero(id="ada", at=(0, 0), sheet=None, **more):
    return Entrant(id, id.title(), "party", changed(FOLK, sheet or {}), at, **more)


def foe(id="grub", at=(1, 0), sheet=None, **more):
    return Entrant(id, id.title(), "foes", changed({"nature": {"max_resolve": 40}}, sheet or {}), at, **more)


def knowing(*ids):
    entries = [SYSTEM.starters[id] for id in ids]
    return {f"learning.{kind}s": [plain(one) for one in entries if one.kind == kind] for kind in ("technique", "spell")}


class StagedFight(Staged):
    def __init__(self, *entrants, switches=(), map=None, steps=None, **more):
        setup = Setup(SYSTEM.id, map or BattleMap(30, 6), entrants, switches, **more)
        super().__init__(SYSTEM, setup)
        if steps:
            self.live.fight = SYSTEM.interlude(setup, steps)
        self.live.advance()

    @property
    def asked(self):
        return self.prompt.owner, self.prompt.question.purpose if self.prompt.question else "roll"

    @property
    def menu(self):
        return self.prompt.question.menu(self.board)

    @property
    def offered(self):
        return {option.label: option for option in self.menu.choices[0].offered}

    @property
    def dice(self):
        return [roll.formula for roll in self.prompt.rolls.values()]

    def say(self, **answer):
        self.live.answer(self.prompt.token, answer)
        self.live.advance()
        return self

    def use(self, what, target="grub", **more):
        return self.say(do="use", what=what, target=target, **more)

    def roll(self, *faces):
        self.live.roll(self.prompt.token, [one if isinstance(one, tuple) else (one,) for one in faces])
        self.live.advance()
        return self

    def end(self, turns=1):
        for _ in range(turns):
            self.say(do="end")
        return self

    def rule(self, step):
        self.live.interject(step)
        self.live.advance()
        return self
