"""Stunts in every system: the card's defaults, each kind of stake, and what interrupts one."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from rules.common.checking.effects import InflictCondition, MoveTo, Push
from rules.common.obstacles import Obstacles, Trap
from rules.common.refereeing.arrivals import Remove
from rules.common.refereeing.giving_up import Yield
from rules.common.stunts.steps import Improvise, is_under_way
from rules.common.upgrades import UPGRADES
from rules.engine.errors import Illegal, Malformed
from rules.engine.fight_state import Gathered
from rules.engine.maps import BattleMap
from rules.registry import SYSTEMS
from tests.rules.mastery import helpers as mastery
from tests.rules.playing import follow_suggestion
from tests.rules.test_system_checks import GAMES, demo, every_game

CHANDELIER = "I swing from the chandelier onto Mother Brine"
STEEL_AGE = SYSTEMS["steel-age"]


class Stunting:
    """A hero's first turn, far from two foes. The board is stored and loaded at every pause."""

    def __init__(self, system, text=CHANDELIER, **brine):
        setup, hero, foe = demo(system)
        hero, foe = (next(one for one in setup.entrants if one.id == id) for id in (hero, foe))
        entrants = (
            replace(hero, id="hero", name="Ada", at=(2, 2)),
            replace(foe, id="thug", name="Thug", at=(27, 0), alias=""),
            replace(foe, **{"id": "brine", "name": "Mother Brine", "at": (28, 2), "alias": ""} | brine),
        )
        self.system, self.setup = system, replace(setup, map=BattleMap(32, 6), entrants=entrants)
        self.live = system.play(self.setup, Random(1))
        self.live.advance()
        while not (self.prompt.owner == "hero" and self.prompt.question.is_turn):
            follow_suggestion(self.live, self.prompt)
            self.live.advance()
        self.turn = self.prompt
        self.rule(Improvise("hero", text))

    def __getitem__(self, id):
        return self.live.board.fighters[id]

    @property
    def prompt(self):
        return self.live.prompts[0]

    @property
    def menu(self):
        return self.prompt.question.menu(self.live.board)

    @property
    def told(self):
        return [event.for_players.text for event in self.live.events if event.for_players]

    def go_on(self):
        """To the next pause, or the stunt's end."""
        while is_under_way(self.live.fight) and self.live.step():
            codec = self.system.codec
            self.live.fight = codec.load(codec.save(self.live.fight), self.setup.map)
        self.live.look()

    def rule(self, step):
        self.live.interject(step)
        self.live.step()
        self.go_on()

    def pick(self, picks=None):
        self.live.pick(self.prompt.token, picks or {})
        self.go_on()

    def offer(self, kind, detail=None, whom=None, **others):
        name = f"0/{kind}+success_{kind}"
        picks = {"0": kind, name: detail, f"{name}_to": whom} | others
        self.pick({key: value for key, value in picks.items() if value is not None})

    def accept(self, passes):
        self.live.pick(self.prompt.token, {})
        while type(self.live.fight.agenda[-1]).__name__ != "SettleStakes":
            assert self.live.step()
        self.live.board.passed = passes
        self.go_on()
        while is_under_way(self.live.fight):
            self.pick()


def state(fighter):
    return fighter.at, fighter.current_sheet(), fighter.figures()


@pytest.mark.parametrize(
    ("id", "skill", "stakes"),
    [
        ("steel-age", "Acrobatics", "Mother Brine falls Prone. Otherwise you do."),
        ("last-war", "Maneuver", "Mother Brine falls Prone. Otherwise you do."),
        ("mastery", ("Athletics", "Agility"), "Mother Brine falls Prone. Otherwise you do."),
        ("percentile", "Athletics", "Mother Brine falls Prone. Otherwise you do."),
        ("position", "Athletics", "Mother Brine is pushed back 1 step. Otherwise you are."),
    ],
)
def test_the_chandelier_needs_no_change_to_the_card(id, skill, stakes):
    table = Stunting(SYSTEMS[id])
    table.pick()
    chance = SYSTEMS[id].checks.odds(table.live.board, "hero", "avoid", table.prompt.question.terms.check)
    assert table.menu.title.startswith(skill)
    assert table.menu.text == f"{chance.partition(':')[0]}: {stakes}"


@every_game
@pytest.mark.parametrize("passes", [True, False])
def test_harm_falls_on_the_foe_or_else_on_the_hero_and_the_action_is_spent(system, passes):
    table = Stunting(system)
    before = {id: state(table[id]) for id in ("thug", "brine")}
    health = table["hero"].vitality, table["hero"].current_sheet()
    table.offer("harm", "2" if system.id in ("position", "cudgel", "last-war") else "9")
    table.accept(passes)
    assert [id for id in before if state(table[id]) != before[id]] == (["brine"] if passes else [])
    assert passes or (table["hero"].vitality, table["hero"].current_sheet()) != health
    assert table.told[-1] == "Ada's action is spent." or not table["hero"].is_up


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_condition_on_the_card_takes_hold(system):
    table = Stunting(system)
    for condition in system.stunts.conditions(table.live.board):
        before = repr(table["brine"])
        table.rule(InflictCondition("brine", condition))
        assert repr(table["brine"]) != before, condition
    assert system.stunts.conditions(table.live.board)


