"""A won fight's loot in every system, and loot that the GM lays out."""

from collections import Counter

import pytest
from django.urls import reverse
from msgspec.structs import replace

from campaigns.acts.commands import commanding
from campaigns.creation import create_campaign
from campaigns.models import Campaign, Member
from characters.belongings import holders
from encounters.plans import Plan
from encounters.roster import with_added
from encounters.starting import start_fight
from play.fights.foes import foe_entrant
from play.fights.lookup import open_fight
from rules.common.documents import changed, plain
from rules.common.entries import Foe, ReadyMade
from rules.common.refereeing.arrivals import End, Remove
from rules.common.refereeing.giving_up import Yield
from rules.common.refereeing.sheet_edits import EditSheet
from rules.common.things import MAX_COUNT, Thing, stacked
from rules.registry import SYSTEMS
from tests.acts import take_back, take_back_with_dependents
from tests.campaigns.visitors import Visitor
from tests.characters.party import fresh, take
from tests.files.lived_in import archive_of, upload
from tests.forms import OpenForm, words

pytestmark = pytest.mark.django_db
in_every_system = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)

FELLED = {
    "steel-age": {"vitals.life": "dead", "vitals.health": 0},
    "last-war": {"vitals.dead": True},
    "mastery": {"vitals.life": "dead"},
    "percentile": {"vitals.life": "dead"},
    "position": {"vitals.wounds": 9},
}
KNIGHTS = {
    "steel-age": ("sworn-knight", "cave-bear", {"Arming sword", "Brigandine", "Kite shield", "Signet ring"}),
    "last-war": ("oathless-knight", "war-hound", {"Longsword", "Brigandine", "Round shield", "Defaced signet"}),
    "mastery": ("reaver-chief", "moor-wolf", {"Greataxe", "Hatchet", "Silver arm ring"}),
    "percentile": ("highwayman", "marsh-troll", {"Pistol", "Sword", "Pocket watch"}),
    "position": ("oathless-knight", "tusker", {"Sabre", "Mail shirt", "Kite shield", "Defaced signet"}),
}


@pytest.fixture
def system():
    return SYSTEMS["steel-age"]


@pytest.fixture
def gm(system, owner):
    return Visitor(create_campaign("The Salt Road", system.id, owner))


class Field:
    def __init__(self, system, gm, *players):
        self.system, self.gm = system, gm
        ready = [entry.id for entry in system.starter_entries() if isinstance(entry, ReadyMade)]
        self.heroes = [take(player, slug) for player, slug in zip(players, ready, strict=False)]

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.gm.member.campaign_id)

    @property
    def fight(self):
        return self.campaign.fights.get()

    @property
    def pile(self):
        (pile,) = holders.of_kind(self.campaign, "loot")
        return pile

    @property
    def loot(self):
        return self.pile.coins, {thing.name: thing.count for thing in self.pile.things.values()}

    def key(self, name):
        return next(key for key, thing in self.pile.things.items() if thing.name == name)

    def foe(self, slug, sheet=None, **details):
        entrant = foe_entrant(self.system.starters[slug])
        return replace(entrant, sheet=changed(entrant.sheet, sheet or {}), **details)

    def start(self, *foes):
        plan = with_added(Plan.in_the_open(90), foes)
        with commanding(self.campaign.pk) as campaign:
            gm = campaign.act.by = campaign.members.get(pk=self.gm.member.pk)
            start_fight(gm, "The ford", plan)
        return [one.id for one in plan.entrants]

    def end(self, *fallen, winner="party", then=()):
        with commanding(self.campaign.pk) as campaign:
            gm = campaign.act.by = campaign.members.get(pk=self.gm.member.pk)
            resolver = open_fight(campaign, self.fight.pk)
            for step in (*[EditSheet(id, FELLED[self.system.id]) for id in fallen], *then, End(winner)):
                resolver.interject(step)
            resolver.commit(gm)
        assert not self.fight.is_open

    def win(self, *foes):
        self.end(*self.start(*foes))

    def do(self, visitor, route, *ids, expect=204, **data):
        response = visitor.command(route, self.pile.key, *ids, **data)
        assert response.status_code == expect, words(response)
        return response

    def move_head(self, route):
        return self.gm.command(route, self.fight.pk, stamp=self.fight.stamp)

    def pages(self, visitor):
        return [words(visitor.visit("campaign")), words(visitor.visit("table", self.fight.pk))]

    def held(self, hero):
        things = self.system.gear.everything(fresh(hero).sheet)
        return fresh(hero).profile.purse, sum((Counter({one.name: one.count}) for one in things), Counter())


