"""Making scenes, what players get of them, and what their people become."""

import re
from io import BytesIO

import pytest
from django.test import Client

from campaigns.log.speakers import present_for
from campaigns.models import Act, Campaign, Member, Page, Picture
from characters import bestiary
from evenings.scenes.models import MAX_PEOPLE, Cue, Scene
from evenings.scenes.people import contact_keepers
from files.archive.importing import import_campaign
from play.fights.lookup import open_fight
from rules.engine.errors import Refused
from rules.registry import SYSTEMS
from steelage.demo import make_demo
from tests.acts import take_back
from tests.campaigns.visitors import Visitor
from tests.characters.party import take
from tests.evenings.scenery import add_person, big_screen, go_back, kinds_on, make, picture, send, show, stage
from tests.files.lived_in import archive_of, packed, parts_of


def all_seen(gm, player):
    pages = [stage(player), big_screen(gm), *(player.visit(one).text for one in ("campaign", "journal", "log", "acts"))]
    return [re.sub(r'name="(csrfmiddlewaretoken|command)" value="\w+"', "", text) for text in pages]


def test_preparation_leaves_no_trace(gm, player):
    shown = make(gm, show="")
    before = all_seen(gm, player)
    unshown = make(gm, "The ambush", words="Arrows", notes="Secret", upload=picture())
    guest = add_person(gm, unshown, "Wat", present="")
    send(gm, "presence", guest.key, off="")
    lurker = add_person(gm, shown, "The assassin", notes="Poison", upload=picture())
    send(gm, "edit-scene", shown.key, title=shown.title, notes="He lies")
    send(gm, "add-handout", shown.key, upload=picture("letter.png"))
    send(gm, "add-lead", shown.key, what=f"scene:{unshown.key}")
    assert all_seen(gm, player) == before
    assert all(word in stage(gm) for word in ("The ambush", "The assassin", "Poison", "He lies", "letter"))
    token = Campaign.objects.get().screen_token
    for key in Picture.objects.values_list("key", flat=True):
        seen = player.visit("picture", key), Client().get(f"/screen/{token}/pictures/{key}/"), gm.visit("picture", key)
        assert [one.status_code for one in seen] == [404, 404, 200]
    assert lurker.name not in [one.name for one in present_for(Member.objects.get(pk=gm.member.pk))]


def test_a_scene_is_on_every_screen_with_its_pictures_until_it_is_taken_back(gm, player):
    scene = make(gm, words="Fog %% and a troll %%", upload=picture())
    person = add_person(gm, scene, "Odda", present="", upload=picture())
    show(gm, "scene", scene.key)
    assert kinds_on(gm, player) == {("scene",)}
    assert all("Odda" in text and "Fog" in text and "troll" not in text for text in (stage(player), big_screen(gm)))
    on_tv = set(re.findall(r'<img[^>]* src="(.*?)"', big_screen(gm)))
    assert [Client().get(url).status_code for url in on_tv] == [200, 200]
    assert player.visit("picture", person.picture).status_code == 200
    assert Cue.objects.get().is_shown
    assert present_for(Member.objects.get(pk=gm.member.pk))[0].name == "Odda"
    take_back(gm, Act.objects.get())
    assert "Fog" not in stage(player) + big_screen(gm)
    assert [Client().get(url).status_code for url in on_tv] == [404, 404]
    assert not Cue.objects.get().is_shown


def test_a_handout_is_shared_at_a_tap_and_secret_again_if_that_is_taken_back(gm, player):
    scene = make(gm, show="")
    send(gm, "add-handout", scene.key, upload=picture("The letter.png"))
    cue, key = Cue.objects.get(), Picture.objects.get().key
    send(gm, "change-cue", cue.key, do="hand-out")
    assert f"handout-{cue.key}" in stage(player)
    assert player.visit("picture", key).status_code == 200
    assert gm.command("change-cue", cue.key, do="hand-out").status_code == 409
    take_back(gm, Act.objects.latest("pk"))
    assert f"handout-{cue.key}" not in stage(player)
    assert Page.objects.get().audience == "secret"
    assert player.visit("picture", key).status_code == 404


