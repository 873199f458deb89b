"""Hiding the foes whom the party can't see: those under painted fog and, in a place, those out of its sight."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct

from play.fights.party_sight import Moment, SightState, as_seen, follow, lookout_of
from play.maps.lookout import Lookout
from rules.common.combat import Hiding
from rules.common.veiling import LiveUnderFog, everyone_of
from rules.engine.maps import Fog


class FogState(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a revision keeps of the fog, so that undo takes it back with everything else."""

    fog: Fog = ()
    veiled: dict[str, Hiding] = {}
    """The foes under it, and how each will be hiding once it lifts."""
    sight: SightState | None = None
    """Only in a place."""
    lost_from_view: tuple[str, ...] = ()
    """The hidden foes whom players have seen before."""
    beaten_when_asked: int = 0
    """How many foes were beaten when the GM was last asked whether to play on with only hidden ones."""


class FoggedLive(LiveUnderFog):
    """In a place, it also hides every foe who is out of the party's sight."""

    sight: SightState | None = None
    characters: Collection[str] = ()

    @property
    def fog_state(self) -> FogState:
        return FogState(self.map.fog, self.veiled, self.sight)

    @property
    def lookout(self) -> Lookout | None:
        return lookout_of(self.board, self.sight, self.characters) if self.sight else None

    def board_for(self, owner: str) -> Any:
        if self.sight and self.sight.own_sight and owner in self.characters and (lookout := self.lookout):
            return as_seen(self.board, self.sight, lookout.sight([owner]))
        return self.board

    def step(self) -> bool:
        if not self.sight or self.is_over:
            return super().step()
        before, step = self._moment(), self.fight.agenda[-1]
        if not super().step():
            return False
        # A step that reveals a foe and then runs again would never get further if the foe were hidden in between.
        self._follow_sight(before, may_hide=self.fight.agenda[-1:] != [step])
        return True

    def lay(self, new: Fog) -> None:
        """Set the fog, keeping it off the party's own squares."""
        before = self._moment()
        self._lay(new)
        self._follow_sight(before)

    def stop_following_sight(self) -> None:
        """For a forecast, which shows nobody anything."""
        self.sight, self.board.known_ground = None, {}
        for foe in everyone_of(self.board, "foes"):
            foe.hiding = foe.hiding if foe.is_lurking else ""
        self.veiled = {id: "" if hiding == "unseen" else hiding for id, hiding in self.veiled.items()}

    def begin(self, first: Fog, sight: SightState | None = None) -> None:
        self.sight = sight
        self._set(first)
        self._veil(0)
        self._follow_sight(Moment(0, None, {}, {}))

    def _moment(self) -> Moment:
        foes = [foe for foe in everyone_of(self.board, "foes") if foe.id not in self.veiled]
        shown, hidden = ({foe.id: foe.at for foe in foes if foe.is_hidden == flag} for flag in (False, True))
        return Moment(len(self.events), self.lookout, shown, hidden)

    def _follow_sight(self, before: Moment, may_hide: bool = True) -> None:
        if self.sight and (lookout := self.lookout):
            self.sight = follow(self.board, self.events, self.sight, lookout, before, may_hide)
