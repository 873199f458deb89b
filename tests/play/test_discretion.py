"""Neither a foe's number nor a fight that goes on tells players of hidden foes."""

from random import Random

import pytest
from msgspec.structs import replace

from characters import catalogue
from play.fights.discretion import DiscreetLive
from rules.common.entries import Foe, ReadyMade
from rules.common.refereeing.arrivals import CallWave
from rules.common.refereeing.field_rulings import SetVisibility
from rules.common.refereeing.giving_up import Yield
from rules.common.refereeing.referee import referee_of
from rules.common.setup import ON_CALL, Setup
from rules.engine.board import GM
from rules.engine.maps import BattleMap
from rules.registry import SYSTEMS
from tests.play.tables import Table, foe


def fight_of(system, *foes):
    """Each foe is a name and its settings. Those who are hidden keep still."""
    hero, enemy = (next(one for one in system.starter_entries() if isinstance(one, kind)) for kind in (ReadyMade, Foe))
    entrants = [replace(enemy.entrant("hero"), name="Hero", side="party", sheet=hero.sheet, at=(0, 0))]
    for place, (name, settings) in enumerate(foes):
        entrants.append(replace(enemy.entrant(f"f{place}"), name=name, at=(29, 2 * place), **settings))
    setup = Setup(system.id, BattleMap(30, 12), tuple(entrants))
    live = DiscreetLive(system.codec, setup.map, system.begin(setup), Random(1), lambda owner: False)
    live.veiled = {}
    for one in live.board.hidden():
        one.hiding = "still"
    return live


def rule(live, step):
    live.interject(step)
    assert live.step()


def read_by_players(live):
    return " ".join(event.for_players.text for event in live.events if event.for_players)


def test_foes_are_numbered_as_they_are_met():
    hidden = {"hidden": True}
    sailors = ("Sailor", hidden), ("Sailor 2", hidden), ("Sailor 3", hidden), ("Sailor 4", {"wave": ON_CALL})
    live = fight_of(SYSTEMS["steel-age"], *sailors, ("Sailor king", hidden))
    rule(live, SetVisibility(("f2", "f4"), hiding="none"))
    assert read_by_players(live) == "Sailor comes out of hiding. Sailor king comes out of hiding."
    assert "Sailor 3 is now called Sailor" in live.events[0].for_gm.text
    # One who hides again keeps the name that players know.
    rule(live, SetVisibility(("f2",), hiding="still"))
    rule(live, CallWave(("f3",)))
    rule(live, SetVisibility(("f1", "f2"), hiding="none"))
    names = [live.board.fighters[id].name for id in ("f2", "f3", "f1", "f0")]
    assert names == ["Sailor", "Sailor 2", "Sailor 3", "Sailor 4"]


@pytest.mark.parametrize(("first", "second"), [("Bandit", "Bandit 2"), ("Unit 731", "Unit 731 (2)")])
def test_a_foe_who_is_brought_in_shares_no_name_with_a_hidden_one(gm, player, campaign, seeded, first, second):
    catalogue.save(gm.member, replace(campaign.system.starters["bandit"], name=first))
    table = Table(
        gm, {player: ("brannoch", (0, 2))}, foe("slinger", (9, 2)), foe("bandit", (15, 7), name=first, hidden=True)
    )
    table.rule("veil", whom=table.foes[1], hiding="still")
    table.send(gm, "bring-in", foe="bandit", count=1)
    assert f"{first} joins the fight." in table.texts(gm=False)
    assert table.board.fighters[table.foes[1]].name == second


# Physical Conflicts brings the next foe out at once, for want of an opponent.
@pytest.mark.parametrize("system", [one for one in SYSTEMS.values() if one.has_map], ids=lambda one: one.id)
@pytest.mark.parametrize("secret", [{"hidden": True}, {"wave": 9}], ids=["hidden", "wave"])
def test_the_gm_can_end_a_fight_that_only_unknown_foes_keep_going(system, secret):
    live = fight_of(system, ("Guard", {}), ("Lurker", secret))
    live.advance()
    rule(live, Yield(("f0",)))
    for _ in range(10):
        live.advance()
        if (prompt := live.prompts[0]).question.purpose == "only_hidden_left":
            break
        assert not prompt.question.is_turn
        live.pick(prompt.token, {})
    assert [one.owner for one in live.prompts] == [GM]
    live.answer(prompt.token, {"yes": False})
    live.advance()
    assert (live.is_over, live.board.outcome) == (True, "party")
    assert "Lurker" not in read_by_players(live)


def test_the_gm_is_asked_once_and_players_see_nothing_of_it(gm, player, seeded):
    table = Table(gm, {player: ("brannoch", (0, 2))}, foe("bandit", (15, 7)), foe("cutthroat", (15, 0), hidden=True))
    table.rule("veil", whom=table.foes[1], hiding="still")
    table.until("declare").rule("yield", whom=table.foes[0])
    assert "know of Cutthroat" in table.stage(gm)
    assert not [secret for secret in ("Cutthroat", "in sight is beaten") if secret in table.stage(player)]
    table.answer(gm, GM)
    assert [prompt.owner for prompt in table.live.prompts] == [table.piece(player)]


def test_the_gm_is_asked_before_another_round_is_announced():
    live = fight_of(SYSTEMS["steel-age"], ("Guard", {}), ("Lurker", {"hidden": True}))
    live.fight.agenda[:] = [referee_of(live.board).next_round()]
    rule(live, Yield(("f0",)))
    live.advance()
    assert [prompt.question.purpose for prompt in live.prompts] == ["only_hidden_left"]
    assert "Round" not in read_by_players(live)
