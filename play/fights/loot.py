"""The loot of a fight: what its fallen foes carried, in a pile that only the GM sees at first."""

from collections import defaultdict
from typing import Any

from django.db.models import QuerySet

from campaigns import log
from campaigns.models import Act, Member
from characters.belongings import holders, loot
from characters.belongings.models import Holder
from play.models import Fight
from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant
from rules.common.things import Things
from rules.engine.errors import Illegal

MOST_NAMED = 4


def key_of(fight: Fight) -> str:
    """Of its pile. A fight that ended before there were acts has none."""
    return loot.KEY_PREFIX + fight.act.key if fight.act else ""


def pile_for(member: Member, fight: Fight) -> Holder | None:
    pile = holders.find(fight.campaign, key_of(fight))
    return pile if pile and loot.is_shown_to(member, pile) else None


def fallen_foes(board: Battlefield[Any]) -> list[Combatant]:
    """With any whom the GM has cleared off the board, but not those who fled, yielded or were left standing."""
    everyone = (board.fighters | board.departed).values()
    return [one for one in everyone if one.side == "foes" and one.has_fallen]


def yielded_foes(board: Battlefield[Any]) -> list[Combatant]:
    return [one for one in board.fighters.values() if one.side == "foes" and one.has_yielded]


def _names(carriers: list[Combatant]) -> str:
    names = [f"{one.name_for_gm}, never seen" if one.is_hidden else one.name_for_gm for one in carriers]
    others = len(names) - MOST_NAMED
    return "; ".join(names[:MOST_NAMED]) + (f" and {others} more" if others > 0 else "")


def _carried(fight: Fight, fallen: list[Combatant]) -> tuple[Things, dict[str, str]]:
    """The things, and who carried each."""
    things: Things = {}
    carriers: dict[str, dict[str, Combatant]] = defaultdict(dict)
    for foe in fallen:
        for thing in fight.campaign.system.gear.everything(foe.current_sheet()):
            key = thing.key
            things[key] = thing.counted(thing.count + (things[key].count if key in things else 0))
            carriers[key][foe.id] = foe
    return things, {key: _names(list(foes.values())) for key, foes in carriers.items()}


def offer(fight: Fight, board: Battlefield[Any], even_if_empty: bool = False, with_yielded: bool = False) -> None:
    """Put what the fallen carried in the fight's pile. If it was offered before, only the difference moves."""
    campaign, fallen = fight.campaign, fallen_foes(board) + (yielded_foes(board) if with_yielded else [])
    (things, carriers), coins = _carried(fight, fallen), sum(foe.purse for foe in fallen)
    pile = holders.find(campaign, key_of(fight))
    if not pile and takings(fight).exists():
        # Its pile was shared and then left behind.
        things, coins = {}, 0
    if not (pile or things or coins or even_if_empty):
        return
    loot.restock(pile or loot.create(campaign, fight.name, key_of(fight)), things, coins, carriers=carriers)


def can_take_from_yielded(fight: Fight, board: Battlefield[Any]) -> bool:
    """Whether they carry anything that hasn't been offered. In a place, each is searched where it stands."""
    if fight.is_in_place or not (yielded := yielded_foes(board)):
        return False
    carriers, pile = fallen_foes(board) + yielded, holders.find(fight.campaign, key_of(fight))
    if not pile:
        has_any = _carried(fight, yielded)[0] or any(one.purse for one in yielded)
        return bool(has_any) and not takings(fight).exists()
    counts, details = {key: thing.count for key, thing in _carried(fight, carriers)[0].items()}, loot.details_of(pile)
    return (counts, sum(one.purse for one in carriers)) != (details.offered, details.coins_offered)


def offer_at_the_end(fight: Fight, board: Battlefield[Any]) -> None:
    """In a place the fallen lie there whoever has won."""
    if board.outcome == "party" or fight.is_in_place:
        try:
            offer(fight, board)
        except Illegal as no_room:
            log.note(fight.campaign, f"No loot is laid out. {no_room}", secret=True)


def withdraw(fight: Fight) -> None:
    """While the fight goes on. What the GM has added or struck is kept for its next end."""
    if pile := holders.find(fight.campaign, key_of(fight)):
        holders.write(pile, {"details.is_open": False, "details.is_withdrawn": True})


def takings(fight: Fight) -> QuerySet[Act]:
    """The standing acts by which anything was taken from its pile."""
    return fight.campaign.acts.standing().filter(ledger__source=key_of(fight)).distinct()


def is_only_on_the_pile(fight: Fight, act: Act) -> bool:
    """As when the GM opens or edits it, and nobody takes anything."""
    return not act.changes.exclude(kind=holders.HOLDER.name, record=key_of(fight)).exists()


def acts_on_the_pile(fight: Fight, after: int) -> QuerySet[Act]:
    """Since the change with that id."""
    changes = fight.campaign.changes.filter(kind=holders.HOLDER.name, record=key_of(fight), pk__gt=after)
    return fight.campaign.acts.filter(pk__in=changes.values("act"))


def is_edited(fight: Fight, after: int) -> bool:
    """By the GM, since the change with that id."""
    return any(is_only_on_the_pile(fight, act) for act in acts_on_the_pile(fight, after).filter(is_taken_back=False))
