from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import READ, for_members
from campaigns.models import Member
from campaigns.pages import page

TABS = {
    "holdings": "Overview",
    "stronghold": "Stronghold",
    "settlements": "Settlements",
    "authority": "Quests and authority",
    "treasury": "Treasury",
}


def _page(request: HttpRequest, member: Member, tab: str, screen: str) -> HttpResponse:
    return page(request, member, "holdings/page.html", screen, tabs=TABS, tab=tab, title=TABS[tab])


@for_members(READ)
def tab(request: HttpRequest, member: Member, name: str) -> HttpResponse:
    back = request.GET.get("back", "")
    screen = f"treasury:{back}" if name == "treasury" and back.isascii() and back.isdigit() and len(back) < 7 else name
    return _page(request, member, name, "holding" if name == "stronghold" else screen)


@for_members(READ)
def settlement(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    return _page(
        request,
        member,
        "settlements",
        f"holding:{get_object_or_404(member.campaign.records, kind='settlement', slug=key).pk}",
    )
