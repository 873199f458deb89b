"""Beginning a procedure, keeping it moving, and taking it back."""

from collections.abc import Container, Iterable, Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.dispatch import Signal

from campaigns import log
from campaigns.memory import rows, writes_to
from campaigns.models import Campaign, Member
from characters import editing
from characters.history import History
from characters.models import Character
from characters.setups import party_state
from play.models import Procedure
from play.procedures.resolver import ProcedureResolver
from rules.common.documents import value_at
from rules.engine.errors import Illegal, Refused, Stale, Unreadable
from rules.engine.steps import Step

MAX_WAITING = 30
_PROCEDURES = writes_to(Procedure)

taking_back = Signal()
"""Sent with `procedure` and `by`, for its payments to be reversed."""


def begin(
    by: Member,
    title: str,
    step: Step[Any],
    characters: Sequence[Character],
    tapped: str = "",
    secret: bool = False,
    sequel: dict[str, Any] | None = None,
) -> Procedure:
    """Begin a procedure. `tapped` is the piece whose own Roll button began it, and who needn't tap again."""
    campaign = by.campaign
    if campaign.procedures.filter(is_open=True).count() >= MAX_WAITING:
        raise Illegal(f"{MAX_WAITING} rolls are waiting already. Make or cancel some first.")
    procedure = Procedure(campaign=campaign, by=by, title=title[:200], is_secret=secret, began=campaign.clock)
    procedure.sequel = sequel or {}
    resolver = ProcedureResolver(procedure, characters, party_state(campaign, characters, [step]))
    controllers = resolver.controllers
    resolver.live.rolls_by_hand = lambda owner: (
        not secret and (controllers.types_dice(owner) if owner == tapped else controllers.rolls_by_hand(owner))
    )
    resolver.commit(by)
    return procedure


class WaitingProcedure(NamedTuple):
    procedure: Procedure
    resolver: ProcedureResolver | None
    """None if its state can't be read."""


def _open(campaign: Campaign) -> list[Procedure]:
    def query() -> Iterable[Procedure]:
        return Procedure.objects.filter(campaign=campaign.pk, is_open=True)

    return rows(campaign, "waiting procedures", _PROCEDURES, query)


def _opened(procedure: Procedure, characters: Sequence[Character]) -> ProcedureResolver | None:
    try:
        return ProcedureResolver(procedure, characters)
    except Unreadable:
        return None


def waiting(campaign: Campaign) -> list[WaitingProcedure]:
    procedures = _open(campaign)
    characters = list(campaign.characters.all()) if procedures else []
    return [WaitingProcedure(procedure, _opened(procedure, characters)) for procedure in procedures]


def advance_waiting(campaign: Campaign) -> None:
    """Run waiting procedures again, since whoever owed a roll may have fallen, been healed or gone away."""
    for procedure in _open(campaign):
        # Read afresh for each, since the one before may have changed them.
        resolver = _opened(procedure, list(campaign.characters.all()))
        if resolver and not (resolver.fault or resolver.waits_for_someone):
            try:
                with transaction.atomic():
                    resolver.commit(procedure.by)
            except Refused as refusal:
                cancel(procedure, str(refusal))


def cancel(procedure: Procedure, why: str) -> None:
    """Cancel a procedure. Whatever it has done to the sheets so far stands."""
    procedure.is_open, procedure.state = False, b""
    procedure.save()
    text = f"“{procedure}” is called off. {why}"
    log.note(procedure.campaign, text, topic=procedure.topic, secret=procedure.is_secret)


def _refuse_new_problems(character: Character, allowed: Container[str]) -> None:
    problems = [text for path, text in character.campaign.system.problems(character.sheet) if path not in allowed]
    if problems:
        raise Illegal(
            f"{character.name}'s sheet has come to depend on that. {' '.join(problems)} "
            "In the sheet's history, revert what was spent, or revert this and allow it."
        )


def take_back(gm: Member, procedure: Procedure) -> None:
    """Undo a procedure. It is refused, naming the conflict, if what it would restore has changed since."""
    campaign = gm.campaign
    if procedure.is_taken_back:
        raise Stale("That has been taken back already.")
    if procedure.sequel and not procedure.is_open:
        raise Illegal("That work is done. Edit the record to change its result.")
    if procedure.minutes and campaign.clock != procedure.began + procedure.minutes:
        raise Illegal("More time has passed since. Take that back first.")
    touched = campaign.characters.filter(edits__procedure=procedure)
    allowed = {character.pk: dict(campaign.system.problems(character.sheet)) for character in touched}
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
    for character in campaign.characters.filter(pk__in=allowed):
        _refuse_new_problems(character, allowed[character.pk])
    campaign.clock -= procedure.minutes
    procedure.is_taken_back, procedure.is_open = True, False
    procedure.save()
    if campaign.log.filter(topic=procedure.topic).update(undone=True) and not procedure.is_secret:
        log.note(campaign, f"{gm.name} takes back: {procedure}.", tone="ruling", topic="procedure")
