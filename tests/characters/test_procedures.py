import pytest

from campaigns.models import Campaign
from play.models import Procedure
from tests.acts import last_act, take_back
from tests.characters.party import (
    answer,
    fighter,
    fresh,
    harm,
    keeping,
    kill,
    order,
    outlook,
    owed,
    roll,
    section,
    take,
)
from tests.forms import OpenForm, words

pytestmark = pytest.mark.usefixtures("dice")


def clock():
    campaign = Campaign.objects.get()
    return campaign.day, campaign.time_of_day


def test_a_roll_shows_its_chance_and_goes_to_the_log(player, friend, brannoch, dice):
    form = roll(player, brannoch, "check")
    # 2d6+3 beats 8 on a 6 or more: 26 throws in 36.
    assert outlook(form).startswith("72% to succeed")
    assert "Challenge Mark: " in outlook(form, mark="")
    dice += [2, 3]
    assert "Brannoch fails the Melee Combat check" in words(form.save())
    assert "Brannoch fails the Melee Combat check" in words(friend.visit("log"))


def test_a_defended_check_counts_the_defenders_sheet(player, brannoch, maren):
    form = roll(player, brannoch, "defended_check")
    assert "must beat 10" in outlook(form, defender=maren.piece, defence="healing")
    assert "fails a defended Deception check" in words(form.save(defender=maren.piece))


def test_a_request_that_fails_badly_sours_the_contact(player, brannoch, dice):
    dice += [1, 1]
    roll(player, brannoch, "contact").save()
    assert fresh(brannoch).sheet.contacts["a"].relationship == "neutral"


def test_a_ritual_heals_and_its_strain_lingers(gm, player, brannoch, dice):
    odile = take(player, "odile")
    harm(gm, brannoch, damage=5)
    form = roll(player, odile, "set_working")
    assert "risk of backlash" in outlook(form, working="green-mending")
    dice += [6, 6]
    form.save(working="green-mending", target=brannoch.piece)
    answer(gm)
    answer(player)
    assert (fresh(brannoch).sheet.health, fresh(odile).sheet.vitals.lingering_strain) == (10, 2)


def test_a_check_asked_openly_waits_for_each_player_alone(gm, player, friend, brannoch, maren):
    order(gm, "check").save(ability="mind")
    ((url, token),) = owed(player)
    assert friend.post(url, {"token": token}).status_code == 403
    assert "Maren fails" in words(answer(friend))
    assert "Brannoch fails" in words(answer(player))
    assert player.post(url, {"token": token}).status_code == 409


def test_a_secret_check_leaves_players_nothing_to_see(gm, player, brannoch):
    before = words(player.visit("campaign"))
    order(gm, "check").save(secret="on")
    assert "Brannoch passes" in words(gm.visit("log"))
    assert words(player.visit("campaign")) == before
    order(gm, "check").save()
    gm.command("cancel-procedure", Procedure.objects.last().pk)
    assert words(player.visit("campaign")) == before


def test_nothing_waits_for_someone_away(gm, player, brannoch, maren):
    keeping(player, brannoch).save(is_away="on")
    form = order(gm, "check")
    assert form.values["who"] == [maren.piece]
    form.save(who=[brannoch.piece])
    assert "Brannoch passes" in words(gm.visit("log"))


def test_going_away_releases_a_waiting_roll(gm, player, brannoch):
    order(gm, "check").save()
    keeping(player, brannoch).save(is_away="on")
    assert not Procedure.objects.get().is_open
    assert "Brannoch passes" in words(gm.visit("log"))


def test_a_lent_character_is_rolled_by_its_borrower(gm, player, friend, brannoch):
    keeping(player, brannoch).save(lent_to=friend.member.pk)
    order(gm, "check").save()
    assert (len(owed(player)), len(owed(friend))) == (0, 1)


def test_a_waiting_check_is_called_off_when_its_character_falls(gm, player, brannoch):
    order(gm, "check").save()
    section(gm, brannoch, "vitals").save({"sheet.vitals.health": 0})
    assert "is called off. Brannoch is at 0 Health" in words(player.visit("campaign"))
    assert owed(player) == []


def test_the_fallen_do_not_block_a_check_for_the_party(gm, brannoch, maren):
    section(gm, brannoch, "vitals").save({"sheet.vitals.health": 0})
    form = order(gm, "check")
    assert form.values["who"] == [maren.piece]
    both = outlook(form, who=[brannoch.piece, maren.piece])
    assert "Brannoch is at 0 Health" in both
    assert "Maren: 28%" in both


def test_a_trap_brings_trauma_bleeding_and_rescue(gm, player, friend, brannoch, maren, dice):
    assert "There is no patient" in words(roll(friend, maren, "stop_bleeding").response)
    harm(gm, brannoch, damage=13, cause="a pit")
    assert "alive but Bleeding Out" in words(answer(player))
    assert (fresh(brannoch).sheet.life, fresh(brannoch).sheet.vitals.fatigue) == ("bleeding", 1)
    assert "must be Stabilized" in order(gm, "rest").send().text
    dice += [1, 1]
    roll(friend, maren, "stop_bleeding").save()
    assert (fresh(brannoch).sheet.life, fresh(brannoch).sheet.vitals.fatigue) == ("bleeding", 2)
    roll(friend, maren, "stop_bleeding").save()
    assert fresh(brannoch).sheet.life == "stable"
    roll(friend, maren, "revive").save()
    assert (fresh(brannoch).sheet.life, fresh(brannoch).sheet.health) == ("alive", 1)


