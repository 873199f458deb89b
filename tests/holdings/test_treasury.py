from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

from django.db import connection

from tests.acts import take_back
from tests.characters.party import fresh
from tests.forms import words
from tests.things import add_to_stash, carried, stashed, thing

WRITTEN = ("id", "person", "reason", "source", "destination", "coins", "act")


def test_money_is_conserved(home, gm, brannoch, maren):
    random, heroes, tally, written = Random(2), (brannoch, maren), Counter(), []
    opening = {hero.piece: hero.profile.purse for hero in heroes}
    home.add("asset", "Mill", income=9)
    home.add("asset", "Guards", upkeep=14)
    for _ in range(60):
        campaign, deed = home.campaign, random.choice(["move", "move", "move", "reverse", "advance", "undo"])
        if deed == "reverse" and written:
            response = take_back(gm, campaign.acts.get(pk=random.choice(written)["act"]))
        elif deed == "undo" and campaign.day > 1:
            response = home.undo()
        elif deed == "advance":
            response = gm.command("advance", days=random.randint(4, 15))
        else:
            deed, response = "move", home.move(*random.sample(["world", "party", *opening], 2), random.randint(1, 25))
        rows = list(campaign.ledger.values(*WRITTEN))
        assert response.status_code in (200, 204, 400, 409, 422)
        assert (rows[: len(written)] if response.status_code < 300 else rows) == written
        tally[deed] += response.status_code < 300
        written, books = rows, Counter(opening)
        for row in campaign.ledger.standing().values():
            books[row["source"]] -= row["coins"]
            books[row["destination"]] += row["coins"]
            assert all(row[key] for key in ("day", "person", "reason"))
        held = {hero.piece: fresh(hero).profile.purse for hero in heroes} | {"party": home.purse}
        assert min(held.values()) >= 0
        assert held == {account: books[account] for account in held}
        assert sum(held.values()) + books["world"] == sum(opening.values())
    assert set(+tally) == {"move", "reverse", "advance", "undo"}


def test_two_people_cannot_both_spend_the_last_coins(transactional_db, home, player, friend):
    home.edit("charter", players_decide="on")
    home.fund(10)
    together = Barrier(2)

    def spend(visitor):
        try:
            together.wait(10)
            return home.move("party", "world", 10, by=visitor).status_code < 300
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(spend, (player, friend))) == [False, True]
    assert (home.purse, home.campaign.ledger.count()) == (0, 2)


def test_things_go_to_and_from_the_stash(home, gm, player, brannoch):
    add_to_stash(gm, "Silver  cup", count=3)
    stashed(gm, "Silver cup").save(take=brannoch.piece, count=2)
    assert (home.stash, "Silver cup ×2" in carried(brannoch)) == ({"Silver cup": 1}, True)
    thing(player, brannoch, "Silver cup").save(give="party")
    assert (home.stash, "Silver cup" in carried(brannoch)) == ({"Silver cup": 2}, True)


def test_a_player_asks_for_a_thing_for_their_own_character_and_throws_none_away(home, gm, player, brannoch, maren):
    add_to_stash(gm, "Silver cup")
    assert stashed(player, "Silver cup").send(take=maren.piece).status_code == 400
    assert stashed(player, "Silver cup").send(drop=1).status_code == 400
    stashed(player, "Silver cup").save(take=brannoch.piece)
    assert home.stash == {"Silver cup": 1}


def test_a_transfer_happens_whole_or_not_at_all(home, brannoch):
    home.fund(10)
    assert "1 short" in home.move("party", brannoch.piece, 11).text
    assert (home.purse, fresh(brannoch).document) == (10, brannoch.document)


def test_a_player_takes_from_neither_the_world_nor_a_friend(home, player, brannoch, maren):
    for source in ("world", maren.piece):
        assert home.move(source, brannoch.piece, 1, by=player).status_code == 422
    assert not home.campaign.ledger.exists()


def test_a_mistake_is_taken_back_once_and_by_the_gm(home, gm, player):
    home.fund(10)
    act = home.campaign.ledger.get().act
    assert take_back(player, act).status_code == 403
    take_back(gm, act)
    assert take_back(gm, act).status_code == 409
    assert (home.purse, home.campaign.ledger.count(), "Taken back" in words(player.visit("treasury"))) == (0, 1, True)


def test_the_ledger_and_the_chronicle_page_back(home, gm, monkeypatch):
    monkeypatch.setattr("holdings.panels.base.PAGE_LINES", 2)
    home.fund(3)
    for name in ("First", "Second", "Third"):
        home.build(name, cost=1)
    for page, back in (("treasury", 1), ("chronicle", 2)):
        latest, earlier = words(gm.visit(page)), words(gm.get(gm.url(page), {"back": back}))
        assert ["First" in latest, "Earlier" in latest, "First" in earlier, "Later" in earlier] == [0, 1, 1, 1]
