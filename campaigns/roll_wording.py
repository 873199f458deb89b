"""The words for a roll's working and for a changed figure, shared by the log's page, the transcript and the CSV."""

from rules.common.wording import figure, signed
from rules.engine.events import Change, Working


def terms(row: Working) -> list[str]:
    """What a roll adds to its dice. The page draws the dice themselves."""
    flat = [] if row.flat is None else [f"flat {figure(row.flat)}"]
    return flat + [f"{signed(modifier.value)} {modifier.label}" for modifier in row.modifiers]


def roll_text(row: Working) -> str:
    """A whole roll as one line of text.

    >>> roll_text(Working("Hild", "Climb", 11, ["6", "1", "5"], sides=6, dropped=[1], typed=True))
    'Hild Climb: (6, 5; dropped 1) = 11 (typed in)'
    """
    heading = f"{row.who} {row.title}".strip()
    words = [f"{heading}:" if heading else "", _faces(row), *terms(row), f"= {figure(row.total)}"]
    if row.typed:
        words.append("(typed in)")
    return " ".join(filter(None, words))


def change_text(change: Change) -> str:
    return f"{change.who}: {change.figure} {change.before} → {change.after}"


def _faces(row: Working) -> str:
    kept = ", ".join(face for face, _, is_dropped in row.dice if not is_dropped)
    dropped = ", ".join(face for face, _, is_dropped in row.dice if is_dropped)
    if dropped:
        return f"({kept}; dropped {dropped})" if kept else f"(dropped {dropped})"
    return f"({kept})" if kept else ""
