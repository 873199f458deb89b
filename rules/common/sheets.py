"""The base of a character's sheet."""

from msgspec import Struct


class SheetPart(Struct, frozen=True, forbid_unknown_fields=True):
    """A sheet is made of these. Each field's `Meta` has the label and bounds from which its form is made."""
