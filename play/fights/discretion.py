"""A fight at the table, in which neither a foe's number nor the fight's going on tells of foes who are hidden."""

from msgspec.structs import replace

from play.fights.fog_of_war import FoggedLive, FogState
from play.fights.numbering import renumber
from rules.common.refereeing.hidden_remainder import OfferToEnd, unknown_remainder
from rules.common.refereeing.referee import referee_of
from rules.engine.maps import Fog


class DiscreetLive(FoggedLive):
    lost_from_view: tuple[str, ...] = ()
    beaten_when_asked = 0

    @property
    def fog_state(self) -> FogState:
        return replace(super().fog_state, lost_from_view=self.lost_from_view, beaten_when_asked=self.beaten_when_asked)

    def advance(self) -> None:
        super().advance()
        if any(one.question and one.question.is_turn for one in self.prompts) and self._offer_to_end():
            super().advance()

    def step(self) -> bool:
        if self._has_secrets and self.fight.agenda[-1:] == [referee_of(self.board).next_round()]:
            self._offer_to_end()
        told, shown = len(self.events), self._shown()
        if not super().step():
            return False
        self._follow_names(told, shown)
        return True

    def lay(self, new: Fog) -> None:
        told, shown = len(self.events), self._shown()
        super().lay(new)
        self._follow_names(told, shown)

    @property
    def _has_secrets(self) -> bool:
        return bool(self.board.reserves or self.board.hidden())

    def _offer_to_end(self) -> bool:
        """It comes in place of the next turn or round, so that the last blow's consequences are settled first."""
        if not self._has_secrets:
            return False
        foes = [one for one in self.board.fighters.values() if one.side == "foes"]
        beaten = sum(not (one.is_up or one.hiding) for one in foes)
        is_one_known = any(one.is_up and one.id in self.lost_from_view for one in foes)
        if beaten <= self.beaten_when_asked or is_one_known or not unknown_remainder(self.board):
            return False
        self.beaten_when_asked = beaten
        self.interject(OfferToEnd())
        return True

    def _shown(self) -> dict[str, str]:
        return {id: one.name for id, one in self.board.fighters.items() if not one.hiding}

    def _follow_names(self, told: int, shown: dict[str, str]) -> None:
        """`shown` is the names that players had before the events from `told` on."""
        if not (self.lost_from_view or self._has_secrets):
            return
        board, met = self.board, {*shown, *self.lost_from_view}
        if newcomers := [
            one
            for id, one in board.fighters.items()
            if not one.hiding and one.side == "foes" and shown.get(id) != one.name and id not in self.lost_from_view
        ]:
            self.events[told:] = renumber(board, newcomers, met, self.events[told:])
        self.lost_from_view = tuple(one.id for one in board.hidden() if one.id in met)
