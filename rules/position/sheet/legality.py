"""What makes a sheet illegal. The GM may allow any of it."""

from collections.abc import Iterator

from rules.position.sheet.model import Sheet


def problems(sheet: Sheet) -> Iterator[tuple[str, str]]:
    names = [ability.name.casefold() for ability in sheet.all_skills]
    if len(set(names)) < len(names):
        yield "skills", "Each Ability needs a name of its own, and Prowess has its own place."
