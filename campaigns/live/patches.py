"""What a page is sent of a region: which lines to keep from the text that it has, and the new ones."""

from functools import lru_cache

Patch = list[str | list[int]]
"""In order: a new line, or the first and the count of a run of old ones. `static/js/socket.js` applies it."""
_SHORT = 8
"""Naming a line shorter than this costs more than sending it."""


@lru_cache(maxsize=32)
def patch(old: str, new: str) -> Patch:
    """Every socket of one audience asks for the same one in turn.

    >>> patch("the first line\\nthe second line\\nthe third line", "the second line\\nthe third line\\nanother")
    [[1, 2], 'another']
    """
    if not old:
        return [new]
    before = old.split("\n")
    places = {line: place for place, line in reversed(list(enumerate(before)))}
    steps: Patch = []
    run, expected = None, 0
    for line in new.split("\n"):
        is_expected = expected < len(before) and before[expected] == line
        if run and is_expected:
            run[1] += 1
        elif is_expected or (len(line) >= _SHORT and line in places):
            expected = expected if is_expected else places[line]
            steps.append(run := [expected, 1])
        else:
            run = None
            steps.append(line)
        expected += 1
    return steps
