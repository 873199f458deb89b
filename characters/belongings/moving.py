"""`move`: the one way in which coin and things pass from one place to another."""

from collections import Counter
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from campaigns.models import Campaign
from characters import editing, ledger, roster
from characters.belongings import holders
from characters.belongings.models import Holder
from characters.ledger import PARTY, WORLD, Line
from characters.models import Character
from characters.profile import MAX_PURSE
from rules.common.documents import Changes, differences, plain
from rules.common.things import Thing, Things, added, without
from rules.engine.errors import Illegal, Stale


class Outside(NamedTuple):
    """A part of the world that the ledger names, such as a deposit. Like the world, it is never short."""

    account: str


Place = Character | Holder | Outside | str
"""A string is an account: `PARTY`, `WORLD`, a character's piece or a holder's key."""


def account_of(place: Place) -> str:
    match place:
        case Character():
            return place.piece
        case Holder():
            return place.key
        case Outside():
            return place.account
    return place


def find_owner(campaign: Campaign, place: Place) -> Character | Holder | None:
    """Whoever is at a place, as they are now. None is the world."""
    account = account_of(place)
    if account == WORLD or isinstance(place, Outside):
        return None
    if account != PARTY and not isinstance(place, Holder):
        for character in roster.matching(campaign, lambda one: one.piece == account):
            return character
    if holder := holders.find(campaign, account):
        return holder
    raise Stale("That character or place is no longer there.")


def coins_of(owner: Character | Holder) -> int:
    return owner.coins if isinstance(owner, Holder) else owner.profile.purse


def things_of(owner: Character | Holder) -> Things:
    """Without what a character wields or wears."""
    return owner.things if isinstance(owner, Holder) else getattr(owner.sheet, "things", {})


def move(
    campaign: Campaign,
    source: Place,
    destination: Place,
    coins: int = 0,
    things: Iterable[Thing] = (),
    reason: str = "",
    person: str = "",
) -> None:
    """Move coin and things, or refuse a shortfall by name. Each thing stands for that many of the stack with its key.

    The ledger shows it if the party or a character is at either end. `person` is whom it names, if not who is acting.
    """
    accounts = account_of(source), account_of(destination)
    if accounts[0] == accounts[1]:
        raise Illegal("Choose two different places.")
    if coins < 0:
        raise Illegal("The amount can't be negative.")
    giver, taker = find_owner(campaign, source), find_owner(campaign, destination)
    for one, other in (giver, taker), (taker, giver):
        if isinstance(one, Character) and one.stage and (other or coins):
            raise Illegal(f"{one.name} hasn't joined the party yet.")
    moved = list(things)
    if giver:
        moved = _take(giver, coins, moved)
    if taker:
        _give(taker, coins, moved)
    for place, owner in (source, giver), (destination, taker):
        if owner and isinstance(place, Character | Holder):
            place.document = owner.document
    if PARTY in accounts or any(isinstance(one, Character) and not one.stage for one in (giver, taker)):
        lines = [Line(*accounts, reason, 0, thing.name, thing.count, person) for thing in moved]
        ledger.enter(campaign, [Line(*accounts, reason, coins, person=person), *lines] if coins else lines)


def check_purse(owner: Character | Holder, before: int, after: int) -> None:
    currency = owner.campaign.currency
    if after < 0:
        raise Illegal(f"{owner.name}'s purse holds {before:,} {currency}, which is {-after:,} short.")
    if after > MAX_PURSE:
        raise Illegal(f"{owner.name}'s purse can't hold more than {MAX_PURSE:,} {currency}.")


def relabel_stack(owner: Character | Holder, thing: Thing, relabelled: Thing) -> None:
    """Give a whole stack another name, price or note. Nothing comes or goes, so the ledger isn't told."""
    _store(owner, coins_of(owner), added(without(things_of(owner), thing.key, thing.count), relabelled))


def _take(giver: Character | Holder, coins: int, wanted: list[Thing]) -> list[Thing]:
    """Returns the giver's own copies, which may have newer figures than those asked for."""
    if isinstance(giver, Character):
        _take_off(giver, wanted)
    left, purse = things_of(giver), coins_of(giver)
    check_purse(giver, purse, purse - coins)
    taken = []
    for thing in wanted:
        own = left.get(thing.key)
        if own is None:
            raise Stale(f"{giver.name} has no {thing.name}.")
        if own.count < thing.count:
            raise Illegal(f"{giver.name} has only {own.count:,} of {thing.name}, and this takes {thing.count:,}.")
        left = without(left, thing.key, thing.count)
        taken.append(own.counted(thing.count))
    _store(giver, purse - coins, left)
    return taken


def _take_off(character: Character, wanted: list[Thing]) -> None:
    """What is wielded or worn goes too, once no more of its like are carried."""
    gear, sheet = character.campaign.system.gear, character.sheet
    carried, short = things_of(character), Counter[str]()
    for thing in wanted:
        short[thing.key] += thing.count
    short.subtract({key: carried[key].count for key in short if key in carried})
    for slot, thing in gear.in_use(sheet) if +short else ():
        for _ in range(min(thing.count, short[thing.key])):
            sheet = gear.take_off(sheet, slot.id, thing.key)
            short[thing.key] -= 1
    if changes := differences(plain(character.sheet), plain(sheet), "sheet."):
        editing.apply(character, changes, character.campaign.act.by)


def _give(taker: Character | Holder, coins: int, moved: list[Thing]) -> None:
    purse = coins_of(taker) + coins
    check_purse(taker, purse - coins, purse)
    _store(taker, purse, reduce(added, moved, things_of(taker)))


def _store(owner: Character | Holder, coins: int, things: Things) -> None:
    if isinstance(owner, Holder):
        holders.write(owner, {"coins": coins, "things": plain(things)})
        return
    changes: Changes = {"profile.purse": coins}
    if things != things_of(owner):
        if not hasattr(owner.sheet, "things"):
            raise Illegal(f"A sheet of {owner.campaign.system.name} holds no things.")
        changes["sheet.things"] = plain(things)
    editing.apply(owner, changes, owner.campaign.act.by)
