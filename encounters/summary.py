"""What a fight came to, and its log as Markdown."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from encounters.sitting import Sitting, state_of
from rules.common.wording import signed
from rules.engine.events import Line, Working


def summary(sitting: Sitting, gm: bool) -> dict[str, Any]:
    system, board = sitting.system, sitting.live.board
    first, scene = state_of(sitting.fight, sitting.fight.revisions.first()).board, system.scene(board, gm)
    # The first revision may be past the first blow, so it counts only for those whose entry went unrecorded.
    first.fighters = {id: one for id, one in first.fighters.items() if one.entered_with is None}
    party = [(card, system.fate(first, board, card.id).loss) for card in scene.cards if card.side == "party"]
    states = [card.status.state or "Standing" for card in scene.cards if card.side == "foes"]
    foes = ", ".join(f"{states.count(state)} {state.lower()}" for state in dict.fromkeys(states))
    return {"rounds": scene.round, "party": party, "foes": foes, "loss_name": system.loss_name}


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
