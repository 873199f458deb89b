"""The field of a Steel Age fight."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules.common.combat import Arena, Side
from rules.common.documents import typed
from rules.common.setup import ON_CALL, Entrant
from rules.engine.grid import Grid
from rules.engine.steps import Step, Table
from rules.steel_age.fighter import Fighter, ThisRound
from rules.steel_age.sheet import Sheet

PHASES = {
    "order": "Opening Order",
    "opening": "Opening",
    "declare": "Declare",
    "clash": "Clash",
    "press": "Press",
    "closing": "Closing",
    "aftermath": "Aftermath",
}


class Unit(Struct, forbid_unknown_fields=True):
    """What a unit's morale has been through (SA-64)."""

    leader_checked: bool = False
    losses_checked: bool = False
    shocks: int = 0


class Battle(Arena, kw_only=True):
    grid: Grid
    fighters: dict[str, Fighter] = {}
    """In the order in which they entered."""
    departed: dict[str, Fighter] = {}
    """Those whom the GM has removed, kept for the sake of their sheets."""
    reserves: list[Entrant] = []
    mapless: bool = False
    order: list[str] = []
    """The Opening Order as this phase found it."""
    units: dict[str, Unit] = {}
    alarmed: list[Side] = []
    """The sides attacked this round (SA-52)."""

    @property
    def pieces(self) -> Mapping[str, Fighter]:
        return self.fighters

    @property
    def expected_sides(self) -> set[Side]:
        return {entrant.side for entrant in self.reserves if entrant.wave != ON_CALL}

    def copy(self) -> "Battle":
        """Sheets and the grid are shared, with all that they have worked out, because they never change."""
        fighters = {id: fighter.copy() for id, fighter in self.fighters.items()}
        units = {name: replace(unit) for name, unit in self.units.items()}
        return replace(self, fighters=fighters, departed=dict(self.departed), units=units, alarmed=list(self.alarmed))

    def enter(self, entrant: Entrant) -> Fighter:
        sheet = typed(entrant.sheet, Sheet)
        is_foe = entrant.side == "foes"
        self.departed.pop(entrant.id, None)
        fighter = self.fighters[entrant.id] = Fighter(
            id=entrant.id,
            name=entrant.alias or entrant.name,
            true_name=entrant.name if entrant.alias else "",
            shows=entrant.shows,
            hiding="ambush" if entrant.hidden and is_foe else "",
            side=entrant.side,
            emblem=entrant.emblem,
            sheet=sheet,
            health=sheet.health,
            at=entrant.at,
            facing=entrant.facing,
            unit=entrant.unit if is_foe else "",
            leader="leader" in entrant.traits,
            committed="committed" in entrant.traits,
            now=ThisRound(),
        )
        fighter.take_sheet(sheet, self.round)
        if "unaware" in entrant.traits:
            fighter.conditions.setdefault("unaware", [])
        if is_foe:
            self.units.setdefault(fighter.unit, Unit())
        return fighter

    def up(self, id: str | None) -> Fighter | None:
        fighter = self.fighters.get(id) if id else None
        return fighter if fighter and fighter.health > 0 and not fighter.routed else None

    def standing(self) -> list[Fighter]:
        """Everyone who is up, in Opening Order."""
        ordered = [self.fighters[id] for id in self.order]
        return [fighter for fighter in ordered if fighter.health > 0 and not fighter.routed]

    def seen_by(self, fighter: Fighter) -> list[Fighter]:
        return [other for other in self.fighters.values() if not other.hiding or other.side == fighter.side]

    def hostiles(self, fighter: Fighter) -> list[Fighter]:
        """Those who are up, and that this fighter knows of."""
        side = fighter.side
        return [
            one
            for one in self.fighters.values()
            if one.side != side and one.health > 0 and not (one.routed or one.hiding)
        ]

    def adjacent_hostiles(self, fighter: Fighter) -> list[Fighter]:
        near, side = self.grid.steps[fighter.at], fighter.side
        return [other for other in self.fighters.values() if other.at in near and other.side != side and other.is_up]

    def are_adjacent(self, one: Fighter, other: Fighter) -> bool:
        return other.at in self.grid.steps[one.at]

    def can_touch(self, one: Fighter, other: Fighter) -> bool:
        """Adjacent, or standing over someone fallen."""
        return one is not other and (one.at == other.at or self.are_adjacent(one, other))

    def is_engaged(self, fighter: Fighter) -> bool:
        """SA-22."""
        near, side = self.grid.steps[fighter.at], fighter.side
        for other in self.fighters.values():
            if other.side != side and other.at in near and other.is_up and not (other.conditions and other.is_helpless):
                return True
        return False

    def alarm(self, target: Fighter) -> None:
        if target.side not in self.alarmed:
            self.alarmed.append(target.side)


class BattleStep(Step[Battle], frozen=True):
    pass


class FighterStep(BattleStep, frozen=True):
    """A step about one fighter, skipped if they have left the board."""

    who: str

    def run(self, board: Battle, table: Table) -> None:
        if fighter := board.fighters.get(self.who):
            self.befall(board, table, fighter)

    def befall(self, board: Battle, table: Table, fighter: Fighter) -> None:
        raise NotImplementedError
