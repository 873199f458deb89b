"""The fallen of a place. A tap on one shows their part of their fight's pile of loot."""

from collections.abc import Iterator

from django.utils.safestring import SafeString

from campaigns.live.fragments import joined, render
from campaigns.models import Member
from characters.belongings import holders, loot
from characters.belongings.listing import list_things
from characters.belongings.loot_panel import takers_for
from places import cards
from places.map_regions import FATES
from places.seeing import sight_of
from places.visit import Visit, current_visit
from play.fights.seen import fallen_before
from play.models import Fight
from rules.common.scene import Status
from rules.common.setup import Entrant
from rules.engine.geometry import square_at
from rules.engine.maps import Point


def loot_part(visit: Visit, member: Member, key: str, fallen: Entrant | None = None) -> SafeString:
    """What is left of a pile, or of the part of it that one of the fallen carried."""
    campaign, system = visit.campaign, visit.campaign.system
    context: dict[str, object] = {"campaign": campaign, "member": member}
    pile = holders.find(campaign, key)
    if pile and not loot.is_shown_to(member, pile):
        context["is_closed"] = True
    elif pile:
        things = system.gear.everything(system.sheet(fallen.sheet)) if fallen else pile.things.values()
        carried = {thing.key: thing.count for thing in things}
        left = {key: one.counted(min(one.count, carried[key])) for key, one in pile.things.items() if key in carried}
        takers = takers_for(member)
        context |= {
            "pile": pile,
            "is_open": loot.is_open(pile),
            "things": list_things(system, left),
            "coins": 0 if fallen and not fallen.purse else pile.coins,
            "is_pooled": bool(fallen),
            "taker": takers[0] if len(takers) == 1 and not member.is_gm else None,
        }
    return render("places/fights/fallen.html", context)


def loot_cards(visit: Visit, member: Member, point: Point) -> SafeString:
    square, states = square_at(point), visit.state.residents
    return joined(
        loot_part(visit, member, states[id].pile, one)
        for id, one in visit.residents.items()
        if square in one.squares and one.side == "foes" and id not in visit.standing and id not in visit.prisoners
        if member.is_gm or sight_of(visit, member).sees(square)
    )


def lying_there(fight: Fight) -> Iterator[tuple[Entrant, Status]]:
    if visit := current_visit(fight.campaign):
        for id in visit.residents.keys() - visit.standing.keys():
            yield visit.residents[id], FATES[visit.state.residents[id].fate]


cards.MAKERS.append(loot_cards)
fallen_before.append(lying_there)
