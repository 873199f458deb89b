"""What a sheet may not be."""

from collections.abc import Iterator

from rules.mastery.sheet.model import Sheet


def problems(sheet: Sheet) -> Iterator[tuple[str, str]]:
    gear = sheet.gear
    if gear.second and (gear.second.hands == 2 or gear.second.is_launcher):
        yield "gear.second", f"{gear.second.name} can't be used in the off hand."
    if any(spell.magan > sheet.magan for spell in sheet.spells):
        yield "magan", f"The costliest of these spells takes {max(spell.magan for spell in sheet.spells)} magan."