def test_a_scene_from_a_page_has_its_picture_its_words_and_its_secrets_as_notes(gm, player):
    gm.command("new-page", title="Mill", body="It turns. %% He did it %%", audience="secret", picture=picture())
    send(gm, "scene-from-page", Page.objects.get().pk)
    scene = Scene.objects.get()
    assert (scene.title, scene.words, scene.notes) == ("Mill", "It turns.", "He did it")
    show(gm, "scene", scene.key)
    assert player.visit("picture", scene.picture).status_code == 200
    assert "Mill" not in player.visit("journal").text.partition("<main")[2].partition("</main")[0]


def test_limits_and_bad_input_are_told(gm):
    assert "required" in gm.command("new-scene", title=" ", words="Kept").text
    scene = make(gm)
    for number in range(MAX_PEOPLE):
        scene.people.create(name=f"Guest {number}")
    assert "30 people" in gm.command("new-scene-person", scene.key, name="One more").text
    assert "either a page or a picture" in gm.command("add-handout", scene.key).text


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_person_becomes_a_contact_and_joins_the_fight(db, system):
    member, players, fight = make_demo(SYSTEMS[system])
    gm, player, scene = Visitor(member), Visitor(players[0]), Scene.objects.get()
    odda, wat = scene.people.all()
    show(gm, "scene", scene.key)
    assert gm.command("make-contact", wat.key).status_code == 400
    send(gm, "make-contact", odda.key)
    seen = player.visit("settlements").text
    assert ("keeps the inn" in seen, odda.notes in seen) == (True, False)
    assert odda.notes in gm.visit("settlements").text
    assert bool(contact_keepers(scene.campaign)) == (system in ("steel-age", "last-war"))
    figures = bestiary.search(scene.campaign, "")[0][0].id
    reply = send(gm, "make-foe", odda.key, foe=figures, distance=30)
    assert reply.headers["HX-Redirect"] == fight.get_absolute_url()
    assert "Odda" in [one.name for one in open_fight(Campaign.objects.get(), fight.pk).live.board.pieces.values()]


def test_a_contact_goes_on_a_sheet_too_and_a_foe_starts_a_fight(gm, player):
    hero, scene = take(player, "brannoch"), make(gm, show="")
    person = add_person(gm, scene, "Odda", present="")
    send(gm, "make-contact", person.key, keeper=hero.piece)
    assert gm.command("make-contact", person.key, keeper=hero.piece).status_code == 409
    hero.refresh_from_db()
    assert "Odda" in [one.name for one in hero.sheet.contacts.values()]
    send(gm, "make-foe", person.key, foe="bandit", distance=30)
    assert kinds_on(gm, player) == {("fight",)}
    assert "Odda" in big_screen(gm)


def test_scenes_archive_whole(gm, other_gm):
    scene = make(gm, words="Fog", notes="Troll", upload=picture())
    add_person(gm, scene, "Odda", present="", upload=picture())
    send(gm, "add-handout", scene.key, upload=picture("Letter.png"))
    show(gm, "scene", scene.key)
    show(gm, "page", Page.objects.get().key)
    archive = archive_of(gm)
    host = Visitor(import_campaign(BytesIO(archive), other_gm.member.account))
    assert "shown-page" in stage(host)
    go_back(host)
    assert all(word in stage(host) for word in ("Fog", "Troll", "Odda", "Letter", "ticked"))
    assert host.visit("picture", scene.picture).status_code == 200
    parts, path = parts_of(archive), "tables/evenings.scene.jsonl"
    parts[path] = parts[path].replace(scene.picture.encode(), b"no/such key")
    with pytest.raises(Refused, match="scenes"):
        import_campaign(BytesIO(packed(parts)), other_gm.member.account)
