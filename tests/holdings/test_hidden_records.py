"""What an adventure brings, or the GM prepares in hiding, is the GM's until it is revealed."""

import pytest

from steelage.demo import FIRST_ADVENTURE
from tests.acts import last_act, take_back
from tests.files.lived_in import upload
from tests.forms import words


def everything_read_by(visitor, home):
    pages = ("holdings", "stronghold", "settlements", "shops", "authority", "treasury", "chronicle")
    responses = [visitor.visit(name) for name in (*pages, "log", "campaign", "inbox", "catalogue-csv")]
    responses += [visitor.visit("new-record", "project"), visitor.get(visitor.url("catalogue"), {"q": "cutlass"})]
    responses += [visitor.visit("settlement", one.slug) for one in home.campaign.records.filter(kind="settlement")]
    return " ".join(words(response) for response in responses)


def test_an_adventures_records_and_entries_wait_for_the_gm(home, gm, player):
    assert upload(gm, gm.url("import-adventure"), FIRST_ADVENTURE.read_bytes()).status_code == 200
    ids = {one.name: id for id, one in home.all_records.items()}
    names = "Saltby", "Orrow", "reeve's silver", "Wardens", "sea wall", "Gannet", "wreckers", "Pilot"

    def known():
        read = everything_read_by(player, home)
        return [name for name in names if name in read]

    assert known() == []
    home.act(ids["Wardens of the Bell"], "accepted", by=player, expect=404)
    home.act(ids["Mother Gannet's chandlery"], "open")
    home.act(ids["Wardens of the Bell"], "reveal")
    gm.command("reveal-entry", "weapon", "pilots-cutlass")
    assert known() == ["Saltby", "Orrow", "Wardens", "sea wall", "Gannet", "Pilot"]
    assert take_back(gm, last_act(gm, changes__record=ids["Wardens of the Bell"])).status_code < 300
    assert {one.name for one in home.all_records.known.values()} == {
        *("Who decides", "The party's home", "Saltby", "Mother Gannet's chandlery")
    }


@pytest.mark.parametrize("is_hidden_first", [True, False])
def test_what_stands_in_a_hidden_settlement_is_hidden_and_earns_nothing(home, player, is_hidden_first):
    town = home.add("settlement", "Mirefoot", is_hidden="on" if is_hidden_first else None)
    mill = home.add("asset", "The bone mill", at=town, income=5)
    if not is_hidden_first:
        home.edit(town, is_hidden="on")
    home.advance(7)
    assert (home.purse, home.all_records[mill].is_hidden) == (0, True)
    assert player.visit("settlement", town).status_code == 404
    home.edit(town, is_hidden=None)
    home.advance(7)
    assert home.purse == 5
    assert "The bone mill" in words(player.visit("settlement", town))


def test_a_known_record_doesnt_name_a_hidden_one(home, player):
    lair, road = home.add("settlement", "Wyrmhold", is_hidden="on"), home.add("route", "The north road")
    home.edit(road, end=lair)
    home.add("office", "Wyrmward", is_hidden="on")
    read = everything_read_by(player, home)
    assert "The north road" in read
    assert "Wyrm" not in read


def test_completing_a_hidden_quest_reveals_it(home, player):
    home.act(home.add("quest", "Rats", is_hidden="on"), "completed")
    assert "Rats Completed" in words(player.visit("authority"))


@pytest.mark.parametrize("is_hidden", ["on", None])
def test_a_fulfilled_commission_reveals_what_it_grants_once(home, player, is_hidden):
    town = home.add("settlement", "Mirefoot", is_hidden="on", income=5)
    job = home.add("commission", "Drain the fen", grants=town)
    home.act(job, "accepted")
    home.edit(job, is_hidden=is_hidden)
    home.act(job, "completed")
    home.advance(7)
    assert home.purse == 5
    assert words(player.visit("chronicle")).count("learns of Mirefoot") == 1
