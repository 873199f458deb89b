"""Working out what taking an act back would do: which later acts must go with it, and what the records become."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from campaigns.acts.kinds import KINDS, RecordKind
from campaigns.acts.values import WHOLE, amount_in, is_amount, is_stack, moved_to, overlap
from campaigns.models import Act, Campaign, Change
from rules.common.documents import changed, value_at
from rules.common.setup import Document

MOST_TRIED = 30
"""Of the later acts on a record, in looking for those that would leave it breaking a rule."""
Documents = dict[str, Document | None]


class Shortfall(NamedTuple):
    """An amount that would go below zero."""

    kind: RecordKind
    key: str
    path: str
    missing: int
    name: str
    """Of a stack's thing."""


class Reversal:
    """Reads, and writes nothing."""

    def __init__(self, campaign: Campaign, act: Act) -> None:
        self.campaign, self.act = campaign, act
        self.going: dict[int, Act] = {}
        self.documents: dict[RecordKind, Documents] = {}
        """The records that would differ, as they would be."""
        self.shortfalls: list[Shortfall] = []
        """Those that no later act accounts for."""
        self._changes: dict[str, dict[str, list[Change]]] = defaultdict(lambda: defaultdict(list))
        found = [act]
        while found:
            while found:
                found = self._include(found)
            self._work_out_documents()
            found = [spender for shortfall in self.shortfalls for spender in self._spenders(shortfall)]
            found = found or self._builders()

    @property
    def dependents(self) -> list[Act]:
        return [self.going[pk] for pk in sorted(self.going) if pk != self.act.pk]

    def _include(self, acts: list[Act]) -> list[Act]:
        """Add acts to those that go, and return the others that depend on them."""
        self.going |= {act.pk: act for act in acts}
        every = list(Change.objects.filter(act__in=acts))
        spared = {one for name, own in _by_kind(every).items() for one in KINDS[name].spared(self.campaign, own)}
        by_kind = _by_kind(change for change in every if change not in spared)
        found: dict[int, Act] = {}
        for name, changes in by_kind.items():
            kind = KINDS[name]
            for change in changes:
                self._changes[name][change.record].append(change)
            found |= {
                act.pk: act for act in (*self._overwriters(kind, changes), *kind.dependents(self.campaign, changes))
            }
        return [act for act in found.values() if self._can_go(act)]

    def _can_go(self, act: Act) -> bool:
        return not (act.pk in self.going or act.is_taken_back or act.is_final)

    def _later(self, kind: RecordKind, keys: Iterable[str], after: int) -> Iterator[Change]:
        """Changes to these records by acts that would stay, newest first."""
        later = self.campaign.changes.filter(kind=kind.name, record__in=keys, pk__gt=after, act__is_taken_back=False)
        others = later.exclude(act__in=self.going).select_related("act").order_by("-pk")
        return (change for change in others if self._can_go(change.act))

    def _overwriters(self, kind: RecordKind, changes: list[Change]) -> Iterator[Act]:
        """The acts that have since changed any of the same paths, amounts aside."""
        first: dict[str, dict[str, int]] = defaultdict(dict)
        for change in changes:
            for path in change.values:
                first[change.record].setdefault(WHOLE if path in kind.vital else path, change.pk)
        for later in self._later(kind, list(first), changes[0].pk):
            if any(
                since < later.pk and overlap(path, other) and not (path == other and is_amount(kind, path))
                for path, since in first[later.record].items()
                for other in later.values
            ):
                yield later.act

    def _work_out_documents(self) -> None:
        self.documents, self.shortfalls = {}, []
        for name, kind in KINDS.items():
            if records := self._changes.get(name):
                present = kind.read(self.campaign, records.keys())
                earlier = {
                    key: _without(kind, key, present.get(key), changes, self.shortfalls)
                    for key, changes in records.items()
                }
                if differing := {key: one for key, one in earlier.items() if one != present.get(key)}:
                    self.documents[kind] = differing

    def _spenders(self, shortfall: Shortfall) -> Iterator[Act]:
        """The latest acts that lowered an amount, as few as will make up what is missing."""
        kind, key, path, missing, _ = shortfall
        spent: dict[Act, int] = defaultdict(int)
        since = min(change.pk for change in self._changes[kind.name][key] if path in change.values)
        # Spending from before this gain lives off it once an earlier gain has been taken back.
        gone = self.campaign.changes.filter(kind=kind.name, record=key, pk__lt=since, act__is_taken_back=True)
        since = next((change.pk for change in gone.order_by("pk") if path in change.values), since)
        for later in self._later(kind, [key], since):
            before, after = later.values.get(path, (0, 0))
            spent[later.act] += amount_in(before) - amount_in(after)
        for act, amount in spent.items():
            if missing > 0 and amount > 0:
                missing -= amount
                yield act

    def _builders(self) -> list[Act]:
        return [act for kind, records in self.documents.items() for key in records for act in self._built_on(kind, key)]

    def _built_on(self, kind: RecordKind, key: str) -> list[Act]:
        """The later acts that would leave a record breaking a rule, as points spent do without their award."""
        if not (broken := kind.broken_rules(self.campaign, key, self.documents[kind][key])):
            return []
        changes, present = self._changes[kind.name][key], kind.read(self.campaign, [key]).get(key)
        later: dict[Act, list[Change]] = defaultdict(list)
        for change in self._later(kind, [key], min(change.pk for change in changes)):
            later[change.act].append(change)
        found = []
        for act, more in islice(later.items(), MOST_TRIED):
            still_broken = kind.broken_rules(self.campaign, key, _without(kind, key, present, changes + more, []))
            if still_broken != broken:
                found.append(act)
                changes, broken = changes + more, still_broken
            if not broken:
                return found
        return []


def _by_kind(changes: Iterable[Change]) -> dict[str, list[Change]]:
    grouped = defaultdict(list)
    for change in changes:
        grouped[change.kind].append(change)
    return grouped


def _without(
    kind: RecordKind, key: str, document: Document | None, changes: list[Change], shortfalls: list[Shortfall]
) -> Document | None:
    """A record without these changes. Only the end counts, so an amount may dip below zero on the way."""
    amounts = set()
    for change in sorted(changes, key=lambda change: -change.pk):
        if WHOLE in change.values:
            document = change.values[WHOLE][0]
        elif document is not None:
            amounts |= {path for path in change.values if is_amount(kind, path)}
            earlier = {path: moved_to(kind, document, path, new, old) for path, (old, new) in change.values.items()}
            document = changed(document, earlier)
    for path in sorted(amounts):
        if document is not None and (left := amount_in(value := value_at(document, path))) <= 0:
            if left < 0:
                name = value["name"] if is_stack(kind, path) else ""
                shortfalls.append(Shortfall(kind, key, path, -left, name))
            document = changed(document, {path: None if is_stack(kind, path) else 0})
    return document
