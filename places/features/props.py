"""Props, and what is in them. A container's holder is made when it is first looked into."""

from collections.abc import Collection
from hashlib import blake2s
from typing import Any

from django.dispatch import receiver
from django.utils.safestring import SafeString

from campaigns import log
from campaigns.live.fragments import joined
from campaigns.models import Campaign, Member
from characters.belongings import holders, loot
from characters.belongings.listing import list_things
from characters.belongings.loot_panel import as_listed, takers_for
from characters.belongings.models import Holder
from places import cards, walkers
from places.arriving import resetting
from places.features import attempts, shown
from places.obstacles import change_feature, feature_state
from places.visit import Visit, current_visit
from rules.common.features import Prop
from rules.common.given_names import in_a_sentence
from rules.common.things import stacked
from rules.engine.maps import Point


def _key_prefix(place: str) -> str:
    return loot.KEY_PREFIX + blake2s(place.encode(), digest_size=6).hexdigest()


def _holder_key(visit: Visit, prop: Prop) -> str:
    return _key_prefix(visit.key) + blake2s(prop.id.encode(), digest_size=6).hexdigest()


def _holder(visit: Visit, prop: Prop) -> Holder | None:
    return holders.find(visit.campaign, _holder_key(visit, prop))


def _is_opened(visit: Visit, prop: Prop) -> bool:
    """Not if the GM has since changed what it holds, which takes another look."""
    if not feature_state(visit, prop.id).is_spent:
        return False
    pile = _holder(visit, prop)
    offered = loot.details_of(pile) if pile else loot.PileDetails()
    counts = {key: thing.count for key, thing in stacked(prop.things.values()).items()}
    return (offered.offered, offered.coins_offered) == (counts, prop.coins)


def _beside(visit: Visit, prop: Prop) -> list[str]:
    near = attempts.within_reach(visit, prop.at)
    able = [piece for piece, one in visit.characters.items() if walkers.can_walk(one)]
    return [piece for piece in able if visit.state.party[piece].at in near]


def examine(visit: Visit, member: Member, piece: str, prop: Prop) -> None:
    """The GM needs nobody to do it."""
    campaign, act = visit.campaign, visit.campaign.act
    if not member.is_gm and not attempts.go_up_to(visit, member, piece, prop.at):
        return
    if _is_opened(visit, prop):
        return
    name = in_a_sentence(prop.name) if prop.name else "something"
    title = f"The GM opens {name}" if member.is_gm else f"{visit.characters[piece].name} examines {name}"
    act.entitle(title, secret=member.is_gm)
    act.keep_in_lists()
    act.leave_to_the_gm()
    log.note(campaign, f"{title}.", secret=member.is_gm)
    change_feature(visit, prop.id, is_spent=True)
    if (pile := _holder(visit, prop)) or prop.things or prop.coins:
        pile = pile or holders.create(campaign, loot.CONTAINER, prop.title, _holder_key(visit, prop))
        loot.restock(pile, stacked(prop.things.values()), prop.coins, is_open=True)


def remove_containers(campaign: Campaign, place: str) -> None:
    for pile in holders.of_kind(campaign, loot.CONTAINER):
        if pile.key.startswith(_key_prefix(place)):
            holders.delete(pile)


@receiver(resetting)
def _refill(visit: Visit, **kwargs: Any) -> None:
    """Each fills again from the plan when it is next looked into."""
    remove_containers(visit.campaign, visit.key)


def _pieces_in_reach(pile: Holder) -> Collection[str]:
    if visit := current_visit(pile.campaign):
        for prop in visit.plan.features:
            if isinstance(prop, Prop) and _holder_key(visit, prop) == pile.key and not shown.is_secret(visit, prop):
                return _beside(visit, prop)
    return ()


def prop_card(visit: Visit, member: Member, point: Point) -> SafeString:
    return joined(_part(visit, member, prop) for prop in shown.tapped(visit, member, point, Prop))


def _part(visit: Visit, member: Member, prop: Prop) -> SafeString:
    """From outside, every prop has the same button, whatever it holds."""
    own = {one.piece for one in walkers.own_characters(visit, member)}
    is_open = (member.is_gm or not own.isdisjoint(_beside(visit, prop))) and _is_opened(visit, prop)
    context: dict[str, object] = {
        "is_open": is_open,
        "is_secret": shown.is_secret(visit, prop),
        "can_examine": bool(own),
    }
    if is_open and (pile := _holder(visit, prop)):
        takers = takers_for(member, pile)
        context |= {"pile": as_listed(member, pile), "taker": takers[0] if len(takers) == 1 else None}
    elif member.is_gm:
        context["planned"] = list_things(visit.campaign.system, prop.things)
    return shown.card_part(visit, member, "prop", prop, **context)


cards.MAKERS.append(prop_card)
loot.reach_finders.append(_pieces_in_reach)
