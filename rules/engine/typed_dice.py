"""Real dice and tokens, as people type them in."""

import re
from collections.abc import Sequence

from msgspec import Struct

from rules.engine.errors import Malformed


class Box(Struct, frozen=True):
    """Where one die or token is entered."""

    label: str
    choices: Sequence[str] = ()
    """For a token, each kind that there is."""


def number_in(text: str) -> int:
    """The number typed for a die. An exploding die may come as its parts.

    >>> number_in("6+6, 3")
    15
    """
    if not re.fullmatch(r"[0-9]{1,4}(?:[ ,.+]{1,3}[0-9]{1,4}){0,30}", text):
        raise Malformed(f"“{text[:20]}” isn't a face of a die.")
    return sum(map(int, re.findall("[0-9]+", text)))


def face_in(text: str, sides: int) -> int:
    """The face typed for a die. Tens and units dice show their highest face as noughts."""
    if not (text.isascii() and text.isdigit() and len(text) < 5):
        raise Malformed(f"“{text[:20]}” isn't a face of a die.")
    return sides if int(text) == 0 and sides in (10, 100) else int(text)
