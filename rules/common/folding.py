"""Comparing names and searching text as people type them."""

import unicodedata

# Letters whose stroke is no combining mark, and the apostrophes and dashes that keyboards swap for each other.
_PLAIN = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}
    | dict.fromkeys("’‘ʼʻ`´′", "'")
    | dict.fromkeys("‐‑–—−", "-")
)
# Only these are accents. In Japanese and the scripts of India a mark makes another letter.
_ACCENTS = dict.fromkeys(range(0x300, 0x370))


def fold(text: str) -> str:
    """The text without case, accents or the kind of apostrophe. For comparing, never for showing.

    >>> fold("Émile O’Hara"), fold("ŻOŁNIERZ"), fold("Волк")
    ("emile o'hara", 'zolnierz', 'волк')
    """
    # Translated before decomposing too, which would turn ´ into a space and an accent.
    decomposed = unicodedata.normalize("NFKD", text.translate(_PLAIN)).casefold()
    return unicodedata.normalize("NFC", decomposed.translate(_ACCENTS).translate(_PLAIN))
