"""“Since you were here”."""

from datetime import timedelta

import pytest
from django.db.models import F

from campaigns.waiting import waiting_for
from evenings.recaps.attendance import arrive, attend
from evenings.recaps.models import Attendance
from tests.acts import take_back
from tests.characters.party import harm, order, take
from tests.evenings.test_recaps import end
from tests.forms import words
from tests.holdings.stewards import Steward


def come(visitor, screen="home", after_hours=0, is_here=False):
    """Open a page, and give the card's words."""
    Attendance.objects.filter(member=visitor.member).update(seen=F("seen") - timedelta(hours=after_hours))
    arrive(visitor.member.pk, screen, is_here)
    return words(visitor.visit("since"))


def share_a_recap(gm, quest="Wolves"):
    Steward(gm).add("quest", quest)
    gm.command("share-recap", (page := end(gm)).pk)
    return page


@pytest.fixture
def hero(player):
    hero = take(player, "brannoch")
    assert come(player) == ""
    return hero


def test_whoever_comes_back_is_told_in_sum_until_they_dismiss_it(gm, player, hero):
    home, health = Steward(gm), hero.status.meters[0].value
    harm(gm, hero, damage=1), harm(gm, hero, damage=2), harm(gm, hero, damage=1)
    take_back(gm)
    home.act(home.add("quest", "Rats", reward=25), "completed")
    page = share_a_recap(gm)
    order(gm, "check").save(whom=[hero.piece])
    card = come(player, after_hours=72)
    assert page.title in card
    assert waiting_for(player.member)[0].text in card
    assert f"{hero.name} gained 25 silver." in card
    assert f"{health} → {health - 3}" in card
    assert come(player) == card
    player.command("dismiss-since")
    assert come(player) == come(player, after_hours=72) == ""


def test_it_is_not_for_a_reload_or_for_someone_who_missed_nothing(gm, player, hero):
    harm(gm, hero, damage=1)
    assert come(player) == ""
    page = share_a_recap(gm)
    assert come(player, is_here=True) == ""
    assert come(player, f"journal:{page.pk}") == ""
    harm(gm, hero, damage=1)
    attend(player.member.pk)
    assert come(player, after_hours=170) == ""


def test_a_recap_is_listed_once_shared_and_until_read(gm, player, hero):
    Steward(gm).add("quest", "Rats")
    page = end(gm)
    assert come(player, after_hours=5) == ""
    gm.command("share-recap", page.pk)
    assert page.title in come(player)
    assert come(player, f"journal:{page.pk}") == ""


def test_a_socket_is_what_says_that_someone_has_come_back(gm, player, hero, watch):
    share_a_recap(gm)
    assert player.url("since") in watch(player).recv(5)
