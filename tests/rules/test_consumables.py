"""Using things up and drawing them, in every system's fights and between them."""

import json
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from rules.common.documents import plain
from rules.common.entries import Carriable
from rules.common.things import in_order
from rules.engine.errors import Illegal
from rules.engine.upgrading import Versions
from rules.last_war.sheet.model import Sheet as LastWarSheet
from rules.mastery.combat.turns import Turn
from rules.percentile.combat.consumables import UseThing
from rules.registry import SYSTEMS
from rules.steel_age.combat.consumables import UseThing as SteelAgeUse
from tests.rules.mastery import helpers as mastery
from tests.rules.percentile import helpers as percentile
from tests.rules.playing import answer_at_random, key_of, pauses, things_of
from tests.rules.samples import catalogue_fight
from tests.rules.steel_age import helpers as steel

STEEL_AGE, MASTERY, PERCENTILE, POSITION = (SYSTEMS[id] for id in ("steel-age", "mastery", "percentile", "position"))
HURT = {
    "steel-age": {"health": 3},
    "last-war": {"resolve": 3},
    "mastery": {"health": 3},
    "percentile": {"wounds": 3},
    "position": {"fatigue": 1},
}


def labels(sheet):
    return [thing.label for thing in in_order(sheet.things)]


def options(staged):
    return {option.label: option for option in staged.prompt.question.menu(staged.board).choices[0].options}


def ready_to_use(system, document):
    """With the consumables among the quick items, in a system that has them."""
    sheet = system.sheet(document)
    for key, (thing, _) in system.gear.consumables(sheet).items():
        for slot in system.gear.ways_to_use(sheet, thing) if key in sheet.things else ():
            sheet = system.gear.put_on(sheet, key, slot.id)
    return plain(sheet)


def counts(system, board):
    held = [thing for one in board.fighters.values() for thing in system.gear.everything(one.current_sheet())]
    found = Counter(dropped.weapon.id for dropped in getattr(board, "litter", ()))
    for thing in held:
        found[thing.entry_id] += thing.count
    return found


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_whatever_a_turn_offers_is_taken_and_only_consumables_are_lost(system):
    goods = [entry for entry in system.starter_entries() if isinstance(entry, Carriable) and not entry.is_natural]
    consumables = {entry.id for entry in goods if entry.is_consumable}
    kit, random, used = things_of(system, *[entry.id for entry in goods[::3]], *sorted(consumables)), Random(3), set()
    for _ in range(3):
        setup = replace(catalogue_fight(system, random), switches=("free_deeds",) if system is MASTERY else ())
        few = setup.entrants[0], setup.entrants[-1]
        start = {"things": kit, "vitals": HURT[system.id]}
        entrants = tuple(replace(one, sheet=ready_to_use(system, one.sheet | start)) for one in few)
        live = system.play(replace(setup, entrants=entrants), random)
        before = counts(system, live.board)
        for _ in zip(range(60), pauses(live), strict=False):
            answer_at_random(live, live.prompts[0], random)
        after = counts(system, live.board)
        assert not after - before
        used |= set(before - after)
        for sheet in system.sheets(live.board).values():
            system.sheet(sheet)
    assert used
    assert used <= consumables


def test_sa39_a_draught_takes_a_segment_and_reaches_an_adjacent_friend():
    draught = key_of(STEEL_AGE, "healing-draught")
    ada = steel.hero(
        "Ada", edits={"things": things_of(STEEL_AGE, "healing-draught", "healing-draught", "smelling-salts")}
    )
    hurt = {"vitals.health": 2}
    stage = steel.Stage(ada, steel.hero("Bo", (1, 0), hurt), steel.hero("Cy", (5, 0), hurt), steel.foe("Zed", (19, 11)))
    stage.until("segment", "Ada")
    assert [one.label for one in options(stage)["Use Healing draught"].then.options] == ["Bo"]
    assert "wouldn't help anyone in reach" in options(stage)["Use Smelling salts"].objection
    with pytest.raises(Illegal, match="within reach"):
        stage.live.answer(stage.prompt.token, {"do": "use", "thing": draught, "target": "Cy"})
    stage.round(opening={"Ada": {"do": "use", "thing": draught, "target": "Bo"}})
    assert (stage["Bo"].health, labels(stage["Ada"].sheet)) == (5, ["Healing draught", "Smelling salts"])


