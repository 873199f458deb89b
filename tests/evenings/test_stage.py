"""What lies over what on the stage, and tonight's list."""

from campaigns.acts.commands import commanding
from campaigns.models import Act, Campaign, Picture
from evenings.scenes import cues
from evenings.scenes.models import Scene
from holdings import records
from holdings.shops import stocking
from rules.common.features import Person
from rules.common.holdings.records import Shop
from tests.acts import take_back
from tests.deleted import erase
from tests.evenings.scenery import big_screen, go_back, kinds_on, make, picture, send, show, stage
from tests.places.delves import Delve
from tests.play.tables import Table, foe


def test_an_empty_stage_is_a_scene_that_tells_the_gm_what_to_do(gm, player):
    assert kinds_on(gm, player) == {("scene",)}
    assert ("Make a scene" in stage(gm), "Make a scene" in stage(player)) == (True, False)


def test_a_page_and_a_shop_lie_over_the_scene_on_every_screen(gm, player, campaign):
    make(gm, words="Fog on the water", show="")
    page = campaign.pages.create(author=gm.member, title="Notice", body="Wanted %% by Odda %%")
    with commanding(campaign.pk) as locked:
        locked.act.by = gm.member
        records.store(locked, shop := Shop(id="forge", name="The forge", is_closed=True))
        stocking.follow_record(locked, None, shop)
    send(gm, "show-page", page.pk)
    assert all("Wanted" in text and "Odda" not in text for text in (stage(player), big_screen(gm)))
    show(gm, "shop", "forge")
    assert all("The shelves are bare" in text for text in (stage(player), big_screen(gm)))
    assert kinds_on(gm, player) == {("scene",)}
    go_back(gm)
    assert gm.command("take-off-stage", what="shop:forge").status_code == 409
    assert "Fog on the water" in big_screen(gm)
    send(gm, "show-page", page.pk)
    campaign.pages.update(audience="secret")
    assert "Wanted" not in stage(player) + big_screen(gm)


def test_what_is_said_aloud_is_shown_beneath_its_own_scene(gm, player):
    make(gm, show="")
    send(gm, "chat", text="/as Odda: Mind the step")
    send(gm, "chat", text=f"/w {player.member.name} She is lying")
    assert all("Odda (Mara): Mind the step" in text for text in (stage(player), big_screen(gm)))
    assert "She is lying" not in big_screen(gm)
    make(gm, "The far bank", show="")
    assert "Mind the step" not in big_screen(gm)


def test_a_scene_during_a_fight_and_the_way_back_after_it(gm, player):
    make(gm, "Before", words="A quiet road", show="")
    table = Table(gm, {player: ("brannoch", (2, 2))}, foe("bandit", (3, 2)))
    assert kinds_on(gm, player) == {("fight",)}
    make(gm, "During", show="")
    assert kinds_on(gm, player) == {("scene",)}
    go_back(gm)
    assert kinds_on(gm, player) == {("fight",)}
    assert Campaign.objects.get().summons["url"] == table.fight.get_absolute_url()
    table.rule("end")
    assert "Back to the scene" in table.page(player)
    assert all("A quiet road" in text for text in (stage(player), big_screen(gm)))
    go_back(gm)
    assert kinds_on(gm, player) == {("scene",)}


def test_a_person_in_a_place_opens_as_a_scene_and_the_place_waits(gm, player):
    hermit = Person(id="hermit", at=(3, 2), name="The hermit", words="He squints.", note="A spy")
    delve = Delve(gm, {player: ("brannoch", (2, 2))}, features=(hermit,))
    for _ in range(2):
        send(gm, "scene-from-place", id="hermit")
        assert kinds_on(gm, player) == {("scene",)}
        assert ("He squints." in stage(player), "A spy" in stage(player)) == (True, False)
        go_back(gm)
        assert kinds_on(gm, player) == {("place",)}
    assert (Scene.objects.count(), delve.at(player)) == (1, (2, 2))
    take_back(gm, Act.objects.latest("pk"))
    assert Campaign.objects.get().summons["url"] == gm.url("stage-scene")
    show(gm, "place", delve.visit.key)
    assert kinds_on(gm, player) == {("place",)}


def test_tonight_is_ordered_and_ticked_and_whatever_is_deleted_drops_out(gm, player, campaign):
    delve = Delve(gm, {player: ("brannoch", (2, 2))})
    first, second = make(gm, "First"), make(gm, "Second", upload=picture())
    place = campaign.encounters.get()
    for route, *ids in (("add-to-tonight",), ("add-lead", first.key)):
        for what in (f"place:{place.key}", f"scene:{second.key}"):
            send(gm, route, *ids, what=what)
    send(gm, "change-cue", cues.listed(campaign)[1].cue.key, do="up")
    delve.send(gm, "go-there", place.pk, expect=200)
    show(gm, "scene", second.key)
    rows = [(one.title, one.cue.is_shown) for one in cues.listed(campaign)]
    assert rows == [("Second", True), ("First", False), (place.name, True)]
    shown = Act.objects.latest("pk")
    send(gm, "delete-scene", second.key)
    assert kinds_on(gm, player) == {("place",)}
    take_back(gm, shown)
    send(gm, "delete-encounter", place.pk)
    assert ([one.title for one in cues.listed(campaign)], cues.listed(campaign, first)) == (["First"], [])
    erase(gm, second)
    assert (kinds_on(gm, player), Picture.objects.count()) == ({("scene",)}, 0)
    assert "deleted" in gm.command("show-on-stage", what=f"place:{place.key}").text
