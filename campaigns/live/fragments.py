"""Markup that is rendered once, however many pushes show it."""

from collections.abc import Sequence
from hashlib import blake2s
from threading import Lock
from typing import Any

import msgspec
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.models import Campaign

_KEPT = 4096
_rendered: dict[bytes, SafeString] = {}
_lock = Lock()


def remembered(campaign: Campaign, template: str, **context: Any) -> SafeString:
    """For a context of plain values and structs. Of the campaign, the template gets only its id and its system."""
    key = blake2s(msgspec.msgpack.encode([campaign.pk, campaign.system_id, template, context])).digest()
    # Put back at the end on each use, so that the first is the one unused for longest.
    with _lock:
        html = _rendered.pop(key, None)
    if html is None:
        html = render_to_string(
            template, {"campaign": Campaign(pk=campaign.pk, system_id=campaign.system_id), **context}
        )
    with _lock:
        _rendered[key] = html
        if len(_rendered) > _KEPT:
            _rendered.pop(next(iter(_rendered)), None)
    return html


def joined(parts: Sequence[str]) -> SafeString:
    """Parts that are safe already."""
    return SafeString("".join(parts))


class Feed(SafeString):
    """A list that grows at its end, so that a page which has the earlier items is sent only the new ones."""

    list_id: str
    items: Sequence[str]

    @classmethod
    def of(cls, list_id: str, classes: str, items: Sequence[str]) -> "Feed":
        feed = cls(f'<ol id="{list_id}" class="{classes}">{"".join(items)}</ol>')
        feed.list_id, feed.items = list_id, items
        return feed

    def since(self, earlier: str | None) -> Sequence[str]:
        """What has been added, or nothing if anything else has changed."""
        if not (isinstance(earlier, Feed) and earlier.items and earlier.items[-1] in self.items):
            return ()
        kept = self.items.index(earlier.items[-1]) + 1
        is_whole = kept == len(earlier.items) or len(self.items) >= len(earlier.items) > kept
        return self.items[kept:] if is_whole and self.items[:kept] == earlier.items[-kept:] else ()
