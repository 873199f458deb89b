from typing import Any

from rules.last_war.sheet import Sheet


def glance(sheet: Sheet) -> str:
    return ""


def display(sheet: Sheet, switches: tuple[str, ...]) -> dict[str, Any]:
    return {}