def test_sa39_a_draught_brings_round_the_stabilized_but_not_the_bleeding():
    ada = steel.hero("Ada", edits={"things": things_of(STEEL_AGE, "healing-draught")})
    use = SteelAgeUse("Ada", key_of(STEEL_AGE, "healing-draught"), "Bo")
    bleeding = steel.between_fights([], ada, steel.hero("Bo", (1, 0), steel.BLEEDING))
    assert "must be Stabilized first" in use.objection(bleeding.board)
    stable = steel.hero("Bo", (9, 0), steel.BLEEDING | {"vitals.life": "stable"})
    bo = steel.between_fights([use], ada, stable).board.fighters["Bo"]
    assert (bo.life, bo.health) == ("alive", 3)


def test_sa39_salts_wake_a_sleeper():
    ada = steel.hero("Ada", edits={"things": things_of(STEEL_AGE, "smelling-salts")})
    stage = steel.Stage(ada, steel.hero("Bo", (1, 0), {"vitals.conditions": ["asleep"]}), steel.foe("Zed", (19, 11)))
    stage.round(opening={"Ada": {"do": "use", "thing": key_of(STEEL_AGE, "smelling-salts"), "target": "Bo"}})
    assert (stage["Bo"].conditions, stage["Ada"].sheet.things) == ({}, {})


def test_sa30_ready_changes_weapons_in_a_segment_and_a_crossbow_comes_unloaded():
    kit = {
        "gear.weapon": plain(STEEL_AGE.starters["knife"]),
        "things": things_of(STEEL_AGE, "spear", "crossbow", "mail"),
    }
    stage = steel.Stage(steel.hero("Ada", edits=kit), steel.foe("Zed", (19, 11)))
    stage.until("segment", "Ada")
    assert [one.label for one in options(stage)["Ready"].then.options] == ["Crossbow", "Spear"]
    with pytest.raises(Illegal, match="can't be readied"):
        stage.live.answer(stage.prompt.token, {"do": "ready", "thing": key_of(STEEL_AGE, "mail"), "slot": "armour"})
    spear = {"do": "ready", "thing": key_of(STEEL_AGE, "spear"), "slot": "weapon"}
    crossbow = {"do": "ready", "thing": key_of(STEEL_AGE, "crossbow"), "slot": "bow"}
    ada = stage.round(opening={"Ada": spear}, closing={"Ada": crossbow})["Ada"]
    assert (ada.sheet.weapon.name, ada.reloads_due, labels(ada.sheet)) == ("Spear", 2, ["Knife", "Mail shirt"])


def test_pc5_drawing_is_free_and_helping_a_friend_is_the_action():
    setup = percentile.setup(percentile.sheet(things=things_of(PERCENTILE, "axe", "field-dressing")))
    friend = replace(setup.entrants[0], id="pal", name="Pal", at=(0, 1), sheet=percentile.sheet(vitals__bleeding=2))
    duel = percentile.Duel(setup.entrants[0].sheet)
    duel.live = PERCENTILE.play(replace(setup, entrants=(*setup.entrants, friend)), Random(0), lambda owner: True)
    duel.live.advance()
    duel.say(do="draw", thing=key_of(PERCENTILE, "axe"), slot="weapons")
    assert ("Axe" in options(duel), duel.hero.acted) == (True, False)
    wounds = duel["pal"].wounds
    duel.say(do="use", thing=key_of(PERCENTILE, "field-dressing"), target="pal")
    assert (duel["pal"].bleeding, duel["pal"].wounds, duel.hero.acted, duel.hero.sheet.things) == (0, wounds, True, {})


