"""What a player did and what was done to them, and who has just been hit.

It is all picked from the lines of one audience's log, by the names in them, so it tells nothing that the log doesn't.
"""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from campaigns import log
from campaigns.models import LogEntry
from rules.common.scene import Card
from rules.common.wording import signed
from rules.engine.events import Change, Line, Working

OUTCOMES = ("grave", "hit", "good", "miss")
"""The tones of lines that say how something turned out, the weightiest first."""
MOST_HIGHLIGHTS, MOST_SENTENCES, MOST_ROLLS, MOST_DICE, MOST_CHANGES = 2, 3, 2, 8, 3
COMMANDS_WITH_HITS = 3
"""Autopilot's commands follow each other more quickly than a hit fades."""


class Told(NamedTuple):
    key: str
    command: int
    line: Line
    named: list[str]
    """In the order of its text."""
    people: frozenset[str]
    """Also those who only rolled."""
    is_eventful: bool


class Roll(NamedTuple):
    who: str
    rows: Sequence[Working]


class Highlight(NamedTuple):
    key: str
    """That of its last line, so that the page shows it afresh when it grows."""
    tone: str
    sentences: Sequence[str]
    rolls: Sequence[Roll]
    changes: Sequence[Change]


class Hit(NamedTuple):
    key: str
    card: Card
    words: str
    is_healing: bool


@dataclass
class _Exchange:
    """Lines in a row about the same few people: an attack, its defence and its wound."""

    people: frozenset[str] = frozenset()
    lines: list[Told] = field(default_factory=list)
    is_decided: bool = False

    def goes_on_with(self, told: Told) -> bool:
        begins_another = self.is_decided and len(told.named) > 1 and not told.is_eventful
        return told.people <= self.people and not (begins_another and told.command != self.lines[-1].command)

    def add(self, told: Told) -> None:
        self.lines.append(told)
        self.is_decided |= told.line.tone in OUTCOMES

    def lines_for(self, own: Set[str]) -> list[Told]:
        """None until something has come of it. One of several victims isn't told of the others."""
        has_all = len(self.people) <= 2 or not own.isdisjoint(self.lines[0].named[:1])
        theirs = [one for one in self.lines if one.people and (has_all or one.people & own)]
        kept = [one for one in theirs if one.is_eventful or one.line.tone != "quiet"]
        return kept if any(one.is_eventful or one.line.changes for one in kept) else []


class Reading:
    """The lines of this round and the last, with who is in each. An `earlier` one spares reading its lines again."""

    def __init__(self, entries: Sequence[LogEntry], gm: bool, names: Set[str], earlier: Self | None = None) -> None:
        self.names = names
        known = {told.key: told for told in earlier.lines} if earlier and earlier.names == names else {}
        self.lines: list[Told] = []
        headings = 0
        for entry in reversed(entries):
            told = known.get(entry.key) or self._read(entry, gm)
            if told.line.tone == "heading" and (headings := headings + 1) == 2:
                break
            self.lines.append(told)
        self.lines.reverse()

    def _read(self, entry: LogEntry, gm: bool) -> Told:
        line = log.line_of(entry, gm)
        named = list(dict.fromkeys(_any_of(frozenset(self.names)).findall(line.text)))
        people = frozenset([*named, *(row.who for row in line.working if row.who)])
        is_eventful = line.tone in OUTCOMES or any(row.faces for row in line.working)
        return Told(entry.key, entry.mark, line, named, people, is_eventful)

    @cached_property
    def _exchanges(self) -> list[_Exchange]:
        exchanges = [_Exchange()]
        for told in self.lines:
            # A roll of the whole field, as for the order of play, is nobody's own.
            if told.line.tone == "heading" or (len(told.people) > 1 and not told.named):
                exchanges.append(_Exchange())
                continue
            if not exchanges[-1].goes_on_with(told):
                exchanges.append(_Exchange(told.people))
            exchanges[-1].add(told)
        return exchanges

    def moments_of(self, own: Set[str]) -> list[list[Told]]:
        """The last exchanges in which anyone of these names had a part, ending with the one that matters most now."""
        chosen = [kept for one in self._exchanges if one.people & own and (kept := one.lines_for(own))]
        # One command can hold a whole round, of which a wound matters more than a parry.
        chosen.sort(key=lambda kept: (kept[-1].command, any(one.line.tone in ("grave", "hit") for one in kept)))
        return chosen[-MOST_HIGHLIGHTS:]


