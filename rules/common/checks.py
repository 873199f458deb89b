"""A check that is set in advance, such as the one to pick a lock."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Task = Literal["pick", "force", "find", "disarm", "avoid", "sneak", "notice"]
"""What a check is for. Each system has a usual skill and difficulty for each."""
_Key = Annotated[str, Meta(max_length=60)]


class Check(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """In the system's own terms. What is left empty takes the system's usual choice for the task."""

    skill: _Key = ""
    difficulty: _Key = ""
