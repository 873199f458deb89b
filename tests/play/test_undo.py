from random import Random

import pytest

from play.fights.resolver import FightResolver, state_of
from rules.common.documents import changed
from tests.acts import take_back
from tests.play.tables import Table, foe
from tests.rules.playing import any_picks


def snapshot(table):
    """All that undo must bring back: the board, the agenda, the prompts, the sheets and the log."""
    fight, prompts = table.fight, [(p.owner, p.question, p.rolls) for p in table.live.prompts]
    state, campaign = state_of(fight, fight.head), fight.campaign
    sheets = {character.piece: character.document["sheet"] for character in campaign.characters.all()}
    told = list(campaign.log.filter(undone=False, mark__gt=0).values_list("pk", flat=True))
    return state.board, state.agenda, state.gathered, fight.is_open, prompts, sheets, told


def harm(table, piece, damage):
    table.rule("harm", whom=piece, damage=damage, direct="on", fatigue=0, lingering=0)


def test_undo_and_redo_restore_the_sheet_and_apply_nothing_twice(duel, player):
    before = snapshot(duel)
    harm(duel, duel.piece(player), 3)
    after = snapshot(duel)
    duel.undo()
    assert snapshot(duel) == before
    assert "takes back “Brannoch suffers" in duel.texts(gm=False)[-1]
    duel.redo()
    assert snapshot(duel) == after
    assert duel.character(player).sheet.health == 9
    duel.redo(expect=409)


def test_two_clicks_from_stale_screens_undo_once(duel, gm, player):
    harm(duel, duel.piece(player), 1)
    harm(duel, duel.piece(player), 1)
    stamp = duel.fight.stamp
    duel.send(gm, "undo", stamp=stamp)
    duel.send(gm, "undo", stamp=stamp, expect=409)
    assert duel.character(player).sheet.health == 11
    duel.redo()
    duel.send(gm, "undo", stamp=stamp, expect=409)


def test_undo_renews_tokens(duel, player):
    token = duel.token(duel.piece(player))
    duel.answer(player, duel.piece(player))
    duel.undo()
    duel.send(player, "answer", token=token, expect=409)
    duel.answer(player, duel.piece(player))


def test_rewinding_to_a_line_goes_back_to_just_before_it(duel, gm, player):
    before = snapshot(duel)
    harm(duel, duel.piece(player), 2)
    line = gm.member.campaign.log.last()
    duel.until(None)
    duel.rewind(line)
    assert snapshot(duel) == before
    duel.rewind(line, expect=409)


@pytest.mark.parametrize(("choice", "same"), [({}, True), ({"fresh": ""}, False)])
def test_he_had_cover(gm, player, seeded, choice, same):
    table = Table(gm, {player: ("ysolde", (0, 0))}, foe("risen-dead", (15, 0)))
    hero = table.piece(player)
    player.member.characters.update(dice="auto")
    table.until("segment", hero).answer(player, hero)
    table.until("segment", hero).answer(player, hero)

    def shot():
        return next(line["working"][:2] for line in table.lines() if line.get("rule") == "SA-33")

    first = shot()
    table.undo()
    table.rule("rule_cover", who=hero, cover="solid")
    table.send(gm, "go-on", **choice)
    table.answer(player, hero)
    assert ([row["faces"] for row in shot()] == [row["faces"] for row in first]) == same
    assert {"label": "Cover, as ruled", "value": 4, "rule": "SA-34"} in shot()[1]["modifiers"]


def test_after_an_undo_foes_do_not_roll_by_themselves_until_the_gm_goes_on(duel, gm, player):
    duel.answer(player, duel.piece(player))
    duel.answer(gm, duel.foes[0])
    duel.undo()
    duel.answer(gm, duel.foes[0])
    assert {prompt.owner for prompt in duel.live.prompts} == {duel.piece(player), duel.foes[0]}
    duel.send(gm, "go-on")
    duel.answer(player, duel.piece(player))
    assert any(line.get("rule") == "SA-42" for line in duel.lines())


def test_reopening_is_refused_once_a_sheet_has_moved_on(duel, gm, player):
    harm(duel, duel.piece(player), 4)
    duel.rule("end")
    gm.command("party-procedure", "rest", whom=duel.piece(player), kind="night")
    assert "Brannoch has changed since (Health)" in duel.undo(expect=400).text
    duel.send(gm, "reopen", expect=400)
    take_back(gm)
    duel.send(gm, "reopen")
    assert (duel.fight.is_open, duel.board.round, duel.character(player).sheet.health) == (True, 2, 8)


def test_typed_dice_do_not_come_back_as_the_servers(duel, gm, player):
    player.member.characters.update(dice="typed")
    duel.until("clash").answer(player, duel.piece(player), {"0": ["6", "6"]})
    duel.send(gm, "set-roll", who=duel.foes[0], faces="1 1")
    duel.undo()
    duel.undo()
    assert [
        dice
        for dice in duel.fight.kept_dice
        if dice.get("key", "").startswith(f"{duel.piece(player)}.clash") or "key" not in dice
    ] == []


def test_someone_removed_is_free_and_can_be_undone_back_in(gm, player, friend, seeded):
    table = Table(gm, {player: ("brannoch", (2, 2)), friend: ("wick", (0, 0))}, foe("bandit", (3, 2))).until("declare")
    wick = table.heroes[friend]
    table.rule("remove", who=wick.piece)
    assert not wick.fights.exists()
    table.send(friend, "join-fight", wick.pk, expect=400)
    table.undo()
    assert wick.fights.get().pk == table.id


