import pytest

from tests.acts import last_act, take_back
from tests.forms import words
from tests.holdings.shopping import Store, purse_of, selling, waiting
from tests.things import add_thing, add_to_stash, carried, stashed, thing


@pytest.fixture
def smithy(home):
    home.fund(15)
    return Store(home).stock("Lamp", price=10, count=2)


def approve(home, by=None):
    return (by or home.gm).command("approve-request", waiting(home)[0])


def test_a_players_spending_waits_for_approval(home, gm, player, brannoch):
    home.fund(10)
    for verdict, left in (("decline-request", 10), ("approve-request", 6)):
        home.move("party", brannoch.piece, 4, by=player)
        assert (home.purse, "Waiting for the GM" in words(player.visit("treasury"))) == (10, True)
        assert approve(home, player).status_code == 403
        (asked,) = waiting(home)
        assert [gm.command(verdict, asked).status_code, gm.command("approve-request", asked).status_code] == [204, 409]
        assert home.purse == left
    assert home.campaign.ledger.last().person == "Pip"


def test_the_partys_purse_is_asked_on_any_page_and_approval_is_one_act(home, smithy, gm, player, friend, brannoch):
    smithy.buying(player, "Lamp").save(way="party")
    assert "asked for that already" in smithy.buying(player, "Lamp").send(way="party").text
    asking = "Pip asks to buy a Lamp at The smithy for Brannoch, with 10 silver of the party's"
    assert [page for page in ("campaign", "journal", "catalogue") if asking not in words(gm.visit(page))] == []
    assert "Withdraw" not in words(friend.visit("journal"))
    approve(home)
    assert (home.purse, smithy.left, last_act(gm).title) == (5, {"Lamp": 1}, "Brannoch buys a Lamp")
    assert ("Lamp" in carried(brannoch), waiting(home)) == (True, [])
    take_back(gm)
    assert (home.purse, smithy.left, "Lamp" in carried(brannoch), len(waiting(home))) == (15, {"Lamp": 2}, False, 1)


def test_one_that_cant_be_met_is_refused_when_it_is_made(home, smithy, player, brannoch):
    assert "5 short" in smithy.buying(player, "Lamp").send(way="party", count=2).text
    assert " short." in smithy.buying(player, "Lamp").send(way="named", price=10**6).text
    assert "1 short" in home.move("party", brannoch.piece, 16, by=player).text
    assert waiting(home) == []


def test_the_gm_is_shown_why_one_has_become_impossible(home, smithy, gm, player, brannoch):
    add_to_stash(gm, "Silver cup")
    add_thing(gm, brannoch, "Iron ore")
    smithy.buying(player, "Lamp").save(way="party")
    stashed(player, "Silver cup").save(take=brannoch.piece)
    selling(player, brannoch, "Iron ore").save(way="named", price=5)
    home.move("party", "world", 6)
    stashed(gm, "Silver cup").save(drop=1)
    thing(player, brannoch, "Iron ore").save(drop=1)
    reasons = [
        "holds 9 silver, which is 1 short",
        "The stash has no Silver cup",
        "Brannoch no longer has Iron ore",
    ]
    page = words(gm.visit("journal"))
    for asked, reason in zip(waiting(home), reasons, strict=True):
        assert (reason in page, reason in gm.command("approve-request", asked).text) == (True, True)


def test_only_whoever_asked_withdraws_it(home, smithy, player, friend, brannoch):
    smithy.buying(player, "Lamp").save(way="party")
    home.campaign.members.filter(name="Quill").update(name="Pip")
    (asked,) = waiting(home)
    assert [one.command("decline-request", asked).status_code for one in (friend, player)] == [403, 204]
    assert waiting(home) == []


def test_a_named_price_waits_even_where_players_decide(home, smithy, gm, player, brannoch):
    home.edit("charter", players_decide="on")
    smithy.buying(player, "Lamp").save(way="party")
    purse = purse_of(brannoch)
    selling(player, brannoch, "Lamp").save(way="named", price=1_000_000)
    assert "Brannoch's Lamp at The smithy for 1,000,000 silver (the usual price is 5)" in words(gm.visit("journal"))
    gm.command("decline-request", *waiting(home))
    selling(player, brannoch, "Lamp").save(way="named", price=8)
    assert (purse_of(brannoch), home.purse) == (purse, 5)
    approve(home)
    smithy.buying(player, "Lamp").save(way="named", price=7, count=2)
    assert (purse_of(brannoch), smithy.left) == (purse + 8, {"Lamp": 2})
    approve(home)
    assert (purse_of(brannoch), smithy.left, "Lamp ×2" in carried(brannoch)) == (purse + 1, {"Lamp": 0}, True)


def test_a_player_can_have_only_so_many_waiting(home, player, brannoch, monkeypatch):
    monkeypatch.setattr("holdings.requests.MAX_WAITING", 2)
    home.fund(10)
    assert [home.move("party", brannoch.piece, coins, by=player).status_code for coins in (1, 2, 3)] == [204, 204, 400]
