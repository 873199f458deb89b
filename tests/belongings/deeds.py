"""What people do in an evening, each at random and through its page, with what it should move."""

from characters.belongings import holders
from characters.belongings.listing import list_belongings
from rules.common.entries import Carriable
from rules.common.things import Thing
from tests.belongings.evening import COIN, total
from tests.characters.party import owed
from tests.characters.test_consumables import HURT, draught_of
from tests.forms import OpenForm
from tests.holdings.shopping import Store

RESTS = {"last-war": "full_rest", "position": "recover"}
DEATHS = {id: {"sheet.vitals.dead": "on"} for id in ("last-war", "position")}


def passing(source, destination, name, count):
    """With None for the world."""
    return {(owner, name): count * sign for owner, sign in ((source, -1), (destination, 1)) if owner}


def someone(evening, living=False):
    """A character, and their player or now and then the GM."""
    hero = evening.random.choice([one for one in evening.heroes() if not (living and one.is_dead)] or evening.heroes())
    return hero, evening.gm if evening.random.random() < 0.3 else evening.players[hero.piece]


def belongings(evening, hero):
    return list_belongings(evening.system, hero.sheet)


def any_entry(evening):
    entries = [one for one in evening.system.starter_entries() if isinstance(one, Carriable) and one.price]
    usable = [one for one in entries if getattr(one, "is_consumable", False)]
    return evening.random.choice(evening.random.choice([entries, entries, usable]))


def handle(visitor, hero, one, **values):
    url = visitor.url("thing", hero.pk, one.thing.key) + (f"?slot={one.slot.id}" if one.slot else "")
    return visitor.post(url, values, headers={"HX-Request": "true"})


def fill_in(evening, visitor, url, moved, **values):
    """Send a dialog as it opens, and then the rolls that it asks for."""
    if (opened := visitor.get(url)).status_code != 200:
        return evening.expect(opened)
    response = OpenForm(visitor, url).send(**values)
    for _ in range(20):
        if not evening.campaign.procedures.exists() or not (waiting := owed(evening.gm)):
            break
        evening.gm.post(waiting[0][0], {"token": waiting[0][1]}, headers={"HX-Request": "true"})
    return evening.expect(response, moved)


def pay(evening):
    source, destination = evening.random.sample(["world", "party", *evening.players], 2)
    source = "world" if destination != "world" and evening.random.random() < 0.4 else source
    coins, by = evening.random.choice([3, 20, 150]), evening.players.get(source)
    ends = [None if end == "world" else end for end in (source, destination)]
    evening.expect(evening.home.move(source, destination, coins, by=by), passing(*ends, COIN, coins))


def edit_purse(evening):
    (hero, by), coins = someone(evening), evening.random.randrange(200)
    url, moved = by.url("edit-section", hero.pk, "belongings"), {(hero.piece, COIN): coins - hero.profile.purse}
    fill_in(evening, by, url, moved, **{"profile.purse": coins})


def grant(evening):
    (hero, _), entry, count = someone(evening), any_entry(evening), evening.random.randint(1, 3)
    response = evening.gm.command("add-thing", hero.pk, entry=entry.id, count=count)
    evening.expect(response, {(hero.piece, entry.name): count})


def give(evening):
    hero, by = someone(evening)
    if held := belongings(evening, hero):
        one = evening.random.choice(held)
        to = evening.random.choice([None, "party", *[piece for piece in evening.players if piece != hero.piece]])
        count = evening.random.randint(1, one.thing.count)
        response = handle(by, hero, one, count=count, **({"give": to} if to else {"drop": 1}))
        evening.expect(response, passing(hero.piece, to, one.thing.name, count))


def take_from_the_stash(evening):
    if things := sorted(holders.party(evening.campaign).things.items()):
        (key, thing), (hero, _) = evening.random.choice(things), someone(evening)
        response = evening.gm.command("stashed-thing", key, take=hero.piece, count=1)
        evening.expect(response, passing("party", hero.piece, thing.name, 1))


def wield(evening):
    (hero, by), gear = someone(evening), evening.system.gear
    held = belongings(evening, hero)
    ways = [(one, {"take_off": 1}) for one in held if one.slot]
    ways += [(one, {"put_on": to.id}) for one in held if not one.slot for to in gear.ways_to_use(hero.sheet, one.thing)]
    if ways:
        one, values = evening.random.choice(ways)
        evening.expect(handle(by, hero, one, **values), {})


def use(evening):
    (hero, by), gm = someone(evening, living=True), evening.gm
    draught = Thing.of(draught_of(evening.system))
    if draught.key not in hero.sheet.things:
        evening.expect(gm.command("add-thing", hero.pk, entry=draught.entry_id), {(hero.piece, draught.name): 1})
    hurt = {"sheet." + path.replace("__", "."): value for path, value in HURT[evening.system.id].items()}
    fill_in(evening, gm, gm.url("edit-section", hero.pk, "vitals"), {}, **hurt)
    order, values = evening.system.gear.use_order(draught)
    fill_in(evening, by, by.url("character-procedure", hero.pk, order), {(hero.piece, draught.name): -1}, **values)