def test_undo_leaves_money_and_notes_alone(duel, player):
    harm(duel, duel.piece(player), 4)
    character = duel.character(player)
    character.document = changed(character.document, {"profile.purse": 30, "sheet.skill_points": 15})
    character.save()
    duel.undo()
    character = duel.character(player)
    assert (character.profile.purse, character.sheet.skill_points, character.sheet.health) == (30, 15, 12)


def test_rewinding_past_an_arrival_frees_the_newcomer_as_they_came(duel, gm, friend):
    friend.command("new-character", ready="wick")
    wick, before = friend.member.characters.get(), snapshot(duel)
    duel.send(friend, "join-fight", wick.pk)
    line = gm.member.campaign.log.last()
    harm(duel, wick.piece, 3)
    duel.rewind(line)
    assert snapshot(duel) == before
    assert not wick.fights.exists()


def overrule(table, random):
    board = table.board
    who = random.choice(list(board.fighters))
    condition = random.choice(["prone", "dazed", "blind", "slowed", "restrained"])
    key, data = random.choice([
        ("harm", {"whom": who, "damage": random.randint(1, 9), "fatigue": 0, "lingering": 0}),
        ("heal", {"whom": who, "health": 3, "fatigue": 1}),
        ("condition", {"whom": who, "condition": condition, "change": "give"}),
        ("figure", {"who": who, "figure": "vitals.health", "value": random.randint(0, 8)}),
        ("place", {"who": who, "square": f"{random.choice('ABCDEF')}{random.randint(1, 6)}"}),
        ("set_order", {"who": who, "total": random.randint(2, 12)}),
        ("check", {"who": who, "ability": "mind", "mark": 8, "situational": 0}),
        ("veil", {"whom": random.choice(table.foes), "hiding": random.choice(["none", "ambush"])}),
        ("skip_turn", {"who": who}),
        ("shock", {}),
        ("remove", {"who": who}),
    ])  # fmt: skip
    return table.gm.command("ruling", table.id, key, **data)


def answer(table, random):
    live = table.live
    prompt = random.choice(live.prompts)
    choices = prompt.question.menu(live.board).choices if prompt.question and random.random() < 0.4 else ()
    return table.answer(table.gm, prompt.owner, any_picks(choices[0], "0", random) if choices else {})


@pytest.mark.parametrize("seed", range(5))
def test_no_mix_of_answers_overrulings_undo_and_redo_sticks_or_misremembers(gm, player, friend, seed, monkeypatch):
    random = Random(seed)
    monkeypatch.setattr("play.fights.resolver.DICE", Random(seed))
    foes = foe("bandit-captain", (7, 2)), foe("poacher", (12, 5)), foe("war-hound", (8, 4), hidden=True)
    table = Table(gm, {player: ("brannoch", (2, 2)), friend: ("maren", (1, 4))}, *foes)
    states = {table.fight.head_id: snapshot(table)}
    for _ in range(90):
        fight, luck = table.fight, random.random()
        if fight.head.parent_id and (luck < 0.15 or not fight.is_open):
            lines = list(fight.campaign.log.filter(undone=False, mark__gt=0))[-12:]
            table.rewind(random.choice(lines)) if lines and luck < 0.05 else table.undo()
        elif luck < 0.3 and fight.ahead:
            table.redo(**({"to": random.choice(table.fight.ahead)} if seed % 2 else {}))
        elif luck < 0.35:
            table.send(gm, "go-on")
        elif luck < 0.4:
            gm.command("skip", table.id, stamp=fight.stamp)
        elif luck < 0.6:
            assert overrule(table, random).status_code in (204, 400, 422)
        else:
            answer(table, random)
        fight = table.fight
        assert not FightResolver(fight).fault
        assert table.live.prompts or not fight.is_open, "the fight is stuck"
        assert states.setdefault(fight.head_id, snapshot(table)) == snapshot(table)
        on_the_board = {
            piece: fight.campaign.system.full_sheet(sheet)
            for piece, sheet in fight.campaign.system.sheets(table.board).items()
        }
        assert on_the_board == states[fight.head_id][5]


def test_a_set_roll_stands_through_undoing_and_redoing_what_came_after(duel, gm, player):
    hero = duel.piece(player)
    duel.send(gm, "set-roll", who=hero, faces="6 6")
    duel.undo()
    assert duel.live.fight.set_rolls == []
    duel.redo()
    harm(duel, hero, 1)
    duel.undo()
    for choice in ({"fresh": ""}, {}):
        duel.until("clash", hero).answer(player, hero)
        assert duel.live.fight.set_rolls == []
        duel.undo()
        duel.send(gm, "go-on", **choice)
    duel.answer(player, hero)
    rows = [row for line in duel.lines() if line.get("rule") == "SA-42" for row in line.get("working", [])]
    assert next(row["faces"] for row in rows if row["who"] == "Brannoch") == ["6", "6"]


def test_someone_who_has_retired_stays_off_the_board(gm, player, friend, seeded):
    table = Table(gm, {player: ("brannoch", (2, 2)), friend: ("wick", (0, 0))}, foe("bandit", (3, 2)))
    table.rule("end")
    friend.member.characters.update(is_retired=True)
    assert "Wick has retired since" in table.undo(expect=400).text
    table.send(gm, "reopen")
    assert table.fight.is_open
    assert table.piece(friend) not in table.board.pieces
    assert not table.heroes[friend].fights.exists()


def test_the_sheet_link_follows_whoever_takes_a_dead_characters_place(duel, gm, player):
    first = duel.heroes[player]
    duel.send(gm, "bring-in", foe="bandit", count=1)
    player.command("new-character", ready="wick")
    wick = player.member.characters.last()
    duel.send(player, "join-fight", wick.pk)
    harm(duel, first.piece, 40)
    duel.until("declare", wick.piece)
    assert duel.character(player).is_dead
    assert player.visit("own-sheet").url == wick.get_absolute_url()
