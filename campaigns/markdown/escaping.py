"""Putting people's words into Markdown that the product writes."""

import re

_MARKUP = re.compile(r"[\\`*_\[\]<>~&|#]|([=%])(?=\1)|(?<==)=|(?<=%)%")
"""A lone `=` or `%` means nothing, and a transcript is often read as plain text."""


def literal(text: str) -> str:
    r"""Someone's words, as Markdown that shows them as they are.

    >>> print(literal("The *Old*\nMill"))
    The \*Old\* Mill
    >>> print(literal("5% = ==few== %%hidden%%"))
    5% = \=\=few\=\= \%\%hidden\%\%
    """
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
