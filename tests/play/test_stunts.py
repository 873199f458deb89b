"""Stunts through the pages: one Undo, typed dice, absent players, kept stunts, and between fights."""

import html
import json
import re
from io import BytesIO

import pytest

from characters.models import Character
from files.archive.importing import import_campaign
from play.fights.autopilot import tick
from play.procedures import procedures
from rules.engine.errors import Malformed
from rules.registry import SYSTEMS
from steelage.demo import make_demo
from tests.campaigns.visitors import Visitor
from tests.files.lived_in import archive_of
from tests.play.tables import Table, foe

CHANDELIER = "I swing from the chandelier"


@pytest.fixture
def table(gm, player, seeded):
    table = Table(gm, {player: ("brannoch", (0, 0))}, foe("bandit", (15, 0)))
    table.hero = table.piece(player)
    Character.objects.update(dice=Character.Dice.TYPED)
    return table.until("segment", table.hero)


def describe(table, player, text=CHANDELIER):
    table.send(player, "improvise", token=table.token(table.piece(player)), text=text)


def test_one_undo_takes_a_whole_stunt_back_and_one_redo_restores_it(table, gm, player):
    before, health = table.fight.head_id, table.character(player).sheet.health
    describe(table, player)
    table.answer(gm, "gm", {"0": "harm"})
    assert re.search(r"\d+%: Bandit takes 2d6 damage. Otherwise you do.", table.page(player))
    table.answer(player, table.hero)
    table.answer(player, table.hero, {"0": ["1", "1"]})
    table.answer(player, table.hero, {"0": ["4", "5"]})
    after, hurt = table.fight.head_id, table.character(player).sheet.health
    assert hurt < health
    table.undo()
    assert (table.fight.head_id, table.character(player).sheet.health) == (before, health)
    assert not any("stunt:" in text and "rewinds" not in text for text in table.texts())
    table.redo()
    assert (table.fight.head_id, table.character(player).sheet.health) == (after, hurt)


def test_undoing_an_offer_brings_the_card_back(table, gm, player):
    describe(table, player)
    table.answer(gm, "gm")
    table.undo()
    assert table.live.prompts[0].question.text == CHANDELIER


def test_a_stunt_in_place_of_a_declaration_is_undone_whole(duel, gm, player):
    before = duel.fight.head_id
    describe(duel, player)
    duel.answer(gm, duel.foes[0])
    duel.answer(gm, "gm", {"button": "allow"})
    duel.undo()
    assert duel.fight.head_id == before


def test_autopilot_leaves_the_card_to_the_gm_and_accepts_for_someone_away(table, gm, player):
    describe(table, player)
    Character.objects.update(is_away=True)
    table.send(gm, "pilot-foes", on="1")
    tick(gm.member.campaign_id)
    table.answer(gm, "gm")
    tick(gm.member.campaign_id)
    assert "Brannoch's action is spent." in table.texts()


def test_only_the_gm_gets_the_card_and_its_preview_follows_it(table, gm, player):
    describe(table, player, "I kick <b>it</b>")
    assert "stunt-card" not in table.page(player)
    token = table.token("gm")
    picks = {"token": token, f"{token}:0": "words", f"{token}:0/words+success_words": "<i>it topples</i>"}
    assert "%: &lt;i&gt;it topples&lt;/i&gt;. Otherwise nothing" in gm.get(gm.url("stunt-preview"), picks).text


def test_a_kept_stunt_is_offered_at_one_click_and_can_be_renamed_or_deleted(table, gm, player):
    describe(table, player)
    table.answer(gm, "gm", {"0": "push", "+difficulty": "12", "+also": "keep"})
    terms = table.live.prompts[0].question.terms
    table.answer(player, table.hero, {"button": "False"})
    (kept,) = gm.member.campaign.kept_stunts.all()
    assert gm.command("rename-stunt", kept.pk, name="Bowl 'em over").status_code == 200

    describe(table, player, "Again!")
    fields, name = re.search(r"class=\"kept-stunt\".*?hx-vals='(.*?)'.*?<b>(.*?)</b>", table.page(gm)).groups()
    assert html.unescape(name) == "Bowl 'em over"
    table.send(gm, "answer", token=table.token("gm"), **json.loads(fields))
    assert table.live.prompts[0].question.terms == terms
    gm.command("delete-stunt", kept.pk)
    assert not gm.member.campaign.kept_stunts.exists()


