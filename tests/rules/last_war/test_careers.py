import pytest

from rules.common.clock import DAY
from rules.common.documents import changed, plain
from rules.common.entries import Foe
from rules.engine.errors import Illegal
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import skill_check
from rules.last_war.downtime.advancement import Advance, Forget
from rules.last_war.downtime.checks import BreakFree, Contest, SkillTest
from rules.last_war.downtime.companions import (
    Befriend,
    BringCompanion,
    CompanionTest,
    DismissCompanion,
    companion_as_fighter,
)
from rules.last_war.downtime.rest import FullRest, LongRest, ShortRest
from rules.last_war.sheet import creation
from tests.rules.drivers.last_war.units import SYSTEM, play, staged

ENTRIES, ME = SYSTEM.starters, ("ada",)
HOUND = Foe(id="hound", name="Hound", sheet={"vitals": {"hope": True}})


def held(*ids):
    return [plain(ENTRIES[id]) for id in ids]


def made(changes=None, options=None, party=()):
    origin = dict(zip(("race", "homeland", "profession"), held("orc", "saltmouth", "smith"), strict=True))
    sheet = SYSTEM.newcomer({"origin": origin, "learning": {"techniques": held("heavy-swing")}}, options or {}, party)
    return SYSTEM.full_sheet(changed(sheet, changes or {}))


def faults(document):
    return [path for path, _ in SYSTEM.problems(SYSTEM.sheet(document))]


def run(sheet, *steps, clock=0, gold=0, **dice):
    live = staged(*steps, ada=sheet)
    live.board.clock, live.board.fighters["ada"].purse = clock, gold
    play(live, {"dice": {key.replace("_", ".", 1): faces for key, faces in dice.items()}})
    return live.board, live.board.fighters["ada"]


def test_lw_9_lw_10_skills_start_at_their_affinity_and_a_newcomer_has_hope():
    sheet = SYSTEM.sheet(made({"affinities.tact": 10, "affinities.might": 6}))
    assert [sheet.dice[skill][0] for skill in ("presence", "labor", "aim")] == [10, 6, 8]
    assert (sheet.vitals.hope, sheet.tallies, sheet.learning.starter, sheet.slots) == (True, {}, "heavy-swing", 0)


@pytest.mark.parametrize(
    ("changes", "paths"),
    [
        ({}, []),
        ({"origin.homeland": None}, ["origin.homeland"]),
        ({"learning.techniques": []}, ["learning"]),
        ({"learning.techniques": held("fleet-foot")}, ["learning"]),
        ({"learning.spells": held("knit")}, ["learning"]),
        ({"learning.techniques": [], "learning.spells": held("knit")}, []),
        (
            {"origin.race": held("hybrid")[0], "origin.category": "Scaled", "origin.trait": "Winter Coat"},
            ["origin.trait"],
        ),
        ({"gear.armor": held("brigandine")[0]}, ["gear"]),
    ],
)
def test_lw_11_a_start_is_checked(changes, paths):
    assert faults(made(changes)) == paths


def test_lw_11_a_hybrids_pick_reaches_the_dice():
    sheet = made({"origin.race": held("hybrid")[0], "origin.category": "Feathered"})
    assert skill_check(Fighter.alone(SYSTEM.sheet(sheet)), "evade", ()).die.twice == "higher"


def test_lw_11_starting_choices_become_the_gms_at_departure_or_the_first_tally():
    def is_open(sheet):
        return not any(field.gm_only for field in SYSTEM.sections(sheet)[0].fields)

    assert is_open(SYSTEM.sheet(made()))
    assert not is_open(run(made(), creation.Depart(ME))[1].sheet)
    assert not is_open(run(made(), SkillTest("ada", "force"), ada_skill=[8])[1].current_sheet())


def test_lw_14_gifts_are_free_and_the_rest_of_the_kit_is_paid_for():
    kit = {"gear.armor": held("brigandine")[0], "gear.weapon": held("longbow")[0]}
    sheet = SYSTEM.sheet(made(kit, {"renown": 2}))
    assert (creation.starting_purse(sheet), sheet.career.station) == (200 - 90, "serf")


def test_lw_14_a_budget_is_spent_as_tallies_are():
    _, ada = run(made(options={"budget": 12}), Advance("ada", "aim"), Advance("ada", "aim"))
    assert (ada.sheet.dice["aim"][0], ada.sheet.start.budget) == (12, 1)


def test_lw_14_an_heirloom_passes_to_one_newcomer():
    blade = {"gear.weapon": held("chapel-blade")[0]}
    dead = made(blade | {"start.heirloom": "chapel-blade", "vitals.dead": True})
    heir = made(blade, party=[dead])
    assert (faults(heir), creation.starting_purse(SYSTEM.sheet(heir))) == ([], 50)
    assert faults(made(blade, party=[dead, heir])) == ["gear"]


