"""Comparing names and searching text as people type them."""

import re
import unicodedata

# Letters whose stroke is no combining mark, and the apostrophes and dashes that keyboards swap for each other.
_PLAIN = (
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}
    | dict.fromkeys("’‘ʼʻ`´′", "'")
    | dict.fromkeys("‐‑–—−", "-")
)
_UNPLAIN = re.compile(f"[{''.join(_PLAIN)}]")
# Only these are accents. In Japanese and the scripts of India a mark makes another letter.
_ACCENTS = re.compile("[\u0300-\u036f]+")


def _plain(text: str) -> str:
    # Several times quicker than `str.translate`, which looks up every character.
    return _UNPLAIN.sub(lambda found: _PLAIN[found[0]], text)


def fold(text: str) -> str:
    """The text without case, accents or the kind of apostrophe. For comparing, never for showing.

    >>> fold("Émile O’Hara"), fold("ŻOŁNIERZ"), fold("Волк")
    ("emile o'hara", 'zolnierz', 'волк')
    """
    # Translated before decomposing too, which would turn ´ into a space and an accent.
    decomposed = unicodedata.normalize("NFKD", _plain(text)).casefold()
    return unicodedata.normalize("NFC", _plain(_ACCENTS.sub("", decomposed)))


def fold_name(name: str) -> str:
    """A name or a title as it is looked up: folded, and with its spacing evened out.

    >>> fold_name(" The  Old Mill")
    'the old mill'
    """
    return " ".join(fold(name).split())
