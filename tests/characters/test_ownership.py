from tests.acts import last_act, take_back
from tests.characters.party import fresh, keeping, kill, order, section, take
from tests.forms import words
from tests.things import add_thing, carried


def test_a_character_with_no_player_goes_to_the_first_to_claim_it(gm, player, friend):
    wick = take(gm, "wick")
    assert "Claim Wick" in words(player.visit("new-character"))
    assert "Claim Wick" in words(player.visit("character", wick.pk))
    player.command("claim-character", wick.pk)
    assert friend.command("claim-character", wick.pk).status_code == 409
    assert fresh(wick).player == player.member


def test_handing_a_character_over_ends_its_loan(gm, player, friend, brannoch):
    keeping(player, brannoch).save(lent_to=gm.member.pk)
    keeping(gm, brannoch).save(player=friend.member.pk)
    assert fresh(brannoch).controller_id == friend.member.pk
    assert player.visit("edit-section", brannoch.pk, "notes").status_code == 403


def test_a_spectators_character_is_run_by_the_gm_and_kept_for_their_return(gm, player, friend, brannoch):
    for _ in range(2):
        gm.command("change-role", player.member.pk, role="spectator")
        assert fresh(brannoch).controller_id is None
        assert "Kept for Pip" in words(friend.visit("campaign"))
        assert "Claim Brannoch" not in words(friend.visit("character", brannoch.pk)) + words(
            friend.visit("new-character")
        )
        assert friend.command("claim-character", brannoch.pk).status_code == 409
        gm.command("change-role", player.member.pk, role="player")
        assert fresh(brannoch).controller_id == player.member.pk


def test_a_kept_character_that_the_gm_gives_away_stays_given(gm, player, friend, brannoch):
    gm.command("change-role", player.member.pk, role="spectator")
    keeping(gm, brannoch).save(player=friend.member.pk)
    gm.command("change-role", player.member.pk, role="player")
    assert (fresh(brannoch).player, fresh(brannoch).kept_for) == (friend.member, None)


def test_removing_a_spectator_frees_their_character(gm, player, friend, brannoch):
    gm.command("change-role", player.member.pk, role="spectator")
    gm.command("remove-member", player.member.pk)
    friend.command("claim-character", brannoch.pk)
    assert fresh(brannoch).player == friend.member


def test_two_people_changing_who_runs_it_both_stand(gm, player, brannoch):
    late = keeping(gm, brannoch)
    keeping(player, brannoch).save(is_away="on")
    late.save(dice="auto")
    assert (fresh(brannoch).is_away, fresh(brannoch).dice) == (True, "auto")
    keeping(player, brannoch).save(is_away=None)
    assert not fresh(brannoch).is_away


def test_retiring_can_be_undone(gm, player, friend, brannoch, maren):
    player.command("retire", brannoch.pk)
    assert order(gm, "rest").values["whom"] == [maren.piece]
    assert f'id="character-{brannoch.pk}"' not in friend.visit("campaign").text
    assert "Bring back" in words(player.visit("character", brannoch.pk))
    player.command("retire", brannoch.pk, restore="1")
    assert order(gm, "rest").values["whom"] == [brannoch.piece, maren.piece]


def test_retiring_waits_for_the_fight(battle):
    assert "Finish that fight before retiring them" in battle.player.command("retire", battle.hero.pk).text
    assert not fresh(battle.hero).is_retired


def test_the_dead_hand_on_everything_once(gm, player, friend, maren):
    torvald = take(player, "torvald")
    section(gm, maren, "gear").save({"sheet.gear.shield": "buckler"})
    section(friend, maren, "belongings").save({"profile.purse": 30})
    add_thing(friend, maren, "Tongs")
    assert friend.command("hand-on", maren.pk, heir=torvald.pk).status_code == 400
    kill(gm, maren)
    assert "In memory Maren" in words(player.visit("campaign"))
    friend.command("hand-on", maren.pk, heir=torvald.pk)
    heir, dead = fresh(torvald), fresh(maren)
    assert (heir.profile.purse, heir.sheet.weapon.name, heir.sheet.gear.shield.name) == (30, "Great axe", "Buckler")
    assert {"Gambeson", "Quarterstaff", "Tongs"} <= set(carried(heir))
    assert (dead.profile.purse, dead.sheet.gear.weapon, dead.sheet.things) == (0, None, {})
    assert friend.command("hand-on", maren.pk, heir=torvald.pk).status_code == 409


def test_a_hand_on_goes_back_whole_so_there_is_never_a_second_heir(gm, player, friend, maren):
    torvald = take(player, "torvald")
    kill(gm, maren)
    before = [fresh(one).document for one in (maren, torvald)]
    friend.command("hand-on", maren.pk, heir=torvald.pk)
    assert last_act(gm).title == "Torvald takes up Maren's gear"
    assert take_back(friend).status_code == 204
    assert [fresh(one).document for one in (maren, torvald)] == before
    friend.command("hand-on", maren.pk, heir="party")
    assert "Quarterstaff" in words(gm.visit("treasury"))
    assert fresh(torvald).document == before[1]
