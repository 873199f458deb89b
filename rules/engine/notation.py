"""Reading dice as people type them: 2d6+3, d%, 4d6dl1, 3d6!, (2d6+1)*10, 4dF, d66, and words to label them."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from rules.engine.errors import Malformed
from rules.engine.formula import Formula, Kind, Term
from rules.engine.pool import Pool

MAX_LENGTH, MAX_DICE, MAX_SIDES, MAX_NUMBER = 100, 100, 1000, 999_999
_EXAMPLES = "Try 2d6+3, d%, 4d6kh3, 3d6*10 or d20+5 Stealth."
_SPELT_OUT = r"\s(?:the\s)?(?=highest|lowest|[0-9])"
_WHICH = r"(?P<end>highest|lowest|h|l|)(?![^\W\d])(?:\s*(?P<count>[0-9]+))?"


def _token(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\s*(?:{pattern})", re.IGNORECASE)


# German and Russian have their own letters for a die.
_DICE = _token(r"(?P<count>[0-9]*)\s*[dwкд]\s*(?P<sides>[0-9]+|%|f(?:ate|udge)?(?![a-cf-jl-z]))")
_NUMBER, _SIGN, _BANG = _token("[0-9]+"), _token("[-+−–—]"), _token("!")
_OPEN, _CLOSE, _NOTE = _token(r"\("), _token(r"\)"), _token(r"\[([^\[\]]*)\]")
_TIMES = _token(r"[*×]|x(?=\s*[0-9(])")
_KEEP = _token(rf"(?:keep(?:ing)?{_SPELT_OUT}|k\s*){_WHICH}")
# 4d6d1 drops a die, but 2d6 d8 lacks a plus.
_DROP = re.compile(rf"(?:\s*drop(?:ping)?{_SPELT_OUT}|\s*d(?=[hl])|d(?=[0-9])){_WHICH}", re.IGNORECASE)
_ADVANTAGE = re.compile(r"(?:^|\bwith\s)(dis)?advantage\b|(?:^|\s)(?:(dis)(?:adv)?|adv)(?:\s|$)", re.IGNORECASE)
_OTHER_TOOLS = re.compile(r"(?:r[or]?|c[sf]|e|mi|ma|min|max)[<>=]*[0-9]", re.IGNORECASE)
_LATE_SUM = re.compile(r"[-+−–]\s*[0-9]*d[0-9]|(?:\+|\s[-−–])\s*[0-9]+$", re.IGNORECASE)


class Labelled(NamedTuple):
    formula: Formula
    label: str


def read(text: str) -> Formula:
    """
    >>> read("4D6 dl1 − 1").in_words
    '4 dice of 6 sides, keeping the highest 3, minus 1'
    """
    return read_labelled(text).formula


def read_labelled(text: str) -> Labelled:
    """
    >>> formula, label = read_labelled("1d20 + 5 Stealth")
    >>> str(formula), label
    ('d20+5', 'Stealth')
    """
    if not text.strip():
        raise Malformed(f"There are no dice to roll. {_EXAMPLES}")
    reader = _Reader(text.strip())
    terms = reader.sum()
    if not (count := sum(term.pool.count for term in terms)):
        raise Malformed(f"“{text[:40]}” can't be read as dice: it has only numbers. {_EXAMPLES}")
    if count > MAX_DICE:
        raise Malformed(f"A roll can have at most {MAX_DICE} dice, and that has {count}.")
    words = reader.label()
    if not words.startswith("#") and (found := _ADVANTAGE.search(words)):
        terms = _rolled_twice(terms, keeps_lower=any(found.groups()))
    return Labelled(Formula(tuple(terms)), ", ".join(filter(None, [*reader.notes, words.lstrip("#:, ")])))


class _Reader:
    """Brackets are multiplied out as they are read, so a formula is always a plain sum."""

    def __init__(self, text: str) -> None:
        self.text, self.place, self.notes = text, 0, list[str]()
        self.length = 0
        """How much has been read, apart from notes."""

    @property
    def rest(self) -> str:
        return self.text[self.place :].strip()

    def _take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        if found := token.match(self.text, self.place):
            self.place = found.end()
            self.length += 0 if token is _NOTE else len(found[0])
            if self.length > MAX_LENGTH:
                raise Malformed(f"A formula can be up to {MAX_LENGTH} characters long.")
        return found

    def sum(self) -> list[Term]:
        terms = self._product()
        while _SIGN.match(self.text, self.place):
            terms += self._product()
        return terms

    def _product(self) -> list[Term]:
        terms = self._signed()
        while self._take(_TIMES):
            others = self._signed()
            if any(term.pool.count for term in others):
                terms, others = others, terms
            if any(term.pool.count for term in others):
                raise Malformed("Dice can be multiplied by a number, but not by other dice.")
            terms = _scaled(terms, sum(term.pool.flat * term.factor for term in others))
        return terms

    def _signed(self) -> list[Term]:
        sign = 1
        while found := self._take(_SIGN):
            sign = sign if found[0].endswith("+") else -sign
        terms = _scaled(self._single(), sign)
        while note := self._take(_NOTE):
            self.notes.append(note[1].strip())
        return terms

    def _single(self) -> list[Term]:
        if self._take(_OPEN):
            terms = self.sum()
            if not self._take(_CLOSE):
                raise Malformed("A closing bracket is missing. Words go after the whole formula.")
            return terms
        if dice := self._take(_DICE):
            return self._dice(int(dice["count"] or 1), dice["sides"].lower())
        if number := self._take(_NUMBER):
            if int(number[0]) > MAX_NUMBER:
                raise Malformed(f"{int(number[0])} is too large for a roll.")
            return [Term(Pool((), flat=int(number[0])))]
        if not self.place:
            raise Malformed(f"“{self.text[:40]}” can't be read as dice. They come before any words. {_EXAMPLES}")
        sign = self.text[: self.place].rstrip()[-1]
        instead = f", not “{self.rest[:20]}”" if self.rest else ""
        raise Malformed(f"After “{sign}” there must be a number or dice{instead}.")

    def _dice(self, count: int, sides: str) -> list[Term]:
        if not 1 <= count <= MAX_DICE:
            raise Malformed(f"A roll can have from 1 to {MAX_DICE} dice, not {count}.")
        explodes, (lowest, highest) = self._take(_BANG), self._drops(count)
        explodes = self._take(_BANG) or explodes
        if sides.startswith("f"):
            if explodes:
                raise Malformed("Fate dice can't explode.")
            flat = -2 * (count - lowest - highest)
            return [Term(Pool((3,) * count, 0, lowest, flat=flat, drops_highest=highest), kind=Kind.FATE)]
        if sides == "66" and not (explodes or lowest or highest):
            return [Term(Pool((36,)), kind=Kind.D66)] * count
        size = 100 if sides in ("%", "00") else int(sides)
        if not 2 <= size <= MAX_SIDES:
            raise Malformed(f"A die has from 2 to {MAX_SIDES} sides, not {size}.")
        return [Term(Pool((size,) * count, 1 if explodes else 0, lowest, drops_highest=highest))]

    def _drops(self, count: int) -> tuple[int, int]:
        """How many of the lowest dice are dropped, and how many of the highest."""
        if keep := self._take(_KEEP):
            if not 1 <= (kept := int(keep["count"] or 1)) <= count:
                raise Malformed(f"You can't keep {kept} of {count} {'die' if count == 1 else 'dice'}.")
            return (0, count - kept) if keep["end"].lower().startswith("l") else (count - kept, 0)
        if drop := self._take(_DROP):
            if not 1 <= (dropped := int(drop["count"] or 1)) < count:
                raise Malformed(f"You can't drop {dropped} of {count} {'die' if count == 1 else 'dice'}.")
            return (0, dropped) if drop["end"].lower().startswith("h") else (dropped, 0)
        return 0, 0

    def label(self) -> str:
        """What is left, unless it looks like more of the roll, which would then be lost unnoticed."""
        rest, formula = self.rest, self.text[: self.place].strip()
        is_apart = self.text[self.place : self.place + 1].isspace() or formula.endswith("]") or rest[:1] in ":,"
        if not rest or rest.startswith("#"):
            return rest
        if more := _DICE.match(rest.lstrip(", ")) or _NUMBER.match(rest.lstrip(", ")):
            raise Malformed(
                f"There is no + or − between “{formula}” and “{more[0]}”. Put one there, or a # before a label."
            )
        if rest[0] in "/÷":
            raise Malformed("A roll can't be divided, since games round in different ways. Roll it whole.")
        if not is_apart or rest[0] in "<>=!)[]^%." or _OTHER_TOOLS.match(rest):
            raise Malformed(
                f"“{rest[:20]}” isn't understood after “{formula}”. Dice can keep (kh, kl), drop (dl, dh), explode (!) "
                "and be multiplied (*). Put a # before a label."
            )
        if late := _LATE_SUM.search(rest):
            raise Malformed(f"“{late[0].strip()}” comes after words. Put all the dice first, or a # before the label.")
        return rest


def _scaled(terms: list[Term], factor: int) -> list[Term]:
    if not all(1 <= abs(term.factor * factor) <= MAX_NUMBER for term in terms):
        raise Malformed(f"A roll can be multiplied by a number from 1 to {MAX_NUMBER:,}.")
    return [term._replace(factor=term.factor * factor) for term in terms]


def _rolled_twice(terms: list[Term], keeps_lower: bool) -> list[Term]:
    """Advantage doubles a single die. Where dice are kept or dropped already, the word only describes that."""
    first, *others = terms
    if any(term.pool.drops_lowest or term.pool.drops_highest for term in terms):
        return terms
    if first.pool.count != 1 or first.kind is not Kind.PLAIN:
        raise Malformed(
            "Advantage can be read only for one die. Say which to keep, as in 3d6kh2, or put a # before it."
        )
    pool = replace(first.pool, sizes=first.pool.sizes * 2)
    pool = replace(pool, drops_highest=1) if keeps_lower else replace(pool, drops_lowest=1)
    return [first._replace(pool=pool), *others]
