"""Markup that is rendered once, however many pushes show it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import msgspec
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.models import Campaign


class _Key:
    """A context, known by its encoding."""

    def __init__(self, context: dict[str, Any]) -> None:
        self.context, self.encoded = context, msgspec.msgpack.encode(context)

    def __hash__(self) -> int:
        return hash(self.encoded)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Key) and self.encoded == other.encoded


def remembered(campaign: Campaign, template: str | tuple[str, ...], **context: Any) -> SafeString:
    """For a context of plain values and structs. Of the campaign, the template gets only its id and its system."""
    return _rendered(campaign.pk, campaign.system_id, template, _Key(context))


@lru_cache(maxsize=8192)
def _rendered(campaign_id: int, system_id: str, template: str | tuple[str, ...], key: _Key) -> SafeString:
    return render_to_string(template, {"campaign": Campaign(pk=campaign_id, system_id=system_id), **key.context})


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
