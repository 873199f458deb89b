"""A campaign that has been played for a while, through the same requests that browsers send."""

from random import Random

from django.core.files.uploadedfile import SimpleUploadedFile

from characters import catalogue
from play.fights.lookup import open_fight
from rules.common.documents import plain, typed
from rules.common.entries import Foe
from rules.registry import SYSTEMS
from tests.acts import take_back
from tests.campaigns.visitors import joined
from tests.characters.party import order, section
from tests.files.cartography import picture
from tests.files.lived_in import answer_any, lived_in, png, upload
from tests.forms import OpenForm, words
from tests.holdings.stewards import Steward
from tests.things import add_thing, add_to_stash, stashed


def _done(response):
    assert response.status_code < 400, words(response)


def well_played(system):
    """One fight is over and another is under way. `test_frozen_campaigns.py` looks for all of it."""
    home = lived_in(system, moves=4)
    home.hero = home.player.member.characters.get()
    ending = next(one for one in system.rulings if one.key in ("end", "conclude"))
    OpenForm(home.gm, home.gm.url("ruling", home.fight.pk, ending.key)).save()
    assert not home.campaign.fights.get().is_open
    for add in (_people, _belongings, _journal, _holdings, _own_foe, _map, _waiting_rolls, _second_fight):
        add(home)
    return home


def _people(home):
    invitation = home.campaign.invitations.first().get_absolute_url()
    _done(home.player.set_password(f"player-{home.campaign.system_id}"))
    _done(joined(invitation, "Latecomer").command("new-character"))
    joined(home.campaign.invitations.create(role="spectator").get_absolute_url(), "Onlooker")


def _belongings(home):
    gm, player, hero = home.gm, home.player, home.hero
    for name in ("Silver whistle", "Tallow candle", "Tallow candle", "Rope, 50 ft"):
        add_thing(gm, hero, name)
    section(gm, hero, "belongings").save({"profile.purse": 137})
    section(player, hero, "notes").save({"profile.notes": "Owes the **ferryman** a favour."})
    section(player, hero, "gm-note").save({"profile.gm_note": "Afraid of geese."})
    section(player, hero, "identity").save(portrait=SimpleUploadedFile("face.png", png()))


def _journal(home):
    gm = home.gm
    home.campaign.pages.create(author=gm.member, title="House rules", body="Cocked dice count.", audience="shared")
    home.campaign.pages.create(author=gm.member, title="The twist", body="The miller did it.")
    _done(gm.command("new-table", name="Weather", paste="01-60 Rain\n61-00 Sun", is_shared="on"))
    _done(gm.command("roll-on-table", home.campaign.roll_tables.get().pk))
    _done(home.player.command("chat", text="/r 2d6+1"))
    _done(home.player.command("chat", text="Onward, friends"))


def _holdings(home):
    steward = Steward(home.gm)
    add_to_stash(home.gm, "Barrel of salt", count=3)
    stashed(home.gm, "Barrel of salt").save(take=home.hero.piece)
    _done(steward.move("party", "world", 5))
    _done(take_back(home.gm))
    for project in ("watch", "palisade"):
        steward.act(project, "start")
    steward.advance(3)
    steward.act("stronghold", "defend")


def _own_foe(home):
    starter = home.campaign.catalogue.filter(kind=Foe.kind).first()
    catalogue.save(home.gm.member, typed(plain(starter.entry) | {"id": "bog-wight", "name": "Bog wight"}, Foe))


def _map(home):
    gm, encounter = home.gm, home.campaign.encounters.last()
    _done(gm.command("add-foes", encounter.pk, "bog-wight", count=1))
    if home.campaign.system.has_map:
        map = encounter.plan.map
        file, name = picture(map.width * 20, map.height * 20), f"Ford [{map.width}x{map.height}].png"
        _done(upload(gm, gm.url("bring-map", encounter.pk), file, name, keep="on"))
        corner = {"x": map.width - 3, "y": 0, "to_x": map.width - 0.5, "to_y": 2}
        _done(gm.command("stroke", encounter.pk, tool="fog", fog="fog-squares", **corner))


def _waiting_rolls(home):
    """One that the GM asked for, and one whose result the holdings wait for."""
    check = next(one for one in home.campaign.system.procedures if one.is_roll and one.for_party)
    form = order(home.gm, check.key)
    form.save({"who": [home.hero.piece]})
    OpenForm(home.gm, home.gm.url("act", "gate", "repair")).save(worker=home.hero.piece, equipped="on")
    assert home.campaign.procedures.filter(is_open=True).count() == 2


def _second_fight(home):
    gm, random = home.gm, Random(3)
    _done(gm.command("start-fight", home.campaign.encounters.last().pk))
    fight = home.campaign.fights.first()
    for _ in range(8):
        answer_any(gm, fight, random)
    if home.campaign.system.has_map:
        _done(gm.command("paint-fog", fight.pk, fog="fog-squares", x=0, y=0, to_x=1.5, to_y=1.5))
    for _ in range(2):
        answer_any(gm, fight, random)
    for _ in range(2):
        _done(gm.command("undo", fight.pk, stamp=home.campaign.fights.first().stamp))
    # Setting dice forgets what could be redone, so every other system's fight goes without.
    if list(SYSTEMS).index(home.campaign.system_id) % 2:
        _set_dice(gm, fight, random)


def _set_dice(gm, fight, random):
    resolver = open_fight(fight.campaign, fight.pk)
    for id in resolver.live.board.pieces:
        dice = resolver.system.dice_of(resolver.live.board, id)
        faces = " ".join(map(str, dice.draw(random))) if dice else "3"
        OpenForm(gm, gm.url("set-roll", fight.pk)).save(who=id, faces=faces)
        # Those of someone with a roll in the waiting batch are used at once.
        if open_fight(fight.campaign, fight.pk).live.fight.set_rolls:
            return
    raise AssertionError("nobody's set dice were kept")
