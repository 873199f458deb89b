"""Beginning a procedure, keeping it moving, and calling it off."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from campaigns import log
from campaigns.memory import rows, writes_to
from campaigns.models import Campaign, Member
from characters.models import Character
from characters.setups import party_state
from play.checks.last_dealt_with import deal_with
from play.models import Procedure
from play.procedures.resolver import ProcedureResolver
from rules.common.checking.asking import AskedCheck
from rules.common.checking.offering import OfferedCheck
from rules.common.setup import Entrant
from rules.engine.errors import Illegal, Refused, Unreadable
from rules.engine.steps import Step

MAX_WAITING = 30
_PROCEDURES = writes_to(Procedure)


def begin(
    by: Member,
    title: str,
    step: Step[Any],
    characters: Sequence[Character],
    tapped: str = "",
    secret: bool = False,
    sequel: dict[str, Any] | None = None,
    bystanders: Sequence[Entrant] = (),
) -> Procedure:
    """Begin a procedure. `tapped` is the piece whose own Roll button began it, and who needn't tap again."""
    campaign = by.campaign
    if campaign.procedures.filter(is_open=True).count() >= MAX_WAITING:
        raise Illegal(f"{MAX_WAITING} rolls are waiting already. Make or cancel some first.")
    procedure = Procedure(campaign=campaign, by=by, title=title[:200], is_secret=secret)
    procedure.sequel = sequel or {}
    state = party_state(campaign, characters, [step], bystanders)
    if isinstance(step, AskedCheck | OfferedCheck):
        # It may be answered days later, in the middle of a fight, so it mustn't end a scene as other procedures do.
        state.agenda = [step]
    if tapped:
        deal_with(campaign, tapped)
    resolver = ProcedureResolver(procedure, characters, state)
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
                    resolver.go_on(procedure.by)
            except Refused as refusal:
                cancel(procedure, str(refusal))


def cancel(procedure: Procedure, why: str) -> None:
    """Cancel a procedure. Whatever it has done to the sheets so far stands."""
    procedure.is_open, procedure.state = False, b""
    procedure.save()
    text = f"“{procedure}” is called off. {why}"
    log.note(procedure.campaign, text, topic=procedure.topic, secret=procedure.is_secret)


def withdraw(procedures: QuerySet[Procedure]) -> None:
    """Close procedures and strike out their lines, as if they had never begun."""
    for procedure in procedures.defer("state"):
        procedure.campaign.log.filter(topic=procedure.topic).update(undone=True)
    procedures.update(is_open=False, state=b"")


def withdraw_unrolled(procedure: Procedure) -> None:
    """Withdraw one that has changed nothing. Its act goes too, unless it holds someone else's roll."""
    withdraw(procedure.campaign.procedures.filter(pk=procedure.pk))
    if (act := procedure.act) and not (
        act.changes.exists() or act.log.filter(undone=False).exists() or act.procedures.filter(is_open=True).exists()
    ):
        act.is_taken_back = True
        act.save(update_fields=["is_taken_back"])
