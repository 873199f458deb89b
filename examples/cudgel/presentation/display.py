"""A sheet in a line."""

from examples.cudgel.sheet.model import Sheet


def glance(sheet: Sheet) -> str:
    return f"Might {sheet.might}, Stamina {sheet.stamina}, damage {sheet.damage}"
