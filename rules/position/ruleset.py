from rules.common.documents import typed
from rules.common.ruleset import Fate, Ruleset
from rules.common.scene import Card, Meter, Scene, Status
from rules.common.setup import Entrant, Setup
from rules.engine.fight import Fight
from rules.engine.steps import Step
from rules.position.board import Conflict, ConflictStep, Duelist, Sheet
from rules.position.exchange import Engage, NextExchange, Remove


class PhysicalConflicts(Ruleset[Conflict]):
    id = "position"
    board_type = Conflict
    step_type = ConflictStep

    def begin(self, setup: Setup) -> Fight[Conflict, Step[Conflict]]:
        duelists = {entrant.id: _duelist(entrant) for entrant in setup.entrants}
        return Fight(Conflict(duelists=duelists, phase="exchange"), [NextExchange(), Engage()])

    def scene(self, board: Conflict, gm: bool) -> Scene:
        cards = [Card(one.id, one.name, one.side, one.emblem, _status(one, gm)) for one in board.duelists.values()]
        return Scene(board.round, board.phase, board.outcome, cards)

    def fate(self, before: Conflict, after: Conflict, id: str) -> Fate:
        duelist = after.duelists[id]
        return Fate(duelist.is_overcome, False, duelist.sheet.wounds - before.duelists[id].sheet.wounds)

    def removal(self, id: str) -> Step[Conflict]:
        return Remove(id)


def _duelist(entrant: Entrant) -> Duelist:
    sheet, aware = typed(entrant.sheet, Sheet), "unaware" not in entrant.traits
    return Duelist(id=entrant.id, name=entrant.name, side=entrant.side, emblem=entrant.emblem, sheet=sheet, aware=aware)


def _status(duelist: Duelist, gm: bool) -> Status:
    sheet = duelist.sheet
    meters = [
        Meter("Wounds", sheet.wounds, sheet.wound_capacity),
        Meter("Fatigue", sheet.fatigue, sheet.fatigue_capacity),
    ]
    state, tone = ("Fighting", "well") if duelist.is_up else ("Conceded" if duelist.conceded else "Overcome", "down")
    return Status(state, tone, meters if gm or duelist.is_open else ())
