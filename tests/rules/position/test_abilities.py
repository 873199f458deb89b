"""PO-20, and the settings and figures that go beyond the book."""

from fractions import Fraction

import pytest

from rules.common.abilities.model import Ability, Duration, Effect
from rules.common.documents import plain, typed
from rules.common.setup import Entrant, Setup
from rules.common.starter import OPEN_GROUND
from rules.engine.upgrading import Versions
from rules.position.downtime.checks import Check
from rules.position.presentation import odds
from rules.position.sheet.entries import Style, Supply
from tests.rules.drivers.position import RULES
from tests.rules.playing import Staged
from tests.rules.position.test_rules import Duel

ONES_AND_A_THREE = {"id": "b", "name": "Bag", "rows": [{"value": 1, "count": 5}, {"value": 3}]}


class Conflict(Duel):
    def __init__(self, hero=(), enemy=(), *, sheet=None, others=(), **fields):
        def entrant(id, side, abilities, more=None):
            return Entrant(id, id, side, {"abilities": plain(abilities), "bag": ONES_AND_A_THREE} | (more or {}))

        entrants = entrant("hero", "party", hero), entrant("enemy", "foes", enemy, sheet)
        entrants += tuple(entrant(id, "foes", ()) for id in others)
        Staged.__init__(self, RULES, Setup(RULES.id, OPEN_GROUND, entrants, mapless=True, **fields))
        self.live.advance()
        self.say("engage")


def always(name, does, about, amount=0, **more):
    return Ability(name, effects=(Effect(does, about, amount),), **more)


def test_a_double_adds_to_the_draw_and_to_the_winners_damage():
    doubles = [always(about, "modifier", about, 1, dice_show="double") for about in ("attack", "damage")]
    table = Conflict([], doubles)
    # Half of all draws are 1 1 1, which the enemy's ability makes 4; the rest are 5.
    assert odds.shifts(table.board, table["hero"], table["enemy"]) == {-1: 0.5, 1: 0.25, 0: 0.25}
    table.clash("1 1 1", "1 1 1")
    assert (table["enemy"].hand.total, table["hero"].wounds, table["hero"].fatigue) == (4, 1, 1)


def test_only_the_loser_of_a_clash_draws_again():
    luck = always("Luck", "reroll", "attack", uses=1)
    table = Conflict([luck], [luck])
    assert odds.shifts(table.board, table["hero"], table["enemy"]) == {0: 0.75, 1: 0.125, -1: 0.125}
    table.clash("1 1 1", "1 1 3")
    table.draw("3 1 1")
    assert (table.board.position, len(table["hero"].uses_spent), table["enemy"].uses_spent) == (0, 1, ())


def test_a_checks_odds_count_a_reroll_and_an_extra_token():
    table = Conflict([always("Luck", "reroll", "check"), always("Focus", "modifier", "tokens", 1)])
    assert Check("hero", "Prowess", 6).chance(table.board) == pytest.approx(1 - Fraction(1, 3) ** 2)


def test_an_enemys_action_leaves_the_heros_attack_unanswered():
    breath = Ability("Breath", "action", (Effect("harm", "wounds", 1),), on="area", shape="cone", size=15, every=3)
    table = Conflict([], [breath])
    table.say("act")
    table.say("enemy_act", by="enemy")
    table.say("stakes")
    table.draw("1 1 3")
    assert (table["hero"].wounds, table["enemy"].wounds) == (1, 1)
    table.say("act")
    assert not table.prompt.question, "while it waits, the enemy is asked nothing"


@pytest.mark.parametrize(("feet", "caught"), [(5, [2, 0]), (10, [2, 2])])
def test_a_short_area_reaches_only_the_opponent(feet, caught):
    sweep = Ability("Sweep", "action", (Effect("harm", amount=2),), on="area", size=feet)
    table = Conflict([sweep], others=["second"])
    table.say("pair")
    table.live.answer(table.prompt.token, {"does": "special", "ability": "Sweep"})
    table.live.advance()
    assert [table[id].fatigue for id in ("enemy", "second")] == caught


def test_a_push_is_a_step_of_position():
    table = Conflict([Ability("Shove", "hit", (Effect("push", amount=1),), on="target")])
    table.clash("1 1 3", "1 1 1")
    assert table.board.position == 2


def test_a_timed_stupor_outlasts_being_struck():
    stun = Effect("condition", "unaware", lasts=Duration("fight"))
    table = Conflict([Ability("Daze", "hit", (stun,), on="target")])
    table.clash("1 1 3", "1 1 1")
    table.say("act")
    table.say("stakes")
    table.draw("1 1 1")
    assert not table["enemy"].aware


def test_a_styles_abilities_last_for_its_attack():
    exposed = Ability(when="being_hit", effects=(Effect("harm", amount=1),))
    tables = {"style": [plain(Style(id="wild", name="Wild", abilities=(exposed,)))]}
    table = Conflict(switches=("styles",), tables=tables, options={"pressured_wounds": 0, "wide_margin": 9})
    table.say("act", {"0/attack": "wild"})
    table.draw("1 1 1", "1 1 3")
    assert (table["hero"].fatigue, table["hero"].wounds, table["hero"].active) == (1, 0, ())


def test_an_enemy_can_be_given_its_draw_and_capacity_outright():
    table = Conflict(sheet={"outright": {"draws": 7}, "nature": {"wound_capacity": 40}}, options={"wide_margin": 9})
    table.clash("1 1 1", "1 1 1 1 1 3")
    assert (table["enemy"].hand.total, table.board.position) == (8, -1)


@pytest.mark.parametrize(
    ("kind", "id", "old"),
    [(Supply, "hermits-elixir", {"wounds": 2, "fatigue": 4})],
)
def test_the_first_releases_fields_become_abilities(kind, id, old):
    stored = {"id": id, "name": "Old"} | old
    RULES.upgrader.upgrade(stored, kind, Versions())
    assert typed(stored, kind).abilities == RULES.starters[id].abilities


def test_the_first_releases_style_keeps_its_power():
    stored = {"id": "to-subdue", "name": "Old", "power": -1}
    RULES.upgrader.upgrade(stored, Style, Versions())
    assert typed(stored, Style).abilities == (Ability(effects=(Effect("modifier", "attack", -1),)),)
