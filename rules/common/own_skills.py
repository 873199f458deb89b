"""Skills that a GM has added.

A skill's key says all that the rules need of it, as "Riding (prowess)" does. So a sheet, a lock or a save that names
one works with no catalogue at hand, in any campaign, and after the skill has been deleted.
"""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
MAX_NAME = 30
NAME = rf"[^.(){{}}\x00-\x1f]{{1,{MAX_NAME}}}"
"""A dot would part a path into a sheet, and braces are the blanks of a line of the log."""
_KEY = re.compile(rf"({NAME}) \((\w+)\)")


class OwnSkillKey(NamedTuple):
    name: str
    rests_on: str

    def __str__(self) -> str:
        return f"{self.name} ({self.rests_on})" if self.rests_on else self.name


def own_skill(key: object) -> OwnSkillKey | None:
    """
    >>> own_skill("Sea lore (mind)"), own_skill("melee")
    (OwnSkillKey(name='Sea lore', rests_on='mind'), None)
    """
    found = _KEY.fullmatch(key) if isinstance(key, str) else None
    return OwnSkillKey(*found.groups()) if found else None


class SkillTable(dict[str, T]):
    """Something about each skill of the book, which also answers for any skill of a GM's. It lists only the book's.

    >>> names = SkillTable({"melee": "Melee"}, ["mind"], lambda own: own.name)
    >>> names["Lore (mind)"], "Lore (luck)" in names, list(names)
    ('Lore', False, ['melee'])
    """

    def __init__(self, book: Mapping[str, T], bases: Collection[str], describe: Callable[[OwnSkillKey], T]) -> None:
        super().__init__(book)
        self._bases, self._describe = bases, describe

    def __missing__(self, key: str) -> T:
        if (own := own_skill(key)) and own.rests_on in self._bases:
            return self._describe(own)
        raise KeyError(key)

    def __contains__(self, key: object) -> bool:
        return super().__contains__(key) or ((own := own_skill(key)) is not None and own.rests_on in self._bases)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401


def skill_names(book: Mapping[str, str], bases: Collection[str]) -> SkillTable[str]:
    return SkillTable(book, bases, lambda own: own.name)


def skill_name(key: str) -> str:
    """
    >>> skill_name("Sea lore (mind)"), skill_name("force")
    ('Sea lore', 'Force')
    """
    return own.name if (own := own_skill(key)) else key.title()