def test_lw_3_a_tie_goes_to_whoever_did_not_begin_it():
    dice = {"ada_skill": [3], "ada_affinity": [3], "stranger_skill": [2], "stranger_affinity": [4]}
    assert [run(made(), Contest("ada", "aim", defends=way), **dice)[0].passed for way in (False, True)] == [False, True]


def test_lw_1_the_helpless_get_no_roll():
    with pytest.raises(Illegal, match="can only Withstand"):
        run(made({"vitals.conditions": [{"name": "stunned"}]}), SkillTest("ada", "aim"))


def test_lw_57_the_24_hours_roll():
    rested = plain(run(made(), LongRest(ME), clock=600)[1].current_sheet())
    with pytest.raises(Illegal, match="can begin in 1 min"):
        run(rested, FullRest(ME), clock=599 + DAY)
    assert run(rested, FullRest(ME, lost=30), clock=600 + DAY)[0].clock == 600 + DAY + 8 * 60 + 30


def test_lw_57_an_effect_can_bar_recovery():
    _, ada = run(made({"vitals.resolve": 2, "vitals.mana": 0, "vitals.barred": ["resolve"]}), FullRest(ME))
    assert (ada.resolve, ada.mana) == (2, 8)


def test_lw_55_a_new_focus_is_attuned_in_the_free_hours():
    sheet = made({"start.departed": True, "gear.focus": held("rowan-wand")[0]})
    nights = [run(sheet, LongRest(ME, attunes)) for attunes in (False, True)]
    assert [(board.clock, ada.sheet.vitals.attuned) for board, ada in nights] == [(360, False), (480, True)]


def test_lw_56_each_rest_resets_its_own_limits():
    used = {"second-wind": 1, "field-dressing": 2}
    sheet = made({"learning.techniques": held(*used), "vitals.used": used, "vitals.complicated": True})
    assert run(sheet, ShortRest(ME), ada_recover=[1])[1].used == {"field-dressing": 2}
    assert [run(sheet, rest(ME))[1].complicated for rest in (LongRest, FullRest)] == [True, False]


def test_lw_63_a_starters_replacement_must_be_eligible_and_changes_no_pool():
    sheet = made({"tallies": {"force": 6, "maneuver": 6}})
    with pytest.raises(Illegal, match="Starter's place"):
        run(sheet, Advance("ada", "maneuver", False, ENTRIES["fleet-foot"], forget="heavy-swing"), gold=25)
    _, ada = run(sheet, Advance("ada", "force", False, ENTRIES["bowl-over"], forget="heavy-swing"), gold=25)
    assert (ada.sheet.learning.starter, ada.sheet.max_resolve, ada.purse) == ("bowl-over", 8, 0)


def test_lw_63_forgetting_disables_what_depends_on_it():
    steps = Advance("ada", "force", True, ENTRIES["reaping-arc"]), Forget("ada", "heavy-swing")
    _, ada = run(made({"tallies": {"force": 6}}), *steps, gold=25)
    assert (len(ada.sheet.known), ada.sheet.usable) == (1, ())


def test_lw_13_lw_67_companions_share_the_contact_slots_until_released():
    sheet = made({"affinities.tact": 6, "contacts": {"a": {"name": "Odo"}, "b": {"name": "Reeve", "office": True}}})
    with pytest.raises(Illegal, match="Tact allows 2"):
        run(sheet, Befriend("ada", HOUND), Befriend("ada", HOUND))
    _, ada = run(
        sheet,
        Befriend("ada", HOUND),
        DismissCompanion("ada", "k1"),
        Befriend("ada", HOUND, "Bran"),
        BringCompanion("ada"),
    )
    assert [(one.name, one.comes, companion_as_fighter(one).hope) for one in ada.sheet.companions.values()] == [
        ("Bran", False, False)
    ]


def test_lw_67_a_companion_rests_with_its_own_die_and_never_advances():
    sheet = made({"companions": {"k1": {"name": "Bran", "sheet": {"vitals": {"resolve": 1}}}}})
    board, ada = run(sheet, ShortRest(ME), CompanionTest("ada", "k1"), ada_recover=[1], ada_k1=[5], ada_skill=[8])
    beast = companion_as_fighter(ada.sheet.companions["k1"])
    assert (beast.resolve, beast.tallies, ada.tallies, board.passed) == (6, {}, {}, True)


def test_lw_67_upkeep_is_paid_each_night_if_it_can_be():
    sheet = made({"companions": {"k1": {"name": "Bran", "sheet": {"nature": {"upkeep": 2}}}}})
    assert [run(sheet, LongRest(ME), gold=gold)[1].purse for gold in (5, 1)] == [3, 1]


def test_lw_42_a_hold_is_escaped_between_fights():
    sheet = made({"vitals.conditions": [{"name": "restrained", "escape": 8}]})
    assert [run(sheet, BreakFree("ada"), ada_skill=[face])[1].has("restrained") for face in (7, 8)] == [True, False]
