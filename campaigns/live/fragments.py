"""Rendering the parts of live pages, and the one cache of their markup."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from threading import Lock
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import msgspec
from cachetools import LRUCache
from django.template import TemplateDoesNotExist, engines, loader
from django.utils.safestring import SafeString

from rules.registry import SYSTEMS

if TYPE_CHECKING:
    from campaigns.models import Campaign

NOTHING = "nothing.html"
MOST_BYTES = 24 * 2**20
_kept: LRUCache[bytes, tuple[SafeString, int]] = LRUCache(MOST_BYTES, getsizeof=lambda kept: kept[1])
"""Bounded by size, not by number: a token is a few hundred bytes, and a prompt in a big fight can be 100 KB."""
_lock = Lock()
_encode = msgspec.msgpack.Encoder(enc_hook=str.__str__).encode


@cache
def _jinja(name: str) -> Any:
    return engines["jinja2"].get_template(name).template  # type: ignore[attr-defined]


def render(template: str | list[str], context: dict[str, Any]) -> SafeString:
    """What every move renders is in `.jinja` templates, which are five times as quick as Django's own."""
    if isinstance(template, str) and template.endswith(".jinja"):
        return SafeString(_jinja(template).render(context))
    return SafeString() if template == NOTHING else loader.render_to_string(template, context, using="django")


@cache
def system_template(system_id: str, name: str) -> str:
    """The full name of a system's own template, of either kind, or of an empty one if it has none."""
    for suffix, engine in ((".jinja", "jinja2"), (".html", "django")):
        with suppress(TemplateDoesNotExist):
            loader.get_template(path := f"systems/{system_id}/{name}{suffix}", using=engine)
            return path
    return NOTHING


def cached(key: object, make: Callable[[], SafeString]) -> SafeString:
    """`key` is made of plain values and structs, and must hold all that the markup depends on."""
    packed = _encode(key)
    with _lock:
        kept = _kept.get(packed)
    if kept:
        return kept[0]
    html = make()
    if (size := len(html) * (1 if html.isascii() else 2) + len(packed) + 300) < MOST_BYTES // 4:
        with _lock:
            _kept[packed] = html, size
    return html


def remembered(campaign: "Campaign", template: str, **context: Any) -> SafeString:
    """For a context of plain values and structs. Of the campaign, the template gets only its id and its system."""
    id, system_id = campaign.pk, campaign.system_id
    return cached(
        (id, system_id, template, context),
        lambda: render(template, {"campaign": _bare_campaign(id, system_id), **context}),
    )


def _bare_campaign(id: int, system_id: str) -> Any:
    return SimpleNamespace(pk=id, system_id=system_id, system=SYSTEMS[system_id])


def joined(parts: Iterable[str]) -> SafeString:
    """Parts that are safe already, each on lines of its own, so that a push sends only those that have changed."""
    return SafeString("\n".join(parts))
