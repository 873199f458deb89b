"""Dice in double brackets, in a message or a table's result: "I hit for [[1d6]]"."""

import re
from random import Random

from rules.common.wording import figure
from rules.engine import notation
from rules.engine.errors import Malformed
from rules.engine.events import Working
from rules.engine.formula import Formula

MAX_ROLLS = 10
_INLINE = re.compile(r"\[\[ ?(?:/r(?:oll)? )?((?:[^\[\]]|\[[^\[\]]*\]){1,200})\]\]", re.IGNORECASE)
_HAS_DICE = re.compile(r"[-+−(*×0-9 ]*[dwкд](?:[0-9%]|f\b)", re.IGNORECASE)


def is_roll(text: str) -> bool:
    """Whether the brackets hold dice, and not something else such as a page's name."""
    return bool(_HAS_DICE.match(text.lower().removeprefix("/roll").removeprefix("/r")))


def formulas_in(text: str) -> list[tuple[re.Match[str], Formula]]:
    found = [match for match in _INLINE.finditer(text) if is_roll(match[1])]
    if len(found) > MAX_ROLLS:
        raise Malformed(f"There can be at most {MAX_ROLLS} rolls in double brackets, and that has {len(found)}.")
    return [(match, notation.read(match[1])) for match in found]


def roll(text: str, random: Random) -> tuple[str, list[Working]]:
    """The text with each total in its place, and the working, by which it is told from a number that was typed.

    >>> roll("I hit for [[d6+10]] in [[Saltwick]]", Random(1))[0]
    'I hit for 11 in [[Saltwick]]'
    """
    rolled, working, place = "", [], 0
    for match, formula in formulas_in(text):
        total, rows = formula.roll(random)
        rolled, place = rolled + text[place : match.start()] + figure(total), match.end()
        working += rows
    return rolled + text[place:], working