@lru_cache(maxsize=256)
def _any_of(names: frozenset[str]) -> re.Pattern[str]:
    # The longest first, or "Bandit" would be found in "Bandit captain".
    choices = "|".join(map(re.escape, sorted(names, key=lambda name: (-len(name), name)))) or "(?!)"
    return re.compile(rf"(?<!\w)(?:{choices})(?!\w)")


def highlight(lines: Sequence[Told], own: Set[str]) -> Highlight:
    tones = [one.line.tone for one in lines]
    return Highlight(
        lines[-1].key,
        next((tone for tone in OUTCOMES if tone in tones), ""),
        _sentences(lines),
        [roll for one in lines for roll in _rolls(one.line, own)][-MOST_ROLLS:],
        _net([change for one in lines for change in one.line.changes if not change.is_bookkeeping])[-MOST_CHANGES:],
    )


def _sentences(lines: Sequence[Told]) -> list[str]:
    """How it came out, and if that doesn't say who did it to whom, the line that does."""
    start = next((place for place, one in enumerate(lines) if one.line.tone in OUTCOMES), len(lines) - 1)
    # An outcome's sequel, such as a death, outweighs its bookkeeping.
    ranked = sorted(range(start, len(lines)), key=lambda place: (lines[place].line.tone in OUTCOMES, place))
    pairs = [place for place in range(start + 1) if len(lines[place].named) > 1]
    lead = pairs[-1] if pairs else start
    rest = [place for place in ranked if place != lead][1 - MOST_SENTENCES :]
    return [lines[place].line.text for place in sorted([lead, *rest])]


def _rolls(line: Line, own: Set[str]) -> list[Roll]:
    """One for each who rolled, with their own last. A heap of dice is left to the log."""
    rows: dict[str, list[Working]] = {}
    for row in line.working:
        if row.faces:
            rows.setdefault(row.who, []).append(row)
    rolls = [Roll(who, theirs) for who, theirs in rows.items()]
    few = [roll for roll in rolls if sum(len(row.faces) for row in roll.rows) <= MOST_DICE]
    return sorted(few, key=lambda roll: roll.who in own)


def _net(changes: Iterable[Change]) -> list[Change]:
    net: dict[tuple[str, str], Change] = {}
    for one in changes:
        first = net.get((one.who, one.figure), one)
        net[one.who, one.figure] = Change(one.who, one.figure, first.before, one.after)
    return [one for one in net.values() if one.before != one.after]


def hits(lines: Sequence[Told], cards: Mapping[str, Card]) -> list[Hit]:
    """The last blow or healing of each of these, which are given by the names that the log has for them."""
    lately = sorted({told.command for told in lines})[-COMMANDS_WITH_HITS:]
    found: dict[tuple[int, str], Hit] = {}
    for told in lines:
        if told.command not in lately:
            continue
        # Whoever suffers is named last, as in "Hild knocks the wolf down".
        if told.line.tone == "hit" and told.named and (card := cards.get(told.named[-1])):
            found.setdefault((told.command, card.id), Hit(told.key, card, "Hit", False))
        for one in told.line.changes:
            card = cards.get(one.who)
            is_health = card and (health := card.status.health) and health.label == one.figure
            if card and is_health and isinstance(one.before, int) and isinstance(one.after, int):
                gain = one.after - one.before
                found[told.command, card.id] = Hit(told.key, card, signed(gain), gain > 0)
    return list({hit.card.id: hit for hit in found.values()}.values())
