"""What waits for the GM in a place."""

from collections.abc import Callable, Iterable

from django.utils.safestring import SafeString

from campaigns.live.fragments import joined
from places.visit import Visit

MAKERS: list[Callable[[Visit], Iterable[SafeString]]] = []


def prompts_for_gm(visit: Visit) -> SafeString:
    return joined([prompt for make in MAKERS for prompt in make(visit)])
