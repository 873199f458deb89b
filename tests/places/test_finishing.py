"""Finishing off the helpless in a place (SA-54)."""

import re

import pytest
from msgspec.structs import replace

from rules.common.documents import changed
from tests.characters.party import owed, roll
from tests.forms import words
from tests.places.delves import Delve
from tests.play.tables import foe


def sleeper(at):
    ulf = foe("bandit", at, name="Ulf")
    return replace(ulf, sheet=changed(ulf.sheet, {"vitals.conditions": ["asleep"]}))


def finishing(gm, player, hero, ulf):
    delve = Delve(gm, {player: (hero, (2, 3))}, ulf)
    return delve, roll(player, *delve.heroes.values(), "finish_off")


@pytest.mark.parametrize(("label", "agrees"), [("It happens", True), ("Something interferes", False)])
def test_a_sleeper_dies_only_if_the_gm_agrees(gm, player, label, agrees):
    delve, form = finishing(gm, player, "wick", ulf := sleeper((3, 3)))
    offered = player.visit("place-procedures").text
    assert "Finish off" in offered
    assert "Stabilize" not in offered
    form.save(victim=ulf.id)
    assert ulf.id in delve.visit.standing
    ((url, token),) = owed(gm)
    (button,) = re.findall(rf'name="([^"]+)" value="([^"]*)"[^>]*>\s*{label}', gm.visit("campaign").text)
    gm.post(url, dict([("token", token), button]), headers={"HX-Request": "true"})
    assert (ulf.id not in delve.visit.standing) == agrees
    if agrees:
        assert delve.visit.state.residents[ulf.id].fate == "dead"
        assert "Finish off" not in player.visit("place-procedures").text
        delve.send(gm, "take-back", delve.campaign.acts.standing().last().key)
        assert ulf.id in delve.visit.standing


@pytest.mark.parametrize(("hero", "at", "why"), [("wick", (4, 3), "beyond 5 feet"), ("maren", (3, 3), "lethal weapon")])
def test_it_takes_a_lethal_weapon_beside_them(gm, player, hero, at, why):
    _, form = finishing(gm, player, hero, ulf := sleeper(at))
    assert why in words(form.send(victim=ulf.id))
