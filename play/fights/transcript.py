"""A fight's log as Markdown."""

import re
from collections.abc import Iterable, Iterator

from rules.common.wording import signed
from rules.engine.events import Line, Working


def _as_text(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|&!~])", r"\\\1", " ".join(text.split()))


def _working(row: Working) -> str:
    parts = [f"({', '.join(row.faces)})"] * bool(row.faces) + [f"flat {row.flat}"] * (row.flat is not None)
    parts += [f"{signed(modifier.value)} {modifier.label}" for modifier in row.modifiers]
    return f"{row.who} {row.title}: {' '.join(parts)} = {row.total}".strip() + " (typed in)" * row.typed


def as_markdown(title: str, lines: Iterable[Line]) -> Iterator[str]:
    yield f"# {_as_text(title)}\n"
    for line in lines:
        if line.tone == "heading":
            yield f"\n## {_as_text(line.text)}\n\n"
            continue
        yield f"- {'**GM:** ' * line.overruled}{_as_text(line.text)}{f' ({line.rule})' * bool(line.rule)}\n"
        details = [*map(_working, line.working), *[f"{c.who}: {c.figure} {c.before} → {c.after}" for c in line.changes]]
        yield from (f"  - {_as_text(detail)}\n" for detail in details)
