"""All of a campaign's records together, and what follows from them."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, TypeVar

from msgspec.structs import replace

from rules.common.comments import without_comments
from rules.common.fields import fields_of
from rules.common.holdings.records import Asset, Charter, Commission, Realm, Record, Settlement, Stronghold, Threat
from rules.engine.errors import Illegal

R = TypeVar("R", bound=Record)
REACHES = ("Stronghold", "Settlement", "Realm")
STAGES = 6
FIRST_HOME = Stronghold(id="stronghold", name="The party's home")
"""HO-1: what the party has until the GM writes another."""
# HO-3
_COMMISSIONS = {"offered": ("accepted", "declined"), "accepted": ("completed", "failed")}


class AllRecords(dict[str, Record]):
    """Records by id."""

    @classmethod
    def of(cls, records: Iterable[Record]) -> "AllRecords":
        return cls({record.id: record for record in records})

    def all(self, kind: type[R]) -> list[R]:
        return [record for record in self.values() if isinstance(record, kind)]

    def one(self, kind: type[R], id: str) -> R | None:
        record = self.get(id)
        return record if isinstance(record, kind) else None

    @cached_property
    def known(self) -> "AllRecords":
        """As players have them."""
        return AllRecords.of([FIRST_HOME, *(record for record in self.values() if not record.is_secret)])

    @property
    def charter(self) -> Charter:
        return next(record for record in self.values() if isinstance(record, Charter))

    @property
    def stronghold(self) -> Stronghold:
        return next(record for record in self.values() if isinstance(record, Stronghold))

    def spaces_used(self, holding: str) -> int:
        return sum(asset.spaces for asset in self.all(Asset) if asset.at == holding and asset.count)

    @cached_property
    def governed(self) -> set[str]:
        """The ids of what completed commissions grant: a settlement, or a Realm and what it lists (HO-3, HO-4)."""
        granted = {one.grants for one in self.all(Commission) if one.status == "completed" and one.grants in self}
        return granted | {
            id for realm in self.all(Realm) if realm.id in granted for id in realm.settlements if id in self
        }

    @property
    def reach(self) -> str:
        """How far the party's rule extends (HO-2)."""
        kinds = {type(self[id]) for id in self.governed}
        return REACHES[2 if Realm in kinds else 1 if Settlement in kinds else 0]

    def can_defend(self, holding: str) -> bool:
        return holding == self.stronghold.id or (holding in self.governed and isinstance(self[holding], Settlement))

    def stock_tier(self, settlement: Settlement, today: int) -> int:
        """HO-10: the lowest tier held from a quest-length ago through today. 0 is nothing on sale."""
        if settlement.withheld or not settlement.tiers:
            return 0
        held = {min(day, today): tier for day, tier in settlement.tiers}
        since = today - self.charter.stock_days
        then = held[max((day for day in held if day <= since), default=min(held))]
        return min([then, *[tier for day, tier in held.items() if day > since]])

    def restocking_days(self, settlement: Settlement) -> list[int]:
        """The only days on which `stock_tier` can differ from the day before."""
        waits = 0, 1, self.charter.stock_days, self.charter.stock_days + 1
        return sorted({day + wait for day, _ in settlement.tiers for wait in waits})


def links_of(record: Record) -> Iterator[tuple[str, Any]]:
    """The path and value of each field that names other records."""
    for field in fields_of(type(record)):
        if field.source not in ("", "character", "foe"):
            yield field.path, getattr(record, field.path)


def named_by(record: Record) -> list[str]:
    """The ids of the other records that it needs, such as a shop's settlement."""
    return [id for _, value in links_of(record) for id in ([value] if isinstance(value, str) else value) if id]


def reassessed(settlement: Settlement, today: int) -> Settlement:
    """HO-9: notes the day of a change of tier."""
    if settlement.tier is None:
        return replace(settlement, tiers=())
    if settlement.tiers and settlement.tiers[-1][1] == settlement.tier:
        return settlement
    # A change dated in days that have been undone would otherwise come back to overrule this one.
    earlier = [(min(day, today), tier) for day, tier in settlement.tiers]
    return replace(settlement, tiers=(*earlier, (today, settlement.tier)))


def next_statuses(commission: Commission) -> tuple[str, ...]:
    return _COMMISSIONS.get(commission.status, ())


def with_status(commission: Commission, status: str) -> Commission:
    if status not in next_statuses(commission):
        raise Illegal(f"This commission is {commission.status}, and can't be {status} now.")
    return replace(commission, status=status)


def stages_of(threat: Threat) -> list[str]:
    written = [line.strip() for line in without_comments(threat.stages).splitlines() if line.strip()]
    return written or [f"Stage {number}" for number in range(1, STAGES + 1)]


def growth_of(threat: Threat, days: int = 0, improvements: int = 0) -> int:
    """How many stages a threat has earned, now or after more days and finished projects (HO-12)."""
    unopposed = threat.unopposed_days + (0 if threat.opposed else days)
    return threat.pushed + (unopposed // threat.pace + threat.improvements + improvements if threat.pace else 0)


def stage_of(threat: Threat) -> int:
    """The stage that a threat has reached."""
    return max(0, min(growth_of(threat), len(stages_of(threat))))
