"""What the reader of a paste tells the GM."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.common.roll_tables.lines import Line
from rules.common.roll_tables.table import spans


@dataclass
class Report:
    remarks: list[str] = field(default_factory=list)
    """What was decided with good reason. The preview shows these."""
    warnings: list[str] = field(default_factory=list)
    """What may have been misread. These stay with the table."""
    dice: str = ""
    """If weights or percentages settled them."""


def named(lines: Iterable[Line]) -> str:
    numbers = {line.number for line in lines}
    return f"{'line' if len(numbers) == 1 else 'lines'} {spans(numbers)}"


def quoted(text: str) -> str:
    text = text.replace("\t", " ")
    return f"“{text}”" if len(text) <= 60 else f"“{text[:59]}…”"
