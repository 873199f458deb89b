"""A live page is a screen of panels, and a panel renders regions. The page and its pushes come from the same code."""

from collections import defaultdict
from collections.abc import Callable, Set
from functools import cache, partial
from typing import Any, ClassVar, TypeVar

from django.http import Http404
from django.utils.safestring import SafeString

from campaigns.live import fragments
from campaigns.memory import ANYTHING, Inputs, writes_to
from campaigns.models import Account, Campaign, Device, Member

Regions = dict[str, SafeString]
"""Contents by the id of the element that holds them."""
EVERY = "*"
"""Every page of a member's."""
BIG_SCREEN = "big-screen"
VIEWER = writes_to(Campaign, Member, Account, Device)
"""The inputs of every region."""


class Panel:
    """Made afresh for a rendering, unless its inputs are unchanged. It may raise `Http404` if what it shows is gone."""

    inputs: ClassVar[Inputs] = ANYTHING
    """The tables that it reads, besides those of the campaign and its people."""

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
        return fragments.render(template, {"campaign": self.campaign, **context})

    def recall(self, template: str, **context: Any) -> SafeString:
        """Far quicker than `render` for what seldom changes. It takes no models."""
        return fragments.remembered(self.campaign, template, **context)


P = TypeVar("P", bound=type[Panel])
_PANELS: dict[str, list[type[Panel]]] = defaultdict(list)


def on_screens(*names: str) -> Callable[[P], P]:
    """How a higher app puts something on a lower one's page."""

    def register(panel: P) -> P:
        for name in names:
            _PANELS[name].append(panel)
        return panel

    return register


@cache
def _inputs_of(kind: type[Panel]) -> Inputs:
    return kind.inputs | VIEWER


class Screen:
    """Named as "home", or with a key as "table:3". A pane of the bar is a screen too, which joins its page's."""

    def __init__(self, campaign: Campaign, name: str, here: Set[int], is_pane: bool = False) -> None:
        kind, _, key = name.partition(":")
        if key and not (key.isascii() and key.isdigit() and len(key) < 18):
            raise Http404
        self.campaign, self.key, self.here = campaign, int(key or 0), frozenset(here)
        self.kinds = [*(() if is_pane or kind == BIG_SCREEN else _PANELS[EVERY]), *_PANELS.get(kind, ())]
        self._panels: dict[type[Panel], Panel] = {}
        self._shared: dict[tuple[type[Panel], bool], Regions] = {}

    def regions_for(self, member: Member) -> Regions:
        regions: Regions = {}
        viewer = member.pk, member.watched_by and member.watched_by.pk, member.device and member.device.pk
        for kind in self.kinds:
            key, render = (kind, self.key, self.here, viewer), partial(self._render, kind, member)
            regions |= self.campaign.memory.get(key, _inputs_of(kind), render)
        return regions

    def _render(self, kind: type[Panel], member: Member) -> Regions:
        if kind not in self._panels:
            self._panels[kind] = kind(self.campaign, self.key, self.here)
        panel = self._panels[kind]
        if not panel.admits(member):
            raise Http404
        if (kind, member.is_gm) not in self._shared:
            self._shared[kind, member.is_gm] = panel.shared(member.is_gm)
        return self._shared[kind, member.is_gm] | panel.private(member)
