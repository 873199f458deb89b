"""The only module that names the systems."""

from typing import Any

from rules.common.system import System
from rules.position.system import PhysicalConflicts
from rules.steel_age.system import SteelAge

AnySystem = System[Any, Any]
SYSTEMS: dict[str, AnySystem] = {system.id: system for system in [SteelAge(), PhysicalConflicts()]}
