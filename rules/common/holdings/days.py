"""What passing days do to the holdings. It changes nothing, so the same function previews and applies."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.common.holdings.all_records import AllRecords, stage_of, stages_of
from rules.common.holdings.records import MAX_COINS, Asset, Component, Project, Record, Settlement, Threat

WEEK = 7


class Happening(NamedTuple):
    day: int
    text: str
    coins: int = 0
    """Into the party's purse, or out of it."""
    secret: bool = False
    about: str = ""


class Days:
    def __init__(self, estate: AllRecords, purse: int, today: int, days: int) -> None:
        self.estate, self.purse = AllRecords(estate), purse
        self.happenings: list[Happening] = []
        for day in range(today + 1, today + days + 1):
            self.day = day
            finished = sum(self._work(project) for project in self.estate.all(Project) if project.status == "under way")
            if (day - 1) % WEEK == 0:
                self._settle_the_week()
            self._restock()
            for threat in self.estate.all(Threat):
                self._grow(threat, finished)

    def _put(self, record: Record) -> None:
        self.estate[record.id] = record

    def _tell(self, about: Record, text: str, coins: int = 0, secret: bool = False) -> None:
        self.purse += coins
        self.happenings.append(Happening(self.day, text, coins, secret, about.id))

    def _work(self, project: Project) -> bool:
        is_done = project.worked + 1 >= project.days
        self._put(replace(project, worked=project.worked + 1, status="finished" if is_done else "under way"))
        if is_done:
            self._tell(project, f"{project.name} is finished.")
            self._build(project)
        return is_done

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
        """Income comes first. Upkeep that the purse can't meet goes unpaid, for the GM to make something of."""
        assets, governed = [asset for asset in self.estate.all(Asset) if asset.count], self.estate.governed
        earners: list[Asset | Settlement] = [
            *assets,
            *[one for one in self.estate.all(Settlement) if one.id in governed],
        ]
        for earner in earners:
            if income := min(earner.income, MAX_COINS - self.purse):
                self._tell(earner, f"Income from {earner.name}", income)
        for asset in (asset for asset in assets if asset.upkeep):
            if asset.upkeep <= self.purse:
                self._tell(asset, f"Upkeep of {asset.name}", -asset.upkeep)
            else:
                self._tell(asset, f"The upkeep of {asset.name} goes unpaid.")

    def _restock(self) -> None:
        for settlement in self.estate.all(Settlement):
            if (tier := self.estate.stock_tier(settlement, self.day)) > self.estate.stock_tier(
                settlement, self.day - 1
            ):
                self._tell(settlement, f"Stock of tier {tier} reaches {settlement.name}.")

    def _grow(self, threat: Threat, finished: int) -> None:
        days = threat.unopposed_days + (not threat.opposed)
        self._put(grown := replace(threat, unopposed_days=days, improvements=threat.improvements + finished))
        for stage in range(stage_of(threat), stage_of(grown)):
            self._tell(threat, f"{threat.name} grows: {stages_of(threat)[stage]}", secret=not threat.revealed)
