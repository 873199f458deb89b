"""The Jinja environment of the templates that every move renders."""

from collections.abc import MutableMapping
from functools import lru_cache
from typing import Any

from django.template.defaultfilters import capfirst, linebreaksbr
from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment, StrictUndefined

from campaigns.live import fragments
from campaigns.markdown import readable
from campaigns.markdown.chat import chat_html
from campaigns.roll_wording import terms
from campaigns.templatetags.table import icon
from rules.common.wording import figure, signed


@lru_cache(maxsize=4096)
def url(route: str, *arguments: object) -> str:
    return reverse(route, args=arguments)


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each rendering copies them, which is slow from Jinja's own chain of maps."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    jinja = _Environment(**options, trim_blocks=True, lstrip_blocks=True)
    jinja.undefined = StrictUndefined
    jinja.globals |= {
        "url": url,
        "static": lru_cache(static),
        "icon": lru_cache(icon),
        "remembered": fragments.remembered,
        "system_template": fragments.system_template,
    }
    jinja.filters |= {
        "figure": figure,
        "signed": signed,
        "chat_html": chat_html,
        "readable": readable,
        "terms": terms,
        "capfirst": capfirst,
        "linebreaksbr": linebreaksbr,
    }
    return jinja
