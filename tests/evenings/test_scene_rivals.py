"""A scene's people as rivals in a check."""

import pytest

from tests.characters.party import answer, take
from tests.evenings.scenery import add_person, make, show, stage
from tests.play.test_checks import check, told


@pytest.mark.parametrize("figures", ["", "foe:bandit"])
def test_whoever_is_present_opposes_a_check_by_name(gm, player, figures):
    hero, ferry = take(player, "brannoch"), make(gm)
    odda, _ = add_person(gm, ferry, "Odda {0}", present=""), add_person(gm, ferry, "The assassin")
    assert "Odda" not in gm.visit("ask-check").text
    show(gm, "scene", ferry.key)
    assert "assassin" not in gm.visit("ask-check").text
    assert "Odda" not in player.visit("ask-check").text
    before = len(told(player))
    check(gm).save(whom=[hero.piece], rival=f"person:{odda.key}", figures=figures)
    assert "against Odda {0}" in stage(player)
    answer(player)
    lines = " ".join(line.text for line in told(player)[before:])
    assert "Odda {0}" in lines
    assert "Bandit" not in lines
