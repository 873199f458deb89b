"""Numbering foes in the order in which players meet them, so that "Bandit 3" doesn't tell of two more."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from msgspec.structs import replace

from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant
from rules.common.setup import Entrant
from rules.engine.events import Event, Line

_NUMBERED = re.compile(r"(.*?)(?: ([0-9]{1,3})| \(([0-9]{1,3})\))?", re.DOTALL)


def _parts(name: str) -> tuple[str, int]:
    """
    >>> _parts("Bandit"), _parts("Bandit 3"), _parts("Unit 731 (2)")
    (('Bandit', 1), ('Bandit', 3), ('Unit 731', 2))
    """
    found = _NUMBERED.fullmatch(name)
    assert found
    return found[1], int(found[2] or found[3] or 1)


def _number(one: Combatant | Entrant, kind: str) -> int:
    """0 for one of another kind. The first "Unit 731" has no number but its name's."""
    name, number = (kind, 1) if one.name == kind else _parts(one.name)
    return number if name == kind else 0


def _is_masked(one: Combatant | Entrant) -> bool:
    return bool(one.true_name if isinstance(one, Combatant) else one.alias)


def names_in_use(board: Battlefield[Any], masked: bool) -> set[str]:
    """Of those in view, and of the foes with whom a newcomer could swap numbers."""
    alike = [one for one in _everyone(board) if one.side == "foes" and _is_masked(one) == masked]
    shown = {one.name for one in board.fighters.values() if not one.hiding}
    return shown | {one.name for one in alike if isinstance(one, Combatant) or not masked}


def renumber(
    board: Battlefield[Any], newcomers: list[Combatant], met: Collection[str], told: list[Event]
) -> list[Event]:
    """Give each newcomer the lowest number that an unmet foe of its name has. Returns `told`, in the new names."""
    before = {one.id: one.name for one in _everyone(board)}
    for foe in sorted(newcomers, key=lambda one: _parts(one.name)):
        kind, number = _parts(foe.name)
        alike = [one for one in _everyone(board) if _number(one, kind) and _is_masked(one) == _is_masked(foe)]
        unmet = [
            one
            for one in alike
            if (one.hiding and one.id not in met if isinstance(one, Combatant) else not one.alias)
            and one.side == "foes"
        ]
        first = min(unmet, key=lambda one: _number(one, kind), default=None)
        # A number beyond their count is part of a name that the GM gave.
        if first and _number(first, kind) < number <= len(alike):
            name, foe.name = foe.name, first.name
            if isinstance(first, Combatant):
                first.name = name
            else:
                board.reserves = [replace(one, name=name) if one is first else one for one in board.reserves]
    names = {before[one.id]: one.name for one in _everyone(board) if before[one.id] != one.name}
    if not names:
        return told
    changes = ", and ".join(f"{old} is now called {new}" for old, new in names.items())
    note = Event(Line(f"So that no number gives a foe away, {changes}.", tone="secret"), None)
    return [note, *_reworded(told, {name: name for name in before.values()} | names)]


def _everyone(board: Battlefield[Any]) -> list[Combatant | Entrant]:
    return [*board.fighters.values(), *board.departed.values(), *board.reserves]


def _reworded(events: list[Event], names: Mapping[str, str]) -> list[Event]:
    """`names` has everyone's, so that "Bandit" isn't found in "Bandit chief"."""
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)")

    def reworded(line: Line) -> Line:
        return replace(
            line,
            text=pattern.sub(lambda found: names[found[0]], line.text),
            working=[replace(one, who=names.get(one.who, one.who)) for one in line.working],
            changes=[replace(one, who=names.get(one.who, one.who)) for one in line.changes],
        )

    return [Event(reworded(one.for_gm), one.for_players and reworded(one.for_players), one.about) for one in events]
