"""A character's things, as a player and the GM handle them on the sheet."""

import json
import re

import pytest

from campaigns.creation import create_campaign
from characters.belongings import holders
from characters.belongings.listing import list_belongings
from files.character_files import export, import_character
from rules.common.entries import ReadyMade
from rules.engine.errors import Malformed
from rules.registry import SYSTEMS
from tests.acts import last_act, offer, take_back
from tests.campaigns.visitors import Visitor, joined
from tests.characters.party import answer, fresh, owed, put, section, take
from tests.forms import OpenForm, words
from tests.play.tables import Table, foe
from tests.things import add_thing, add_to_stash, carried, labels, thing, thing_url


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_what_is_in_use_is_stowed_given_taken_up_dropped_and_all_taken_back(owner, system):
    gm = Visitor(create_campaign("The Salt Road", system.id, owner))
    player = joined(gm.member.campaign.invitations.first().get_absolute_url(), "Pip")
    slug = next(entry.id for entry in system.starter_entries() if isinstance(entry, ReadyMade))
    one, other = take(player, slug), take(player, slug)
    slot, held = system.gear.in_use(one.sheet)[0]
    thing(player, one, held.name, in_use=True).save(take_off=1)
    assert last_act(player).title == f"{one.name} {slot.remove.lower()}s {held.name}"
    assert held.name in carried(one)
    thing(player, one, held.name).save(give=other.piece)
    thing(player, other, held.name, in_use=True).save(drop=1)
    dialog = thing(player, other, held.name)
    assert slot.verb in words(dialog.response)
    dialog.save(put_on=slot.id)
    assert (slot, held) in system.gear.in_use(fresh(other).sheet)
    assert held not in system.gear.everything(fresh(one).sheet)
    assert held.name not in carried(other)
    for _ in range(4):
        assert take_back(player).status_code < 300
    assert [fresh(one).document, fresh(other).document] == [one.document, other.document]


def test_the_gm_adds_from_the_catalogue_or_by_name(gm, brannoch):
    before = carried(brannoch)
    assert "Plate harness" in words(gm.get(gm.url("add-thing", brannoch.pk), {"name": "HARN"}))
    add_thing(gm, brannoch, "bucklers", count=2)
    add_thing(gm, brannoch, "buck", entry="buckler")
    add_thing(gm, brannoch, " Silver  cup", price=40, note="Dented")
    things = {one.label: one for one in fresh(brannoch).sheet.things.values() if one.label not in before}
    assert things.keys() == {"Buckler ×3", "Silver cup"}
    assert things["Buckler ×3"].entry_id == "buckler"
    assert (things["Silver cup"].unit_price, things["Silver cup"].note) == (40, "Dented")


def test_a_player_gets_no_gear_for_nothing_unless_the_campaign_allows_it(gm, player, brannoch):
    adding = OpenForm(player, player.url("add-thing", brannoch.pk))
    assert "a purchase, a gift, loot or the GM" in words(adding.send(entry="buckler"))
    adding.save(name="Buckler", entry="", price=1_000_000)
    (named,) = [one for one in fresh(brannoch).sheet.things.values() if one.name == "Buckler"]
    assert (named.entry, named.unit_price) == (None, 0)
    assert thing(player, brannoch, "Buckler").send(put_on="shield").status_code == 400
    player.post(player.url("edit-section", brannoch.pk, "gear"), {"sheet.gear.shield": "buckler"})
    assert fresh(brannoch).sheet.gear == brannoch.sheet.gear

    OpenForm(gm, gm.url("settings")).save(free_gear="on")
    add_thing(player, brannoch, "Plate harness", price=1_000_000)
    (plate,) = [one for one in fresh(brannoch).sheet.things.values() if one.name == "Plate harness"]
    assert (bool(plate.entry), plate.price) == (True, None)
    section(player, brannoch, "gear").save({"sheet.gear.shield": "buckler"})
    assert fresh(brannoch).sheet.gear.shield.id == "buckler"


def test_a_half_made_character_packs_freely_and_gives_nothing_away(campaign, player, maren):
    player.command("new-character")
    unmade = campaign.characters.last()
    add_thing(player, unmade, "Buckler")
    assert "Buckler" in words(player.visit("belongings", unmade.pk))
    assert thing(player, unmade, "Buckler").send(give=maren.piece).status_code == 409
    thing(player, unmade, "Buckler").save(drop=1)
    assert (carried(unmade), campaign.ledger.count()) == ([], 0)


def test_part_of_a_stack_is_given_and_never_more_than_there_is(campaign, player, brannoch, maren):
    add_thing(player, brannoch, "Torch", count=3)
    first, second = thing(player, brannoch, "Torch"), thing(player, brannoch, "Torch")
    first.save(give=maren.piece, count=2)
    assert last_act(player).title == "Brannoch gives Torch ×2 to Maren"
    assert "has only 1" in words(second.send(give="party", count=2))
    second.save(give="party", count=1)
    assert second.send(drop=1).status_code == 404
    assert ("Torch ×2" in carried(maren), labels(holders.party(campaign).things)) == (True, ["Torch"])


