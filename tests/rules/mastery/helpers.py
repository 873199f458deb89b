"""A small fight played by hand, with typed dice."""

from rules.common.documents import changed, plain
from rules.common.setup import Entrant, Setup
from rules.engine.maps import BattleMap
from rules.mastery.combat.fighter import Declaration
from rules.mastery.combat.turns import Turn
from rules.mastery.system import Mastery
from tests.rules.playing import Staged

MASTERY = Mastery()


def entry(id):
    return plain(MASTERY.starters[id])


def wounds(*ids, **more):
    return [{"trauma": entry(id)} | more for id in ids]


def hero(id, at, side="party", traits=(), **changes):
    """Changes are by path, with "__" for a dot, and "@id" for a starter entry."""
    changes = {path.replace("__", "."): entry(to[1:]) if str(to)[0] == "@" else to for path, to in changes.items()}
    sheet = changed({"nature": {"health": 20}, "orders": {"react": "never"}}, changes)
    return Entrant(id, id, side, sheet, at, traits=traits)


def foe(id, at, **changes):
    return hero(id, at, "foes", **changes)


class StagedFight(Staged):
    def __init__(self, *entrants, ground=(), from_the_start=False, **setup):
        setup = Setup("mastery", BattleMap(20, 20, ground=tuple(ground)), entrants, **setup)
        super().__init__(MASTERY, setup)
        if not from_the_start:
            self.live.fight.agenda, self.board.round, self.board.phase = [], 1, "fast"
            for fighter in self.board.fighters.values():
                fighter.ap, fighter.now.shown = fighter.max_ap, True
        self.live.advance()

    @property
    def asked(self):
        """The owner and purpose of the first thing waited for."""
        for prompt in self.live.prompts:
            return prompt.owner, (prompt.question or next(iter(prompt.rolls.values()))).purpose
        return None

    @property
    def rolls(self):
        return list(self.live.prompts[0].rolls.values())

    def do(self, step):
        self.live.interject(step)
        self.live.advance()
        return self

    def say(self, **answer):
        self.live.answer(self.live.prompts[0].token, answer)
        self.live.advance()
        return self

    def roll(self, *throws):
        self.live.roll(
            self.live.prompts[0].token, [faces if isinstance(faces, tuple) else (faces,) for faces in throws]
        )
        self.live.advance()
        return self

    def declare(self, id, **declared):
        self[id].now.declared = Declaration(**declared)
        self[id].now.casting = declared.get("spell", "")
        return self

    def act(self, id, do, **action):
        self.live.fight.agenda, self.live.fight.gathered = [], {}
        return self.do(Turn(id)).say(do=do, last=True, **action)

    def told(self, gm=False):
        lines = [event.for_gm if gm else event.for_players for event in self.live.events]
        return " ".join(line.text for line in lines if line)
