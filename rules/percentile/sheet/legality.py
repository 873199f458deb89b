"""What makes a sheet illegal. The GM may allow any of it."""

from collections.abc import Iterator

from rules.common.wording import counted
from rules.percentile.sheet.model import Sheet


def problems(sheet: Sheet) -> Iterator[tuple[str, str]]:
    if sheet.advances_left < 0:
        yield (
            "advances",
            f"That is {-sheet.advances_left} more than the {counted(sheet.advances_granted, 'advance')} granted.",
        )
