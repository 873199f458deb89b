"""Contacts, companions and mounts (LW-13, LW-67, LW-69)."""

from typing import Annotated

from msgspec import Meta

from rules.common.entries import HIDDEN
from rules.common.setup import SheetDocument
from rules.common.sheets import SheetPart

MAX_FOLLOWERS = 10
"""Companions and mounts together."""


class Contact(SheetPart, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=60)]
    note: Annotated[str, Meta(title="Who they are", max_length=200)] = ""
    office: Annotated[bool, Meta(title="Comes with an office, and takes no slot")] = False


class Companion(SheetPart, frozen=True):
    """A creature that follows a character. It has its own sheet, and so its own pools and rests (LW-67)."""

    name: Annotated[str, Meta(min_length=1, max_length=60)]
    emblem: Annotated[str, HIDDEN] = "wolf"
    sheet: Annotated[SheetDocument, HIDDEN] = {}
    comes: Annotated[bool, Meta(title="Joins the next fight")] = True
    is_mount: Annotated[bool, HIDDEN] = False
    """Whether it is only ridden and laden. It then fills no Contact slot, and takes no commands (LW-69)."""
