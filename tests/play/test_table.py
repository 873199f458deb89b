import re

import pytest

from play.models import Revision
from rules.steel_age.combat.clash import Clashes
from tests.play.tables import Table, foe


def test_a_fight_is_played_to_its_end_and_the_sheet_keeps_its_wounds(duel, player):
    duel.rule("harm", whom=duel.piece(player), damage=2, direct="on", fatigue=1, lingering=0)
    assert (duel.character(player).sheet.health, duel.character(player).sheet.vitals.fatigue) == (10, 1)
    duel.until(None)
    assert not duel.fight.is_open
    assert duel.character(player).sheet.health == duel.board.fighters[duel.piece(player)].health <= 10
    assert f'data-outcome="{duel.board.ended}"' in duel.page(player)


def test_only_a_members_own_prompts_carry_the_hook(duel, gm, player, spectator):
    hooks = {who: re.findall(r'data-prompt="(\w+)"', duel.page(who)) for who in (gm, player, spectator)}
    assert hooks == {gm: [duel.token(duel.foes[0])], player: [duel.token(duel.piece(player))], spectator: []}
    assert "Answer for Brannoch" in duel.page(gm)


def test_the_gm_declares_for_all_foes_in_one_form(gm, player, seeded):
    table = Table(gm, {player: ("brannoch", (2, 2))}, foe("bandit", (3, 2)), foe("footpad", (3, 3))).until("declare")
    assert table.page(gm).count("data-prompt=") == 1
    table.send(gm, "answer", token=[table.token(id) for id in table.foes])
    assert [prompt.owner for prompt in table.live.prompts] == [table.piece(player)]


def test_nobody_else_can_answer_for_a_player_or_a_foe(duel, player, friend, spectator, other_gm):
    before = Revision.objects.count()
    duel.answer(friend, duel.piece(player), expect=403)
    duel.answer(spectator, duel.piece(player), expect=403)
    duel.answer(player, duel.foes[0], expect=403)
    assert other_gm.post(player.url("answer", duel.id), {"token": duel.token(duel.foes[0])}).status_code == 404
    assert Revision.objects.count() == before


@pytest.mark.parametrize("route", ["undo", "redo", "skip", "go-on", "set-roll", "bring-in", "autopilot", "pilot-foes"])
def test_players_cannot_overrule(duel, player, route):
    duel.send(player, route, stamp=duel.fight.stamp, expect=403)


def test_an_answer_sent_twice_counts_once(duel, player):
    token, before = duel.token(duel.piece(player)), Revision.objects.count()
    for key, status in (("tap", 204), ("tap", 204), ("another", 409)):
        assert player.command("answer", duel.id, key=key, token=token).status_code == status
    assert Revision.objects.count() == before + 1


def test_an_illegal_choice_is_explained_and_changes_nothing(duel, player):
    duel.rule("condition", whom=duel.piece(player), condition="prone", change="give")
    assert "The Prone can&#39;t Disengage." in duel.page(player)
    stamp = duel.fight.stamp
    assert (
        duel.answer(player, duel.piece(player), {"button": "True:False"}, expect=400).text
        == "The Prone can't Disengage."
    )
    assert duel.fight.stamp == stamp


def test_a_declaration_stays_sealed_and_can_be_taken_back(duel, gm, player):
    token = duel.token(duel.piece(player))
    duel.answer(player, duel.piece(player), {"button": "True:False"})
    assert "has sealed: Bandit · War Cry · Disengage" in duel.page(player)
    assert "has sealed" not in duel.page(gm)
    duel.send(player, "unseal", token=token)
    duel.answer(player, duel.piece(player))
    duel.answer(gm, duel.foes[0])
    assert "Brannoch names Bandit, with War Cry." in duel.texts(gm=False)
    duel.send(player, "unseal", token=token, expect=409)


def test_typed_dice_are_checked_used_and_marked(duel, player):
    hero = duel.until("clash").piece(player)
    assert "Type my own dice" in duel.answer(player, hero, {"0": ["6", "6"]}, expect=400).text
    player.member.characters.update(dice="typed")
    for faces, why in (
        (["7", "1"], "can't show 7"),
        (["6", ""], "every die"),
        (["6"], "needs 2 dice"),
        (["x", "1"], "“x”"),
    ):
        assert why in duel.answer(player, hero, {"0": faces}, expect=400).text
    duel.answer(player, hero, {"0": ["6", "5"]})
    rows = [row for line in duel.lines(gm=False) for row in line.get("working", ()) if row["title"] == "Clash"]
    assert [(row["faces"], row["who"]) for row in rows if row.get("typed")] == [(["6", "5"], "Brannoch")]


