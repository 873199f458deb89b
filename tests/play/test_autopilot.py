from play.fights.autopilot import tick
from tests.play.tables import Table, foe


def run(table):
    """Ticks until nothing more plays by itself, and counts the commands."""
    for commands in range(500):
        head = table.fight.head_id
        tick(table.gm.member.campaign_id)
        if table.fight.head_id == head:
            return commands
    raise AssertionError("autopilot never stopped")


def test_the_gm_gets_through_a_round_without_a_click(gm, player, seeded):
    table = Table(gm, {player: ("brannoch", (2, 2))}, foe("sworn-knight", (6, 2)), foe("slinger", (12, 6)))
    table.send(gm, "pilot-foes", on="1")
    while run(table) or table.board.round < 2:
        assert "data-prompt" not in table.page(gm)
        table.answer(player, table.piece(player))
    assert "Sworn knight names Brannoch, with Brace." in table.texts()


def test_only_the_chosen_unit_plays_by_itself(gm, player, seeded):
    foes = foe("bandit", (3, 2), unit="Left"), foe("footpad", (3, 3), unit="Right")
    table = Table(gm, {player: ("brannoch", (2, 2))}, *foes).until("declare")
    table.send(gm, "autopilot", piloted="unit:Left")
    assert run(table) == 1
    assert {prompt.owner for prompt in table.live.prompts} == {table.piece(player), table.foes[1]}


def test_undo_pauses_it_until_the_gm_goes_on(duel, gm):
    duel.send(gm, "pilot-foes", on="1")
    assert run(duel) == 1
    duel.undo()
    assert run(duel) == 0
    duel.send(gm, "go-on")
    assert run(duel) == 1


def test_nothing_waits_for_someone_who_is_away(duel, gm, player):
    duel.until("clash")
    player.member.characters.update(is_away=True)
    run(duel)
    assert all(prompt.owner != duel.piece(player) for prompt in duel.live.prompts)
    assert any(line.get("rule") == "SA-42" for line in duel.lines())


def test_a_standing_answer_keeps_the_last_target(gm, player, friend, seeded):
    table = Table(gm, {player: ("brannoch", (2, 2))}, foe("sworn-knight", (3, 2)), foe("bridge-troll", (3, 3))).until(
        "declare"
    )
    hero = table.piece(player)
    table.rule("situation", who=hero, modifier=20)
    table.send(friend, "habit", hero, on="1", expect=403)
    table.send(player, "habit", hero, on="1")
    assert run(table) == 0, "there is no last target yet"
    table.answer(player, hero, {"0": table.foes[1]})
    table.until("declare", hero)
    assert run(table) == 1
    assert [sealed.answer.target for sealed in table.live.sealed] == [table.foes[1]]
    table.send(player, "unseal", token=table.live.sealed[0].token)
    assert run(table) == 0
