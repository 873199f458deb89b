"""Ending the evening, and what its recap holds."""

import time
from io import BytesIO

import pytest

from campaigns.models import Page
from evenings.recaps import job
from evenings.recaps.models import Recap, TurningPoint
from evenings.recaps.signals import recap_shared
from files.archive.importing import import_campaign
from rules.common.features import Person
from tests.acts import take_back
from tests.campaigns.visitors import Visitor
from tests.characters.party import kill, order, put, take
from tests.evenings.scenery import add_person, make, show
from tests.files.lived_in import archive_of
from tests.forms import OpenForm, words
from tests.holdings.stewards import Steward
from tests.places.delves import Delve
from tests.play.tables import Table, foe

CHART = "**The turning point** came.\n\n```chance\n50 [40 90] 100\n```"


def end(gm):
    response = gm.command("end-evening")
    assert response.status_code == 200, response.text
    return Page.objects.get(pk=response["HX-Redirect"].split("/")[-2])


def lay_out(gm, name, **contents):
    OpenForm(gm, gm.url("lay-out-loot")).save(name=name, **contents)
    return gm.member.campaign.holders.last().key


@pytest.fixture
def table(gm, player, seeded):
    return Table(gm, {player: ("brannoch", (0, 2))}, foe("bandit", (9, 2)), foe("cutthroat", (15, 0), hidden=True))


def test_a_recap_tells_the_evening_in_sentences(gm, player, friend):
    people = Person(id="odo", at=(5, 5), name="Odo *the* Grey"), Person(id="una", at=(5, 6), name="Una")
    delve, home = Delve(gm, {player: ("brannoch", (2, 3))}, features=people), Steward(gm)
    delve.send(player, "use-feature", piece=delve.piece(player), id="odo", do="talk")
    maren = take(friend, "maren")
    pile = lay_out(gm, "A chest", coins=30, things="longsword")
    gm.command("show-loot", pile), gm.command("stash-loot", pile)
    order(gm, "award").save(points=2)
    home.act(home.add("quest", "Wolves"), "completed")
    kill(gm, maren)
    page, brannoch = end(gm), delve.heroes[player]
    assert page.title == "Evening 1: The crypt"
    shown = words(gm.get(page.get_absolute_url()))
    assert "where they met Odo *the* Grey." in shown
    for sentence in (
        "The party came to **The crypt**",
        f"**{maren.name} died.**",
        "The party completed the quest “Wolves”.",
        "They came away with 30 silver and a Longsword.",
        f"{brannoch.name} and {maren.name} each earned 2 skill points.",
    ):
        assert sentence in page.body
    assert "Una" not in page.body


def test_fights_of_one_name_are_told_apart(gm, player, seeded):
    for _ in range(2):
        table = Table(gm, {player: ("brannoch", (0, 2))}, foe("bandit", (9, 2)))
        gm.command("ruling", table.id, "end", winner="party")
    headings = [line for line in end(gm).body.splitlines() if line.startswith("## ")]
    assert [line.rpartition(", ")[2] for line in headings[:2]] == ["fight 1", "fight 2"]


def test_people_are_met_once(gm):
    for title in "The ferry", "The far bank":
        add_person(gm, scene := make(gm, title), "Odda", present="")
        show(gm, "scene", scene.key)
    assert end(gm).body == "The evening began with **The ferry**, where they met Odda. Then came **The far bank**."


def test_of_scenes_it_tells_only_what_was_shown(gm):
    ferry, ambush = make(gm, "The ferry", notes="A trap"), make(gm, "The ambush")
    add_person(gm, ferry, "Odda", present=""), add_person(gm, ambush, "Wat", present="")
    add_person(gm, ferry, "The assassin")
    show(gm, "scene", ferry.key)
    add_person(gm, ferry, "Una", present="")
    show(gm, "scene", ambush.key)
    take_back(gm)
    assert end(gm).body == "The evening began with **The ferry**, where they met Odda and Una."


def test_a_title_that_reads_like_an_arrival_is_nobody_met(gm):
    show(gm, "scene", make(gm, "Winter is here.").key)
    assert "met" not in end(gm).body


def test_a_scene_after_a_fight_did_not_begin_the_evening(gm, table):
    table.rule("end", winner="party")
    show(gm, "scene", make(gm, "The ferry").key)
    assert "Then came **The ferry**." in end(gm).body


