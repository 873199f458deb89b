import pytest

from rules.common.clock import DAY, HOUR
from rules.common.documents import typed
from rules.engine.errors import Illegal, Malformed
from rules.mastery.downtime.checks import Trial
from rules.mastery.downtime.rest import DaysAtHome, Rest, Travel
from rules.mastery.downtime.treatment import Aid, Remedy, Treat
from rules.mastery.gm.harm import Harm, Heal
from rules.mastery.gm.rulings import GiveTrauma
from rules.mastery.sheet.entries import Weapon
from rules.mastery.sheet.model import Sheet
from rules.mastery.sheet.traumas import Trauma
from tests.rules.mastery.helpers import MASTERY, StagedFight, entry, hero, wounds
from tests.rules.playing import things_of

CLOSE_CALLS = "3-5 8-10 13-15 19-20 24-25 29-30 34-35 39-40 44-45 52-53 60-61 67-70 77-80"


def ward(*traumas, healer=0, **patient):
    return StagedFight(
        hero("a", (0, 0), traumas=wounds(*traumas), **patient), hero("b", (0, 1), masteries={"healer": healer})
    )


def names(table):
    return [wound.trauma.id for wound in table["a"].sheet.traumas]


def test_ma1_ma42_ma43_the_starters_are_legal_and_as_listed():
    sheets = [typed(one.sheet, Sheet) for one in MASTERY.starter_entries() if hasattr(one, "sheet")]
    assert [problem for sheet in sheets for problem in MASTERY.problems(sheet)] == []
    weapons = [MASTERY.starters[id] for id in ("shortbow", "mace", "maul", "warbow")]
    assert [(one.speed, one.track) for one in weapons] == [("fast", 1), ("moderate", 2), ("slow", 5), ("slow", 4)]
    shields = [MASTERY.starters[id] for id in ("targe", "heater", "kite")]
    assert [(one.bonus, one.durability) for one in shields] == [(3, 12), (4, 18), (3, 24)]


def test_ma39_the_table_covers_every_number_once():
    spans = [(row.low, row.high) for row in MASTERY.starter_entries() if isinstance(row, Trauma)]
    spans += [map(int, span.split("-")) for span in CLOSE_CALLS.split()]
    assert sorted(number for low, high in spans for number in range(low, high + 1)) == list(range(1, 101))


def test_ma39_a_campaigns_own_rows_are_used():
    table = StagedFight(hero("a", (0, 0)), tables={"trauma": [entry("back") | {"low": 1}]})
    assert names(table.do(GiveTrauma("a")).roll(4)) == ["back"]


def test_ma39_it_takes_both_eyes_to_blind():
    table = ward().do(GiveTrauma("a", 1)).do(GiveTrauma("a", 1))
    assert not table["a"].is_blind
    assert table.do(GiveTrauma("a", 2))["a"].is_blind


def test_ma39_fingers_count_once_until_a_hand_has_none():
    table = ward()
    for finger in range(1, 6):
        assert "one_hand" not in table["a"].sheet.body.effects
        table.do(GiveTrauma("a", 17)).roll(finger)
    assert "one_hand" in table["a"].sheet.body.effects
    assert table.do(Trial("a", use="fine_tools")).rolls[0].formula == "2d4 − 1"


def test_ma39_an_open_wound_bleeds_hourly_until_treated():
    table = ward("open_wound", healer=2).do(Travel(("a",), hours=3)).do(Treat("b", "a/0")).do(Travel(("a",), hours=3))
    assert (table["a"].health, names(table), table.board.clock) == (17, [], 360)


def test_ma39_festering_worsens_and_then_wastes():
    table = ward("festering", vitals__infected=1).do(Rest(("a",), 5)).roll((3, 3)).roll((1, 2)).roll((2, 2))
    assert (table["a"].infected, table["a"].max_health) == (3, 18)


def test_ma39_a_scar_treated_the_same_day_is_slight():
    assert names(ward("horrible_scar", healer=3).do(Treat("b", "a/0"))) == ["minor_scar"]
    with pytest.raises(Illegal, match="No treatment"):
        ward("horrible_scar", healer=3).do(Travel(("a",), 1)).do(Treat("b", "a/0"))


