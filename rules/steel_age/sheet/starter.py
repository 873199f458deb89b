"""In our content files, a sheet lists its attributes, and names its gear beside them."""

from rules.common.setup import Document
from rules.steel_age.sheet.skills import ATTRIBUTES

_SLOTS = ("weapon", "bow", "armour", "shield")


def _entry(written: Document) -> Document:
    """What is written out with no id is part of the body."""
    return written if "id" in written else {"id": "natural", "natural": True} | written


def expand_sheet(written: Document) -> Document:
    gear = {slot: _entry(written[slot]) for slot in _SLOTS if slot in written}
    return {key: value for key, value in written.items() if key not in _SLOTS} | {
        "attributes": dict(zip(ATTRIBUTES, written["attributes"], strict=True)),
        "gear": gear,
    }
