"""What passing days do to the holdings. It changes nothing, so the same function previews and applies."""

from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from rules.common.holdings.all_records import STAGES, AllRecords, growth_of, stage_of, stages_of
from rules.common.holdings.records import MAX_COINS, Asset, Component, Project, Record, Settlement, Threat

WEEK = 7
MOST_ITEMISED = 12
"""A week with more incomes, upkeeps or unpaid upkeeps than this has one line for them all."""
MOST_STAGES_TOLD = 3000
"""Shared among the threats. One that outgrows its share is told of by its latest stages."""


class Happening(NamedTuple):
    day: int
    text: str
    coins: int = 0
    """Into the party's purse, or out of it."""
    secret: bool = False
    about: str = ""


class Days:
    """The work grows with what happens, not with the days times the records."""

    def __init__(self, estate: AllRecords, purse: int, today: int, days: int) -> None:
        self.estate, self.purse, self.today, self.days = AllRecords(estate), purse, today, days
        self.happenings: list[Happening] = []
        finishing = self._work()
        self._finished = [0]
        """How many projects are finished after each number of days."""
        for day in range(today + 1, today + days + 1):
            self.day = day
            for project in finishing[day]:
                self._tell(project, f"{project.name} is finished.")
                self._build(project)
            self._finished.append(self._finished[-1] + len(finishing[day]))
            if (day - 1) % WEEK == 0:
                self._settle_the_week()
        for settlement in self.estate.all(Settlement):
            self._restock(settlement)
        for threat in (threats := self.estate.all(Threat)):
            self._grow(threat, max(STAGES, MOST_STAGES_TOLD // len(threats)))
        self.happenings.sort(key=lambda happening: happening.day)

    def _put(self, record: Record) -> None:
        self.estate[record.id] = record

    def _tell(self, about: Record, text: str, coins: int = 0) -> None:
        self.happenings.append(Happening(self.day, text, coins, about.is_secret, about.id))

    def _work(self) -> dict[int, list[Project]]:
        """Advance the projects under way, and return those that finish, by day."""
        finishing = defaultdict(list)
        for project in self.estate.all(Project):
            if project.status == "under way" and not project.is_hidden:
                left = max(1, project.days - project.worked)
                if left <= self.days:
                    finishing[self.today + left].append(project)
                    self._put(replace(project, worked=project.worked + left, status="finished"))
                else:
                    self._put(replace(project, worked=project.worked + self.days))
        return finishing

    def _build(self, project: Project) -> None:
        """HO-1, HO-15. Nothing here raises a supply tier (HO-9)."""
        id, home = f"{project.id}-built", self.estate.stronghold
        if project.adds in ("wall", "palisade", "gate"):
            self._put(
                Component(id=id, name=project.name, at=project.at, stands=project.adds, massive=project.adds == "wall")
            )
        elif project.adds:
            asset = Asset(id=id, name=project.name, at=project.at, sort=project.adds, count=project.count)
            spaces = int(project.adds == "facility" and project.at == home.id)
            self._put(
                replace(asset, spaces=spaces, upkeep=project.upkeep, income=project.income, fights_as=project.fights_as)
            )
        if ruin := self.estate.one(Component, project.rebuilds):
            self._put(replace(ruin, marks=0, braces=()))
        if project.at == home.id:
            self._put(
                replace(
                    home, spaces=min(home.spaces + project.spaces, 9999), condition=project.condition or home.condition
                )
            )

    def _settle_the_week(self) -> None:
        """Income comes first. Upkeep that the purse can't meet goes unpaid, for the GM to make something of.

        What is hidden earns and costs nothing, since the ledger would name it.
        """
        assets = [asset for asset in self.estate.all(Asset) if asset.count and not asset.is_hidden]
        governed = self.estate.governed
        earners: list[Asset | Settlement] = [
            *assets,
            *[one for one in self.estate.all(Settlement) if one.id in governed and not one.is_hidden],
        ]
        incomes, paid, unpaid = list[tuple[Record, int]](), list[tuple[Record, int]](), list[tuple[Record, int]]()
        for earner in earners:
            if income := min(earner.income, MAX_COINS - self.purse):
                self.purse += income
                incomes.append((earner, income))
        for asset in (asset for asset in assets if asset.upkeep):
            if asset.upkeep <= self.purse:
                self.purse -= asset.upkeep
                paid.append((asset, -asset.upkeep))
            else:
                unpaid.append((asset, 0))
        self._tell_each("Income from {}", incomes)
        self._tell_each("Upkeep of {}", paid)
        self._tell_each("The upkeep of {} goes unpaid.", unpaid)

    def _tell_each(self, wording: str, amounts: list[tuple[Record, int]]) -> None:
        if len(amounts) <= MOST_ITEMISED:
            for record, coins in amounts:
                self._tell(record, wording.format(record.name), coins)
        else:
            names = f"{amounts[0][0].name}, {amounts[1][0].name} and {len(amounts) - 2:,} others"
            self._tell(self.estate.stronghold, wording.format(names), sum(coins for _, coins in amounts))

    def _restock(self, settlement: Settlement) -> None:
        stock_tier = self.estate.stock_tier
        for day in self.estate.restocking_days(settlement):
            is_passing = self.today < day <= self.today + self.days
            if is_passing and (tier := stock_tier(settlement, day)) > stock_tier(settlement, day - 1):
                self.day = day
                self._tell(settlement, f"Stock of tier {tier} reaches {settlement.name}.")

    def _grow(self, threat: Threat, most_told: int) -> None:
        def growth_after(days: int) -> int:
            return growth_of(threat, days, self._finished[days])

        unopposed = threat.unopposed_days + (0 if threat.opposed else self.days)
        grown = replace(threat, unopposed_days=unopposed, improvements=threat.improvements + self._finished[-1])
        self._put(grown)
        stages = stages_of(threat)
        for stage in range(stage_of(threat), stage_of(grown))[-most_told:]:
            self.day = self.today + bisect_left(range(self.days + 1), stage + 1, key=growth_after)
            self._tell(threat, f"{threat.name} grows: {stages[stage]}")
