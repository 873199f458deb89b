"""The kinds of thing that can be on the stage. Each app registers its own."""

from abc import ABC, abstractmethod
from typing import ClassVar

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.memory import Inputs
from campaigns.models import Campaign, Member
from campaigns.web.pages import page


class Showable(ABC):
    name: ClassVar[str]
    """It is stored, so it never changes."""
    noun: ClassVar[str]
    icon: ClassVar[str]
    sign: ClassVar[str] = ""
    """What the bar calls it while it is on, if not its noun."""
    button: ClassVar[str] = "Go there"
    inputs: ClassVar[Inputs]
    """The tables that `titles` and `title_on_stage` read."""

    @abstractmethod
    def titles(self, campaign: Campaign) -> dict[str, str]:
        """All that the GM can choose from, by key. A key is the same on any server."""

    @abstractmethod
    def title_on_stage(self, campaign: Campaign, key: str) -> str:
        """Empty if it is gone, or players may no longer see it. The stage then shows what is under it."""

    @abstractmethod
    def show(self, gm: Member, key: str) -> None:
        """Put it on the stage, and call every screen."""

    def draw(self, member: Member, key: str) -> SafeString:
        """For the big screen's onlooker, and for members too unless the kind has its own `page`."""
        return SafeString()

    def address(self, campaign: Campaign, key: str) -> str:
        """Where screens go to see it. A page is called to another only if their addresses differ."""
        return reverse("stage-scene", args=[campaign.pk])

    def page(self, request: HttpRequest, member: Member, key: str) -> HttpResponse:
        """What its `address` answers."""
        return scene_page(request, member)


def scene_page(request: HttpRequest, member: Member) -> HttpResponse:
    open_tab = "" if member.is_gm else "chat"
    return page(request, member, "campaigns/stage/page.html", "scene", open_tab=open_tab)


KINDS: dict[str, Showable] = {}


def register(kind: Showable) -> None:
    KINDS[kind.name] = kind
