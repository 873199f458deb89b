from rules.common.refereeing.referee import Referee
from rules.engine.steps import Table
from rules.last_war.board import War
from rules.last_war.fighter import Fighter
from rules.last_war.rounds import Round


class LastWarReferee(Referee[War, Fighter]):
    def next_round(self) -> Round:
        return Round()

    def forfeit(self, board: War, table: Table, fighter: Fighter, improvised: bool) -> None:
        raise NotImplementedError

    def stand_down(self, board: War, table: Table, fighter: Fighter) -> None:
        raise NotImplementedError
