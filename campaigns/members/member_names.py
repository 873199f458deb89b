"""Whether one member's name could be taken for another's, or for the GM's."""

import re
import unicodedata

from rules.common.folding import fold

_GM_TITLES = ("GM", "The GM", "Game Master", "The Game Master")
# Cyrillic, Greek and Cherokee letters that are drawn like Latin ones.
_TWINS = str.maketrans(
    "АВЕКМНОРСТУХЅІЈԌԚԜӀаеорсухѕіјԍԁһԛԝӏмΑΒΕΖΗΙΚΜϺΝΟΡΤΥΧαικνορυᎪᏴᏟᎠᎬᏀᏳᎻᎫᏦᏞᎷᏢᏚᎢᏙᎳᏃ",
    "ABEKMHOPCTYXSIJGQWIaeopcyxsijgdhqwlmABEZHIKMMNOPTYXaikvopuABCDEGGHJKLMPSTVWZ",
)
_STROKES = str.maketrans("I1|0", "lllO")
# Small capitals, and letters in circles or squares.
_ORNATE = re.compile(r"(?:LATIN|INDICATOR).* LETTER (?:SMALL CAPITAL |SCRIPT )?([A-Z])$")
_BLANKS = "\u115f\u1160\u2800"
_REORDERING = {"LRO", "RLO", "LRE", "RLE", "LRI", "RLI", "FSI"}


def _visible(name: str) -> str:
    chars = unicodedata.normalize("NFKC", name)
    shown = [char for char in chars if unicodedata.category(char) not in ("Cf", "Cc") and char not in _BLANKS]
    return "".join(char for char in shown if not "\ufe00" <= char <= "\ufe0f").strip()


def _as_latin(name: str) -> str:
    chars = unicodedata.normalize("NFD", name).translate(_TWINS)
    return "".join(
        found[1] if not char.isascii() and (found := _ORNATE.search(unicodedata.name(char, ""))) else char
        for char in chars
    )


def _letters(name: str) -> str:
    """A name's letters, or its symbols if it has nothing else."""
    return "".join(char for char in fold(name) if unicodedata.category(char)[0] in "LMN") or name


def _comparable_forms(name: str) -> tuple[str, str, str]:
    """A name as it is spelt, as Latin letters, and as shapes, in which Ian is lan."""
    latin = _as_latin(name := _visible(name))
    return _letters(name), _letters(latin), _letters(latin.translate(_STROKES)).replace("rn", "m")


def is_readable(name: str) -> bool:
    """Whether a name shows something, and in the order in which it is stored."""
    return bool(fold(_visible(name))) and not any(unicodedata.bidirectional(char) in _REORDERING for char in name)


def look_alike(one: str, other: str) -> bool:
    """
    >>> look_alike("Émile", "emile."), look_alike("Ian", "lan"), look_alike("Pip", "Pip B")
    (True, True, False)
    """
    return any(a == b for a, b in zip(_comparable_forms(one), _comparable_forms(other), strict=True))


def passes_for_the_gm(name: str) -> bool:
    """
    >>> passes_for_the_gm("G.M."), passes_for_the_gm("Pip (GM)"), passes_for_the_gm("Sigmund")
    (True, True, False)
    """
    words = re.findall(r"[^\W_]+", fold(_as_latin(_visible(name))))
    return "gm" in words or any(look_alike(name, title) for title in _GM_TITLES)