def test_roll_for_me_never_asks(gm, player, seeded):
    table = Table(gm, {player: ("brannoch", (2, 2))}, foe("bandit", (3, 2)))
    player.member.characters.update(dice="auto")
    table.until("declare")
    while table.fight.is_open:
        assert all(prompt.question for prompt in table.live.prompts)
        table.send(gm, "answer", token=table.live.prompts[0].token)


def test_the_gm_can_set_a_foes_next_roll(duel, gm):
    duel.send(gm, "set-roll", who=duel.foes[0], faces="1, 2")
    duel.until("clash").send(gm, "answer", token=duel.live.prompts[0].token)
    rows = [
        row
        for line in duel.lines()
        for row in line.get("working", ())
        if (row["who"], row["title"]) == ("Bandit", "Clash")
    ]
    assert rows[0]["faces"] == ["1", "2"]


@pytest.mark.parametrize("place", [0, 1, 2])
def test_removing_someone_neither_loses_nor_repeats_a_turn(gm, player, seeded, place):
    """The first is the one who is acting."""
    table = Table(
        gm, {player: ("brannoch", (0, 0))}, foe("bandit", (15, 0)), foe("footpad", (15, 7)), foe("slinger", (15, 4))
    )
    order = table.until("segment").board.order
    gone = [order[0], order[1], order[-1]][place]
    table.rule("remove", who=gone)
    turns = []
    while table.board.phase == "opening":
        turns.append(table.live.prompts[0].owner)
        table.answer(gm, turns[-1], {"0": "wait"})
    assert turns == [id for id in order if id != gone]


def test_the_log_marks_overrulings_and_nothing_else(duel, gm):
    duel.rule("place", who=duel.foes[0], square="h5", facing="S")
    bandit = duel.board.fighters[duel.foes[0]]
    assert (bandit.at, bandit.facing) == ((7, 4), "S")
    assert [line["text"] for line in duel.lines(gm=False) if line.get("overruled")] == ["Bandit is at H5, facing S."]
    assert "isn't a square" in duel.rule("place", who=duel.foes[0], square="Z99", expect=400).text


def test_every_ruling_opens_as_a_form(duel, gm):
    for order in gm.member.campaign.system.rulings:
        assert "Apply" in gm.visit("ruling", duel.id, order.key).text


def test_something_else_is_the_gms_to_judge(gm, player, seeded):
    table = Table(gm, {player: ("brannoch", (0, 0))}, foe("bandit", (15, 0)))
    hero = table.until("segment", table.piece(player)).piece(player)
    table.send(player, "improvise", token=table.token(hero), text="I kick <b>the</b> table {over}")
    assert "I kick &lt;b&gt;the&lt;/b&gt; table {over}" in table.page(gm)
    table.rule("check", who=hero, ability="prowess", mark=8, situational=0)
    table.answer(player, hero)
    assert "the Prowess check" in table.texts()[-1]
    table.answer(gm, "gm", {"button": "refuse"})
    table.send(player, "improvise", token=table.token(hero), text="And again")
    table.answer(gm, "gm", {"button": "allow"})
    assert (table.board.phase, table.live.prompts[0].owner) != ("opening", hero)


def test_a_player_marked_away_who_turns_up_is_asked_to_join(duel, player, friend):
    friend.command("new-character", ready="wick")
    friend.member.characters.update(is_away=True)
    assert "Wick isn’t in this fight" in duel.page(friend)
    assert "Wick isn’t in this fight" not in duel.page(player)


def test_a_player_who_was_away_joins_late(duel, friend):
    friend.command("new-character", ready="wick")
    friend.member.characters.update(is_away=True)
    duel.send(friend, "join-fight", (wick := friend.member.characters.get()).pk)
    assert not friend.member.characters.get().is_away
    duel.answer(friend, wick.piece)
    assert wick.piece in duel.board.order


def test_a_newcomer_joins_mid_fight_and_rolls_for_a_place(duel, gm, player, friend):
    assert friend.command("new-character", ready="wick").status_code == 200
    wick = friend.member.characters.get()
    assert "Wick isn’t in this fight" in duel.page(friend)
    duel.send(player, "join-fight", wick.pk, expect=403)
    duel.send(friend, "join-fight", wick.pk)
    duel.answer(friend, wick.piece)
    duel.send(gm, "bring-in", foe="bandit", count=2)
    assert {duel.board.fighters[id].name for id in duel.board.order} == {
        "Brannoch",
        "Wick",
        "Bandit",
        "Bandit 2",
        "Bandit 3",
    }
    assert len({fighter.at for fighter in duel.board.fighters.values()}) == 5


