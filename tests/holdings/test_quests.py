from tests.acts import take_back
from tests.characters.party import fresh, kill
from tests.forms import words


def test_a_quest_pays_the_living_once(home, gm, player, brannoch, maren):
    quest = home.add("quest", "Wolves", reward=25)
    kill(gm, maren)
    home.act(quest, "completed", player, expect=409)
    home.act(quest, "completed")
    home.edit(quest, reward=50, status="open")
    home.act(quest, "completed", expect=409)
    assert [fresh(hero).profile.purse - hero.profile.purse for hero in (brannoch, maren)] == [25, 0]


def test_a_quests_coin_and_things_come_and_go_as_one_act(home, gm, player, brannoch):
    quest = home.add("quest", "Wolves", reward=25, things="2 longswords\r\n\r\nDeed to the mill")
    assert "For the stash 2 longswords, Deed to the mill" in words(player.visit("authority"))
    home.act(quest, "completed")
    assert home.stash == {"Longsword": 2, "Deed to the mill": 1}
    assert take_back(gm).status_code == 204
    assert (home.stash, home.all_records[quest].status, fresh(brannoch).document) == ({}, "open", brannoch.document)
    home.act(quest, "failed")
    assert home.stash == {}


def test_a_quest_that_fails_or_has_nobody_to_pay_pays_nothing(home):
    quest = home.add("quest", "Wolves", reward=25)
    assert "Nobody living" in home.act(quest, "completed", expect=400).text
    home.act(quest, "failed")
    assert (home.all_records[quest].status, home.campaign.ledger.count()) == ("failed", 0)


def test_commissions_widen_the_partys_reach(home, player):
    town, port = home.add("settlement", "Town", tier=2), home.add("settlement", "Port")
    realm = home.add("realm", "March", settlements=[town, port])
    commission = home.add("commission", "Wardens", grants=town)
    home.act(commission, "completed", expect=409)
    home.act(commission, "accepted", player)
    home.act(commission, "completed", player, expect=409)
    home.act(town, "defend", expect=409)
    assert home.all_records.reach == "Stronghold"
    home.act(commission, "completed")
    assert (home.all_records.reach, home.all_records.governed) == ("Settlement", {town})
    home.govern(realm)
    assert (home.all_records.reach, home.all_records.can_defend(port), home.all_records[town].tier) == (
        "Realm",
        True,
        2,
    )


def test_office_and_property_pass_separately(home, gm, player, brannoch, maren):
    office = home.add("office", "Warden", holder=brannoch.piece, successor=maren.piece)
    farm = home.add("property", "Farm", holder=brannoch.piece)
    home.act(office, "succeed", expect=409, heir=maren.piece)
    kill(gm, brannoch)
    assert "Warden Vacant" in words(player.visit("authority"))
    home.act(office, "succeed", expect=422, heir=brannoch.piece)
    home.act(office, "succeed", heir=maren.piece)
    assert "Farm Unclaimed" in words(player.visit("authority"))
    home.act(farm, "succeed", heir=maren.piece)
    assert [line.cause for line in home.campaign.chronicle.all()[:2]] == ["A new claim", "The agreed successor"]
    assert home.all_records[office].holder == home.all_records[farm].holder == maren.piece


def test_standing_changes_only_for_a_cause(home, player):
    town = home.add("settlement", "Town")
    assert "Say what changed the Reputation" in words(home.editing(town).send(reputation=2))
    assert home.editing(town).send(reputation=6, cause="Too much").status_code == 422
    home.edit(town, reputation=2, cause="Saved the mill")
    assert "Reputation 0 → 2. (Saved the mill)" in words(player.visit("settlement", town))
