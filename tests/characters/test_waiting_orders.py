from rules.registry import SYSTEMS
from steelage.demo import make_demo
from tests.campaigns.visitors import Visitor
from tests.characters.party import fresh, order, roll, section
from tests.forms import words


def test_lw_60_an_advance_waits_until_ones_own_turn_is_over(db):
    gm, players, _ = make_demo(SYSTEMS["last-war"])
    replies = []
    for member in players[:2]:
        hero = member.characters.get()
        section(Visitor(gm), hero, "tallies").save({"sheet.tallies.ward": 20})
        replies.append(roll(Visitor(member), hero, "advance").send(skill="ward"))
    assert "Wait until Aldith's turn or roll is over" in words(replies[0])
    assert replies[1].status_code == 200
    assert fresh(hero).sheet.tallies["ward"] < 20


def test_harm_starts_with_nobody_ticked(gm, brannoch):
    assert "whom" not in order(gm, "harm").values
    assert order(gm, "rest").values["whom"] == [brannoch.piece]
