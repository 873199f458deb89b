"""Dice as people write them: 2d6+3, d20, d%, 4d6kh3, 2d20kl, 3d6!."""

import re
from random import Random
from typing import NamedTuple

from rules.engine.errors import Malformed
from rules.engine.events import Working
from rules.engine.rolls import Modifier

MAX_LENGTH, MAX_DICE, MAX_SIDES, MAX_EXPLOSIONS = 100, 100, 1000, 20
_TERM = re.compile(r"([+-])(?:([0-9]*)d([0-9]+|%)(!?)(?:k([hl]?)([0-9]*))?(!?)|([0-9]+))")


class Term(NamedTuple):
    sign: int
    number: int
    sides: int = 0
    """0 for a plain number, which is then all there is."""
    explodes: bool = False
    keep: int = 0
    lowest: bool = False

    def __str__(self) -> str:
        if not self.sides:
            return str(self.number)
        dice = f"{self.number} {'die' if self.number == 1 else 'dice'} of {self.sides} sides"
        keeping = f", keeping the {'lowest' if self.lowest else 'highest'} {self.keep}" * bool(self.keep)
        return dice + f", rolling again on {self.sides}" * self.explodes + keeping


def read(formula: str) -> list[Term]:
    """
    >>> in_words(read("4D6 kh3 − 1"))
    '4 dice of 6 sides, keeping the highest 3, minus 1'
    """
    if len(formula) > MAX_LENGTH:
        raise Malformed(f"A formula can be {MAX_LENGTH} characters long.")
    if re.search(r"[0-9]\s+[0-9]", formula):
        raise Malformed(f"“{formula}” has two numbers with nothing between them. Put a + or a − there.")
    text = re.sub(r"\s", "", formula.lower()).replace("−", "-").replace("–", "-")
    text, terms = text if text[:1] in ("+", "-") else f"+{text}", []
    while text:
        if not (found := _TERM.match(text)):
            raise Malformed(
                f"“{text.lstrip('+') or formula}” can't be read as dice. Try 2d6+3, d20, d%, 4d6kh3 or 3d6!."
            )
        terms.append(_term(found))
        text = text[found.end() :]
    if not 1 <= sum(term.number for term in terms if term.sides) <= MAX_DICE:
        raise Malformed(f"A roll needs from 1 to {MAX_DICE} dice.")
    return terms


def _term(found: re.Match[str]) -> Term:
    sign, count, sides, before, end, keep, after, number = found.groups()
    if number:
        if len(number) > 6:
            raise Malformed(f"{number} is too large to add to a roll.")
        return Term(int(f"{sign}1"), int(number))
    kept = 0 if keep is None else int(keep or 1)
    term = Term(
        int(f"{sign}1"), int(count or 1), 100 if sides == "%" else int(sides), bool(before or after), kept, end == "l"
    )
    if not 2 <= term.sides <= MAX_SIDES:
        raise Malformed(f"A die has from 2 to {MAX_SIDES} sides, not {term.sides}.")
    if not term.number:
        raise Malformed("That is no dice at all.")
    if keep is not None and not 1 <= kept <= term.number:
        raise Malformed(f"Of {term.number} dice, {kept} can't be kept.")
    return term


def in_words(terms: list[Term]) -> str:
    return (
        "".join(f", {'plus' if term.sign > 0 else 'minus'} {term}" for term in terms)
        .removeprefix(", ")
        .removeprefix("plus ")
    )


def roll(terms: list[Term], random: Random) -> tuple[int, list[Working]]:
    """The total, and a row of working for each term."""
    rows = [_roll_term(term, random) for term in terms]
    return sum(row.total for row in rows), rows


def _roll_term(term: Term, random: Random) -> Working:
    if not term.sides:
        return Working("", "Plus" if term.sign > 0 else "Minus", term.sign * term.number)
    chains = [_chain(term, random) for _ in range(term.number)]
    totals = sorted(map(sum, chains), reverse=not term.lowest)
    kept, dropped = totals[: term.keep or None], totals[term.keep :] if term.keep else []
    faces = [str(face) for chain in chains for face in chain]
    discards = tuple(Modifier("dropped", -total, "") for total in dropped)
    return Working("", f"{term.number}d{term.sides}", term.sign * sum(kept), faces, term.sides, modifiers=discards)


def _chain(term: Term, random: Random) -> list[int]:
    faces = [random.randint(1, term.sides)]
    while term.explodes and faces[-1] == term.sides and len(faces) <= MAX_EXPLOSIONS:
        faces.append(random.randint(1, term.sides))
    return faces
