"""A roll that settles a wound can't be erased or dodged by whatever is done while it waits."""

import pytest

from campaigns.acts.commands import commanding
from encounters.plans import Plan
from encounters.starting import start_fight
from rules.engine.errors import Illegal
from rules.engine.maps import BattleMap
from tests.acts import last_act, take_back
from tests.characters.party import answer, fresh, harm, keeping, order, owed, put, roll, section, take
from tests.forms import OpenForm, words
from tests.play.tables import Table, foe

pytestmark = pytest.mark.usefixtures("dice")
FIRST = "Maren's Trauma Check comes first"


def tray(visitor):
    return words(visitor.visit("campaign"))


def test_nothing_overtakes_a_trauma_check(gm, player, friend, brannoch, maren):
    odile = take(player, "odile")
    section(friend, maren, "vitals").save({"sheet.vitals.lingering_fatigue": 1})
    tiring = last_act(friend)
    harm(gm, maren, damage=40)
    assert "Certain death: even a 2 is above −22 (Toughness score 9 − Wound Margin 31)." in tray(friend)
    replies = [
        take_back(friend, tiring),
        roll(player, brannoch, "stop_bleeding").send(),
        roll(player, odile, "set_working").send(working="barkskin", target=maren.piece),
        order(gm, "heal").send(),
        order(gm, "bleed").send(),
        order(gm, "harm").send(whom=[maren.piece], damage=1),
        OpenForm(gm, gm.url("pass-time")).send(days=1),
        section(friend, maren, "vitals").send({"sheet.vitals.health": 9}),
        section(friend, maren, "attributes").send({"sheet.attributes.toughness": 12}),
    ]
    assert [FIRST in words(reply) for reply in replies] == [True] * len(replies)
    with pytest.raises(Illegal, match=FIRST), commanding(gm.member.campaign_id):
        start_fight(gm.member, "Ambush", Plan(BattleMap(16, 8), (foe("bandit", (9, 4)),)))
    assert "Maren dies of the wound" in words(answer(friend))


def test_the_others_carry_on_meanwhile(gm, player, friend, brannoch, maren):
    harm(gm, maren, damage=10)
    assert "72% to live: roll 8 or less" in tray(friend)
    roll(player, brannoch, "check").save()
    harm(gm, brannoch, damage=12)
    order(gm, "award").save()
    assert "Maren falls" in words(answer(friend))
    assert "Brannoch falls" in words(answer(player))


def test_a_stabilize_that_was_already_waiting_waits_longer(gm, player, friend, brannoch, maren, dice):
    put(gm, maren, vitals__health=0, vitals__life="bleeding")
    keeping(player, brannoch).save(dice="typed")
    roll(player, brannoch, "stop_bleeding").save(mark=2)
    assert "to succeed: it must beat 2" in tray(player)
    harm(gm, maren, damage=40)
    assert FIRST in answer(player).text
    answer(friend)
    assert (fresh(maren).is_dead, owed(player)) == (True, [])


def test_in_a_fight_the_check_shows_its_odds_and_an_edit_cannot_dodge_it(gm, friend):
    table = Table(gm, {friend: ("maren", (2, 2))}, foe("bandit", (9, 4)))
    maren = table.character(friend)
    table.rule("harm", whom=maren.piece, damage=10, direct="on", fatigue=0, lingering=0)
    assert "72% to live: roll 8 or less" in words(friend.get(table.fight.get_absolute_url()))
    assert FIRST in words(section(friend, maren, "vitals").send({"sheet.vitals.health": 9}))
    assert fresh(maren).sheet.health == 0


def test_the_brink_is_not_rested_or_healed_away(party_of):
    gm, (player, aldith), (healer, tamsin) = party_of("last-war", "aldith", "tamsin")
    order(gm, "harm").save(whom=[aldith.piece], damage=aldith.sheet.max_resolve)
    replies = [
        roll(player, aldith, "long_rest").send(),
        roll(healer, tamsin, "use").send(what="spell-knit"),
        order(gm, "gain").send(resolve=5),
    ]
    assert ["Aldith's choice at the brink comes first" in words(reply) for reply in replies] == [True] * 3


def test_hope_can_still_be_given_at_the_brink(party_of):
    gm, (player, aldith), (giver, tamsin) = party_of("last-war", "aldith", "tamsin")
    put(gm, aldith, vitals__hope=False)
    order(gm, "harm").save(whom=[aldith.piece], damage=99)
    roll(giver, tamsin, "give_hope").save(to=aldith.piece)
    assert "Spend Hope" in tray(player)


def test_triage_waits_for_the_trial_to_stay_conscious(party_of):
    gm, (player, hild), (healer, eadith) = party_of("mastery", "hild", "eadith")
    put(gm, hild, gear__shield=None)
    order(gm, "hurt").save(who=[hild.piece], amount=99, harm="fire")
    assert "0% to stay conscious: DC 99" in tray(player)
    assert "Hild Stannard's trial to stay conscious comes first" in words(roll(healer, eadith, "aid").send())
    answer(player)
    roll(healer, eadith, "aid").save()
    assert fresh(hild).sheet.vitals.life == "stable"


def test_a_blow_lands_before_its_victim_is_healed(party_of):
    gm, (player, gerrit) = party_of("percentile", "gerrit")
    order(gm, "harm").save(whom=[gerrit.piece], damage=99, location="head")
    assert "100% that it kills" in tray(player)
    assert "Gerrit's Critical Wound comes first" in words(order(gm, "heal").send())