@pytest.fixture
def field(system, gm, player, friend):
    return Field(system, gm, player, friend)


@in_every_system
def test_a_won_fights_loot_is_opened_shared_and_taken_back(field, system, gm, player, friend):
    knight, beast, carried = KNIGHTS[system.id]
    (one, other), coins = field.heroes, system.starters[knight].purse
    ids = field.start(field.foe(knight), field.foe(beast), field.foe(knight))
    field.end(*ids[:2])
    before, ended = [field.held(hero) for hero in field.heroes], field.campaign.acts.last()
    assert field.loot[0] == coins > 0
    assert all(field.loot[1][name] == 1 for name in carried)
    assert field.loot[1].keys() == {
        thing.name for thing in system.gear.everything(system.sheet(system.starters[knight].sheet))
    }

    name = min(carried)
    key = field.key(name)
    assert all(name in page for page in field.pages(gm))
    assert not any("Loot" in page for page in field.pages(player))
    field.do(player, "loot-thing", key, to=one.piece, expect=404)
    field.do(gm, "show-loot")
    assert all(name in page and "From " + system.starters[knight].name not in page for page in field.pages(player))

    field.do(player, "loot-thing", key, to=other.piece, expect=409)
    field.do(player, "loot-thing", key, strike=1, expect=403)
    field.do(player, "loot-thing", key, to=one.piece)
    assert f"Too late. {one.name} takes {name}" in field.do(friend, "loot-thing", key, to=other.piece, expect=409).text
    field.do(friend, "split-loot", sharers=[one.piece, other.piece])
    field.do(player, "split-loot", sharers=[one.piece], expect=409)
    field.do(player, "stash-loot")
    assert field.held(one) == (before[0][0] + coins // 2, before[0][1] + Counter([name]))
    assert field.held(other) == (before[1][0] + coins // 2, before[1][1])
    party = holders.party(field.campaign)
    assert (party.coins, field.loot) == (coins % 2, (0, {}))
    assert {thing.name for thing in party.things.values()} >= carried - {name}

    for route in ("undo", "reopen"):
        refusal = field.move_head(route)
        assert refusal.status_code == 400
        assert one.name in refusal.text
    take_back_with_dependents(gm, ended)
    assert field.fight.is_open
    assert field.pile.details["is_withdrawn"]
    assert [field.held(hero) for hero in field.heroes] == before
    assert not holders.party(field.campaign).things


@in_every_system
def test_no_starter_foe_leaves_part_of_its_body_or_anything_worthless(system):
    for foe in (entry for entry in system.starter_entries() if isinstance(entry, Foe)):
        assert all(thing.unit_price for thing in system.gear.everything(system.sheet(foe.sheet))), foe.name


@pytest.mark.parametrize("system", [SYSTEMS["position"]])
def test_loot_keeps_its_wear_and_those_who_escape_keep_theirs(field, gm):
    ids = field.start(field.foe("watchman", {"vitals.armor": "broken"}), field.foe("sellsword"))
    escape = next(order.step for order in field.system.rulings if "escaped" in order.title)
    field.end(ids[0], then=[escape(whom=(ids[1],), standing="escaped")])
    assert field.loot == (4, {"Padded coat": 1, "Cudgel": 1})
    assert field.system.gear.wear_in_words(field.pile.things[field.key("Padded coat")]) == "Broken"


def test_players_learn_nothing_before_it_is_opened_nor_who_carried_it(field, gm, player):
    ids = field.start(field.foe("sworn-knight", alias="A pilgrim"), field.foe("cutthroat", hidden=True))
    field.end(*ids)
    assert "From A pilgrim (Sworn knight)" in field.pages(gm)[0]
    assert "Cutthroat, never seen" in field.pages(gm)[0]

    def seen():
        return field.pages(player) + [words(player.visit(route)) for route in ("log", "acts", "treasury")]

    before = seen()
    field.do(gm, "loot-thing", field.key("Signet ring"), strike=1)
    field.do(gm, "add-loot", name="Sealed letter")
    assert seen() == before
    assert player.visit("loot-thing", field.pile.key, field.key("Stolen ring")).status_code == 404
    field.do(gm, "show-loot")
    assert "Sealed letter" in seen()[0]
    assert not any(secret in page for page in seen() for secret in ("Signet", "Sworn knight", "Cutthroat"))


def test_winning_again_never_makes_loot_twice(field, gm):
    first, second = field.start(field.foe("bandit"), field.foe("cutthroat"))
    field.end(first, then=[Remove(first)])
    won = field.loot
    assert won == (5, {"Arming sword": 1, "Gambeson": 1})
    assert field.move_head("undo").status_code == 204
    assert not holders.of_kind(field.campaign, "loot")
    assert field.move_head("redo").status_code == 204
    assert field.loot == won

    field.do(gm, "loot-thing", field.key("Arming sword"), strike=1)
    field.do(gm, "add-loot", name="Key")
    field.do(gm, "show-loot")
    assert field.move_head("reopen").status_code == 204
    reopened = field.campaign.log.filter(mark=field.fight.head_id).first()
    assert not any("Loot" in page for page in field.pages(gm))
    field.do(gm, "stash-loot", expect=404)
    field.end(second)
    assert field.loot == (14, {"Gambeson": 2, "Key": 1, "Short sword": 1, "Stolen ring": 1})
    assert gm.command("rewind", reopened.key).status_code == 200
    assert field.loot == (5, {"Gambeson": 1, "Key": 1})


@pytest.mark.parametrize("way", ["undo", "take back"])
def test_the_gms_changes_to_a_pile_outlast_the_end_that_filled_it(field, gm, player, way):
    field.win(field.foe("bandit"))
    end = field.campaign.acts.last()
    field.do(gm, "add-loot", name="Key")
    adding = field.campaign.acts.last()
    field.do(gm, "loot-thing", field.key("Gambeson"), strike=1)
    OpenForm(gm, gm.url("change-loot", field.pile.key)).save(name="The toll", coins=77)
    field.do(gm, "show-loot")
    edited = field.loot
    assert (edited[0], "Key" in edited[1], "Gambeson" in edited[1]) == (77, True, False)

    assert (field.move_head("undo") if way == "undo" else take_back(gm, end)).status_code == 204
    assert field.fight.is_open
    assert not any(
        "Stash the rest" in page or "Add a thing" in page for one in (gm, player) for page in field.pages(one)
    )
    assert field.move_head("redo").status_code == 204
    assert (field.loot, field.pile.name) == (edited, "The toll")
    assert take_back(gm, adding).status_code == 204
    assert "Key" not in field.loot[1]

    field.move_head("undo")
    assert take_back_with_dependents(gm, field.fight.act).status_code == 204
    assert not holders.of_kind(field.campaign, "loot")


def test_an_edited_pile_follows_undo_back_to_an_earlier_end(field, gm):
    first, second = field.start(field.foe("bandit"), field.foe("cutthroat"))
    field.end(first)
    coins, things = field.loot
    field.move_head("reopen")
    reopening = field.campaign.acts.last()
    field.end(second)
    assert "Stolen ring" in field.loot[1]
    field.do(gm, "add-loot", name="Key")
    field.move_head("undo")
    assert take_back(gm, reopening).status_code == 204
    assert (field.fight.is_open, field.loot) == (False, (coins, things | {"Key": 1}))
    assert "Add a thing" in field.pages(gm)[0]


def test_the_fallen_are_searched_once_after_a_fight_that_wasnt_won(field, gm):
    field.end(field.start(field.foe("bandit"), field.foe("bandit"))[0], winner="draw")
    assert not holders.of_kind(field.campaign, "loot")
    assert [gm.command("search-fallen", field.fight.pk).status_code for _ in range(2)] == [204, 409]
    field.do(gm, "loot-thing", field.key("Gambeson"), to="party")
    assert field.move_head("undo").status_code == 400
    field.do(gm, "leave-loot")
    gm.command("search-fallen", field.fight.pk)
    assert field.loot == (0, {})


def test_an_imported_fight_keeps_its_loot_and_goes_back_with_it(field, gm, other_gm):
    field.win(field.foe("bandit"))
    field.do(gm, "split-loot")
    assert upload(other_gm, reverse("import-campaign"), archive_of(gm)).status_code == 200
    field.gm = host = Visitor(Member.objects.filter(account=other_gm.member.account).last())
    assert "Arming sword" in field.pages(host)[1]
    assert field.move_head("reopen").status_code == 400
    take_back_with_dependents(host, field.fight.act)
    assert (holders.of_kind(field.campaign, "loot"), holders.party(field.campaign).coins) == ([], 0)


def test_more_than_a_pile_holds_doesnt_keep_a_fight_from_ending(field, gm):
    hoard = {"things": plain(stacked([Thing("Nail", MAX_COUNT)]))}
    field.win(field.foe("war-hound", hoard), field.foe("war-hound", hoard))
    assert field.loot == (0, {"Nail": MAX_COUNT})
    assert "Some of the loot is left out" in field.pages(gm)[0]


def test_loot_is_laid_out_with_no_fight_and_a_taking_goes_back_alone(field, gm, player, friend):
    one, other = field.heroes
    OpenForm(gm, gm.url("lay-out-loot")).save(name="The crypt", coins=10, things="3 torches\nlongsword")
    assert field.pile.things[field.key("Longsword")].entry_id == "longsword"
    field.do(gm, "show-loot")
    changing = OpenForm(gm, gm.url("change-loot", field.pile.key))
    field.do(player, "loot-thing", key := field.key("Torches"), to=one.piece, count=2)
    taking = field.campaign.acts.last()
    assert taking.title == f"{one.name} takes Torches ×2 from the loot"
    field.do(friend, "loot-thing", key, to=other.piece, count=2, expect=422)
    field.do(friend, "loot-thing", key, to=other.piece)
    field.do(friend, "split-loot")
    changing.save(coins=13)
    assert take_back(player, taking).status_code == 204
    assert (field.loot, holders.party(field.campaign).coins) == ((3, {"Torches": 2, "Longsword": 1}), 10)
    assert "Loot" in words(player.visit("treasury"))


def test_a_foes_coin_and_things_are_edited_with_its_entry(field, gm):
    form = OpenForm(gm, gm.url("edit-entry", "foe", "cutthroat"))
    form.save(purse=20, carries=form.values["carries"][0] + "\n2 knives")
    foe = field.campaign.catalogue.get(slug="cutthroat").entry
    things = field.system.sheet(foe.sheet).things.values()
    assert foe.purse == 20
    assert {(one.label, one.unit_price) for one in things} == {("Stolen ring", 12), ("Knife ×2", 2)}


@in_every_system
def test_those_who_yield_keep_their_things_until_the_gm_takes_them(system, field, gm, player):
    slug, _, carried = KNIGHTS[system.id]
    field.end(then=[Yield(tuple(field.start(field.foe(slug))))])
    assert not holders.of_kind(field.campaign, "loot")
    assert ["Take their things" in field.pages(one)[1] for one in (gm, player)] == [True, False]
    assert [gm.command("take-from-yielded", field.fight.pk).status_code for _ in range(2)] == [204, 409]
    assert set(field.loot[1]) >= carried
    assert "Take their things" not in field.pages(gm)[1]


def test_the_gm_can_talk_to_those_who_yielded_under_the_names_that_players_know(field, gm, player):
    ids = field.start(field.foe("bandit", alias="Hooded man"), field.foe("cutthroat"))
    field.end(ids[1], then=[Yield(tuple(ids))])
    assert ["Talk to them" in field.pages(one)[1] for one in (gm, player)] == [True, False]
    for _ in range(2):
        assert gm.command("talk-to-yielded", field.fight.pk).status_code < 300
    assert [one.name for one in field.campaign.scenes.get().people.all()] == ["Hooded man"]
    assert "Hooded man" in words(player.get(player.visit("stage").url))
