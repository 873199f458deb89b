"""Names and lists in a recap's Markdown."""

import re
from collections import Counter
from collections.abc import Iterable

from rules.common.wording import in_a_list, with_article

MOST_LISTED = 12
_NUMBERS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine"), 2))
_PLURALS = {
    r"(?<![Hh]u)(?<![Ss]ha)man$": "men",
    r"(?<=[lr])f$|(?<=ie)f$(?<![Cc]hief)": "ves",
    r"(?<=[^aeiou])y$": "ies",
    r"(s|x|ch|sh)$": r"\1es",
    r"$": "s",
}


def listed(words: Iterable[str], most: int = MOST_LISTED) -> str:
    """
    >>> listed("a"), listed("abca"), listed("abcde", most=2)
    ('a', 'a, b and c', 'a, b and 3 more')
    """
    each = list(dict.fromkeys(words))
    if len(each) > most + 1:
        each[most:] = [f"{len(each) - most} more"]
    return in_a_list(each)


def several(count: int, name: str) -> str:
    """
    >>> [several(2, name) for name in ("Moor wolf", "Headsman", "Bog witch", "Harpy", "Guard of the gate")]
    ['two Moor wolves', 'two Headsmen', 'two Bog witches', 'two Harpies', 'two Guards of the gate']
    """
    head, of, rest = name.partition(" of ")
    plural = next(re.sub(ending, new, head) for ending, new in _PLURALS.items() if re.search(ending, head))
    return f"{_NUMBERS.get(count, count)} {plural}{of}{rest}"


def haul(coins: int, currency: str, things: Counter[str], most: int = MOST_LISTED) -> str:
    """
    >>> haul(1200, "silver", Counter({"Axe": 1, "Torch": 3}))
    '1,200 silver, an Axe and Torch ×3'
    """
    named = [with_article(name) if count == 1 else f"{name} ×{count}" for name, count in things.items()]
    return listed([f"{coins:,} {currency}", *named] if coins else named, most)
