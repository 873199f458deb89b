"""Piles of loot: what the GM lays out and opens, and the party then shares."""

import secrets
from collections.abc import Callable, Collection, Sequence
from typing import Any

from django.http import Http404
from msgspec import Struct

from campaigns import log
from campaigns.models import Campaign, Member
from characters import roster, sheet_locks
from characters.belongings import holders
from characters.belongings.models import Holder
from characters.belongings.moving import move
from characters.ledger import PARTY, WORLD
from characters.models import Character
from characters.profile import MAX_PURSE
from rules.common.documents import plain, typed
from rules.common.given_names import in_a_sentence
from rules.common.things import MAX_COUNT, MAX_STACKS, Thing, Things, in_order
from rules.common.wording import in_a_list
from rules.engine.errors import Illegal, Stale

KIND = "loot"
CONTAINER = "container"
"""A pile that lies on a map. Players take from it only within reach."""
KEY_PREFIX = "loot-"
"""It lets the ledger say where something came from once the pile has gone."""
SHARED_OUT_KEPT = 200
"""An emptied pile is kept, so that whoever took from it can take that back alone."""
reach_finders: list[Callable[[Holder], Collection[str]]] = []
"""How a higher app says which pieces are beside a container."""


class PileDetails(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    is_open: bool = False
    """Whether the players can see it."""
    is_withdrawn: bool = False
    """While the fight that it came from goes on."""
    offered: dict[str, int] = {}
    """By key, how many of each thing its fight has put in, so that another end adds only the difference."""
    coins_offered: int = 0
    carriers: dict[str, str] = {}
    """By key, who carried each thing. Only for the GM."""


def details_of(pile: Holder) -> PileDetails:
    return typed(pile.details, PileDetails)


def is_open(pile: Holder) -> bool:
    return details_of(pile).is_open


def is_empty(pile: Holder) -> bool:
    return not (pile.coins or pile.document["things"])


def is_shared_out(pile: Holder) -> bool:
    return is_empty(pile) and is_open(pile)


def is_shown_to(member: Member, pile: Holder) -> bool:
    return pile.kind == KIND and not details_of(pile).is_withdrawn and (member.is_gm or is_open(pile))


def can_reach(member: Member, pile: Holder, character: Character) -> bool:
    return pile.kind != CONTAINER or member.is_gm or any(character.piece in find(pile) for find in reach_finders)


def get(member: Member, key: str) -> Holder:
    """A pile that is hidden is refused just as one that doesn't exist is."""
    pile = holders.find(member.campaign, key)
    if pile and pile.kind == CONTAINER:
        own = [one for one in roster.living(member.campaign) if one.is_editable_by(member)]
        if not (member.is_gm or any(can_reach(member, pile, one) for one in own)):
            raise Illegal("That is out of reach. Go up to it first.")
    elif pile is None or not is_shown_to(member, pile):
        raise Http404
    return pile


def thing_in(member: Member, pile: Holder, key: str) -> Thing:
    if thing := pile.things.get(key):
        return thing
    changes = member.campaign.changes.filter(kind=holders.HOLDER.name, record=pile.key, values__has_key=f"things.{key}")
    if last := member.campaign.acts.listed_for(member).standing().filter(pk__in=changes.values("act")).last():
        raise Stale(f"Too late. {last.title}.")
    raise Http404


def create(campaign: Campaign, name: str, key: str = "") -> Holder:
    for old in [pile for pile in holders.of_kind(campaign, KIND) if is_shared_out(pile)][:-SHARED_OUT_KEPT]:
        holders.delete(old)
    return holders.create(campaign, KIND, name, key or KEY_PREFIX + secrets.token_hex(5))


def _entitle(pile: Holder, title: str) -> None:
    pile.campaign.act.entitle(title, secret=not is_open(pile))


def _money(campaign: Campaign, coins: int) -> str:
    return f"{coins:,} {campaign.currency}"


def lay_out(campaign: Campaign, name: str, coins: int, things: Sequence[Thing]) -> Holder:
    campaign.act.entitle(f"The loot of “{name}” is laid out", secret=True)
    pile = create(campaign, name)
    move(campaign, WORLD, pile, coins, things)
    return pile


def restock(pile: Holder, things: Things, coins: int, **details: Any) -> None:
    """Make these what has been put in a pile in all. If it was stocked before, only the difference moves."""
    campaign, earlier, held = pile.campaign, details_of(pile), pile.things
    counts = {key: thing.count for key, thing in things.items()}
    more = {key: counts.get(key, 0) - earlier.offered.get(key, 0) for key in counts | earlier.offered}
    more_coins = coins - earlier.coins_offered
    gone = [held[key].counted(min(-count, held[key].count)) for key, count in more.items() if count < 0 and key in held]
    move(campaign, pile, WORLD, min(max(-more_coins, 0), pile.coins), gone)
    found = _that_fit(pile, [things[key].counted(count) for key, count in more.items() if count > 0])
    move(campaign, WORLD, pile, min(max(more_coins, 0), MAX_PURSE - pile.coins), found)
    holders.write(pile, {"details": plain(PileDetails(offered=counts, coins_offered=coins, **details))})


def _that_fit(pile: Holder, found: list[Thing]) -> list[Thing]:
    """More than a pile can hold mustn't keep a fight from ending."""
    held, fitting = pile.things, []
    room = MAX_STACKS - len(held)
    for thing in found:
        like = held.get(thing.key)
        if count := min(thing.count, MAX_COUNT - like.count if like else MAX_COUNT if room else 0):
            fitting.append(thing.counted(count))
            room -= like is None
    if fitting != found:
        limits = f"{MAX_STACKS} different things, and {MAX_COUNT:,} of each"
        log.note(pile.campaign, f"Some of the loot is left out, as a pile holds at most {limits}.", secret=True)
    return fitting


def add(pile: Holder, thing: Thing) -> None:
    _entitle(pile, f"The loot of “{pile}” gains {thing.label}")
    move(pile.campaign, WORLD, pile, things=[thing])


def strike(pile: Holder, thing: Thing) -> None:
    _entitle(pile, f"The loot of “{pile}” loses {thing.label}")
    move(pile.campaign, pile, WORLD, things=[thing])


def change(pile: Holder, name: str, more_coins: int) -> None:
    """Rename a pile, and add coin or strike some. A difference can't undo what was taken while the form was open."""
    if more_coins:
        verb, ends = ("gains", (WORLD, pile)) if more_coins > 0 else ("loses", (pile, WORLD))
        _entitle(pile, f"The loot of “{name}” {verb} {_money(pile.campaign, abs(more_coins))}")
        move(pile.campaign, ends[0], ends[1], abs(more_coins))
    _entitle(pile, f"The loot of “{pile}” is renamed “{name}”")
    holders.write(pile, {"name": name})


def open_to_players(pile: Holder) -> None:
    if is_open(pile):
        raise Stale("The players can see it already.")
    if is_empty(pile):
        raise Illegal("There is nothing in it yet.")
    log.announce(pile.campaign, f"The loot of “{pile}” is open to the players")
    holders.write(pile, {"details.is_open": True})


def hide(pile: Holder) -> None:
    pile.campaign.act.entitle(f"The loot of “{pile}” is hidden again", secret=True)
    holders.write(pile, {"details.is_open": False})


def leave_behind(pile: Holder) -> None:
    _entitle(pile, f"The loot of “{pile}” is left behind")
    holders.delete(pile)


def _refuse_in_a_fight(member: Member, takers: Sequence[Character]) -> None:
    if not member.is_gm:
        sheet_locks.refuse_in_a_fight(member.campaign, "taking loot", takers)


def take(member: Member, pile: Holder, thing: Thing, taker: Character) -> None:
    _refuse_in_a_fight(member, [taker])
    log.announce(member.campaign, title := f"{taker.name} takes {thing.label} from {_source(pile)}")
    move(member.campaign, pile, taker, things=[thing], reason=title)


def stash(pile: Holder, thing: Thing) -> None:
    log.announce(pile.campaign, title := f"The stash gets {thing.label} from {_source(pile)}")
    move(pile.campaign, pile, PARTY, things=[thing], reason=title)


def stash_the_rest(pile: Holder) -> None:
    if is_empty(pile):
        raise Stale("Nothing is left of that loot.")
    log.announce(pile.campaign, title := f"What is left of {_public_name(pile)} goes to the stash")
    move(pile.campaign, pile, PARTY, pile.coins, in_order(pile.things), title)


def _source(pile: Holder) -> str:
    return in_a_sentence(pile.name) if pile.kind == CONTAINER else "the loot"


def _public_name(pile: Holder) -> str:
    if pile.kind == CONTAINER:
        return f"the contents of {in_a_sentence(pile.name)}"
    return f"the loot of “{pile}”" if is_open(pile) else "the loot"


def split_coin(pile: Holder, sharers: Sequence[Character]) -> None:
    """Into equal shares. What doesn't divide goes to the party's purse, as all of it does if nobody shares."""
    campaign, coins = pile.campaign, pile.coins
    if not coins:
        raise Stale("Too late: the coin has been shared out.")
    share, rest = divmod(coins, len(sharers)) if sharers else (0, coins)
    if not share:
        title = f"{_money(campaign, coins)} of loot goes to the party's purse"
    elif len(sharers) == 1:
        title = f"{sharers[0].name} takes {_money(campaign, coins)} from {_source(pile)}"
    else:
        each = f"{share:,} each to {in_a_list([one.name for one in sharers])}"
        title = f"{_money(campaign, coins)} of loot is split: {each}"
        if rest:
            title += f", and {rest:,} to the party's purse"
    log.announce(campaign, title)
    for sharer in sharers if share else ():
        move(campaign, pile, sharer, share, reason=f"A share of {_public_name(pile)}")
    if rest:
        move(campaign, pile, PARTY, rest, reason=f"From {_public_name(pile)}")
