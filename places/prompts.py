"""What waits for the GM in a place."""

from collections.abc import Callable, Iterable
from html import unescape

from django.utils.html import strip_tags
from django.utils.safestring import SafeString

from campaigns.live.fragments import joined
from places.visit import Visit

MAKERS: list[Callable[[Visit], Iterable[SafeString]]] = []
"""Each prompt opens with a paragraph that says what waits."""


def _prompts(visit: Visit) -> list[SafeString]:
    return visit.once("prompts", lambda: [prompt for make in MAKERS for prompt in make(visit)])


def prompts_for_gm(visit: Visit) -> SafeString:
    return joined(_prompts(visit))


def summaries(visit: Visit) -> list[str]:
    return [unescape(strip_tags(prompt.partition("</p>")[0])).strip() for prompt in _prompts(visit)]
