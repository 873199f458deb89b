"""The GM's tools as a list to search, which a fight and a place each fill with their own."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.models import Campaign, Member, Role
from campaigns.web.pages import fragment
from rules.common.folding import fold

MAX_SEARCH = 100


class Tool(NamedTuple):
    title: str
    url: str
    help: str = ""
    posts: dict[str, str] | None = None
    """What it sends, if it acts at once and has no form."""
    confirm: str = ""
    is_link: bool = False
    """Whether it leads to another page."""

    def matches(self, search: str) -> bool:
        """Each word of the search must begin one of its own, so that "har" finds Harm, and not "character"."""
        own = re.findall(r"\w+", fold(f"{self.title} {self.help}"))
        return all(any(word.startswith(typed) for word in own) for typed in re.findall(r"\w+", fold(search)))


def big_screen(campaign: Campaign) -> Tool:
    return Tool("Big screen", reverse("big-screen-link", args=[campaign.pk]), "A link for a TV.")


def view_as(campaign: Campaign, page: str) -> Iterator[Tool]:
    others = campaign.members.current().exclude(role=Role.GM)
    return (Tool(f"View as {one.name}", f"{page}?as={one.pk}", is_link=True) for one in others)


def tool_list(
    request: HttpRequest, member: Member, groups: Mapping[str, Iterable[Tool]], **context: object
) -> HttpResponse:
    """The tools that have every word of the request's search, by heading."""
    search = request.GET.get("q", "").strip()[:MAX_SEARCH]
    found = {heading: [tool for tool in tools if tool.matches(search)] for heading, tools in groups.items()}
    found = {heading: tools for heading, tools in found.items() if tools}
    return fragment(request, member, "play/tools.html", groups=found, search=search, **context)
