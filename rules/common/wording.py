"""Numbers and stored values as people read them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from rules.common.fields import Field, titled

_UNCOUNTED = re.compile(r"[^su]s$|^(armou?r|mail|plate|leather|scale|gear|clothing|ammunition|oil|ink|ore|water)$")


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def capitalized(words: str) -> str:
    return words[:1].upper() + words[1:]


def with_article(name: str) -> str:
    """One of a thing, in a sentence. Plurals and stuffs take no article.

    >>> [with_article(name) for name in ("Antidote", "Cutlass", "Vial of salts", "Arrows (20)", "Leather armor")]
    ['an Antidote', 'a Cutlass', 'a Vial of salts', 'Arrows (20)', 'Leather armor']
    """
    words = re.split(r" of |[,(]", name.lower())[0].split()
    if not words or not words[0][0].isalpha() or words[0] in ("a", "an", "the") or _UNCOUNTED.search(words[-1]):
        return name
    return f"{'an' if re.match('[aeiou]|hour', words[0]) else 'a'} {name}"


def article_for(number: int) -> str:
    """
    >>> article_for(15), article_for(80)
    ('a', 'an')
    """
    return "an" if re.fullmatch(r"8\d*|11|18", str(number)) else "a"


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "day"), counted(3, "day")
    ('1 day', '3 days')
    """
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def in_a_list(parts: Sequence[str], last: str = " and ") -> str:
    """
    >>> in_a_list([]), in_a_list(["a"]), in_a_list(["a", "b", "c"]), in_a_list(["rose", "fell"], ", and ")
    ('', 'a', 'a, b and c', 'rose, and fell')
    """
    return last.join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def in_words(value: Any, field: Field | None = None, names: Mapping[str, str] | None = None) -> str:
    """A stored value as text, which is empty if it holds nothing. `names` are those of the ids that it may hold.

    >>> in_words([True, 0, {"name": "Axe"}, None]), in_words(None, Field("life", "State", "choice", "near_death"))
    ('yes, 0, Axe', 'Near death')
    """
    if value is None and field:
        value = field.default
    match value:
        case None | "":
            return ""
        case bool():
            return "yes" if value else "no"
        case list() | tuple():
            return ", ".join(filter(None, (in_words(item, field, names) for item in value if item is not None)))
        case dict():
            return str(value.get("name", "…"))
    if field and field.source and names is not None:
        return names.get(str(value), "")
    if field and field.kind == "choice":
        return titled(value) if isinstance(value, str) else dict(field.choices).get(value, str(value))
    return str(value)
