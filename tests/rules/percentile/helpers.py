"""A hero beside a foe, with the hero's turn waiting and every die typed in."""

from rules.common.documents import changed, plain
from rules.common.setup import Entrant, Setup
from rules.engine.maps import BattleMap
from rules.percentile.system import Percentile
from tests.rules.playing import Staged

SYSTEM = Percentile()


def sheet(*weapons, **changes):
    """`vitals__wounds=1` sets "vitals.wounds"."""
    gear = {"gear": {"weapons": [plain(SYSTEM.starters[id]) for id in weapons or ["sword"]]}}
    return changed(gear, {path.replace("__", "."): value for path, value in changes.items()})


def setup(hero=None, foe=None, apart=1, **settings):
    entrants = (
        Entrant("hero", "Hero", "party", hero or sheet(), (1, 1)),
        Entrant("foe", "Foe", "foes", foe or sheet(), (1 + apart, 1)),
    )
    return Setup(SYSTEM.id, BattleMap(20, 4), entrants, **settings)


class Duel(Staged):
    def __init__(self, *args, **settings):
        super().__init__(SYSTEM, setup(*args, **settings))
        self.live.advance()

    hero = property(lambda self: self.live.board.fighters["hero"])
    foe = property(lambda self: self.live.board.fighters["foe"])
    menu = property(lambda self: self.prompt.question.menu(self.live.board))
    log = property(lambda self: [event.for_players.text for event in self.live.events if event.for_players])

    def say(self, **answer):
        self.live.answer(self.prompt.token, answer)
        self.live.advance()
        return self

    def roll(self, *faces):
        for face in faces:
            self.live.roll(self.prompt.token, [(face,)])
            self.live.advance()
        return self

    def rule(self, step):
        self.live.interject(step)
        self.live.advance()
        return self

    def attack(self, defence, *faces, weapon="sword", **more):
        target = "foe" if self.prompt.owner == "hero" else "hero"
        self.say(do="attack", weapon=weapon, target=target, **more)
        return (self.say(skill=defence) if defence else self).roll(*faces)


def between_fights(step, hero, *faces):
    duel = Duel(hero)
    duel.live.fight = SYSTEM.interlude(setup(hero), [step])
    duel.live.advance()
    return duel.roll(*faces)