def test_the_untended_bleed_to_death(gm, player, brannoch):
    harm(gm, brannoch, damage=12)
    answer(player)
    order(gm, "bleed").save(rounds=9)
    assert fresh(brannoch).is_dead


def test_sparing_one_victim_does_not_strand_the_others_trauma(gm, player, friend, brannoch, maren):
    harm(gm, brannoch, maren, damage=12)
    assert (len(owed(player)), len(owed(friend))) == (1, 0)
    section(gm, brannoch, "vitals").save({"sheet.vitals.health": 1})
    assert owed(player) == []
    assert "Brannoch is spared the Trauma Check" in words(player.visit("log"))
    assert "Maren falls" in words(answer(friend))


def test_a_deadly_trap_can_be_taken_back(gm, player, friend, brannoch, maren):
    harm(gm, brannoch, maren, damage=40, lingering=1, condition="prone")
    answer(player)
    answer(friend)
    assert fresh(brannoch).is_dead
    trap = last_act(gm)
    assert take_back(player, trap).status_code == 403
    take_back(gm, trap)
    assert [fresh(one).document for one in (brannoch, maren)] == [brannoch.document, maren.document]
    assert take_back(gm, trap).status_code == 409


def test_taking_back_is_refused_whole_when_a_figure_has_moved(gm, player, brannoch, maren):
    harm(gm, brannoch, maren, damage=3)
    section(player, brannoch, "vitals").save({"sheet.vitals.health": 2})
    assert "Brannoch: Health 9 → 2" in words(take_back(gm, Procedure.objects.get().act))
    assert fresh(maren).sheet.health == 6


@pytest.mark.parametrize(
    ("kind", "left", "time"),
    [
        ("turn", (9, 3, 4), (1, "08:10")),
        ("segment", (9, 0, 4), (1, "10:00")),
        ("sleep", (9, 0, 3), (1, "10:00")),
        ("night", (11, 0, 1), (2, "06:00")),
    ],
)
def test_the_partys_rest_moves_the_clock_and_can_be_taken_back(gm, brannoch, kind, left, time):
    harm(gm, brannoch, damage=3, fatigue=5, lingering=4)
    tired = fresh(brannoch).document
    order(gm, "rest").save(kind=kind)
    vitals = fresh(brannoch).sheet.vitals
    assert ((vitals.health, vitals.fatigue, vitals.lingering_fatigue), clock()) == (left, time)
    take_back(gm)
    assert (fresh(brannoch).document, clock()) == (tired, (1, "08:00"))


def test_a_players_own_nights_leave_the_clock_and_heal_once(gm, player, brannoch):
    harm(gm, brannoch, damage=5)
    for _ in range(2):
        roll(player, brannoch, "rest").save(kind="night")
    assert (fresh(brannoch).sheet.health, clock()) == (9, (1, "08:00"))


def test_time_is_taken_back_in_order(gm, brannoch):
    order(gm, "rest").save()
    OpenForm(gm, gm.url("pass-time")).save(days=2, hours=1)
    assert clock() == (3, "11:00")
    assert "Time passes, until day 3, 11:00" in words(take_back(gm, Procedure.objects.first().act))


def test_the_dead_are_left_out(gm, player, brannoch, maren):
    stale = order(gm, "award")
    kill(gm, brannoch)
    assert stale.send().status_code == 422
    for key in ("rest", "award"):
        order(gm, key).save()
    assert (fresh(brannoch).sheet.skill_points, fresh(maren).sheet.skill_points) == (12, 13)
    assert "Brannoch takes" not in words(gm.visit("log"))
    assert player.command("character-procedure", brannoch.pk, "check").status_code == 400


def test_rests_and_time_wait_for_the_fight(battle):
    form = roll(battle.player, battle.hero, "rest")
    assert "Finish that fight before" in words(form.response)
    assert form.send(kind="night").status_code == 422
    assert order(battle.gm, "rest").send(kind="night", whom=[battle.hero.piece]).status_code == 422
    assert battle.gm.command("pass-time", days=1, hours=0).status_code == 400
    assert clock() == (1, "08:00")


def test_a_check_during_a_fight_leaves_bystanders_alone(battle):
    other = battle.fight.characters.last()
    dying = {"sheet.vitals.health": 0, "sheet.vitals.life": "bleeding", "sheet.vitals.fatigue": 12}
    section(battle.gm, other, "vitals").save(dying)
    assert "Brannoch passes" in words(roll(battle.player, battle.hero, "check").save())
    assert fighter(battle.fight, other).life == "bleeding"
