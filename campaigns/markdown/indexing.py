"""What is stored beside a journal page, so that listing, searching and linking needn't read its text."""

import re
from typing import NamedTuple

from django.utils.text import Truncator

from campaigns.markdown import page_for_players, plain_text
from rules.common.folding import fold, fold_name

_NOT_PROSE = re.compile(r"<(h[1-6]|figure)\b.*?</\1>", re.DOTALL)


class PageIndex(NamedTuple):
    title_key: str
    excerpt: str
    words: str
    """Folded, and once each. They come from what a reader is shown, so a search can't find what is kept from them."""
    private_words: str
    """The rest of what was typed."""


def index_of(title: str, body: str) -> PageIndex:
    """
    >>> index_of("Émile", "A **reeve**. %% Guilty %%")[:3]
    ('emile', 'A reeve.', 'emile a reeve.')
    >>> index_of("", "They set out.\\n\\n## The ford\\n\\nThey won.").excerpt, index_of("", "# Only this").excerpt
    ('They set out. They won.', 'Only this')
    """
    shown = plain_text(html := page_for_players(body))
    # On one line, a heading or a chart's labels would run into the sentences.
    prose = plain_text(_NOT_PROSE.sub("", html)) or shown
    words = dict.fromkeys(fold(f"{title} {shown}").split())
    private_words = dict.fromkeys(word for word in fold(body).split() if word not in words)
    return PageIndex(fold_name(title), Truncator(prose[:300]).chars(140), " ".join(words), " ".join(private_words))