def test_secrets_and_what_was_taken_back_change_nothing(gm, player, table):
    table.rule("end", winner="party")
    home = Steward(gm)
    plain = end(gm).body
    assert "The party fought a Bandit for a single round, and won." in plain
    assert "utthroat" not in plain
    assert gm.command("chat", text="/w Pip The duke did it").status_code == 204
    lay_out(gm, "The hoard", coins=900, things="Crown")
    home.add("threat", "The cult")
    order(gm, "check").save(secret="on")
    for doing in (lambda: home.add("quest", "Wolves"), lambda: kill(gm, table.heroes[player])):
        doing()
        assert take_back(gm).status_code == 204
    assert end(gm).body == plain


def test_an_empty_evening_and_a_second_ending_add_no_page(gm, campaign):
    assert "nothing to recap" in gm.command("end-evening").text
    home = Steward(gm)
    home.add("quest", "Wolves")
    first = end(gm)
    assert end(gm) == first
    gm.command("share-recap", first.pk)
    assert end(gm) == first
    home.add("quest", "Rats")
    second = end(gm)
    assert (second.body, campaign.pages.count()) == ("The party took on the quest “Rats”.", 2)


def test_an_edited_draft_is_never_written_over(gm):
    home = Steward(gm)
    home.add("quest", "Wolves")
    first = end(gm)
    OpenForm(gm, gm.url("edit-page", first.pk)).save(body="My own words")
    home.add("quest", "Rats")
    assert end(gm) != first
    assert Page.objects.get(pk=first.pk).body == "My own words"


def test_an_open_fight_is_told_in_full_the_evening_that_it_ends(gm, table):
    first = end(gm)
    assert "still fighting a Bandit when the evening ended" in first.body
    assert not TurningPoint.objects.exists()
    gm.command("share-recap", first.pk)
    table.rule("end", winner="foes")
    assert "and lost." in end(gm).body
    assert TurningPoint.objects.get().fight == table.fight


def test_a_recap_is_secret_until_shared_and_announced_once(gm, player):
    Steward(gm).add("quest", "Wolves")
    page, heard = end(gm), []
    recap_shared.connect(listen := lambda page, **details: heard.append(page))
    assert player.get(page.get_absolute_url()).status_code == 404
    OpenForm(gm, gm.url("edit-page", page.pk)).save(audience="shared")
    gm.command("share-recap", page.pk)
    OpenForm(gm, gm.url("edit-page", page.pk)).save(title="Wolves!")
    recap_shared.disconnect(listen)
    assert heard == [page]
    assert "Wolves" in words(player.get(page.get_absolute_url()))


@pytest.mark.django_db(transaction=True)
def test_a_chart_arrives_during_an_edit_and_outlasts_it_and_an_archive(gm, other_gm, table, monkeypatch):
    monkeypatch.setattr(job, "turning_point_of", lambda *given: CHART)
    table.rule("end", winner="party")
    page = end(gm)
    editing = OpenForm(gm, gm.url("edit-page", page.pk))
    for _ in range(100):
        if not gm.visit("recap-progress", page.pk).text:
            break
        time.sleep(0.05)
    assert CHART in Page.objects.get(pk=page.pk).body
    editing.save(body=f"What a night.\n\n{page.body}")
    assert Page.objects.get(pk=page.pk).body.startswith("What a night.")
    there = Visitor(import_campaign(BytesIO(archive_of(gm)), other_gm.member.account))
    copy = Recap.objects.get(campaign=there.member.campaign).page
    assert "went from 40% to 90%" in there.get(copy.get_absolute_url()).text
    assert end(there) == copy


def test_awards_are_told_as_they_stand_on_the_sheets_with_a_quests_reward(gm, player, friend):
    brannoch, maren, home = take(player, "brannoch"), take(friend, "maren"), Steward(gm)
    order(gm, "award").save(points=20, whom=[maren.piece])
    for hero, points in ((brannoch, 1), (maren, 2)):
        put(gm, hero, skill_points=hero.sheet.skill_points + points)
    home.act(home.add("quest", "Wolves", reward=7, participants=[maren.piece]), "completed")
    told = f"They came away with 7 silver. {brannoch.name} earned 1 skill point. {maren.name} earned 2 skill points."
    assert end(gm).body.endswith(told)
