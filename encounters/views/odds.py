"""The odds page: any two fighters against each other."""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from campaigns.live.fragments import joined
from campaigns.members.access import READ, for_members
from campaigns.models import Campaign, Member
from campaigns.web.pages import page
from characters import roster
from characters.models import Character
from characters.setups import setup_for
from encounters import charts
from rules.common.entries import Foe, ReadyMade
from rules.common.setup import Document, Entrant
from rules.engine.maps import BattleMap


class _Contender(NamedTuple):
    key: str
    group: str
    name: str


def _contenders(member: Member, party: dict[str, Character]) -> list[_Contender]:
    """The fighters that this member may compare. The foes' figures are the GM's alone."""
    offers = [_Contender(piece, "The party", character.name) for piece, character in party.items()]
    for kind in (ReadyMade, Foe) if member.is_gm else (ReadyMade,):
        named = member.campaign.catalogue.filter(kind=kind.kind).values_list("slug", "name")
        offers += [_Contender(f"{kind.kind}:{slug}", kind.plural, name) for slug, name in named]
    return offers


def _sheet(campaign: Campaign, party: dict[str, Character], key: str) -> Document:
    holder = party[key] if key in party else campaign.catalogue.get(slug=key.partition(":")[2])
    return dict(holder.document.get("sheet", {}))


def _options(offers: list[_Contender], picked: _Contender) -> SafeString:
    """The fighters as a list's options. There can be thousands, which a template would be slow to go through."""
    groups = []
    for group, alike in groupby(offers, attrgetter("group")):
        options = [
            f'<option value="{escape(one.key)}"{" selected" if one is picked else ""}>{escape(one.name)}</option>'
            for one in alike
        ]
        groups.append(format_html('<optgroup label="{}">{}</optgroup>', group, joined(options)))
    return joined(groups)


@for_members(READ)
def odds(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    party = {character.piece: character for character in roster.living(campaign) if character.is_readable_by(member)}
    if not (offers := _contenders(member, party)):
        return page(request, member, "encounters/odds.html")
    by_key = {offer.key: offer for offer in offers}
    one, other = by_key.get(request.GET.get("one", ""), offers[0]), by_key.get(request.GET.get("other", ""), offers[-1])
    entrants = (
        Entrant("one", one.name, "party", _sheet(campaign, party, one.key), (0, 0), "E"),
        Entrant("other", other.name, "foes", _sheet(campaign, party, other.key), (6, 0), "W"),
    )
    drawn = [
        charts.svg_shapes(chart) for chart in campaign.system.matchup(setup_for(campaign, BattleMap(7, 1), entrants))
    ]
    sides = {"one": _options(offers, one), "other": _options(offers, other)}
    return page(request, member, "encounters/odds.html", sides=sides, charts=drawn)
