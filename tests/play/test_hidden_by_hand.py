import re

from tests.play.tables import Table, foe


def test_the_gm_plays_a_hidden_foe_and_players_learn_only_that_the_gm_is_awaited(gm, player, seeded):
    foes = foe("bandit", (15, 7)), foe("cutthroat", (15, 0), hidden=True)
    table = Table(gm, {player: ("brannoch", (0, 2))}, *foes)
    lurker = table.foes[1]
    table.rule("by_hand", whom=lurker, by_hand="on")
    table.until("segment", lurker)
    assert "Waiting for the GM" in table.stage(player)
    table.answer(player, lurker, expect=403)
    table.answer(gm, lurker, {"0": "move", "0/move": "13:0"})
    assert (table.board.fighters[lurker].at, table.board.hides(lurker)) == ((13, 0), True)
    table.undo()
    received = table.stage(player) + player.visit("log").text
    assert not [secret for secret in (lurker, "Cutthroat", "now plays") if secret in received]
    # As a word, since a random token can hold any two letters.
    assert not re.search(r"(?<![\w-])N1(?![\w-])", received)


def test_a_hidden_foe_acts_by_itself_until_the_gm_takes_it_over(gm, player, seeded):
    table = Table(gm, {player: ("brannoch", (0, 2))}, foe("bandit", (15, 7)), foe("cutthroat", (15, 0), hidden=True))
    while table.board.round == 1 and table.board.hides(table.foes[1]):
        assert table.foes[1] not in [prompt.owner for prompt in table.live.prompts]
        table.send(gm, "answer", token=table.live.prompts[0].token)
    assert "Play a hidden foe by hand" in gm.visit("tools", table.id).text
