"""Loot on the live pages."""

from typing import Any

from django.utils.safestring import SafeString

from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.memory import writes_to
from campaigns.models import Member
from characters import roster
from characters.belongings import holders, loot
from characters.belongings.listing import list_things
from characters.belongings.models import Holder
from characters.models import Character

MOST_SHOWN = 8


def takers_for(member: Member, pile: Holder | None = None) -> list[Character]:
    """Those for whom this member can take something."""
    own = [one for one in roster.living(member.campaign) if member.can_play and one.is_editable_by(member)]
    return [one for one in own if pile is None or loot.can_reach(member, pile, one)]


def sole_taker(member: Member) -> Character | None:
    """A player with one character takes a thing in one tap."""
    takers = takers_for(member)
    return takers[0] if len(takers) == 1 and not member.is_gm else None


def as_listed(member: Member, pile: Holder) -> dict[str, Any]:
    carriers = loot.details_of(pile).carriers if member.is_gm else {}
    things = [(one, carriers.get(one.thing.key, "")) for one in list_things(member.campaign.system, pile.things)]
    return {"key": pile.key, "name": pile.name, "coins": pile.coins, "is_open": loot.is_open(pile), "things": things}


class LootPanel(Panel):
    inputs = writes_to(Holder, Character)

    def markup(self, member: Member, piles: list[Holder], **context: Any) -> SafeString:
        shown = [as_listed(member, pile) for pile in piles]
        taker = sole_taker(member)
        return self.render("characters/loot/piles.html", piles=shown, member=member, taker=taker, **context)


@on_screens("home")
class PartysLootPanel(LootPanel):
    """The piles that are still to be shared out, newest first."""

    def private(self, member: Member) -> Regions:
        piles = holders.of_kind(self.campaign, loot.KIND)[::-1]
        waiting = [pile for pile in piles if loot.is_shown_to(member, pile) and not loot.is_shared_out(pile)]
        if not waiting:
            return {"loot": SafeString()}
        return {"loot": self.markup(member, waiting[:MOST_SHOWN], older=len(waiting[MOST_SHOWN:]))}
