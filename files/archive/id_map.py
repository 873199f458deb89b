"""What an import remembers of the rows that it has stored."""

from array import array
from bisect import bisect_right


class IdMap:
    """A number for each of an archive's ids, in 16 bytes a row. Ids must be added in rising order.

    >>> ids = IdMap()
    >>> ids.add(3, 30), ids.add(7, 70)
    (None, None)
    >>> ids.get(7), ids.get(5), ids.at_or_before(5), ids.at_or_before(2)
    (70, None, 30, None)
    """

    def __init__(self) -> None:
        self._ids, self._values = array("q"), array("q")

    def add(self, id: int, value: int) -> None:
        self._ids.append(id)
        self._values.append(value)

    def get(self, id: int) -> int | None:
        place = bisect_right(self._ids, id)
        return self._values[place - 1] if place and self._ids[place - 1] == id else None

    def at_or_before(self, id: int) -> int | None:
        place = bisect_right(self._ids, id)
        return self._values[place - 1] if place else None
