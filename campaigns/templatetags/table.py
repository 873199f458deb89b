"""Tags and filters that every template has."""

import secrets
from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

from campaigns.live.fragments import remembered
from campaigns.markdown import readable
from campaigns.models import Account
from rules.common import wording
from rules.common.wording import signed
from rules.engine.odds import percent

register = template.Library()
register.filter(readable)
register.filter(signed)
register.filter(percent)
register.simple_tag(static)


@register.filter
def ago(moment: datetime) -> str:
    return "just now" if timezone.now() - moment < timedelta(minutes=1) else f"{timesince(moment, depth=1)} ago"


@register.filter
def figure(value: int) -> str:
    return wording.figure(value)


@register.filter
def split(words: str) -> list[str]:
    return words.split()


@register.filter
def at(mapping: Mapping[Any, Any], key: Any) -> Any:
    return mapping.get(key, "")


@register.simple_tag(takes_context=True)
def section(context: template.Context, route: str, title: str) -> SafeString:
    """A link to one of the campaign's main pages."""
    url, path = reverse(route, args=[context["campaign"].pk]), context["request"].path
    is_current = path == url or (route != "campaign" and path.startswith(url))
    return format_html('<a href="{}" aria-current="page">{}</a>' if is_current else '<a href="{}">{}</a>', url, title)


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("vendor/game-icons/icons.svg"), name
    )


@register.simple_tag(takes_context=True)
def jinja(context: template.Context, name: str, **values: Any) -> SafeString:
    """Include one of the Jinja templates. It gets the campaign, and plain values and structs."""
    return remembered(context["campaign"], name, **values)


@register.simple_tag(takes_context=True)
def region(context: template.Context, id: str, classes: str = "") -> SafeString:
    return format_html('<div id="{}" class="{}">{}</div>', id, classes, context["regions"].get(id, ""))


@register.simple_tag(takes_context=True)
def command(context: template.Context) -> SafeString:
    """What a plain form needs to be accepted, and to count once."""
    fields = (
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}"><input type="hidden" name="command" value="{}">'
    )
    return format_html(fields, context["csrf_token"], secrets.token_hex(8))


@register.filter
def draft_owner(user: object) -> str:
    """Tells one person's drafts from another's in a browser, even if a new server has taken the same address."""
    if not isinstance(user, Account):
        return ""
    return salted_hmac("drafts", f"{user.pk} {user.date_joined:%Y%m%d%H%M%S}").hexdigest()[:16]


@register.simple_tag
@cache
def own_stylesheet(system_id: str) -> SafeString:
    path = f"systems/{system_id}.css"
    return format_html('<link rel="stylesheet" href="{}">', static(path)) if finders.find(path) else SafeString()