@every_game
def test_a_yield_and_a_thing(system):
    table = Stunting(system)
    table.offer("yield")
    table.accept(passes=True)
    assert table["brine"].has_yielded
    table = Stunting(system)
    table.offer("thing", "Her key")
    assert table.menu.text.endswith("%: you gain Her key. Otherwise nothing comes of it.")
    table.accept(passes=True)
    assert "Her key" in [thing.name for thing in table["hero"].current_sheet().things.values()]


@pytest.mark.parametrize("system", [one for one in GAMES.values() if one.has_map], ids=lambda one: one.id)
def test_a_push_stops_at_a_wall_or_a_body_and_a_move_finds_room(system):
    table = Stunting(system)
    for id, square in (("hero", (2, 2)), ("brine", (3, 2)), ("thug", (6, 2))):
        table.rule(MoveTo(id, square))
    table.rule(Push("brine", "hero", 6))
    table.rule(Push("hero", "brine", 6))
    assert (table["hero"].at, table["brine"].at) == ((0, 2), (5, 2))
    table.offer("square", "g3")
    table.accept(passes=True)
    assert table.live.board.are_adjacent(table["hero"], table["thug"])


def test_a_push_onto_a_trap_stops_there_and_sets_it_off():
    table = Stunting(STEEL_AGE)
    table.live.board.obstacles = Obstacles(traps=(Trap(id="pit", at=(3, 2), runs_itself=True, words="Click."),))
    table.rule(MoveTo("hero", (5, 2)))
    table.rule(Push("hero", "brine", 4))
    assert (table["hero"].at, table.told[-1]) == ((3, 2), "Click.")


@pytest.mark.parametrize(("passes", "position"), [(True, 1), (False, -1)])
def test_in_position_a_push_moves_the_track(passes, position):
    table = Stunting(SYSTEMS["position"], "I kick the table over")
    table.pick()
    table.accept(passes)
    assert table.live.board.position == position


def test_in_position_a_foe_who_yields_to_a_stunt_costs_no_second_exchange():
    table = Stunting(SYSTEMS["position"], "I demand surrender")
    table.offer("yield")
    table.accept(passes=True)
    table.live.step()
    assert not table["hero"].spent


@every_game
@pytest.mark.parametrize("picks", [[{"button": "refuse"}], [{}, {"button": "False"}]], ids=["refused", "withdrawn"])
def test_a_stunt_that_is_not_tried_gives_the_turn_back(system, picks):
    table = Stunting(system)
    before = json.loads(system.codec.save(table.live.board))
    for one in picks:
        table.pick(one)
    assert (table.prompt, json.loads(system.codec.save(table.live.board))) == (table.turn, before)


@pytest.mark.parametrize("step", [Remove("brine"), Yield(("brine",))])
def test_the_card_comes_back_if_its_target_is_gone(step):
    table = Stunting(STEEL_AGE)
    table.pick()
    table.rule(step)
    assert table.prompt.owner == "gm"
    table.pick()
    assert "Thug falls Prone" in table.menu.text


def test_a_hidden_foe_cannot_be_staked_and_a_masked_one_keeps_its_alias():
    table = Stunting(STEEL_AGE, hidden=True, at=(31, 5))
    assert "Brine" not in repr(table.menu.choices)
    with pytest.raises(Malformed):
        table.offer("harm", whom="brine")
    table = Stunting(STEEL_AGE, "I trip the hooded one", alias="Hooded figure")
    table.pick()
    assert "Hooded figure falls Prone" in table.menu.text
    assert "Brine" not in " ".join(table.told)


@pytest.mark.parametrize(
    ("kind", "detail", "why"),
    [("harm", "lots", "lots"), ("square", "Z99", "isn't a square"), ("thing", "", "Say what")],
)
def test_a_card_that_is_filled_in_wrongly_says_why(kind, detail, why):
    with pytest.raises(Illegal, match=why):
        Stunting(STEEL_AGE).offer(kind, detail)


@pytest.mark.parametrize(("accepts", "ap"), [("True", 0), ("False", 2)])
def test_masterys_declared_maneuver_is_a_stunt_that_costs_its_ap_only_if_tried(accepts, ap):
    table = mastery.StagedFight(mastery.hero("a", (2, 2)), mastery.foe("z", (3, 2)))
    table.declare("a", plan="maneuver", words="Trip him")
    live = table.live
    table.act("a", "maneuver")
    assert table.prompt.question.text == "Trip him"
    for picks in ({}, {"button": accepts}):
        live.pick(table.prompt.token, picks)
        live.advance()
    while is_under_way(live.fight):
        live.step() or follow_suggestion(live, table.prompt)
    assert table["a"].ap == ap


@pytest.mark.parametrize(("was_spent", "told"), [(True, "Ada's action is spent."), (False, "Ada can still act.")])
def test_a_verdict_stored_before_there_were_cards_still_counts(was_spent, told):
    table = Stunting(STEEL_AGE)
    stored = json.loads(STEEL_AGE.codec.save(table.live.fight))
    stored["gathered"][str(len(stored["agenda"]) - 1)]["answers"] = {"gm.improvised#1": {"yes": was_spent}}
    stored["versions"]["shared"] = next(n for n, one in enumerate(UPGRADES, 1) if one.of is Gathered)
    table.live.fight = STEEL_AGE.codec.load(json.dumps(stored).encode(), table.setup.map)
    table.go_on()
    assert table.told[-1] == told