def test_pc5_a_draught_between_fights_goes_to_its_owner_first():
    hero = percentile.sheet(things=things_of(PERCENTILE, "surgeons-cordial"), vitals__wounds=1)
    after = percentile.between_fights(UseThing("hero", key_of(PERCENTILE, "surgeons-cordial")), hero).hero
    assert (after.wounds, after.sheet.things) == (7, {})


def test_ma14_a_packed_draught_is_retrieved_and_then_used_on_a_friend():
    ada = mastery.hero("a", (2, 2), things=things_of(MASTERY, "red-draught", "red-draught"))
    table = mastery.StagedFight(ada, mastery.hero("b", (3, 2), vitals__health=4), mastery.foe("z", (15, 2)))
    table.declare("a").do(Turn("a"))
    assert "wasn't declared" in options(table)["Retrieve Red draught"].objection
    table.declare("a", also=("interact",)).act("a", "retrieve", item=key_of(MASTERY, "red-draught"))
    assert (table["a"].ap, len(table["a"].sheet.gear.quick)) == (0, 1)
    table["a"].ap, table["a"].now.acted = 2, False
    table.act("a", "use", item="red-draught", target="b").roll(5)
    ada = table["a"]
    assert (table["b"].health, ada.ap, ada.sheet.gear.quick, labels(ada.sheet)) == (9, 1, (), ["Red draught"])


@pytest.mark.parametrize(
    ("answer", "fatigue", "left"),
    [
        ({"does": "use", "thing": key_of(POSITION, "bracing-tonic")}, 1, ["Long axe"]),
        ({"does": "draw", "thing": key_of(POSITION, "long-axe"), "slot": "weapon"}, 4, ["Bracing tonic"]),
    ],
)
def test_po19_full_hands_leave_an_attack_unanswered(answer, fatigue, left):
    hero = {"things": things_of(POSITION, "bracing-tonic", "long-axe"), "vitals": {"fatigue": 4}}
    setup = POSITION.demo()[1]
    pair = replace(setup.entrants[0], sheet=POSITION.full_sheet(hero)), setup.entrants[5]
    live = POSITION.play(replace(setup, entrants=pair), Random(0), lambda owner: True)
    asked = []
    for given in ({}, answer, {}):
        live.advance()
        asked.append(live.prompts[0].question.purpose)
        live.answer(live.prompts[0].token, given)
    live.advance()
    me = live.board.fighters[pair[0].id]
    assert (asked, live.prompts[0].owner) == (["engage", "act", "stakes"], pair[1].id)
    assert (me.fatigue, me.aware, labels(me.sheet)) == (fatigue, True, left)


def old(system, id):
    return plain(system.starters[id])


@pytest.mark.parametrize(
    ("id", "gear", "things"),
    [
        ("steel-age", {"supplies": True}, ["healing-supplies"]),
        ("steel-age", {"supplies": False}, []),
        ("percentile", {"draughts": 2}, ["healing-draught"] * 2),
        ("mastery", {"supplies": 2, "pack": [old(MASTERY, "rope")] * 2}, ["healing-supplies", "rope"] * 2),
        ("last-war", {"supplies": [old(SYSTEMS["last-war"], "antidote")] * 2}, ["antidote"] * 2),
    ],
)
def test_the_first_releases_counters_and_lists_stack_with_what_is_bought_today(id, gear, things):
    system, sheet = SYSTEMS[id], json.loads(json.dumps({"gear": gear}))
    system.upgrader.upgrade(sheet, system.sheet_type, Versions())
    held = {key: (thing.count, thing.unit_price) for key, thing in system.sheet(sheet).things.items()}
    assert held == {key_of(system, id): (things.count(id), system.starters[id].price) for id in things}


def test_a_companions_sheet_is_upgraded_too():
    sheet = {"companions": {"k1": {"name": "Fang", "sheet": {"gear": {"supplies": []}}}}}
    SYSTEMS["last-war"].upgrader.upgrade(sheet, LastWarSheet, Versions())
    assert SYSTEMS["last-war"].sheet(sheet["companions"]["k1"]["sheet"]).things == {}
