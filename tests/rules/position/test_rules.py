"""The rules and switches that no case covers."""

from random import Random

import pytest

from rules.common import forecast
from rules.common.documents import plain, typed
from rules.common.forecast_stats import ForecastStats
from rules.common.refereeing.sheet_edits import EditSheet
from rules.common.setup import Setup
from rules.common.starter import OPEN_GROUND
from rules.engine.errors import Illegal, Malformed
from rules.position.downtime import procedures
from rules.position.gm import harm, rulings
from rules.position.sheet.entries import Bag
from rules.position.sheet.model import HERO_BAG
from tests.rules.drivers.position import RULES, entrant
from tests.rules.playing import Staged, follow_suggestion, pauses


def setup(people=None, **fields):
    entrants = tuple(entrant(name, given) for name, given in ({"hero": {}, "enemy": {}} | (people or {})).items())
    return Setup(RULES.id, OPEN_GROUND, entrants, mapless=True, **fields)


class Duel(Staged):
    def __init__(self, people=None, opening=None, **fields):
        super().__init__(RULES, setup(people, **fields))
        self.live.advance()
        self.say("engage", opening)

    @property
    def players_log(self):
        return " ".join(event.for_players.text for event in self.live.events if event.for_players)

    def say(self, purpose, picked=None, by=None):
        assert (self.prompt.question.purpose, self.prompt.owner) == (purpose, by or self.prompt.owner)
        self.live.pick(self.prompt.token, picked or {})
        self.live.advance()

    def draw(self, *hands):
        for hand in hands:
            self.live.roll(self.prompt.token, [roll.source.read(hand.split()) for roll in self.prompt.rolls.values()])
            self.live.advance()

    def clash(self, ours, theirs):
        self.say("act")
        self.draw(ours, theirs)

    def rule(self, step):
        self.live.interject(step)
        self.live.advance()


def test_po_1_reserve_is_counted_by_hand_and_never_below_nothing():
    table = Duel()
    table.rule(procedures.ChangeReserve(("hero",), 2))
    table.clash("1M 1 1", "1 1 1")
    assert RULES.sheets(table.board)["hero"]["reserve"] == 2
    with pytest.raises(Illegal, match="only 2"):
        table.rule(procedures.ChangeReserve(("hero",), -3))


def test_po_2_a_campaign_sets_the_draws():
    table = Duel(options={"trained": 5})
    table.say("act")
    assert [roll.source.count for roll in table.prompt.rolls.values()] == [5]


def test_po_3_the_starter_bags():
    bags = {id: " ".join(map(str, RULES.starters[id].tokens)) for id in ("hero", "foe", "elite")}
    assert bags == {
        "hero": "0 0 1 1 1 1 2 2 2 3 1M 2M",
        "foe": "0 0 1 1 1 1 1 2 2 2 3 1!",
        "elite": "0 1 1 1 2 2 2 3 3 1! 2! 2!",
    }
    assert HERO_BAG.tokens == RULES.starters["hero"].tokens


@pytest.mark.parametrize(("power", "bag", "wins"), [(0, "foe", 0.6), (1, "foe", 0.9), (0, "elite", 0.125)])
def test_po_3_duels_go_as_stated(power, bag, wins):
    start = RULES.begin(setup({"hero": {"power": power}, "enemy": {"bag": bag}}))
    duels = list(forecast.play(RULES, start, 1, range(500)))
    assert ForecastStats(duels, {}).victory.value == pytest.approx(wins, abs=0.07)
    assert sum(3 <= duel.rounds <= 8 for duel in duels) > 0.95 * len(duels)


def test_po_4_a_special_rule_lets_the_untrained_use_gear():
    table = Duel({"hero": {"rank": "untrained", "power": 2, "armor": "intact"}})
    table.rule(EditSheet("hero", {"nature.gifted": True}))
    table.clash("0 0", "1 1 1")
    assert (table["hero"].hand.total, table["hero"].wounds, table["hero"].armor) == (2, 0, "damaged")


def test_po_5_goals_and_the_starting_position_are_recorded():
    table = Duel(opening={"0": "-1", "+ours": "Cross {the} river"})
    assert (table.board.position, table.board.goals[0]) == (-1, "Cross {the} river")


def test_po_5_suggested_pairings_give_every_hero_a_turn():
    live, turns = RULES.play(RULES.demo()[1], Random(1)), []
    for _ in pauses(live):
        turns += [prompt.owner for prompt in live.prompts if prompt.question.is_turn]
        follow_suggestion(live, live.prompts[0])
    assert turns[:8] == ["e1", "e2", "e3", "e4"] * 2


def test_po_6_an_enemys_bag_is_neither_offered_nor_listed():
    bags = [entry for entry in RULES.starter_entries() if isinstance(entry, Bag)]
    assert {bag.id: bag.is_secret for bag in bags} == {"hero": False, "foe": True, "elite": True}


def test_po_6_odds_are_for_players_only_once_opened():
    table = Duel()
    odds = lambda: table.prompt.question.menu(table.board).choices[0].options[0].odds  # noqa: E731
    assert odds() == ""
    table.board.open_odds = True
    assert odds().startswith("hero wins 4")


