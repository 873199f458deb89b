"""The same play in two places, one with secrets and one without, must send players and the big screen the same."""

import re
from random import Random

import pytest
from django.urls import reverse
from msgspec.structs import replace
from PIL import Image

from campaigns import pictures
from campaigns.live.screens import Screen
from encounters.plans import Placement, Plan
from rules.common.checks import Check
from rules.common.documents import plain
from rules.common.features import DoorSettings, Person, Pin, Prop, Trap
from rules.common.things import Thing, stacked
from tests.places.delves import TWO_ROOMS, Delve
from tests.places.pairs import rolled_back
from tests.play.tables import foe

WALLED = replace(TWO_ROOMS, walls=tuple(replace(wall, door=False) for wall in TWO_ROOMS.walls))
CHEST = Prop(id="chest", at=(2, 6), name="Chest")
BANDIT = foe("bandit", (0, 0), hidden=True)
_KEYS = re.compile(r'(?:/acts/|/fights/|id="act-|id="line-|summons=")[\w-]+|[\w-]{60,}|[0-9a-f]{16}|\d\d:\d\d')
"""What differs from one run to the next."""


@pytest.fixture
def twice(gm, player, campaign, monkeypatch):
    """Plays a script without and then with the secrets, and compares all that it yields."""
    delve = Delve(gm, {player: ("brannoch", (6, 3))}, map=WALLED)
    gm.command("big-screen-link")
    hard = Check(difficulty=list(campaign.system.checks.difficulties)[-1])
    picture = pictures.store(campaign, Image.new("RGB", (1, 1)).tobytes(), is_map=True).key
    features = (
        replace(CHEST, things=stacked([Thing("Jade idol")]), coins=9, note="Cursed"),
        Trap(id="pit", at=(5, 2), name="Pit", runs_itself=True, harm="1d6", find=hard),
        Trap(id="cue", at=(6, 5), words="A gong."),
        Pin(id="pin", at=(5, 4), name="The plot"),
        Prop(id="cache", at=(7, 4), is_hidden=True, find=hard, picture=picture),
        Prop(id="altar", at=(9, 3), picture=picture),
        Person(id="odo", at=(12, 3), name="Odo", picture=picture),
    )
    bare = Plan(WALLED, (BANDIT,), {delve.piece(player): Placement((6, 3), "E")}, features=(CHEST,))
    full = replace(bare, map=TWO_ROOMS, features=features, doors={"door": DoorSettings("locked", True, find=hard)})

    def play(plan, script):
        for module in ("play.fights.resolver", "places.features.searching"):
            monkeypatch.setattr(f"{module}.DICE", Random(1))
        with rolled_back():
            delve.encounter.stored_plan = plain(plan)
            delve.encounter.save()
            return [_KEYS.sub("", one) for one in script(delve, picture)]

    def compare(script):
        for without, with_secrets in zip(play(bare, script), play(full, script), strict=True):
            assert with_secrets == without

    return compare


def shown(response):
    return f"{response.status_code} {response.text}"


def screens(delve, player, screen):
    campaign = delve.campaign
    yield shown(player.get(reverse("big-screen", args=[campaign.screen_token])))
    yield "\n".join(Screen(campaign, screen, set()).regions_for(player.member).values())
    for route in ("log", "acts", "campaign"):
        yield shown(player.visit(route))


def test_exploring_betrays_no_secret(twice, gm, player):
    def script(delve, picture):
        piece = delve.piece(player)
        for _ in range(2):
            yield shown(player.command("search", piece=piece))
        for x, y in (8, 3.5), (5.5, 2.5), (6.5, 5.5), (5.5, 4.5), (7.5, 4.5), (9.5, 3.5), (12.5, 3.5), (2.5, 6.5):
            yield shown(player.get(player.url("place-card"), {"x": x, "y": y}))
        for id, do in ("pit", "disarm"), ("cue", "disarm"), ("pin", "talk"), ("cache", "examine"), ("odo", "talk"):
            yield shown(player.command("use-feature", piece=piece, id=id, do=do))
        for do in ("open", "pick", "force"):
            yield shown(player.command("work-lock", piece=piece, id="door", do=do))
        yield shown(player.visit("feature-picture", picture))
        yield shown(player.command("place-tap", piece=piece, x=7.9, y=3.5))
        yield shown(player.command("place-step", piece=piece, heading="E"))
        yield shown(player.command("search", piece=piece))
        # These find nothing to work on in the bare place.
        gm.command("rule-on-feature", id="pit", do="make-safe")
        gm.command("rule-on-feature", id="pit", do="set")
        gm.command("rule-on-door", door="door", do="unlock")
        gm.command("use-feature", id="altar", do="examine")
        page = delve.page(player)
        assert "finds nothing" in page
        assert 'data-feature="chest"' in page
        yield page
        yield from screens(delve, player, "place")

    twice(script)


@pytest.mark.parametrize("is_in_place", [True, False])
def test_nor_does_a_fight(twice, gm, player, is_in_place):
    def script(delve, picture):
        if is_in_place:
            delve.send(gm, "place-fight", expect=200, drawn_in=[BANDIT.id])
        else:
            delve.send(gm, "leave-place", expect=200)
            delve.send(gm, "start-fight", delve.encounter.pk, expect=200)
        fight = delve.campaign.fights.get()
        yield shown(player.visit("table", fight.pk))
        yield from screens(delve, player, f"table:{fight.pk}")

    twice(script)