def test_a_rule_that_fails_changes_nothing_and_can_be_skipped(duel, gm, player, monkeypatch):
    def broken(self, board, table):
        board.fighters.clear()
        raise KeyError("oops")

    monkeypatch.setattr(Clashes, "run", broken)
    duel.answer(player, duel.piece(player))
    duel.answer(gm, duel.foes[0])
    assert (duel.board.phase, len(duel.board.fighters)) == ("clash", 2)
    assert "oops" in duel.page(gm)
    assert "oops" not in duel.page(player)
    duel.send(gm, "skip", stamp=duel.fight.stamp)
    assert (duel.board.round, duel.board.phase) == (2, "declare")


def test_a_fight_that_needs_nobody_stops_and_can_be_ended(duel, gm, player):
    duel.rule("condition", whom=[duel.piece(player), duel.foes[0]], condition="asleep", change="give")
    assert "Nobody has had a choice" in duel.page(gm)
    duel.rule("end")
    assert duel.board.ended == "draw"


def test_the_log_as_markdown_holds_only_what_its_reader_may_see(duel, gm, player):
    duel.until(None)
    ours, theirs = (who.visit("transcript", duel.id).text for who in (player, gm))
    assert ours.startswith("# Test fight\n")
    assert "## Round 1" in ours
    assert re.search(r"Bandit Clash: \(\d, \d\) \+1 Prowess", theirs)
    assert not re.search(r"Bandit Clash: \(\d, \d\) \+1 Prowess", ours)
    assert duel.board.round == int(re.search(r"(\d+) rounds?\.", duel.page(player))[1])


def test_an_arrival_keeps_the_opening_order_rolls_that_are_in(gm, player, friend, seeded):
    table = Table(gm, {player: ("brannoch", (2, 2)), friend: ("wick", (0, 0))}, foe("bandit", (9, 2)))
    table.answer(player, table.piece(player))
    table.send(gm, "bring-in", foe="footpad", count=1)
    assert [prompt.owner for prompt in table.live.prompts] == [table.piece(friend)]


def test_something_else_in_a_melee_leaves_the_other_declarations_open(duel, gm, player):
    theirs = duel.token(duel.foes[0])
    duel.send(player, "improvise", token=duel.token(duel.piece(player)), text="I throw sand")
    duel.send(gm, "answer", token=theirs)
    duel.answer(gm, "gm", {"button": "refuse"})
    duel.answer(player, duel.piece(player))
    assert sorted(text.split()[0] for text in duel.texts() if " names " in text) == ["Bandit", "Brannoch"]


def test_skipping_one_declaration_keeps_the_others(duel, gm, player):
    duel.answer(gm, duel.foes[0])
    duel.rule("skip_turn", who=duel.piece(player))
    assert [text for text in duel.texts() if " names " in text] == ["Bandit names Brannoch."]


def test_setting_a_roll_reaches_one_already_made_in_the_waiting_batch(duel, gm, player):
    duel.until("clash").send(gm, "set-roll", who=duel.foes[0], faces="9 9 9", expect=400)
    duel.send(gm, "set-roll", who=duel.foes[0], faces="1 1")
    duel.answer(player, duel.piece(player))
    assert [row["faces"] for line in duel.lines() for row in line.get("working", ()) if row["who"] == "Bandit"][1] == [
        "1",
        "1",
    ]


def test_the_gm_can_type_the_foes_dice_morale_included(duel, gm):
    duel.send(gm, "own-dice", on="1")
    duel.rule("shock")
    for piece in duel.board.fighters:
        duel.rule("skip_turn", who=piece)
    duel.until("morale").answer(gm, duel.foes[0], {"0": ["1", "1"]})
    duel.answer(gm, duel.foes[0], {"button": "fled"})
    assert duel.board.fighters[duel.foes[0]].has_fled


def test_fatigue_past_what_a_sheet_holds_does_not_stop_the_fight(duel, player):
    duel.rule("figure", who=duel.piece(player), figure="vitals.fatigue", value=999)
    assert duel.until(None).character(player).sheet.vitals.fatigue == 999
