"""A fight's log as Markdown."""

import re
from collections.abc import Iterable, Iterator

from campaigns.roll_wording import change_text, roll_text
from rules.engine.events import Line


def _as_text(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|&!~])", r"\\\1", " ".join(text.split()))


def as_markdown(title: str, lines: Iterable[Line]) -> Iterator[str]:
    yield f"# {_as_text(title)}\n"
    for line in lines:
        if line.tone == "heading":
            yield f"\n## {_as_text(line.text)}\n\n"
            continue
        prefix = "**GM:** " if line.overruled else ""
        rule = f" ({line.rule})" if line.rule else ""
        yield f"- {prefix}{_as_text(line.text)}{rule}\n"
        details = [*map(roll_text, line.working), *map(change_text, line.changes)]
        yield from (f"  - {_as_text(detail)}\n" for detail in details)