def any_shop(evening):
    if slugs := list(evening.campaign.records.filter(kind="shop").order_by("pk").values_list("slug", flat=True)):
        return Store(evening.home, id=evening.random.choice(slugs))
    fill_in(evening, evening.gm, evening.gm.url("new-record", "shop"), {}, name="The pedlar")
    return any_shop(evening)


def stock(evening):
    shop, entry = any_shop(evening), any_entry(evening)
    evening.expect(evening.gm.command("stock-shop", shop.id, entry=entry.id, count=2), {(shop.id, entry.name): 2})


def buy(evening):
    shop, (hero, by) = any_shop(evening), someone(evening)
    if not shop.wares:
        stock(evening)
    name, ware = evening.random.choice(sorted(shop.wares.items()))
    way = evening.random.choice(["own", "own", "party", "named"])
    payer, price = "party" if way == "party" else hero.piece, 1 if way == "named" else ware.price
    moved = total(passing(shop.id, hero.piece, name, 1), {(payer, COIN): -price})
    waits, url = way != "own" and by is not evening.gm, by.url("buy", shop.id, ware.key)
    if fill_in(evening, by, url, {} if waits else moved, way=way, buyer=hero.piece, price=1) and waits:
        request = evening.campaign.records.order_by("pk").last().slug
        if evening.random.random() < 0.7:
            evening.expect(evening.gm.command("approve-request", request), moved)
        else:
            evening.expect(by.command("decline-request", request), {})


def sell(evening):
    shop, (hero, by) = any_shop(evening), someone(evening)
    if held := evening.system.gear.everything(hero.sheet):
        thing, before = evening.random.choice(held), evening.held
        if fill_in(evening, by, by.url("sell-thing", hero.pk, thing.key), None, way="offer", shop=shop.id, count=1):
            gained = evening.held - before
            assert gained.pop((hero.piece, COIN), 0) <= thing.unit_price
            assert (gained, before - evening.held) == ({(shop.id, thing.name): 1}, {(hero.piece, thing.name): 1})


def lay_out_loot(evening):
    entry, before = any_entry(evening), evening.held
    evening.expect(evening.gm.command("lay-out-loot", name="A chest", coins=31, things=f"2 {entry.name}\nOld key"))
    key = evening.piles()[-1].key
    assert evening.held - before == {(key, COIN): 31, (key, entry.name): 2, (key, "Old key"): 1}


def loot(evening):
    if not any(pile.things for pile in evening.piles()):
        lay_out_loot(evening)
    pile, (hero, by) = evening.random.choice([pile for pile in evening.piles() if pile.things]), someone(evening)
    evening.expect(evening.gm.command("show-loot", pile.key), {})
    if evening.random.random() < 0.3:
        sharers = [one.piece for one in evening.heroes() if not one.is_dead]
        share, rest = divmod(pile.coins, len(sharers)) if sharers else (0, pile.coins)
        moved = {(piece, COIN): share for piece in sharers} | {("party", COIN): rest, (pile.key, COIN): -pile.coins}
        evening.expect(by.command("split-loot", pile.key, sharers=sharers), moved)
    else:
        key, thing = evening.random.choice(sorted(pile.things.items()))
        response = by.command("loot-thing", pile.key, key, to=hero.piece, count=1)
        evening.expect(response, passing(pile.key, hero.piece, thing.name, 1))


def rest(evening):
    fill_in(evening, evening.gm, evening.gm.url("party-procedure", RESTS.get(evening.system.id, "rest")), {})


def pass_days(evening):
    evening.expect(evening.gm.command("advance", days=evening.random.randint(1, 8)), {})


def finish_a_quest(evening):
    gm = evening.gm
    fill_in(evening, gm, gm.url("new-record", "quest"), {}, name="Wolves", reward=25, things="Wolf pelt")
    pay = 75 if evening.system.id == "last-war" else 25  # The Last War pays by rank (HO-16).
    moved = {(one.piece, COIN): pay for one in evening.heroes() if not one.is_dead} | {("party", "Wolf pelt"): 1}
    evening.expect(gm.command("act", evening.campaign.records.order_by("pk").last().slug, "completed"), moved)


def die_or_hand_on(evening):
    gm, heroes = evening.gm, evening.heroes()
    dead = next((one for one in heroes if one.is_dead), None)
    if not dead:
        url = gm.url("edit-section", evening.random.choice(heroes).pk, "vitals")
        fill_in(evening, gm, url, {}, **DEATHS.get(evening.system.id, {"sheet.vitals.life": "dead"}))
        return
    heir = evening.random.choice([one for one in heroes if one != dead])
    left = [passing(owner, heir.piece, name, n) for (owner, name), n in evening.held.items() if owner == dead.piece]
    evening.expect(gm.command("hand-on", dead.pk, heir=heir.pk), total(*left))


def take_back(evening, by=None):
    """One of the latest acts or, as often, any. Whatever depends on it goes too."""
    if standing := evening.standing():
        act = evening.random.choice(evening.random.choice([standing, standing[-3:]]))
        own = [player for player in evening.players.values() if player.member.pk == act.by_id]
        by = by or evening.random.choice([evening.gm, *own])
        evening.story[-1] += f" {act.pk}"
        return fill_in(evening, by, by.url("take-back", act.key), None)
    return False
