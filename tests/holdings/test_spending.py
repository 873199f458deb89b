from io import BytesIO

from files.archive.importing import import_campaign
from holdings import records
from tests.characters.party import answer, owed
from tests.files.lived_in import archive_of
from tests.forms import words


def test_a_proposal_waits_for_the_gm_unless_players_decide(home, player, spectator):
    home.fund(30)
    well, wall = (home.add("project", name, player, cost=20) for name in ("Well", "Wall"))
    home.act(well, "start", player, expect=409)
    home.edit("charter", players_decide="on")
    home.act(well, "start", spectator, expect=403)
    home.act(well, "start", player)
    home.act(well, "start", expect=409)
    home.act(wall, "start", player, expect=400)
    assert (home.purse, home.all_records[well].status, home.all_records[wall].status) == (10, "under way", "proposed")


def test_a_project_cannot_promise_an_income_that_nothing_would_earn(home, player):
    beacon = {"name": "Beacon", "cost": 80, "days": 10, "count": 1, "upkeep": 0, "spaces": 0, "income": 12}
    assert "Only a facility, staff or stock" in player.command("new-record", "project", **beacon).text
    project = home.add("project", "Beacon", player, income=12, adds="facility")
    assert home.all_records[project].income == 12


def test_a_project_stored_with_an_idle_income_works_and_promises_nothing(home, gm):
    row = home.campaign.records.get(slug=(beacon := home.add("project", "Beacon", cost=20, days=1)))
    row.document |= {"income": 12}
    row.save()
    copy = import_campaign(BytesIO(archive_of(gm)), gm.member.account).campaign
    assert records.load_records(copy)[beacon].income == 12
    assert "will have no income" in words(gm.visit("stronghold"))
    assert "12 silver" not in home.pages(gm)
    home.edit(beacon, name="Lamp")
    home.fund(20)
    home.act(beacon, "start")
    home.advance(1)
    home.edit(beacon, name="Old lamp")
    assert (home.all_records[beacon].name, home.all_records[beacon].status) == ("Old lamp", "finished")
    assert "12 silver" not in home.pages(gm)


def test_deleting_a_record_from_its_own_page_leads_to_its_list(home, gm):
    for kind in "settlement", "shop":
        key = home.add(kind, "Saltby")
        headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{gm.url(kind, key)}"}
        assert gm.post(gm.url("delete-record", key), headers=headers)["HX-Redirect"] == gm.url(f"{kind}s")


def test_players_write_nothing_but_proposals(home, player):
    for route in (("new-record", "asset"), ("edit-record", "charter"), ("delete-record", "stronghold"), ("advance",)):
        assert player.command(*route, name="Mine", days=1).status_code == 403


def test_building_takes_a_free_space_and_authority(home):
    home.build("Forge", adds="facility")
    assert "no usable space" in home.act(home.add("project", "Library", adds="facility"), "start", expect=400).text
    tower = home.add("project", "Tower", at=home.add("settlement", "Town"))
    assert "settlements that it governs" in home.act(tower, "start", expect=400).text


def test_damage_repair_and_reinforcement(home, gm, player, brannoch, dice):
    gate = home.add("component", "Gate")

    def strike(damage):
        home.act(gate, "damage", damage=damage, interaction="none", braced="on", cause="A ram")
        return home.all_records[gate].marks

    def work(action, face):
        dice[:] = [face, face]
        home.act(gate, action, player, worker=brannoch.piece, equipped="on", brace=6)
        if owed(player):
            answer(player)
        return home.all_records[gate].marks

    assert [strike(8), strike(90), work("repair", 1), work("repair", 6)] == [0, 1, 1, 0]
    assert [work("reinforce", 6), strike(14), strike(15), strike(15), strike(15)] == [0, 0, 1, 2, 3]
    home.act(gate, "repair", expect=409)
    home.build("A new gate", rebuilds=gate, days=1)
    home.advance(1)
    assert (home.all_records[gate].marks, home.all_records[gate].braces) == (0, ())


def test_a_repair_needs_someone_to_do_it(home, player):
    gate = home.add("component", "Gate", marks=1)
    assert "a living character" in player.visit("act", gate, "repair").text
