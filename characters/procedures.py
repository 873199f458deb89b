"""Running a check, a rest or a trap on the engine, between fights."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.dispatch import Signal
from msgspec.structs import replace

from campaigns import log
from campaigns.models import Campaign, Member
from campaigns.models.campaign import new_token
from campaigns.prepared import prepared, within
from characters import editing, holds, roster
from characters.history import History
from characters.models import Character, Procedure
from characters.runners import DICE, Runners
from characters.setups import setup_for
from rules.common.documents import value_at
from rules.common.holdings.dealings import Surroundings
from rules.common.orders import Foreseeable
from rules.engine.errors import Illegal, Refused, Stale
from rules.engine.fight import Fight
from rules.engine.live import Live
from rules.engine.maps import BattleMap
from rules.engine.steps import Step

NOWHERE = BattleMap(20, 20)
MAX_WAITING = 30
_open = prepared(lambda id: Procedure.objects.filter(campaign=id, is_open=True))

concluded = Signal()
"""Sent with `procedure` and `passed` when a check has been made."""
paid = Signal()
"""Sent with `procedure`, `character`, `payment` and `by`. The receiver changes the purse and the listed items."""
taking_back = Signal()
"""Sent with `procedure` and `by`, for its payments to be reversed."""
surveyors: list[Callable[[Campaign], Surroundings | None]] = []
"""How a higher app says where the party can trade."""


def _survey(campaign: Campaign) -> Surroundings | None:
    return next((found for survey in surveyors if (found := survey(campaign))), None)


def gathering(campaign: Campaign, characters: Sequence[Character], steps: Sequence[Step[Any]] = ()) -> Fight[Any, Any]:
    setup = setup_for(campaign, NOWHERE, map(roster.entrant_with_purse, characters))
    state = campaign.system.interlude(setup, steps)
    state.board.clock, state.salt = campaign.clock, new_token()
    state.board.surroundings = _survey(campaign)
    return state


def refuse_in_a_fight(campaign: Campaign, what: str, characters: Sequence[Character]) -> None:
    held = holds.by_piece(campaign)
    for character in characters:
        if character.piece in held:
            raise Illegal(
                f"{character.name} is in “{held[character.piece].name}”. {what} must wait for the fight's end."
            )


class Interlude:
    """A procedure opened for one command or one rendering."""

    def __init__(
        self, procedure: Procedure, characters: Sequence[Character], state: Fight[Any, Any] | None = None
    ) -> None:
        self.procedure, self.campaign, self.system = procedure, procedure.campaign, procedure.campaign.system
        if state is None:
            state = self.system.codec.load(bytes(procedure.state), NOWHERE)
            state.board.surroundings = _survey(self.campaign)
        self.runners = Runners(character for character in characters if character.piece in state.board.pieces)
        # A roll can wait for a long time, and must count whatever has happened to the sheets meanwhile.
        for piece, character in self.runners.characters.items():
            self.system.refresh(state.board, piece, character.document["sheet"])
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
        return step.outlook(self.live.board) if isinstance(step, Foreseeable) else ""

    def commit(self, by: Member) -> None:
        procedure, live = self.procedure, self.live
        before, clock = self.system.sheets(live.board), live.board.clock
        live.advance()
        # One player's nap doesn't move everyone's day along.
        minutes = live.board.clock - clock if procedure.by.is_gm else 0
        self.campaign.clock += minutes
        procedure.minutes += minutes
        procedure.is_open = not live.is_over
        procedure.state = self.system.codec.save(live.fight) if procedure.is_open else b""
        procedure.save()
        events = [replace(event, for_players=None) if procedure.is_secret else event for event in live.events]
        log.record(self.campaign, events, procedure.topic)
        for character, changes in editing.board_changes(
            self.runners.characters.values(), before, self.system.sheets(live.board)
        ):
            editing.apply(character, changes, by, procedure.title, procedure)
        for piece, character in self.runners.characters.items():
            for payment in live.board.pieces[piece].payments:
                paid.send(Procedure, procedure=procedure, character=character, payment=payment, by=by)
        if live.is_over and live.board.passed is not None:
            concluded.send(Procedure, procedure=procedure, passed=live.board.passed)


def begin(
    by: Member,
    title: str,
    step: Step[Any],
    characters: Sequence[Character],
    tapped: str = "",
    secret: bool = False,
    sequel: dict[str, Any] | None = None,
) -> Procedure:
    """`tapped` is the piece whose own Roll button began this, and who needn't tap again."""
    campaign = by.campaign
    if campaign.procedures.filter(is_open=True).count() >= MAX_WAITING:
        raise Illegal(f"{MAX_WAITING} rolls are waiting already. Make or cancel some first.")
    procedure = Procedure(campaign=campaign, by=by, title=title[:200], is_secret=secret, began=campaign.clock)
    procedure.sequel = sequel or {}
    interlude = Interlude(procedure, characters, gathering(campaign, characters, [step]))
    runners = interlude.runners
    interlude.live.rolls_by_hand = lambda owner: (
        not secret and (runners.types_dice(owner) if owner == tapped else runners.rolls_by_hand(owner))
    )
    interlude.commit(by)
    return procedure


def waiting(campaign: Campaign) -> list[Interlude]:
    procedures = within(campaign, _open(campaign.pk))
    characters = list(campaign.characters.all()) if procedures else []
    return [Interlude(procedure, characters) for procedure in procedures]


def move_on(campaign: Campaign) -> None:
    """While a roll waited, whoever owed it may have fallen, been healed or gone away."""
    for procedure in within(campaign, _open(campaign.pk)):
        # Read afresh for each, since the one before may have changed them.
        interlude = Interlude(procedure, list(campaign.characters.all()))
        if not interlude.waits_for_someone:
            try:
                with transaction.atomic():
                    interlude.commit(procedure.by)
            except Refused as refusal:
                interlude.lapse(str(refusal))


def take_back(gm: Member, procedure: Procedure) -> None:
    """Refused, naming the conflict, if what it would restore has changed since."""
    campaign = gm.campaign
    if procedure.is_taken_back:
        raise Stale("That has been taken back already.")
    if procedure.sequel and not procedure.is_open:
        raise Illegal("That work is done. Edit the record to change its result.")
    if procedure.minutes and campaign.clock != procedure.began + procedure.minutes:
        raise Illegal("More time has passed since. Take that back first.")
    taking_back.send(Procedure, procedure=procedure, by=gm)
    # What the ledger wrote, the ledger has just reversed.
    for edit in procedure.edits.exclude(changes__has_any_keys=["profile.purse", "profile.items"]):
        character = campaign.characters.get(pk=edit.character_id)
        if any(value_at(character.document, path) != new for path, (_, new) in edit.changes.items()):
            moved = ", ".join(row.label for row in History(character).rows(edit) if row.since) or "rest"
            raise Illegal(f"{character.name} has changed since ({moved}). Revert it from the sheet's history.")
        editing.apply(
            character, {path: old for path, (old, _) in edit.changes.items()}, gm, f"Taken back: {procedure}"[:200]
        )
    campaign.clock -= procedure.minutes
    procedure.is_taken_back, procedure.is_open = True, False
    procedure.save()
    if campaign.log.filter(topic=procedure.topic).update(undone=True) and not procedure.is_secret:
        log.note(campaign, f"{gm.name} takes back: {procedure}.", tone="ruling", topic="procedure")
