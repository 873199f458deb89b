"""Wielding and wearing, in every system."""

import pytest
from msgspec.structs import replace

from examples.cudgel.system import Cudgel
from rules.common.documents import changed, plain
from rules.common.entries import Carriable, Creature
from rules.common.things import Thing, added, stacked
from rules.engine.errors import Illegal, Stale
from rules.engine.upgrading import Versions
from rules.registry import SYSTEMS

every_system = pytest.mark.parametrize("system", [*SYSTEMS.values(), Cudgel()], ids=lambda system: system.id)
five_systems = pytest.mark.parametrize("system", SYSTEMS.values(), ids=lambda system: system.id)


def goods(system):
    return [entry for entry in system.starter_entries() if isinstance(entry, Carriable) and not entry.is_natural]


def holding(system, *things):
    return replace(system.sheet({}), things=stacked(things))


def stored(system, sheet):
    return system.sheet(system.full_sheet(plain(sheet)))


@every_system
def test_every_starter_item_has_a_price(system):
    sheets = [system.sheet(entry.sheet) for entry in system.starter_entries() if isinstance(entry, Creature)]
    carried = [thing for sheet in sheets for thing in system.gear.everything(sheet)]
    assert carried
    assert [thing.name for thing in [*map(Thing.of, goods(system)), *carried] if not thing.unit_price] == []


@five_systems
def test_a_starter_item_of_the_first_release_is_given_its_price(system):
    for entry in goods(system):
        old = changed(plain(entry), {} if system.id == "last-war" else {"price": None})
        system.upgrader.upgrade(old, type(entry), Versions())
        assert old == plain(entry)


@every_system
def test_a_thing_comes_off_as_it_went_on(system):
    gear, tried = system.gear, set()
    for entry in goods(system):
        thing = replace(Thing.of(entry, 2, price=7, note="Notched"), name="Old Faithful")
        before = holding(system, thing)
        for slot in gear.ways_to_use(before, thing):
            wearing = stored(system, gear.put_on(before, thing.key, slot.id))
            assert gear.in_use(wearing) == [(slot, thing.counted(1))]
            assert wearing.things == {thing.key: thing.counted(1)}
            bare = gear.take_off(wearing, slot.id, thing.key)
            assert (bare.things, gear.in_use(bare)) == (before.things, [])
            tried.add(slot.id)
    assert tried == gear.slots.keys()


@every_system
def test_what_is_not_there_or_does_not_fit_is_refused(system):
    rope, slot = Thing("Rope"), next(iter(system.gear.slots))
    sheet = holding(system, rope)
    with pytest.raises(Illegal, match="Rope can't go there"):
        system.gear.put_on(sheet, rope.key, slot)
    with pytest.raises(Stale):
        system.gear.put_on(sheet, "gone", slot)
    with pytest.raises(Stale):
        system.gear.take_off(sheet, slot, rope.key)


@pytest.mark.parametrize(
    ("id", "entry", "slot", "harm", "words"),
    [
        ("last-war", "buckler", "shield", {"vitals.strikes.buckler": 1}, "Broken"),
        ("mastery", "targe", "shield", {"vitals.shield_wear": 5}, "Durability 7 of 12"),
        ("mastery", "mail", "armor", {"vitals.wear": 18}, "Durability 0 of 18"),
        ("position", "mail-shirt", "armor", {"vitals.armor": "broken"}, "Broken"),
    ],
)
def test_wear_goes_with_the_thing(id, entry, slot, harm, words):
    system = SYSTEMS[id]
    gear, new = system.gear, Thing.of(system.starters[entry])
    whole = stored(system, gear.put_on(holding(system, new), new.key, slot))
    harmed = stored(system, system.sheet(changed(plain(whole), harm)))
    [(_, worn)] = gear.in_use(harmed)
    assert (gear.wear_in_words(worn), gear.wear_in_words(new)) == (words, "")

    second = stored(system, gear.put_on(replace(harmed, things=added({}, new)), new.key, slot))
    assert (second.vitals, list(second.things.values())) == (whole.vitals, [worn])
    assert stored(system, gear.put_on(second, worn.key, slot)).vitals == harmed.vitals
    assert stored(system, gear.put_on(holding(system, worn), worn.key, slot)).vitals == harmed.vitals


@five_systems
def test_a_beast_leaves_no_claws_or_hide(system):
    foes = [system.sheet(entry.sheet) for entry in system.starter_entries() if isinstance(entry, Creature)]
    loot = {thing.name for sheet in foes for thing in system.gear.stripped(sheet).things.values()}
    assert loot
    assert not loot & {"Fangs", "Claws", "Jaws", "Beak", "Scales", "Thick hide", "Teeth", "Hooves"}


def test_nobody_wears_two_helmets():
    system = SYSTEMS["percentile"]
    helmets = Thing.of(system.starters["helmet"], 2)
    sheet = system.gear.put_on(holding(system, helmets), helmets.key, "armour")
    assert system.gear.ways_to_use(sheet, helmets) == []
