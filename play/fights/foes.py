"""Foes as entrants: their ids, and the numbers on their names."""

import secrets
from collections.abc import Container, Iterable
from itertools import count

from django.utils.crypto import salted_hmac
from msgspec.structs import asdict, replace

from rules.common.entries import Foe
from rules.common.setup import Entrant

_AS_A_FOE = ("name", "emblem", "sheet", "traits", "purse", "size")


def new_id(after: Iterable[Entrant] | None = None) -> str:
    """A new foe's id. It is opaque, since a gap in a sequence would tell players that someone is hidden.

    Given who is there already, it follows from them, so that the same change to a plan forecasts the same fight.
    """
    return "f" + (
        secrets.token_hex(4)
        if after is None
        else salted_hmac("entrant", repr([one.id for one in after])).hexdigest()[:8]
    )


def foe_entrant(foe: Foe) -> Entrant:
    return foe.entrant(new_id())


def as_foe(entrant: Entrant) -> Foe:
    """An entrant as an entry, for the form that edits a foe."""
    fields = {name: getattr(entrant, name) for name in _AS_A_FOE} | asdict(entrant.description)
    fields["emblem"] = entrant.emblem or "helm"
    if fields.pop("is_boss"):
        fields["grade"] = "boss"
    return Foe(id=entrant.id, **fields)


def edited(entrant: Entrant, foe: Foe) -> Entrant:
    return replace(entrant, description=foe.description, **{name: getattr(foe, name) for name in _AS_A_FOE})


def with_number(name: str, number: int) -> str:
    """
    >>> with_number("Bandit", 2), with_number("Unit 731", 2)
    ('Bandit 2', 'Unit 731 (2)')
    """
    return f"{name[:54]} ({number})" if name[-1].isdigit() else f"{name[:56]} {number}"


def unused_name(name: str, used: Container[str]) -> str:
    if name not in used and with_number(name, 1) not in used:
        return name
    return next(numbered for number in count(2) if (numbered := with_number(name, number)) not in used)