def test_between_fights_a_stunt_is_one_act(gm, player, seeded):
    player.command("new-character", ready="brannoch")
    Character.objects.update(dice=Character.Dice.TYPED)
    campaign, hero = gm.member.campaign, Character.objects.get()
    acts = campaign.acts.count()

    def answer(visitor, picks):
        ((procedure, resolver),) = procedures.waiting(type(campaign).objects.get())
        token = resolver.live.prompts[0].token
        fields = {f"{token}:{name}": value for name, value in picks.items()}
        assert visitor.command("answer-procedure", procedure.pk, token=token, **fields).status_code < 300

    assert player.command("try-stunt", who=hero.piece, text="I climb for the nest").status_code == 204
    assert "still waiting" in player.command("try-stunt", who=hero.piece, text="And again").text
    answer(gm, {"0": "thing", "0/thing+success_thing": "Gull's egg", "1": "harm"})
    answer(player, {})
    answer(player, {"0": ["6", "6"]})
    assert "Gull's egg" in [thing.name for thing in Character.objects.get().sheet.things.values()]
    assert campaign.acts.count() == acts + 1
    assert gm.command("take-back", campaign.acts.latest("pk").key).status_code < 300
    assert Character.objects.get().document == hero.document

    # One that changes no sheet can be taken back too.
    player.command("try-stunt", who=hero.piece, text="I juggle")
    answer(gm, {})
    answer(player, {})
    answer(player, {"0": ["6", "6"]})
    assert gm.command("take-back", campaign.acts.latest("pk").key).status_code < 300
    assert " passes " not in " ".join(entry.player_text for entry in campaign.log.filter(undone=False))


def test_a_gained_thing_is_the_catalogues(table, gm, player):
    describe(table, player)
    table.answer(gm, "gm", {"0": "thing", "0/thing+success_thing": "2 longswords", "+also": "keep"})
    assert "you gain Longsword ×2" in table.page(player)
    table.answer(player, table.hero)
    table.answer(player, table.hero, {"0": ["6", "6"]})
    assert ("longsword", 2) in [(one.entry_id, one.count) for one in table.character(player).sheet.things.values()]
    assert "thing" not in gm.member.campaign.kept_stunts.get().document["success"]


def test_the_last_war_refuses_a_stunt_once_the_action_is_spent(db, seeded):
    member, _, fight = make_demo(SYSTEMS["last-war"])
    table = Table.__new__(Table)
    table.gm, table.id = (gm := Visitor(member)), fight.pk
    while not ((prompt := table.live.prompts[0]).question and prompt.question.is_turn):
        table.answer(gm, prompt.owner)
    table.send(gm, "improvise", token=prompt.token, text=CHANDELIER)
    table.answer(gm, "gm", {"button": "allow"})
    again = table.send(gm, "improvise", token=table.token(prompt.owner), text="And back", expect=400)
    assert "A stunt takes an Action" in again.text


def test_a_damaged_kept_stunt_is_refused_in_an_archive_or_else_left_off_the_card(table, gm, player):
    stunts = gm.member.campaign.kept_stunts
    stunts.create(name="Shove", document={"success": {"kind": "push", "whom": "other", "detail": "far"}})
    describe(table, player)
    assert ("stunt-card" in (page := table.page(gm)), "Shove" in page) == (True, False)
    stunts.update(document={"success": {"kind": "fly"}})
    with pytest.raises(Malformed, match="kept stunts"):
        import_campaign(BytesIO(archive_of(gm)), gm.member.account)
