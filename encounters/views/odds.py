"""The odds page: any two fighters against each other."""

from django.http import HttpRequest, HttpResponse

from campaigns.access import READ, for_members
from campaigns.models import Member
from campaigns.pages import page
from characters import catalogue, roster
from characters.setups import setup_for
from encounters import charts
from rules.common.entries import Creature, Foe, ReadyMade
from rules.common.setup import Document, Entrant
from rules.engine.maps import BattleMap


def _fighters(member: Member) -> dict[str, tuple[str, str, Document]]:
    """Each one's group, name and sheet. The foes' figures are the GM's alone."""
    campaign = member.campaign
    party = [character for character in roster.living(campaign) if character.is_readable_by(member)]
    fighters = {character.piece: ("The party", character.name, character.document["sheet"]) for character in party}
    for entry in catalogue.entries_of(campaign, [ReadyMade.kind, Foe.kind] if member.is_gm else [ReadyMade.kind]):
        if isinstance(entry, Creature):
            fighters[f"{entry.kind}:{entry.id}"] = entry.plural, entry.name, entry.sheet
    return fighters


@for_members(READ)
def odds(request: HttpRequest, member: Member) -> HttpResponse:
    campaign, fighters = member.campaign, _fighters(member)
    keys, drawn = list(fighters), []
    picked = (
        [
            key if (key := request.GET.get(side, "")) in fighters else keys[at]
            for side, at in (("one", 0), ("other", -1))
        ]
        if keys
        else []
    )
    if picked:
        (_, one, our_sheet), (_, other, their_sheet) = (fighters[key] for key in picked)
        entrants = (
            Entrant("one", one, "party", our_sheet, (0, 0), "E"),
            Entrant("other", other, "foes", their_sheet, (6, 0), "W"),
        )
        drawn = [
            charts.drawn(chart) for chart in campaign.system.matchup(setup_for(campaign, BattleMap(7, 1), entrants))
        ]
    listed = sorted(
        ({"key": key, "group": group, "name": name} for key, (group, name, _) in fighters.items()),
        key=lambda one: one["group"],
        reverse=True,
    )
    return page(
        request,
        member,
        "encounters/odds.html",
        fighters=listed,
        sides=list(zip(("one", "other"), picked, strict=False)),
        charts=drawn,
    )
