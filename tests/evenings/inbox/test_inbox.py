"""What waits for each member, and questions to the GM."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.acts.commands import campaign_in
from campaigns.memory import Memory
from campaigns.models import Act, LogEntry, Member, SeatClaim
from campaigns.waiting import waiting_for
from evenings.inbox.models import Question
from tests.play.tables import Table, foe


def waiting(visitor, prefix=""):
    return [one for one in waiting_for(Member.objects.get(pk=visitor.member.pk)) if one.key.startswith(prefix)]


def count(visitor):
    return len(waiting(visitor))


@pytest.fixture
def duel(gm, player, seeded):
    return Table(gm, {player: ("brannoch", (2, 2))}, foe("bandit", (3, 2))).until("declare")


def test_a_move_waits_until_it_is_made_and_again_after_undo(duel, gm, player, friend, spectator):
    assert [len(waiting(one, "move")) for one in (gm, player, friend, spectator)] == [1, 1, 0, 0]
    (before,) = waiting(player, "move")
    duel.answer(gm, duel.foes[0])
    assert (waiting(gm, "move"), waiting(player, "move")) == ([], [before])
    duel.undo()
    assert len(waiting(gm, "move")) == 1


def test_a_move_that_has_waited_for_days_says_so_and_can_be_made(duel, gm, player):
    LogEntry.objects.update(created=timezone.now() - timedelta(days=5, hours=1))
    gm.command("chat", text="/gmroll 1d6")
    page = player.visit("inbox").text
    assert "Your move in “Test fight”" in page
    assert "5\xa0days ago" in page
    duel.answer(player, duel.piece(player))
    assert waiting(player, "move") == []


def test_counting_again_after_a_move_asks_the_database_nothing(duel, gm, player, django_assert_num_queries):
    known = Memory()
    members = list(Member.objects.filter(pk__in=[gm.member.pk, player.member.pk]))
    for member in members:
        member.campaign = campaign_in(known, member.campaign_id)
        waiting_for(member)
    resolver = known.peek(("resolver", duel.id))
    characters = known.peek("characters")
    known.forget(["play_revision", "play_fight", "characters_character"])
    # A move leaves these in the memory.
    known.put(("resolver", duel.id), frozenset(), resolver)
    known.put("characters", frozenset(), characters)
    with django_assert_num_queries(0):
        assert all(waiting_for(member) for member in members)


def test_a_question_stays_open_until_its_answer_is_read(gm, player, friend):
    assert player.command("ask-gm", question="Is the <b>ferry</b> running?\r\nAnd when?").status_code == 200
    Question.objects.update(asked=timezone.now() - timedelta(days=40))
    key = Question.objects.get().key
    assert [count(gm), count(player), count(friend)] == [1, 0, 0]
    assert "Is the &lt;b&gt;ferry&lt;/b&gt; running?<br>And when?" in gm.visit("inbox").text
    assert player.command("put-question-away", key).status_code == 409
    answers = [gm.command("answer-question", key, answer=text).status_code for text in (" ", "At dawn.", "Never.")]
    assert answers == [400, 204, 409]
    assert [count(gm), count(player), count(friend)] == [0, 1, 0]
    assert player.command("put-question-away", key, withdraw="").status_code == 409
    assert [one.command("put-question-away", key).status_code for one in (friend, gm, player)] == [409, 409, 204]
    assert (count(player), "At dawn." in player.visit("inbox").text) == (0, True)
    assert not re.search("ferry|At dawn", friend.visit("inbox").text + friend.visit("log").text)
    assert not Act.objects.exists()


def test_a_question_can_be_withdrawn_and_has_limits(gm, player, monkeypatch):
    monkeypatch.setattr("evenings.inbox.questions.MAX_OPEN", 2)
    assert "the limit is 2,000" in player.command("ask-gm", question="x" * 2001).text
    assert [player.command("ask-gm", question=text).status_code for text in "aabc"] == [200, 409, 200, 400]
    key = Question.objects.first().key
    player.command("put-question-away", key, withdraw="")
    assert (count(gm), "withdrawn" in gm.command("answer-question", key, answer="Yes").text) == (1, True)


def test_a_seat_claim_waits_for_the_gm_until_it_lapses(campaign, gm, player, monkeypatch):
    expires = timezone.now() + timedelta(minutes=5)
    SeatClaim.objects.create(
        invitation=campaign.invitations.first(), member=player.member, code="1234", expires=expires
    )
    gm.member.campaign = campaign_in(Memory(), campaign.pk)
    assert (len(waiting_for(gm.member)), count(player)) == (1, 0)
    monkeypatch.setattr(timezone, "now", lambda: expires)
    assert waiting_for(gm.member) == []


def test_an_old_answer_can_still_be_read_by_its_asker(campaign, gm, player, friend):
    for number in range(21):
        answered = {"answer": f"Answer {number}.", "answered": timezone.now(), "is_closed": True}
        campaign.questions.create(asker=player.member, text="Why?", **answered)
    assert player.url("answered-questions") in player.visit("inbox").text
    assert ["Answer 0." in one.visit("answered-questions").text for one in (gm, player, friend)] == [True, True, False]
