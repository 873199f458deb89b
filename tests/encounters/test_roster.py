from collections import Counter

import pytest
from msgspec.structs import replace

from encounters.plans import Plan
from encounters.roster import kind_of, with_added, with_foe_count, with_updated, without
from rules.common.setup import ON_CALL, Entrant
from rules.engine.maps import BattleMap

EMPTY = Plan(BattleMap(20, 14), party_at=(3, 7), foes_at=(16, 7))
BANDIT, HOUND = Entrant("x", "Bandit", "foes", {}), Entrant("x", "Hound", "foes", {})
CAPTAIN = Entrant("x", "Captain", "foes", {}, traits=("leader",))


def names(plan):
    return [entrant.name for entrant in plan.entrants]


def mix(plan):
    return Counter(map(kind_of, plan.entrants))


def test_foes_are_numbered_only_while_there_are_several():
    plan = with_added(EMPTY, [BANDIT, HOUND])
    assert names(plan) == ["Bandit", "Hound"]
    plan = with_added(plan, [BANDIT])
    assert names(plan) == ["Bandit 1", "Hound", "Bandit 2"]
    assert names(without(plan, {plan.entrants[0].id})) == ["Hound", "Bandit"]


@pytest.mark.parametrize("secret", [{"hidden": True}, {"wave": 2}, {"wave": ON_CALL}, {"alias": "Monk"}])
def test_no_number_hints_at_someone_unseen(secret):
    for count, expected in ((2, ["Bandit 2", "Bandit"]), (3, ["Bandit 3", "Bandit 1", "Bandit 2"])):
        plan = with_added(EMPTY, [BANDIT] * count)
        assert names(with_updated(plan, replace(plan.entrants[0], **secret))) == expected


def test_a_hundred_have_their_own_names_ids_and_squares():
    plan = with_added(EMPTY, [replace(BANDIT, name="B" * 60)] * 50)
    plan = with_added(without(plan, {entrant.id for entrant in plan.entrants[::2]}), [plan.entrants[0]] * 75)
    assert [len({getattr(one, field) for one in plan.entrants}) for field in ("name", "id", "at")] == [100] * 3
    assert max(map(len, names(plan))) <= 60


def test_each_unit_of_each_side_has_one_leader():
    plan = with_added(EMPTY, [replace(CAPTAIN, side="party"), CAPTAIN, CAPTAIN, replace(CAPTAIN, unit="Rear")])
    assert ["leader" in entrant.traits for entrant in plan.entrants] == [True, True, False, True]


def test_each_side_gathers_at_its_own_end_facing_the_other():
    plan = with_added(EMPTY, [BANDIT, replace(HOUND, side="party")])
    assert [(entrant.at, entrant.facing) for entrant in plan.entrants] == [((16, 7), "W"), ((3, 7), "E")]


@pytest.mark.parametrize("feet", [5, 30, 240])
def test_in_the_open_they_stand_abreast_at_the_distance_asked(feet):
    plan = with_added(Plan.in_the_open(feet), [BANDIT] * 6)
    assert {(entrant.at[0] - plan.party_at[0]) * 5 for entrant in plan.entrants} == {feet}


@pytest.mark.parametrize(("total", "bandits", "hounds"), [(3, 2, 1), (6, 4, 2), (9, 6, 3), (12, 8, 4)])
def test_numbering_keeps_the_mix_and_leaves_other_kinds(total, bandits, hounds):
    plan = with_added(EMPTY, [CAPTAIN, *[BANDIT] * 4, *[HOUND] * 2])
    assert mix(with_foe_count(plan, ["Bandit", "Hound"], total)) == {"Captain": 1, "Bandit": bandits, "Hound": hounds}


def test_numbering_passes_over_allies_and_those_on_call():
    plan = with_added(EMPTY, [replace(BANDIT, wave=ON_CALL), replace(BANDIT, side="party"), BANDIT, BANDIT])
    assert [one.id for one in with_foe_count(plan, ["Bandit"], 1).entrants] == [one.id for one in plan.entrants[:3]]


def named(name):
    return replace(BANDIT, name=name, kind=name)


def test_a_name_is_the_gms_and_only_copies_are_numbered():
    plan = with_added(EMPTY, map(named, ["Guard Level 5", "Guard Level 1", "Unit 731"]))
    assert names(plan) == ["Guard Level 5", "Guard Level 1", "Unit 731"]
    plan = with_added(plan, [plan.entrants[2]])
    assert names(plan)[2:] == ["Unit 731 (1)", "Unit 731 (2)"]
    plan = with_updated(plan, replace(plan.entrants[2], name="Unit 9"))
    assert names(plan)[2:] == ["Unit 9", "Unit 731"]


def test_a_copys_number_passes_over_a_name_that_the_gm_gave():
    assert names(with_added(EMPTY, [named("Guard 2"), named("Guard"), named("Guard")])) == [
        "Guard 2",
        "Guard 1",
        "Guard 3",
    ]


def test_a_plan_that_records_no_kinds_still_counts_its_copies():
    stored = replace(
        EMPTY, entrants=(replace(BANDIT, id="a", name="Bandit 1"), replace(BANDIT, id="b", name="Bandit 2"))
    )
    assert names(with_added(stored, [stored.entrants[1]])) == ["Bandit 1", "Bandit 2", "Bandit 3"]
