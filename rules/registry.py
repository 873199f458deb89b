"""The only module that names the systems."""

from typing import Any

from rules.common.system import System
from rules.last_war.system import LastWar
from rules.mastery.system import Mastery
from rules.percentile.system import Percentile
from rules.position.system import PhysicalConflicts
from rules.steel_age.system import SteelAge

AnySystem = System[Any, Any]
_IN_ORDER: list[AnySystem] = [SteelAge(), LastWar(), Mastery(), Percentile(), PhysicalConflicts()]
SYSTEMS = {system.id: system for system in _IN_ORDER}
