"""Markup that is rendered once, however many pushes show it."""

from collections import OrderedDict
from collections.abc import Sequence
from hashlib import blake2s
from threading import Lock
from typing import Any

import msgspec
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.models import Campaign

MOST_BYTES = 16 * 2**20


class Shelf:
    """Bounded by size, not by number: a token is a few hundred bytes, and a prompt in a big fight can be 100 KB."""

    def __init__(self, most_bytes: int) -> None:
        self._room, self._lock = most_bytes, Lock()
        self._kept = OrderedDict[bytes, SafeString]()

    def get(self, key: bytes) -> SafeString | None:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
            return self._kept.get(key)

    def put(self, key: bytes, html: SafeString) -> None:
        """What has been unused for longest makes way."""
        with self._lock:
            if key not in self._kept:
                self._kept[key] = html
                self._room -= _size(html)
            while self._room < 0:
                self._room += _size(self._kept.popitem(last=False)[1])


def _size(html: str) -> int:
    """With its key and its place on the shelf."""
    return len(html) * (1 if html.isascii() else 2) + 300


_rendered = Shelf(MOST_BYTES)


def remembered(campaign: Campaign, template: str, **context: Any) -> SafeString:
    """For a context of plain values and structs. Of the campaign, the template gets only its id and its system."""
    key = blake2s(msgspec.msgpack.encode([campaign.pk, campaign.system_id, template, context])).digest()
    if (html := _rendered.get(key)) is None:
        html = render_to_string(
            template, {"campaign": Campaign(pk=campaign.pk, system_id=campaign.system_id), **context}
        )
        _rendered.put(key, html)
    return html


def joined(parts: Sequence[str]) -> SafeString:
    """Parts that are safe already."""
    return SafeString("".join(parts))


class Feed(SafeString):
    """A list that grows at its end, so that a page which has the earlier items is sent only the new ones."""

    list_id: str
    items: Sequence[str]
    is_full: bool
    """Only then do items drop off its start by themselves. Otherwise they were taken back."""

    @classmethod
    def of(cls, list_id: str, classes: str, items: Sequence[str], most: int) -> "Feed":
        items = items[-most:]
        feed = cls(f'<ol id="{list_id}" class="{classes}" data-most="{most}">{"".join(items)}</ol>')
        feed.list_id, feed.items, feed.is_full = list_id, items, len(items) == most
        return feed

    def since(self, earlier: str | None) -> Sequence[str]:
        """What has been added, or nothing if anything else has changed."""
        if not (isinstance(earlier, Feed) and earlier.items and earlier.items[-1] in self.items):
            return ()
        kept = self.items.index(earlier.items[-1]) + 1
        is_whole = kept == len(earlier.items) or (self.is_full and len(earlier.items) > kept)
        return self.items[kept:] if is_whole and self.items[:kept] == earlier.items[-kept:] else ()
