"""A live page is a screen of panels, and a panel renders regions. The page and its pushes come from the same code."""

from collections import defaultdict
from collections.abc import Callable, Set
from typing import Any, TypeVar

from django.http import Http404
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.live.fragments import remembered
from campaigns.models import Campaign, Member

Regions = dict[str, SafeString]
"""Contents by the id of the element that holds them."""
EVERY = "*"
"""Every page of a member's."""
BIG_SCREEN = "big-screen"


class Panel:
    """Made afresh for each rendering. It may raise `Http404` if what it shows is gone."""

    def __init__(self, campaign: Campaign, key: int, here: Set[int]) -> None:
        self.campaign, self.key, self.here = campaign, key, here

    def admits(self, member: Member) -> bool:
        return True

    def shared(self, gm: bool) -> Regions:
        """Rendered once for the GMs and once for everyone else."""
        return {}

    def private(self, member: Member) -> Regions:
        return {}

    def render(self, template: str | list[str], **context: Any) -> SafeString:
        return render_to_string(template, {"campaign": self.campaign, **context})

    def recall(self, template: str, **context: Any) -> SafeString:
        """Far quicker than `render` for what seldom changes. It takes no models."""
        return remembered(self.campaign, template, **context)


P = TypeVar("P", bound=type[Panel])
_PANELS: dict[str, list[type[Panel]]] = defaultdict(list)


def on_screens(*names: str) -> Callable[[P], P]:
    """How a higher app puts something on a lower one's page."""

    def register(panel: P) -> P:
        for name in names:
            _PANELS[name].append(panel)
        return panel

    return register


class Screen:
    """Named as "home", or with a key as "table:3"."""

    def __init__(self, campaign: Campaign, name: str, here: Set[int]) -> None:
        kind, _, key = name.partition(":")
        if key and not (key.isascii() and key.isdigit() and len(key) < 18):
            raise Http404
        self.panels = [
            panel(campaign, int(key or 0), here)
            for panel in (*(() if kind == BIG_SCREEN else _PANELS[EVERY]), *_PANELS.get(kind, ()))
        ]
        self._shared: dict[bool, Regions] = {}

    def regions_for(self, member: Member) -> Regions:
        if not all(panel.admits(member) for panel in self.panels):
            raise Http404
        if member.is_gm not in self._shared:
            self._shared[member.is_gm] = {
                id: html for panel in self.panels for id, html in panel.shared(member.is_gm).items()
            }
        return self._shared[member.is_gm] | {
            id: html for panel in self.panels for id, html in panel.private(member).items()
        }
