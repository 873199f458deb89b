"""What a stunt can stake (PO-15). Being pushed back is losing Position."""

from collections.abc import Mapping

from rules.common.checking.effects import is_between_fights
from rules.common.combat import Combatant
from rules.common.stunts.system_stunts import SystemStunts
from rules.engine.steps import Table
from rules.position.combat.board import BoardStep, PositionBoard
from rules.position.combat.fighter import Fighter
from rules.position.combat.track import TITLES, on_track
from rules.position.gm.rulings import SetStanding
from rules.position.sheet.model import PROWESS


class LoseGround(BoardStep, frozen=True, tag="lose_ground"):
    who: str
    to: str
    steps: int

    def run(self, board: PositionBoard, table: Table) -> None:
        if not (loser := board.up(self.who)):
            return
        gainer = board.up(self.to)
        if not gainer or gainer.side == loser.side:
            gainer = board.up(loser.opponent) or next(iter(board.hostiles(loser)), None)
        if gainer:
            hero, enemy, shift = (loser, gainer, -self.steps) if loser.side == "party" else (gainer, loser, self.steps)
            position = on_track(board.position_of(hero.id, enemy.id) + shift)
            board.move(hero.id, enemy.id, position)
            board.last = None
            table.tell("PO-15", "{who} is at {place}.", who=hero, place=TITLES[position])


class PositionStunts(SystemStunts[PositionBoard, Fighter]):
    skills = {
        "agility": ("Athletics",),
        "force": (PROWESS, "Athletics"),
        "aim": (PROWESS,),
        "guile": ("Stealth", "Sway"),
        "speech": ("Sway", "Command"),
    }
    usual_harm, harm_name = "2", "Fatigue"

    def conditions(self, board: PositionBoard) -> Mapping[str, str]:
        return {} if is_between_fights(board) else {"unaware": "unable to respond"}

    def condition_step(self, who: str, condition: str) -> SetStanding:
        return SetStanding((who,), "unaware")

    def push_step(self, who: str, away_from: str, distance: int) -> LoseGround:
        return LoseGround(who, away_from, distance)

    def nearest_foe(self, board: PositionBoard, fighter: Fighter) -> Combatant | None:
        foes = board.hostiles(fighter)
        return next((foe for foe in foes if foe.id == fighter.opponent), next(iter(foes), None))
