from collections.abc import Iterator

from rules.last_war.sheet import Sheet


def problems(sheet: Sheet) -> Iterator[tuple[str, str]]:
    yield from ()
