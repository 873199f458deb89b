"""Putting people's words into Markdown that the product writes."""

import re

_MARKUP = re.compile(r"[\\`*_\[\]<>~=%&|#]")


def literal(text: str) -> str:
    r"""Someone's words, as Markdown that shows them as they are.

    >>> print(literal("The *Old*\nMill"))
    The \*Old\* Mill
    """
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