def test_a_consumable_is_used_from_its_dialog(gm, player, brannoch):
    add_thing(gm, brannoch, "Healing draught", note="Mine")
    put(gm, brannoch, vitals__health=1)
    key = next(one.key for one in fresh(brannoch).sheet.things.values() if one.note == "Mine")
    (url,) = re.findall(r'hx-get="([^"]+)"[^>]*>Use<', player.visit("thing", brannoch.pk, key).text)
    OpenForm(player, url).save()
    if owed(player):
        answer(player)
    assert key not in fresh(brannoch).sheet.things
    assert fresh(brannoch).sheet.vitals.health != 1


def test_a_player_edits_a_note_but_not_a_price(gm, player, brannoch):
    add_thing(gm, brannoch, "Ruby", count=2, price=40)
    OpenForm(player, f"{thing_url(player, brannoch, 'Ruby')}edit/").save(note="From the crypt", price=900)
    (ruby,) = [one for one in fresh(brannoch).sheet.things.values() if one.name == "Ruby"]
    assert (ruby.count, ruby.unit_price, ruby.note) == (2, 40, "From the crypt")


def test_in_a_fight_the_sheet_points_to_the_turn_and_only_the_gm_gets_round_it(gm, player):
    table = Table(gm, {player: ("brannoch", (2, 2))}, foe("bandit", (9, 2)))
    hero = table.fight.characters.get()
    weapon = hero.sheet.gear.weapon.name
    assert "go through Brannoch’s turn" in words(player.visit("character", hero.pk))
    for deed in ("take_off", "drop"):
        assert "on their turn" in thing(player, hero, weapon, in_use=True).send({deed: 1}).text
    thing(gm, hero, weapon, in_use=True).save(give="party")
    assert (fresh(hero).sheet.gear.weapon, labels(holders.party(hero.campaign).things)) == (None, [weapon])


def test_an_edit_to_the_catalogue_reaches_every_thing_made_from_it(campaign, gm, brannoch):
    add_thing(gm, brannoch, "Buckler", note="Painted red", count=2)
    thing(gm, brannoch, "Buckler").save(put_on="shield")
    add_to_stash(gm, "Buckler")
    (key,) = holders.party(campaign).things
    OpenForm(gm, gm.url("edit-entry", "shield", "buckler")).save(name="Targe", price=77)
    things = [*campaign.system.gear.everything(fresh(brannoch).sheet), holders.party(campaign).things[key]]
    found = [(one.name, one.unit_price, one.note) for one in things if one.entry_id == "buckler"]
    assert found == [("Targe", 77, "Painted red"), ("Targe", 77, "Painted red"), ("Targe", 77, "")]


@pytest.mark.parametrize(
    ("things", "why"),
    [
        ({"rope-1": {"name": "Rope"}}, "wrong key"),
        ({"rope-1": {"name": "Rope", "kind": "foe", "entry": {"id": "rope", "name": "Rope"}}}, "can't be carried"),
        ({"rope-1": {"name": "Rope", "kind": "shield", "entry": {"id": "rope"}}}, "name"),
    ],
)
def test_a_file_with_damaged_things_is_refused(gm, brannoch, things, why):
    file = json.loads(export(brannoch))
    file["sheet"]["things"] = things
    with pytest.raises(Malformed, match=why):
        import_character(gm.member, json.dumps(file).encode())


@pytest.mark.parametrize(
    ("id", "entry", "slot", "harm"),
    [
        ("last-war", "buckler", "shield", {"vitals__strikes": {"buckler": 1}}),
        ("mastery", "targe", "shield", {"vitals__shield_wear": 5}),
        ("position", "mail-shirt", "armor", {"vitals__armor": "broken"}),
    ],
)
def test_neither_taking_back_nor_giving_nor_a_second_mends_a_thing(party_of, id, entry, slot, harm):
    system = SYSTEMS[id]
    ready, name = (
        [one.id for one in system.starter_entries() if isinstance(one, ReadyMade)],
        system.starters[entry].name,
    )
    gm, (_, hero), (_, friend) = party_of(id, *ready[:2])

    def wear(character):
        things = system.gear.everything(fresh(character).sheet)
        return sorted(bool(one.wear) for one in things if one.note == "New")

    def dialog(character, in_use=False):
        rows = list_belongings(system, fresh(character).sheet)
        one = next(one for one in rows if one.thing.note == "New" and bool(one.slot) == in_use)
        return OpenForm(gm, gm.url("thing", character.pk, one.thing.key) + (f"?slot={slot}" if in_use else ""))

    add_thing(gm, hero, name, entry=entry, note="New")
    dialog(hero).save(put_on=slot)
    wearing = last_act(gm)
    put(gm, hero, **harm)
    assert "A later change depends on it" in offer(gm, wearing)
    assert (take_back(gm, wearing).status_code, wear(hero)) == (422, [True])
    dialog(hero, in_use=True).save(give=friend.piece)
    dialog(friend).save(put_on=slot)
    add_thing(gm, friend, name, entry=entry, note="New")
    assert (wear(hero), wear(friend)) == ([], [False, True])
