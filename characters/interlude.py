"""A check, a rest or a trap on the engine, between fights."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from django.dispatch import Signal
from msgspec.structs import replace

from campaigns import log
from campaigns.models import Campaign, Member
from campaigns.models.campaign import new_token
from characters import editing, roster
from characters.consequences import refuse_while_owed
from characters.models import Character, Procedure
from characters.runners import DICE, Runners
from characters.setups import NOWHERE, setup_for
from rules.common.consequences import owed_in
from rules.common.documents import Changes
from rules.common.holdings.trade import Surroundings
from rules.common.orders import HasOdds
from rules.common.setup import Document
from rules.engine.errors import Illegal, Refused
from rules.engine.fight_state import FightState
from rules.engine.live import Live
from rules.engine.steps import Step

concluded = Signal()
"""Sent with `procedure` and `passed` when a check has been made."""
paid = Signal()
"""Sent with `procedure`, `character`, `payment` and `by`. The receiver changes the purse and the listed items."""
surveyors: list[Callable[[Campaign], Surroundings | None]] = []
"""How a higher app says where the party can trade."""


def _survey(campaign: Campaign) -> Surroundings | None:
    return next((found for survey in surveyors if (found := survey(campaign))), None)


def gathering(
    campaign: Campaign, characters: Sequence[Character], steps: Sequence[Step[Any]] = ()
) -> FightState[Any, Any]:
    setup = setup_for(campaign, NOWHERE, map(roster.entrant_with_purse, characters))
    state = campaign.system.interlude(setup, steps)
    state.board.clock, state.salt = campaign.clock, new_token()
    state.board.surroundings = _survey(campaign)
    return state


class Interlude:
    """A procedure opened for one command or one rendering."""

    def __init__(
        self, procedure: Procedure, characters: Sequence[Character], state: FightState[Any, Any] | None = None
    ) -> None:
        self.procedure, self.campaign, self.system = procedure, procedure.campaign, procedure.campaign.system
        if state is None:
            state = self.system.codec.load(bytes(procedure.state), NOWHERE)
            state.board.surroundings = _survey(self.campaign)
        self.runners = Runners(character for character in characters if character.piece in state.board.pieces)
        # A roll can wait for a long time, and must count whatever has happened to the sheets meanwhile.
        for piece, character in self.runners.characters.items():
            state.board.fighters[piece].take_sheet(self.system.sheet(character.document["sheet"]), state.board.round)
            held, profile = state.board.pieces[piece], character.profile
            held.purse, held.belongings, held.payments = profile.purse, tuple(profile.item_list), ()
        self.live = Live(self.system.codec, NOWHERE, state, DICE, self.runners.rolls_by_hand)
        # A step that has become illegal has no prompts. Committing it raises the refusal again.
        with suppress(Refused):
            self.live.look()

    @property
    def waits_for_someone(self) -> bool:
        prompts = self.live.prompts
        return bool(prompts) and all(one.question or self.runners.rolls_by_hand(one.owner) for one in prompts)

    def lapse(self, why: str) -> None:
        procedure = self.procedure
        procedure.is_open, procedure.state = False, b""
        procedure.save()
        if not procedure.is_secret:
            log.note(self.campaign, f"“{procedure}” is called off. {why}", topic=procedure.topic)

    def outlook(self) -> str:
        """The chance of the roll that is being waited for, if its step can tell."""
        step = self.live.fight.agenda[-1]
        return step.outlook(self.live.board) if isinstance(step, HasOdds) else ""

    def _refuse_overtaking(self, order: Step[Any], changed: list[tuple[Character, Changes]]) -> None:
        touched = [character for character, changes in changed if editing.fight_paths(character, changes)]
        refuse_while_owed(self.campaign, touched, order)

    def _refuse_neglect(self, before: dict[str, Document], after: dict[str, Document]) -> None:
        """Time can't go by for someone who was dying and still is."""
        system = self.system
        for piece, character in self.runners.characters.items():
            if system.emergency(system.sheet(before[piece])) and (why := system.emergency(system.sheet(after[piece]))):
                raise Illegal(f"No time can pass yet: {character.name} {why}")

    def commit(self, by: Member) -> None:
        procedure, live = self.procedure, self.live
        before, clock = self.system.sheets(live.board), live.board.clock
        order, is_owed = live.fight.agenda[-1], bool(owed_in(live.fight))
        live.advance()
        after = self.system.sheets(live.board)
        changed = list(editing.board_changes(self.runners.characters.values(), before, after))
        # Two that are both owed mustn't wait for each other.
        if not is_owed:
            self._refuse_overtaking(order, changed)
        if live.board.clock > clock:
            self._refuse_neglect(before, after)
        # One player's nap doesn't move everyone's day along.
        minutes = live.board.clock - clock if procedure.by.is_gm else 0
        self.campaign.clock += minutes
        procedure.minutes += minutes
        procedure.is_open = not live.is_over
        procedure.state = self.system.codec.save(live.fight) if procedure.is_open else b""
        procedure.save()
        events = [replace(event, for_players=None) if procedure.is_secret else event for event in live.events]
        log.record(self.campaign, events, procedure.topic)
        for character, changes in changed:
            editing.apply(character, changes, by, procedure.title, procedure)
        for piece, character in self.runners.characters.items():
            for payment in live.board.pieces[piece].payments:
                paid.send(Procedure, procedure=procedure, character=character, payment=payment, by=by)
        if live.is_over and live.board.passed is not None:
            concluded.send(Procedure, procedure=procedure, passed=live.board.passed)
