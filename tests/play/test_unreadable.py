"""State that can't be read, and rules that fail, harm nothing else."""

import json
import zlib
from io import BytesIO

import pytest

from campaigns.accounts import links
from campaigns.live.socket import NOT_ADMITTED
from campaigns.models import Campaign
from characters.models import Character
from characters.setups import NOWHERE
from files.archive.exporting import export_campaign
from files.archive.importing import import_campaign
from play.fights import autopilot
from play.models import Fight, Procedure, Revision
from tests.campaigns.test_sockets import close_code
from tests.characters.party import take
from tests.forms import words
from tests.play.test_undo import harm

OTHER_PAGES = "campaign", "log", "journal", "catalogue", "encounters"


def edited(change):
    def damage(state):
        change(document := json.loads(state))
        return json.dumps(document).encode()

    return damage


DAMAGE = {
    "garbage": lambda state: b"\x00\xff not JSON",
    "an unknown step": edited(lambda fight: fight["agenda"][-1].update(step="gone")),
    "a renamed field": edited(lambda fight: fight["agenda"][-1].update(renamed=1)),
    "a newer version": edited(lambda fight: fight.update(version=99)),
}


def assert_the_rest_works(gm, player):
    for visitor, route in [(gm, route) for route in OTHER_PAGES] + [(player, "campaign"), (player, "log")]:
        assert visitor.get(visitor.url(route)).status_code == 200
    assert player.get(player.member.characters.get().get_absolute_url()).status_code == 200
    assert player.command("chat", text="Still here").status_code < 300
    autopilot.tick(gm.member.campaign_id)
    Campaign.objects.update(screen_token=(token := links.new_screen_token()))
    assert gm.get(f"/screen/{token}/").status_code == 200


def spoil_head(table, damage):
    Revision.objects.filter(pk=table.fight.head_id).update(compressed=zlib.compress(damage(table.fight.head.state)))


SPOILERS = {name: lambda table, damage=damage: spoil_head(table, damage) for name, damage in DAMAGE.items()} | {
    "not compressed": lambda table: Revision.objects.update(compressed=b"?"),
    "no map": lambda table: Fight.objects.update(stored_map="?"),
    "no fog": lambda table: Revision.objects.update(stored_shroud={"fog": 3}),
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_the_gm_closes_an_unreadable_fight_and_keeps_the_sheets(duel, gm, player, spoil):
    harm(duel, duel.piece(player), 3)
    duel.send(gm, "close-fight", expect=409)
    spoil(duel)
    assert_the_rest_works(gm, player)
    assert "Close it and keep the sheets" in duel.page(gm)
    assert "The GM can close it" in duel.page(player)
    duel.send(gm, "skip", stamp=duel.fight.stamp, expect=400)
    duel.send(gm, "close-fight", expect=200)
    assert "It has been closed" in duel.page(player)
    assert duel.character(player).sheet.health == 9
    assert gm.command("party-procedure", "rest", whom=duel.piece(player), kind="night").status_code < 300


def test_a_table_that_was_left_open_is_sent_to_the_explanation(watch, duel, player):
    SPOILERS["garbage"](duel)
    assert close_code(watch(player, f"table:{duel.id}")) == NOT_ADMITTED


@pytest.fixture
def asked(gm, player):
    hero = take(player, "brannoch")
    gm.command("party-procedure", "check", who=hero.piece, ability="mind", mark=8, situational=0)
    return Procedure.objects.get(is_open=True)


def assert_the_gm_can_close(asked, gm, player, why):
    assert_the_rest_works(gm, player)
    assert why in words(gm.get(gm.url("campaign")))
    assert "Close it" not in words(player.get(player.url("campaign")))
    sheet = Character.objects.get().document
    assert gm.command("close-procedure", asked.pk).status_code == 204
    assert "Close it" not in words(gm.get(gm.url("campaign")))
    assert Character.objects.get().document == sheet


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_the_gm_closes_an_unreadable_roll(asked, gm, player, damage):
    Procedure.objects.update(state=damage(bytes(asked.state)))
    assert player.command("answer-procedure", asked.pk, token="any").status_code == 400
    assert_the_gm_can_close(asked, gm, player, "can’t be read")


def test_a_rule_that_fails_between_fights_is_contained(asked, gm, player, monkeypatch):
    step = type(gm.member.campaign.system.codec.load(bytes(asked.state), NOWHERE).agenda[-1])
    monkeypatch.setattr(step, "run", lambda *args: {}["oops"])
    assert (
        gm.command(
            "party-procedure", "check", who=Character.objects.get().piece, ability="mind", mark=8, situational=0
        ).status_code
        < 300
    )
    Procedure.objects.exclude(pk=asked.pk).delete()
    assert_the_gm_can_close(asked, gm, player, "the rules hit an error")


def test_a_campaign_with_unreadable_state_can_still_be_archived_and_brought_back(duel, gm, player):
    gm.command("party-procedure", "check", who=duel.piece(player), ability="mind", mark=8, situational=0)
    assert Procedure.objects.filter(is_open=True).update(state=b"\xff") == 1
    spoil_head(duel, DAMAGE["an unknown step"])
    export_campaign(gm.member, archive := BytesIO())
    twin = import_campaign(BytesIO(archive.getvalue()), gm.member.account).campaign
    assert "Close it and keep the sheets" in gm.get(twin.fights.get().get_absolute_url()).text
