"""What a watched campaign's memory gives is what the database would, and a move reads none of it again."""

from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns import log, memory
from campaigns.acts.commands import campaign_in, commanding
from campaigns.live.attending import arriving
from campaigns.live.screens import Screen
from campaigns.models import Campaign, LogEntry, Member
from characters.models import Character
from rules.engine.errors import Illegal
from tests.play.tables import Table, foe
from tests.play.test_undo import answer, overrule

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def table(gm, player, friend, seeded):
    foes = foe("bandit-captain", (7, 2)), foe("war-hound", (8, 4), hidden=True)
    table = Table(gm, {player: ("brannoch", (2, 2)), friend: ("maren", (1, 4))}, *foes)
    memory.start_afresh(gm.member.campaign_id)
    yield table
    memory.stop(gm.member.campaign_id)


def shown(campaign, screens):
    members = list(Member.objects.current().filter(campaign=campaign.pk))
    for member in members:
        member.campaign = campaign
    return {(name, one.name): Screen(campaign, name, set()).regions_for(one) for name in screens for one in members}


def as_remembered(table, screens):
    id = table.gm.member.campaign_id
    return shown(campaign_in(memory.current(id), id), screens)


def as_stored(table, screens):
    return shown(Campaign.objects.get(pk=table.gm.member.campaign_id), screens)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(2))
def test_after_any_command_the_screens_are_those_of_the_database(table, gm, player, friend, seed):
    random, hero = Random(seed), table.heroes[player]
    screens = f"table:{table.id}", "home", f"sheet:{hero.pk}"
    commands = [
        lambda: answer(table, random),
        lambda: answer(table, random),
        lambda: overrule(table, random),
        lambda: gm.command("undo", table.id, stamp=table.fight.stamp),
        lambda: gm.command("redo", table.id, stamp=table.fight.stamp),
        lambda: gm.command("go-on", table.id),
        lambda: gm.command("pilot-foes", table.id, **random.choice([{}, {"on": "1"}])),
        lambda: player.command("chat", text=random.choice(["Hello", "/w Quill psst", "/gmroll d6"])),
        lambda: gm.command("party-procedure", "check", who=hero.piece, ability="mind", mark=8, situational=0),
        lambda: friend.command("new-character", ready="wick"),
    ]
    for _ in range(40):
        random.choice(commands)() if table.fight.is_open else table.undo()
        assert as_remembered(table, screens) == as_stored(table, screens)


def test_a_move_and_its_push_read_nothing_back(table, player):
    screens, hero = [f"table:{table.id}"], table.piece(player)
    table.until("segment", hero).send(player, "mark-fight", tool="point", points="1,1")
    as_remembered(table, screens)
    token = table.token(hero)
    with CaptureQueriesContext(connection) as queries:
        table.send(player, "answer", token=token)
        as_remembered(table, screens)
    read = {query["sql"].partition(" FROM ")[2].split()[0] for query in queries if query["sql"].startswith("SELECT")}
    # The members are read by this test itself.
    assert read - {'"django_session"'} == {'"campaigns_member"'}


def test_a_command_that_fails_leaves_nothing_in_the_memory(table, gm):
    before = as_remembered(table, ["home"])

    def fail():
        with commanding(gm.member.campaign_id) as campaign:
            log.note(campaign, "Never said.")
            campaign.switches.append("knockdown")
            raise Illegal("No.")

    with pytest.raises(Illegal):
        fail()
    assert as_remembered(table, ["home"]) == before
    assert campaign_in(memory.current(gm.member.campaign_id), gm.member.campaign_id).switches == []


def test_a_write_outside_any_command_is_not_missed(table, player):
    screens = [f"table:{table.id}"]
    before = as_remembered(table, screens)
    Character.objects.update(dice="typed")
    assert before != as_remembered(table, screens) == as_stored(table, screens)


def test_a_command_on_another_process_is_not_missed(table, gm, player):
    """Its news is lost here, so only the version tells."""
    id, hero = gm.member.campaign_id, table.piece(player)
    as_remembered(table, [f"table:{table.id}"])
    behind, token = memory.current(id), table.token(hero)
    table.answer(player, hero)
    memory.replace(id, memory.current(id), behind)
    table.send(player, "answer", token=token, expect=409)


def test_a_value_that_follows_a_columns_rewrites_outlasts_other_writes(table, gm):
    inputs = memory.rewrites_of(LogEntry, "undone")

    def outlasts(write):
        with commanding(gm.member.campaign_id) as campaign:
            campaign.memory.put("value", inputs, True)
            write(campaign)
            return bool(campaign.memory.peek("value"))

    assert outlasts(lambda campaign: log.note(campaign, "A new line."))
    assert outlasts(lambda campaign: campaign.log.update(mark=0))
    assert not outlasts(lambda campaign: campaign.log.update(undone=True))
    assert not outlasts(lambda campaign: campaign.log.all().delete())


@pytest.mark.parametrize("event", ["arrives", "renews"])
def test_someone_at_another_table_leaves_this_ones_memory_alone(table, gm, other_gm, event, monkeypatch):
    monkeypatch.setattr("campaigns.accounts.devices.RENEW_EVERY", timedelta(seconds=-1))
    id = gm.member.campaign_id
    for visitor, is_kept in (other_gm, True), (gm, False):
        before = memory.current(id)
        if event == "arrives":
            arriving.send(None, member_id=visitor.member.pk, screen="home", is_here=False)
        else:
            visitor.visit("log")
        assert (memory.current(id) is before) == is_kept
