"""The holdings' tabs, and a settlement's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.members.access import READ, for_members
from campaigns.models import Member
from campaigns.web.pages import page

TABS = {
    "holdings": "Overview",
    "stronghold": "Stronghold",
    "settlements": "Settlements",
    "shops": "Shops",
    "authority": "Quests and authority",
    "treasury": "Treasury",
    "chronicle": "Chronicle",
}
_PAGED = ("treasury", "chronicle")


def _page(request: HttpRequest, member: Member, tab: str, screen: str) -> HttpResponse:
    # These pages have the holding's name as their heading.
    has_hearth = screen.startswith("holding")
    return page(
        request, member, "holdings/page.html", screen, tabs=TABS, tab=tab, title=TABS[tab], has_hearth=has_hearth
    )


@for_members(READ)
def tab(request: HttpRequest, member: Member, name: str) -> HttpResponse:
    back = request.GET.get("back", "")
    screen = f"{name}:{back}" if name in _PAGED and back.isascii() and back.isdigit() and len(back) < 7 else name
    return _page(request, member, name, "holding" if name == "stronghold" else screen)


@for_members(READ)
def settlement(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    return _page(
        request,
        member,
        "settlements",
        f"holding:{get_object_or_404(member.campaign.records, kind='settlement', slug=key).pk}",
    )


@for_members(READ)
def shop(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    stored = get_object_or_404(member.campaign.records, kind="shop", slug=key)
    return page(request, member, "holdings/shops/page.html", f"shop:{stored.pk}")
