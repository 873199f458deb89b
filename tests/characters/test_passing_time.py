"""What the clock waits for, and what it ends."""

import pytest

from campaigns.models import Campaign
from tests.characters.party import fresh, harm, order, put, roll
from tests.forms import OpenForm, words

pytestmark = pytest.mark.usefixtures("dice")
BLEEDING = [{"name": "bleeding", "damage": 1}]


def pass_days(gm, days=10):
    return gm.command("pass-time", days=days, hours=0)


@pytest.mark.parametrize(
    ("system", "slugs", "dying", "rest", "why"),
    [
        (
            "steel-age",
            ("maren", "wick"),
            {"vitals__health": 0, "vitals__life": "bleeding"},
            "rest",
            "Maren is Bleeding Out",
        ),
        ("last-war", ("aldith", "sefa"), {"vitals__conditions": BLEEDING}, "long_rest", "Aldith is Bleeding, for 1"),
        (
            "last-war",
            ("aldith", "sefa"),
            {"vitals__dead": True, "vitals__revivable": True},
            "full_rest",
            "Aldith can still be revived",
        ),
        ("mastery", ("hild", "wynn"), {"vitals__health": 0}, "rest", "Hild Stannard is dying"),
        ("percentile", ("gerrit", "wenna"), {"vitals__bleeding": 1}, "rest", "Gerrit is Bleeding"),
    ],
)
def test_no_time_passes_for_the_dying(party_of, system, slugs, dying, rest, why):
    gm, (_, victim), (_, other) = party_of(system, *slugs)
    put(gm, victim, **dying)
    assert why in words(OpenForm(gm, gm.url("pass-time")).response)
    assert why in pass_days(gm).text
    assert why in words(order(gm, rest).send(whom=[other.piece]))
    assert Campaign.objects.get().time_of_day == "08:00"


def test_time_passes_once_the_bleeding_has_run_its_course(gm, maren):
    put(gm, maren, vitals__health=0, vitals__life="bleeding")
    order(gm, "bleed").save(rounds=20)
    pass_days(gm)
    assert (fresh(maren).is_dead, Campaign.objects.get().day) == (True, 11)


@pytest.mark.parametrize("relief", ["night", "turn", "time", "heal"])
def test_conditions_from_harm_end(gm, player, brannoch, relief):
    for condition in ("dazed", "prone", "frightened", "bound"):
        harm(gm, brannoch, condition=condition)
    if relief == "time":
        pass_days(gm)
    elif relief == "heal":
        order(gm, "heal").save(cures=["dazed", "prone", "frightened"])
    else:
        roll(player, brannoch, "rest").save(kind=relief)
    assert fresh(brannoch).sheet.vitals.conditions == ("bound",)


def test_what_is_counted_in_turns_ends_and_an_affliction_stays(party_of):
    gm, (_, aldith) = party_of("last-war", "aldith")
    put(gm, aldith, vitals__conditions=[{"name": "stunned", "turns": 2}, {"name": "prone"}, {"name": "deafened"}])
    pass_days(gm)
    assert [one.name for one in fresh(aldith).sheet.vitals.conditions] == ["deafened"]


def test_time_or_heal_ends_stunned_and_heal_ends_bleeding(party_of):
    gm, (_, gerrit) = party_of("percentile", "gerrit")
    put(gm, gerrit, vitals__stunned=2, vitals__bleeding=1)
    order(gm, "heal").save(cures=["bleeding"])
    pass_days(gm)
    vitals = fresh(gerrit).sheet.vitals
    assert (vitals.stunned, vitals.bleeding) == (0, 0)


def test_an_open_wound_bleeds_whenever_the_clock_moves(party_of):
    gm, (_, hild), (player, wynn) = party_of("mastery", "hild", "wynn")
    order(gm, "give_trauma").save(who=[hild.piece], number=71)
    put(gm, hild, vitals__health=10)
    roll(player, wynn, "rest").save()
    order(gm, "travel").save(whom=[wynn.piece], hours=3)
    assert fresh(hild).sheet.vitals.health == 7
    assert "Hild Stannard would bleed until dying" in words(order(gm, "rest").send(whom=[wynn.piece]))
