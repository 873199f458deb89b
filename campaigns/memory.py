"""What a process has already read or worked out of one campaign, so that a move needn't query it again.

Each value names its inputs, which are tables. Every statement is watched, and a write drops the values that were made
from its table. So no code that writes has to know what is remembered.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from django.db import transaction
from django.db.backends.signals import connection_created
from django.db.models import Model
from django.db.models.base import ModelState
from django.dispatch import receiver

if TYPE_CHECKING:
    from campaigns.models import Campaign

T = TypeVar("T")
M = TypeVar("M", bound=Model)
Inputs = frozenset[str]
ANYTHING: Inputs = frozenset({"*"})
"""For a value that any command may outdate."""
_NOTHING: Inputs = frozenset()
_WRITE = re.compile(r'INSERT [\w ]*INTO "(\w+)"|(?:UPDATE|DELETE FROM) "(\w+)"|ROLLBACK TO')
_named_inputs = set(ANYTHING)
_named_columns: dict[str, set[str]] = defaultdict(set)


def writes_to(*models: type[Model]) -> Inputs:
    return _named(model._meta.db_table for model in models)


def rewrites_of(model: type[Model], *columns: str) -> Inputs:
    """Updates and deletions, but not new rows. With `columns`, only the updates that name one of them."""
    _named_columns[table := model._meta.db_table].update(columns)
    return _named(f"{name}:rewritten" for name in [f"{table}.{column}" for column in columns] or [table])


def writes_to_columns(model: type[Model], *columns: str) -> Inputs:
    """New rows, deletions, and the updates that name one of these columns."""
    _named_columns[table := model._meta.db_table].update(columns)
    return _named(f"{table}.{column}" for column in columns)


def _named(inputs: Iterable[str]) -> Inputs:
    _named_inputs.update(named := frozenset(inputs))
    return named


class Change(NamedTuple):
    """What one command did, as other processes are told of it."""

    version: int
    written: list[str]


class Memory:
    """Of one campaign at one version. A command works on a copy, which takes its place if the command commits."""

    def __init__(self, values: dict[Hashable, tuple[Inputs, Any]] | None = None, version: int | None = None) -> None:
        self._values, self.version = values or {}, version
        self.written: set[str] = set()

    def get(self, key: Hashable, inputs: Inputs, work_out: Callable[[], T]) -> T:
        """The value is shared between threads, and must not be changed."""
        if (found := self._values.get(key)) is None:
            self.put(key, inputs, value := work_out())
            return value
        kept: T = found[1]
        return kept

    def latest(self, key: Hashable, source: object, work_out: Callable[[], T]) -> T:
        """For a value that follows from `source` alone. Only the newest is kept."""
        if (found := self._values.get(key)) is None or found[1][0] != source:
            self.put(key, _NOTHING, (source, value := work_out()))
            return value
        kept: T = found[1][1]
        return kept

    def following(self, key: Hashable, source: object, work_out: Callable[[T | None], T]) -> T:
        """As `latest`, for a value that is quicker to work out from the one before."""
        earlier = self.peek(key)
        return self.latest(key, source, lambda: work_out(earlier[1] if earlier else None))

    def put(self, key: Hashable, inputs: Inputs, value: Any) -> None:
        self._values[key] = inputs, value

    def peek(self, key: Hashable) -> Any:
        return found[1] if (found := self._values.get(key)) else None

    @contextmanager
    def revising(self, key: Hashable, revise: Callable[[Any], Any]) -> Iterator[None]:
        """Round a write whose effect on a value is known, which saves working the value out again."""
        found = self._values.get(key)
        yield
        if found:
            self.put(key, found[0], revise(found[1]))

    def forget(self, written: Iterable[str]) -> None:
        self.written.update(outdated := ANYTHING.union(written))
        self._values = {key: found for key, found in self._values.items() if outdated.isdisjoint(found[0])}

    def next(self) -> "Memory":
        assert self.version is not None
        following = Memory(self._values.copy(), self.version + 1)
        following.forget(())
        return following


class _NoMemory(Memory):
    """For a campaign that was loaded outside a command or a room, where nothing watches for writes."""

    def put(self, key: Hashable, inputs: Inputs, value: Any) -> None:
        pass


NO_MEMORY = _NoMemory()


def rows(campaign: "Campaign", key: Hashable, inputs: Inputs, query: Callable[[], Iterable[M]]) -> list[M]:
    """Copies of remembered rows, which a command may change and save. Each has its campaign at hand."""
    return [attached(row, campaign) for row in campaign.memory.get(key, inputs, lambda: list(query()))]


def attached(row: M, campaign: "Campaign | None") -> M:
    """A copy of a row. One that is to be remembered has no campaign, which would keep an older memory alive."""
    # `copy` goes by way of pickling's hooks, which is several times slower.
    twin, state = object.__new__(type(row)), ModelState()
    state.db, state.adding, state.fields_cache = row._state.db, False, {**row._state.fields_cache, "campaign": campaign}
    twin.__dict__.update(row.__dict__, _state=state)
    return twin


_CURRENT: dict[int, Memory] = {}
"""For the campaigns that have a room in this process."""
_swapping = Lock()
_of_commands: ContextVar[tuple[Memory, ...]] = ContextVar("memories of the commands under way", default=())


def current(campaign_id: int) -> Memory | None:
    return _CURRENT.get(campaign_id)


def start_afresh(campaign_id: int) -> None:
    with _swapping:
        _CURRENT[campaign_id] = Memory()


def stop(campaign_id: int) -> None:
    with _swapping:
        _CURRENT.pop(campaign_id, None)


def replace(campaign_id: int, earlier: Memory | None, later: Memory | None) -> None:
    """If something else has taken the earlier one's place meanwhile, neither can be trusted."""
    with _swapping:
        if campaign_id in _CURRENT:
            _CURRENT[campaign_id] = later if later and _CURRENT[campaign_id] is earlier else Memory()


