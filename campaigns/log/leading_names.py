"""Parting the name that follows /w or /as from the message."""

import re
from itertools import islice

_QUOTED = re.compile(
    r"""(?:["“„«]([^"“”»\n]+)["“”»]|\[([^\]\n]+)\]|['‘]([^\n]+?)['’](?=\s|$))[:,]?\s*(.*)""", re.DOTALL
)
_MOST_WORDS = 20


def quoted_name(text: str) -> tuple[str, str] | None:
    found = _QUOTED.match(text)
    return ((found[1] or found[2] or found[3]).strip(), found[4]) if found else None


def possible_splits(text: str) -> list[tuple[str, str]]:
    """Each way to part a name from a message, the longest name first.

    >>> possible_splits("@Pip: hi")[-1]
    ('Pip', 'hi')
    """
    ends = [word.end() for word in islice(re.finditer(r"\S+", text.partition("\n")[0]), _MOST_WORDS)]
    readings = list[tuple[str, str]]()
    for end in reversed(ends):
        name, message = text[:end], text[end:].lstrip()
        readings += [(name, message), (name.removeprefix("@").rstrip(":,"), message)]
    if quoted := quoted_name(text):
        readings.append(quoted)
    return readings
