"""Taking something back tells players no more than they had seen."""

import pytest

from tests.play.tables import Table, foe
from tests.play.test_undo import harm


@pytest.fixture
def ambush(gm, player, seeded):
    return Table(gm, {player: ("brannoch", (2, 2))}, foe("bandit", (3, 2)), foe("war-hound", (12, 6), hidden=True))


def whole_log(visitor):
    return visitor.get(visitor.url("log")).text


def test_an_undone_reveal_leaves_no_name_in_the_players_log(ambush, gm, player):
    ambush.rule("veil", whom=ambush.foes[1], hiding="none")
    harm(ambush, ambush.foes[1], 1)
    ambush.undo()
    assert "takes back “War hound" in whole_log(player)
    ambush.undo()
    assert "War hound" not in whole_log(player) + ambush.stage(player)
    assert ambush.texts(gm=False)[-1].endswith("takes back the last move.")
    assert "takes back “War hound comes out of hiding.”" in whole_log(gm)
    ambush.redo()
    assert "War hound comes out of hiding." in ambush.texts(gm=False)


@pytest.mark.parametrize(
    "act",
    [
        lambda table: harm(table, table.foes[1], 1),
        lambda table: table.rule("place", who=table.foes[1], square="N2"),
        lambda table: table.rule("remove", who=table.foes[1]),
        lambda table: table.send(table.gm, "set-roll", who=table.foes[1], faces="6 6"),
        lambda table: table.send(table.gm, "bring-in", foe="poacher", count=1, hidden="on"),
    ],
)
def test_undoing_and_redoing_an_act_on_a_hidden_foe_changes_nothing_for_players(ambush, player, act):
    before, board = ambush.stage(player), ambush.board
    act(ambush)
    ambush.undo()
    assert (ambush.stage(player), ambush.board) == (before, board)
    assert "takes back" in ambush.texts()[-1]
    ambush.redo()
    assert ambush.stage(player) == before


def test_a_false_name_hides_the_emblem_until_one_tap_unmasks_it(gm, player, seeded):
    hound = foe("war-hound", (9, 2), alias="Shape")
    table, emblem = Table(gm, {player: ("brannoch", (2, 2))}, hound), f"#{hound.emblem}"
    assert emblem in table.stage(gm)
    assert emblem not in table.stage(player)
    assert ">Unmask<" in table.stage(gm)
    assert "Unmask" not in table.stage(player)
    table.rule("unmask", who=hound.id)
    assert table.texts(gm=False)[-1] == "Shape is unmasked as War hound."
    assert emblem in table.stage(player)
    table.undo()
    assert "War hound" not in whole_log(player) + table.stage(player)


@pytest.mark.parametrize(("hiding", "name"), [("none", "War hound"), ("masked", "Shape")])
def test_coming_into_sight_keeps_a_false_name_only_if_asked(gm, player, seeded, hiding, name):
    table = Table(gm, {player: ("brannoch", (2, 2))}, foe("war-hound", (9, 2), alias="Shape", hidden=True))
    table.rule("veil", whom=table.foes[0], hiding=hiding)
    assert [text for text in table.texts(gm=False) if "War hound" in text or "Shape" in text] == [
        f"{name} comes out of hiding."
    ]
