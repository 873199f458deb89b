"""Someone in a fight."""

from examples.cudgel.sheet.model import Sheet
from rules.common.vitals import CombatantWithVitals


class Fighter(CombatantWithVitals[Sheet], kw_only=True):
    sheet: Sheet
    health: int = 0
    dazed: bool = False
    has_acted: bool = False

    def maxima(self) -> dict[str, int]:
        return {"health": self.sheet.stamina}

    @property
    def is_up(self) -> bool:
        return self.health > 0 and not self.out

    @property
    def vitality(self) -> int:
        return self.health

    def figures(self) -> dict[str, int | str]:
        return {"Health": self.health}
