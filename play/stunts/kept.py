"""Stunts that are kept for next time. They name roles, so that each fits whoever tries it and whomever they face."""

from collections.abc import Callable, Iterable
from typing import Any

from django.utils.text import Truncator
from msgspec.structs import replace

from campaigns.deleting.kinds import Deletable, register
from campaigns.memory import rows, writes_to
from campaigns.models import Campaign
from play.models import KeptStunt
from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant
from rules.common.documents import plain, typed
from rules.common.stunts.guessing import likeliest_foe
from rules.common.stunts.stakes import Stunt, Terms
from rules.engine.errors import Illegal

MOST_KEPT = 50
LONGEST_NAME = 60
_ACTOR, _OTHER = "actor", "other"


class DeletableStunt(Deletable):
    name, model, noun, most = "deleted-stunt", KeptStunt, "stunt", MOST_KEPT


STUNTS = register(DeletableStunt())


def _recast(terms: Terms, cast: Callable[[str], str]) -> Terms:
    """A thing is kept by name, and looked up again when the stunt is next offered."""
    stakes = terms.success, terms.failure
    success, failure = (replace(one, whom=one.whom and cast(one.whom), thing=None) for one in stakes)
    return replace(terms, success=success, failure=failure)


def all_kept(campaign: Campaign) -> list[KeptStunt]:
    def query() -> Iterable[KeptStunt]:
        return KeptStunt.standing.filter(campaign=campaign.pk)

    return rows(campaign, "kept stunts", writes_to(KeptStunt), query)


def keep(campaign: Campaign, description: str, stunt: Stunt) -> None:
    name = Truncator(description).chars(LONGEST_NAME)
    document = plain(_recast(stunt.terms, lambda whom: _ACTOR if whom == stunt.actor.id else _OTHER))
    kept = all_kept(campaign)
    if any((one.name, one.document) == (name, document) for one in kept):
        return
    if len(kept) >= MOST_KEPT:
        raise Illegal(f"{MOST_KEPT} stunts are kept already. Delete one first, or offer this without keeping it.")
    campaign.kept_stunts.create(name=name, document=document)


def tried_again(kept: KeptStunt, board: Battlefield[Any], actor: Combatant, description: str) -> Stunt:
    """Against the foe who is named or nearest. Its `objection` says if it can't be tried here."""
    foe = likeliest_foe(board, actor, description)
    pieces = {_ACTOR: actor.id, _OTHER: foe.id if foe else ""}
    return Stunt(board, actor, _recast(typed(kept.document, Terms), lambda role: pieces.get(role, "")))
