"""Each kind of thing that waits is listed for those who can do it, and goes when it is done."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.creation import create_campaign
from campaigns.models import Act
from play.models import Procedure
from rules.common.features import Person
from tests.acts import take_back
from tests.campaigns.visitors import Visitor
from tests.characters.party import answer, fresh, put, take
from tests.evenings.inbox.test_inbox import waiting
from tests.forms import OpenForm
from tests.holdings.stewards import Steward
from tests.places.delves import Delve


def texts(visitor, prefix=""):
    return [one.text for one in waiting(visitor, prefix)]


def test_a_roll_waits_for_weeks_and_holds_up_nobody_elses(gm, player, friend):
    for visitor, slug in ((player, "brannoch"), (friend, "maren")):
        character = take(visitor, slug)
        OpenForm(gm, gm.url("ask-check")).save(whom=[character.piece], reason="To climb")
    Procedure.objects.update(created=timezone.now() - timedelta(days=22))
    assert [len(waiting(one, "roll")) for one in (gm, player, friend)] == [0, 1, 1]
    answer(friend)
    page = player.visit("inbox").text
    assert texts(player) == ["A roll for Brannoch: Mind (To climb)."]
    assert ("A roll for Brannoch" in page, "3\xa0weeks ago" in page, waiting(friend, "roll")) == (True, True, [])
    answer(player)
    assert waiting(player, "roll") == []


def test_a_check_that_a_player_offers_is_a_request(gm, player):
    take(player, "brannoch")
    OpenForm(player, player.url("ask-check")).save(reason="To climb", offer="1")
    assert [(one.text, one.kind) for one in waiting(gm)] == [("Pip asks to make a check (To climb).", "request")]
    assert waiting(player) == []


def test_a_request_is_approved_from_the_inbox_and_returns_if_that_is_taken_back(gm, player):
    home = Steward(gm)
    home.fund(10)
    home.move("party", take(player, "brannoch").piece, 4, by=player)
    Act.objects.update(created=(then := timezone.now() - timedelta(days=9)))
    (request,) = waiting(gm)
    assert (request.since, waiting(player, "request")) == (then, [])
    gm.post(dict(request.commands)["Approve"])
    assert (home.purse, waiting(gm)) == (6, [])
    take_back(gm)
    assert waiting(gm) == [request]


def test_loot_waits_for_players_only_once_they_can_see_it(gm, player, campaign):
    gm.command("lay-out-loot", name="A chest", coins=31, things="")
    assert waiting(player) == []
    gm.command("show-loot", campaign.holders.get(kind="loot").key)
    assert texts(player) == ["There is loot to share: A chest."]


def test_a_places_prompt_waits_for_the_gm_alone(gm, player):
    delve = Delve(gm, {player: ("brannoch", (4, 5))}, features=(Person(id="odo", at=(5, 5), name="Odo & <i>"),))
    delve.send(player, "use-feature", do="talk", id="odo", piece=delve.piece(player))
    assert (texts(gm), texts(player, "place")) == (["Brannoch wants to talk to Odo & <i>."], [])
    delve.send(gm, "rule-on-feature", do="end-talk", id="odo")
    assert waiting(gm) == []


@pytest.mark.parametrize(
    ("system", "granted", "noun"),
    [("steel-age", "skill_points", "skill points"), ("percentile", "advances_granted", "advances")],
)
def test_an_award_waits_to_be_spent(owner, system, granted, noun):
    gm = Visitor(create_campaign("Anywhere", system, owner))
    starters = gm.member.campaign.system.starters
    character = take(gm, next(id for id, one in starters.items() if one.kind == "ready-made"))
    gm.member.campaign.characters.update(player=gm.member)
    assert waiting(gm) == []
    put(gm, character, **{granted: getattr(fresh(character).sheet, granted) + 3})
    assert texts(gm) == [f"{character.name} has 3 {noun} to spend."]


def test_a_stunt_waits_for_the_gm_in_the_players_words(gm, player):
    character = take(player, "brannoch")
    OpenForm(player, player.url("try-stunt")).save(who=character.piece, text="Swing across")
    assert [(one.text, one.kind) for one in waiting(gm)] == [("Brannoch tries a stunt: “Swing across”", "request")]


def test_a_declined_request_waits_for_its_player_until_that_is_taken_back(gm, player, friend):
    home, piece = Steward(gm), take(player, "brannoch").piece
    home.fund(10)
    home.move("party", piece, 4, by=player)
    decline = dict(waiting(gm)[0].commands)["Decline"]
    gm.post(decline)
    assert [len(waiting(one, "question")) for one in (gm, player, friend)] == [0, 1, 0]
    assert "Declined." in player.visit("inbox").text
    take_back(gm)
    assert waiting(player, "question") == []
    player.post(decline)
    assert (waiting(gm), waiting(player, "question")) == ([], [])