def follow(campaign_id: int, change: Change | None) -> None:
    """Take in what another process has done. None is for a change that was no command."""
    earlier, later = current(campaign_id), None
    if earlier and change and earlier.version is not None and change.version <= earlier.version + 1:
        if change.version <= earlier.version:
            return
        (later := earlier.next()).forget(change.written)
    replace(campaign_id, earlier, later)


@contextmanager
def watching_writes(memory: Memory) -> Iterator[None]:
    token = _of_commands.set((*_of_commands.get(), memory))
    try:
        yield
    finally:
        _of_commands.reset(token)


@contextmanager
def writing_apart(outdated: Callable[[], object]) -> Iterator[None]:
    """For writes outside a command, which would empty every memory. `outdated` tells the campaigns concerned."""
    with watching_writes(scratch := Memory()):
        try:
            yield
        finally:
            if not _named_inputs.isdisjoint(scratch.written - ANYTHING):
                outdated()


def _forget_everything() -> None:
    for campaign_id in list(_CURRENT):
        replace(campaign_id, None, None)


def _written_by(sql: str, table: str) -> set[str]:
    columns = [one for one in _named_columns.get(table, ()) if not sql.startswith("UPDATE") or f'"{one}"' in sql]
    written = {table, *[f"{table}.{column}" for column in columns]}
    return written if sql.startswith("INSERT") else written | {f"{name}:rewritten" for name in written}


def _watch(execute: Callable[..., Any], sql: Any, params: Any, many: bool, context: dict[str, Any]) -> Any:
    result = execute(sql, params, many, context)
    if isinstance(sql, str) and (write := _WRITE.match(sql)):
        written = _written_by(sql, table) if (table := write[1] or write[2]) else _named_inputs
        if memories := _of_commands.get():
            for memory in memories:
                memory.forget(written)
        elif _CURRENT and not _named_inputs.isdisjoint(written):
            # Outside a command, such as in signing in, nobody can tell whose rows they are.
            transaction.on_commit(_forget_everything, context["connection"].alias)
    return result


@receiver(connection_created)
def _watch_connection(connection: Any, **kwargs: Any) -> None:
    if _watch not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _watch)
