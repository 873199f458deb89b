"""The resolver of a procedure: a check, a rest or a trap between fights."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.dispatch import Signal
from msgspec.structs import replace

from campaigns import log
from campaigns.acts.clock import pass_time
from campaigns.models import Member
from characters import editing, sheet_locks
from characters.models import Character
from characters.pending_checks import refuse_while_pending
from characters.setups import NOWHERE, survey_surroundings
from characters.wearing_off import end_what_has_run_out
from play.controllers import DICE, Controllers
from play.models import Procedure
from play.procedures.vicinity import Vicinity, vicinity_of
from play.resolver import Resolver, SheetChanges, loading
from rules.common.checking.asking import AskedCheck
from rules.common.checking.offering import OfferedCheck
from rules.common.clock import day_of, time_of
from rules.common.consequences import owed_in
from rules.common.deeds import Deed
from rules.common.documents import Changes, differences, plain
from rules.common.orders import HasOdds, HasTarget, WaitsForTime
from rules.common.stunts.steps import is_under_way
from rules.engine.errors import Illegal
from rules.engine.events import Event
from rules.engine.fight_state import FightState
from rules.engine.live import Live

concluded = Signal()
"""Sent with `procedure` and `passed` when a check has been made."""
paid = Signal()
"""Sent with `procedure`, `character` and `payment`. The receiver changes the purse and writes the ledger."""


class ProcedureResolver(Resolver):
    def __init__(
        self, procedure: Procedure, characters: Sequence[Character], state: FightState[Any, Any] | None = None
    ) -> None:
        self.procedure, campaign, system = procedure, procedure.campaign, procedure.campaign.system
        is_stored = state is None
        with loading():
            if state is None:
                state = system.codec.load(bytes(procedure.state), NOWHERE)
                state.board.surroundings = survey_surroundings(campaign)
                self._catch_up(state)
            controllers = Controllers(character for character in characters if character.piece in state.board.pieces)
            # A roll can wait for a long time, and must count whatever has happened to the sheets meanwhile.
            for piece, character in controllers.characters.items():
                held, profile = state.board.pieces[piece], character.profile
                held.take_sheet(character.sheet, state.board.round)
                held.purse, held.payments = profile.purse, ()
                state.board.note_abilities(held)
            self._clock_before, self._order, self._is_owed = state.board.clock, state.agenda[-1], bool(owed_in(state))
            bystander = state.board.fighters.get(procedure.sequel.get("bystander"))
            self._bystander_before = plain(bystander.current_sheet()) if bystander else {}
            self._is_stunt = is_under_way(state)
            live = Live(system.codec, NOWHERE, state, DICE, partial(controllers.must_be_asked_to_roll, state))
            super().__init__(campaign, live, controllers, looks=is_stored)

    def _catch_up(self, state: FightState[Any, Any]) -> None:
        """Bring a stored board up to date with the clock, the fights and the place."""
        board, campaign = state.board, self.procedure.campaign
        board.clock = max(board.clock, campaign.clock)
        if isinstance(state.agenda[-1], WaitsForTime):
            board.fighting_elsewhere = tuple(sorted(sheet_locks.by_piece(campaign)))
        if (id := self.procedure.sequel.get("bystander")) in board.fighters:
            if (vicinity := self._vicinity()) and (entrant := vicinity.bystander(id)):
                board.enter(entrant)
            else:
                del board.fighters[id]

    def _vicinity(self) -> Vicinity | None:
        """That in which it began, unless the actor has left it or a fight has broken out there."""
        sequel = self.procedure.sequel
        vicinity = vicinity_of(self.procedure.campaign, sequel.get("actor", ""))
        return vicinity if vicinity and vicinity.key == sequel.get("vicinity") else None

    @property
    def _moves_the_clock(self) -> bool:
        """One player's nap doesn't move everyone's day along."""
        return self.procedure.by.is_gm or isinstance(self._order, WaitsForTime)

    @property
    def waits_for_someone(self) -> bool:
        prompts = self.live.prompts
        return bool(prompts) and all(one.question or self.controllers.rolls_by_hand(one.owner) for one in prompts)

    @property
    def check(self) -> AskedCheck | OfferedCheck | None:
        """The asked or offered check that it was waiting on when it was opened."""
        return self._order if isinstance(self._order, AskedCheck | OfferedCheck) else None

    def outlook(self) -> str:
        """The chance of the roll that is being waited for, if its step can tell."""
        step = self.live.fight.agenda[-1]
        return step.outlook(self.live.board) if isinstance(step, HasOdds) else ""

    def go_on(self, by: Member) -> None:
        """Commit a procedure that has waited, adding to the act that it began with."""
        with self.campaign.act.adding_to(self.procedure.act) as writer:
            writer.by = self.procedure.by
            writer.leave_to_the_gm()
            self.commit(by)

    def _refuse_overtaking(self, changed: SheetChanges) -> None:
        touched = [character for character, changes in changed if editing.fight_paths(character, changes)]
        refuse_while_pending(self.campaign, touched, self._order)

    def _refuse_neglect(self) -> None:
        """Refuse to let time pass for someone who was dying and still is."""
        system, after = self.system, self.system.sheets(self.live.board)
        for piece, character in self.controllers.characters.items():
            was_dying = system.emergency(system.sheet(self.sheets_before[piece]))
            if was_dying and (why := system.emergency(system.sheet(after[piece]))):
                raise Illegal(f"No time can pass yet: {character.name} {why}")

    def _store(self, changed: SheetChanges) -> tuple[str, int]:
        procedure, live = self.procedure, self.live
        # Two that are both owed mustn't wait for each other.
        if not self._is_owed:
            self._refuse_overtaking(changed)
        if minutes := live.board.clock - self._clock_before:
            self._refuse_neglect()
        if self._moves_the_clock and minutes:
            # A fight may have begun while this waited for its dice.
            sheet_locks.refuse_in_a_fight(
                self.campaign, "letting time pass", list(self.controllers.characters.values())
            )
            until = self.campaign.clock + minutes
            self.campaign.act.entitle(f"{procedure}, until day {day_of(until)}, {time_of(until)}", procedure.is_secret)
            pass_time(self.campaign, minutes)
        elif len(changed) > 1 and not isinstance(self._order, HasTarget):
            self.campaign.act.entitle(procedure.title, procedure.is_secret)
        self.campaign.act.suggest(procedure.title, procedure.is_secret)
        is_check = isinstance(self._order, AskedCheck) or (self.check and self.check not in live.fight.agenda)
        if is_check or (self._is_stunt and (live.thrown or live.rolled)):
            # A check or a stunt may change no record, and must still be there to take back.
            self.campaign.act.entitle(procedure.title)
            self.campaign.act.saved()
        if live.thrown or live.rolled:
            self.campaign.act.leave_to_the_gm()
        has_paid = any(live.board.pieces[piece].payments for piece in self.controllers.characters)
        procedure.has_changed |= bool(changed or minutes or has_paid)
        self._deeds: tuple[Deed, ...] = live.board.deeds
        live.board.deeds = ()
        procedure.is_open = not live.is_over
        procedure.state = self.system.codec.save(live.fight) if procedure.is_open else b""
        procedure.save()
        return procedure.topic, 0

    def _told(self) -> list[Event]:
        return [replace(event, for_players=None) if self.procedure.is_secret else event for event in self.live.events]

    def _write(self, character: Character, changes: Changes, by: Member | None) -> None:
        editing.apply(character, changes, by, in_procedure=True)

    def _reach_the_vicinity(self) -> None:
        board, id = self.live.board, self.procedure.sequel.get("bystander", "")
        if id in board.fighters and (vicinity := self._vicinity()):
            changes = differences(self._bystander_before, plain(board.fighters[id].current_sheet()))
            vicinity.write(board.fighters[id], changes, self.live.is_over)
        for deed in self._deeds:
            if vicinity := vicinity_of(self.campaign, deed.around):
                text = deed.in_words(vicinity.carry_out(deed))
            else:
                text = f"With no map to go by, the GM says what {deed.name} {deed.does}."
            log.note(self.campaign, text, tone="", topic=self.procedure.topic, secret=self.procedure.is_secret)

    def _follow_up(self, by: Member | None) -> None:
        board = self.live.board
        for piece, character in self.controllers.characters.items():
            for payment in board.pieces[piece].payments:
                paid.send(Procedure, procedure=self.procedure, character=character, payment=payment)
        self._reach_the_vicinity()
        if self._moves_the_clock and board.clock != self._clock_before:
            end_what_has_run_out(self.campaign)
        if self.live.is_over and board.passed is not None:
            concluded.send(Procedure, procedure=self.procedure, passed=board.passed)
        if (act := self.campaign.act.row) and self.procedure.act_id != act.pk:
            self.procedure.act = act
            self.procedure.save(update_fields=["act"])