def test_ma39_a_year_with_a_prosthesis_eases_a_lost_foot():
    table = ward("foot").do(Remedy("a/0", "prosthesis")).do(Travel(("a",), 364, 0))
    assert table["a"].sheet.body.stumble == 4
    assert table.do(Travel(("a",), 1, 0))["a"].sheet.body.stumble == 0


def test_ma41_only_rest_after_treatment_counts():
    table = ward("shoulder", "ribs", vitals__health=1).do(Travel(("a",), 20, 0)).do(Rest(("a",), 10))
    assert (names(table), table["a"].health, table.board.clock) == (["shoulder"], 20, 30 * DAY)
    assert names(table.do(Treat("b", "a/0", 4)).roll(3).do(Rest(("a",), 2))) == ["shoulder"]
    assert names(table.do(Rest(("a",), 1))) == []


def test_ma41_a_healer_among_the_resting_gives_daily_treatment():
    table = ward("internal", healer=3).do(Rest(("a", "b"), 9))
    assert names(table) == ["internal"]
    assert names(table.do(Rest(("a", "b"), 1))) == []


def test_ma38_ma41_triage_then_medicine_then_supplies():
    table = ward(vitals__health=0, vitals__injuries=1, things=things_of(MASTERY, "healing-supplies")).do(Aid("b", "a"))
    assert table["a"].life == "stable"
    table.do(Aid("b", "a", "medicine")).do(Aid("a", "a", "injury"))
    assert (table["a"].health, table["a"].injuries, table["a"].sheet.things, table.board.clock) == (1, 0, {}, 10)


def passing(minutes):
    return MASTERY.economy.time_passing(("a", "b"), minutes)


def test_passing_time_bleeds_and_mends_nothing():
    table = ward("open_wound", "blurred").do(passing(90)).do(passing(30))
    assert (table["a"].health, table.board.clock) == (18, 2 * HOUR)
    assert "It is now day 1, 02:00." in table.told()
    assert names(ward("blurred").do(passing(9 * DAY))) == ["blurred"]


def test_hours_add_up_to_a_day_of_festering():
    table = ward("festering", vitals__infected=1).do(passing(12 * HOUR))
    assert table.asked is None
    assert table.do(passing(12 * HOUR)).roll((1, 2))["a"].infected == 2


def test_the_clock_stops_at_the_hour_when_someone_falls():
    table = ward("open_wound", vitals__health=3).do(passing(2 * DAY))
    assert (table["a"].life, table.board.clock) == ("unconscious", 3 * HOUR)
    assert "stops short" in table.told()
    with pytest.raises(Illegal, match="needs Triage"):
        table.do(passing(HOUR))


@pytest.mark.parametrize("rest", [Rest(("a",)), DaysAtHome(("a", "b"), 10)])
def test_nobody_rests_into_dying(rest):
    table = ward("open_wound", healer=1)
    with pytest.raises(Illegal, match="Treat the open wound first"):
        table.do(rest)
    assert (table["a"].life, table["a"].health, table.board.clock) == ("up", 20, 0)


def test_a_healer_who_stands_by_treats_whoever_rests():
    table = ward("open_wound", healer=2, vitals__health=5).do(Rest(("a",)))
    assert (names(table), table["a"].life, table["a"].health) == ([], "up", 8)


def test_time_ends_what_falls_each_round_unless_it_is_held():
    table = ward(vitals__impaired=2, vitals__prone=True).do(passing(HOUR))
    assert (table["a"].impaired, table["a"].prone) == (0, False)
    assert ward(vitals__impaired=2, vitals__held=True).do(passing(HOUR))["a"].impaired == 2


@pytest.mark.parametrize("phase", ["", "fast"])
def test_the_healed_stay_prone_only_in_a_fight(phase):
    table = ward()
    table.board.phase = phase
    assert table.do(Harm("a", 20)).roll((1, 1)).do(Heal("a", 5))["a"].prone == bool(phase)


@pytest.mark.parametrize(("kind", "id", "mistake"), [(Trauma, "foot", {"high": 3}), (Weapon, "mace", {"sort": "bow"})])
def test_an_entry_that_could_never_apply_is_refused(kind, id, mistake):
    with pytest.raises(Malformed, match="range"):
        typed(entry(id) | mistake, kind)