@pytest.mark.parametrize(("switches", "second"), [((), 1), (("pair_tracks",), 0)])
def test_po_8_one_track_or_one_for_each_pair(switches, second):
    table = Duel({"hero2": {}}, switches=switches)
    table.say("pair")
    table.clash("2 2 1", "1 1 1")
    assert [table.board.position_of(hero, "enemy") for hero in ("hero", "hero2")] == [1, second]
    assert table["hero2"].fatigue == 0


def overwhelmed():
    table = Duel({"hero2": {}})
    table.say("pair")
    table.clash("0 0 1", "2 2 2")
    table.say("concede", {"0": "offer", "0/offer+terms": "My purse", "0/offer": "stays"}, by="hero")
    return table


def test_po_11_refused_terms_leave_the_wound():
    table = overwhelmed()
    table.say("weigh", {"0": "refuse"}, by="gm")
    assert table["hero"].wounds == 1


def test_po_11_a_hero_can_concede_and_fight_on():
    table = overwhelmed()
    table.say("weigh", by="gm")
    assert (table["hero"].wounds, table["hero"].is_up, table.board.ended) == (0, True, None)


def test_po_11_other_terms_need_the_players_word_and_can_end_the_combat():
    table = overwhelmed()
    with pytest.raises(Illegal, match="given up"):
        table.say("weigh", {"0": "offer", "0/offer+terms": " "})
    table.say("weigh", {"0": "offer", "0/offer+terms": "The ferry", "0/offer": "ends"}, by="gm")
    table.say("weigh", by="hero")
    assert (table.board.ended, table.board.ending, table["enemy"].fatigue) == ("foes", "terms", 1)
    assert "concedes “The ferry”" in table.players_log


def test_po_12_and_po_13_harm_lasts_until_the_worldkeeper_mends_it():
    table = Duel({"hero": {"armor": "broken", "wounds": 2, "fatigue": 5}})
    table.rule(RULES.economy.days_at_home(("hero",), 3))
    assert (table["hero"].wounds, table.board.clock) == (2, 3 * 24 * 60)
    table.rule(procedures.Repair(("hero",)))
    table.rule(harm.Recover(("hero",), wounds=1))
    assert (table["hero"].armor, table["hero"].wounds, table["hero"].fatigue) == ("intact", 1, 0)


def test_po_13_a_campaign_sets_capacities():
    nature = RULES.newcomer({}, {"fatigue_capacity": 8, "wound_capacity": 4}, [])["nature"]
    assert (nature["fatigue_capacity"], nature["wound_capacity"]) == (8, 4)
    table = Duel({"hero": {"wounds": 2}})
    table.rule(procedures.SetCapacities(("hero",), 6, 2))
    assert table.board.ended == "foes"


@pytest.mark.parametrize(("alerts", "label"), [("True", "Clash"), ("False", "Attack unanswered")])
def test_po_14_the_clash_resumes_once_the_target_can_respond(alerts, label):
    table = Duel({"enemy": {"aware": False}})
    table.say("act")
    table.say("stakes", {"0": alerts, "+difficulty": "3", "+wounds": "0", "+fatigue": "4"})
    assert "Difficulty 3; a hit means 4 Fatigue" in table.players_log
    table.draw("1 1 1")
    assert table["enemy"].fatigue == 4
    assert table.prompt.question.menu(table.board).choices[0].options[0].label == label


@pytest.mark.parametrize(("hand", "ending", "position"), [("1 1 2M", "escape", 0), ("1 1 1M", None, -1)])
def test_po_15_fleeing_draws_with_no_power_or_triggers(hand, ending, position):
    table = Duel({"hero": {"power": 3}, "enemy": {"armor": "intact"}})
    table.say("act", {"0": "flee"})
    table.say("challenge")
    table.draw(hand)
    table.say("verdict")
    assert (table.board.ending, table.board.position, table["enemy"].armor) == (ending, position, "intact")


def test_po_16_the_worldkeeper_records_how_it_ended():
    table = Duel()
    table.rule(rulings.Conclude("goal", "foes"))
    assert (table.board.ended, RULES.scene(table.board, gm=False).extra.caption) == ("foes", "A goal was met.")


def test_po_17_styles_come_from_the_campaigns_catalogue_when_switched_on():
    tables = {
        "style": [
            {
                "id": "wild",
                "name": "Wild",
                "abilities": [{"effects": [{"does": "modifier", "about": "attack", "amount": 3}]}],
            }
        ]
    }
    table = Duel(switches=("styles",), tables=tables)
    table.say("act", {"0/attack": "wild"})
    table.draw("1 1 1", "1 1 1")
    assert table["hero"].hand.total == 6
    plain_table = Duel(tables=tables)
    with pytest.raises(Illegal, match="Style"):
        plain_table.live.answer(plain_table.prompt.token, {"style": "wild"})


def test_po_18_a_bag_holds_at_least_five_tokens():
    with pytest.raises(Malformed, match="at least 5"):
        typed(plain(HERO_BAG) | {"rows": [{"count": 4}]}, Bag)


def test_every_chart_of_a_matchup_is_of_chances():
    clash, triggers, *totals = RULES.matchup(setup())
    assert [sum(share for _, share in chart.bars) for chart in (clash, *totals)] == pytest.approx([1, 1, 1])
    assert dict(triggers.bars) == pytest.approx({"hero: M": 5 / 11, "enemy: !": 1 / 4})
