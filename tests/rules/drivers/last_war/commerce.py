from msgspec.structs import replace

from rules.common.documents import plain
from rules.common.holdings import structures
from rules.common.holdings.all_records import AllRecords, reassessed, stage_of
from rules.common.holdings.days import Days
from rules.common.holdings.records import Charter, Component, Quest, Settlement, Stronghold, Threat
from rules.common.holdings.trade import Deal, HarvestSource, Surroundings
from rules.common.things import Thing, stacked
from rules.last_war.combat.defenses import IncomingThreat as Attack
from rules.last_war.combat.feats import Feat
from rules.last_war.combat.hits import RollDefense
from rules.last_war.combat.object_damage import ExposeItem
from rules.last_war.downtime import money
from rules.last_war.downtime.haggling import USUAL_PERCENT, Haggle, share
from rules.last_war.downtime.harvesting import Harvest, Search
from rules.last_war.downtime.renown import RiseInClass, marks
from rules.last_war.downtime.repairs import Repair
from rules.last_war.downtime.workdays import Workdays
from rules.last_war.sheet import career
from rules.last_war.sheet.items import Supply
from tests.rules.drivers.last_war.units import SYSTEM, play, sheet_of, staged
from tests.rules.drivers.script import Dice

ECONOMY = SYSTEM.economy


def in_town(steps, sheet, who="actor", purse=0, **lodes):
    live = staged(*steps, **{who: sheet})
    live.board.surroundings, live.board.fighters[who].purse = Surroundings({"town": "Town"}, lodes), purse
    return live


def earn(case):
    given, steps, pay = case["given"], [], 0
    held = {key: given[key] for key in ("renown", "impact", "goods") if key in given}
    sheet = sheet_of(given) | {"career": held | {"station": given.get("class", "peasant")}}
    if "quest_rank" in given:
        quest = Quest(id="quest", name="Quest", rank=given["quest_rank"])
        pay, steps = ECONOMY.pay(quest, sheet), [ECONOMY.quest_done(("actor",), quest), RiseInClass("actor")]
    if "workdays" in given:
        steps.append(Workdays(("actor",), "town", given["workdays"]))
    board = play(in_town(steps, sheet, purse=given.get("gold", 0) + pay), case).board
    actor = board.fighters["actor"]
    gold, after = money.gold(actor) / career.GOLD, actor.sheet.career
    standing = {"renown": after.renown, "impact": after.impact, "class": after.station, "marks": marks(board, actor)}
    return {"pay": gold - given.get("gold", 0), "gold": gold} | standing


def sell(case):
    given, buyer = case["given"], case["given"].get("defender", {})
    sheet = sheet_of(given.get("attacker", {}), "influence")
    ring = Thing.of(Supply(id="ring", name="Ring", price=given["value"]))
    sheet["things"] = plain(stacked([ring]))
    is_black = given.get("black_market", False)
    if not given.get("haggle"):
        return {"percent": share(USUAL_PERCENT, is_black), "price": float(ECONOMY.offer(given["value"], is_black))}
    dice = {"composure": buyer.get("skill_die", 8), "tact": buyer.get("affinity_die", 8)}
    step = Haggle("attacker", Deal(ring.key, 1, None, "A buyer", is_black), **dice)
    script = Dice({key.replace("defender", "stranger"): faces for key, faces in case["dice"].items()})
    live = play(in_town([step], sheet, "attacker"), case, dice=script)
    (sale,) = [event.for_gm.text for event in live.events if " sells " in event.for_gm.text]
    percent = float(sale.rpartition("for ")[2].partition("%")[0])
    return {"percent": percent, "price": money.gold(live.board.fighters["attacker"]) / career.GOLD}


def harvest(case):
    given = case["given"]
    tier, tn = given.get("tier", 1), given.get("tn", 4)
    sheet = sheet_of(given, "perception") | {"career": {"searched": int(given.get("searched", False))}}
    step = Harvest("actor", "boar") if given.get("creature") else Search("actor", "Herbs", tier, tn)
    board = play(in_town([step], sheet, boar=HarvestSource("Boar", "Hide", tier, tn, None)), case).board
    return {
        "success": board.passed,
        "units": board.fighters["actor"].sheet.load,
    }


def _structure(case):
    given, passed = case["given"], None
    figures = {key: given[key] for key in ("marks", "durability", "integrity") if key in given}
    braces, massive = tuple(given.get("reinforcement", ())), not given.get("suitable", True)
    part = Component(id="door", name="Door", braces=braces, massive=massive, **figures)
    if given.get("repair"):
        structures.check_mendable(part, reinforcing=False)
        live = staged(ECONOMY.work("actor", ECONOMY.usual_mark), actor=sheet_of(given, "crafting"))
        part = structures.mended(part) if (passed := play(live, case).board.passed) else part
    else:
        interaction = given.get("interaction", "none")
        part = structures.damaged(part, given["damage"], interaction, by_hand=True, weakness=ECONOMY.weakness(()))
    return {"marks": part.marks, "broken": structures.is_destroyed(part), "success": passed}


def _equipment(case):
    given = case["given"]
    shield = {"id": "shield", "name": "Shield"} | {key: given[key] for key in ("tier", "imperishable") if key in given}
    sheet = sheet_of(given, "crafting") | {"gear": {"shield": shield}}
    sheet["vitals"]["strikes"] = {"shield": given.get("marks", 0)}
    damage, blow = given.get("damage", 0), Feat(id="blow", name="Blow", kind="weapon")
    threat = Attack("", blow, damage, (("wound", damage),), given.get("critical", False))
    harm = [*[ExposeItem("actor", "shield")] * given.get("exposed", True), RollDefense("actor", threat, "none")]
    sheet["nature"]["max_resolve"] = damage + 1
    board = play(staged(*[Repair("actor", "shield")] if given.get("repair") else harm, actor=sheet), case).board
    after = board.fighters["actor"].sheet
    strikes = after.vitals.strikes.get("shield", 0)
    return {"marks": strikes, "broken": after.is_broken(after.gear.shield), "success": board.passed}


def thing(case):
    return _equipment(case) if case["given"].get("kind") == "equipment" else _structure(case)


def calendar(case):
    given = case["given"]
    day, opposed = given["day"], given.get("opposed_days", 0)
    town = reassessed(Settlement(id="town", name="Town", tier=given.get("tier", 1)), 0)
    for change in given.get("changes", ()):
        town = reassessed(replace(town, tier=change["tier"]), change["day"])
    stages, grown = "Worse\n" * given.get("stages", 6), given.get("improvements", 0)
    threat = Threat(id="foe", name="Foe", stages=stages, pace=given.get("pace", 7), improvements=grown, opposed=True)
    charter = Charter(id="charter", name="Settings", stock_days=given.get("delay", 7))
    estate = Days(AllRecords.of([charter, Stronghold(id="home", name="Home"), town, threat]), 0, 0, opposed).estate
    estate["foe"] = replace(estate["foe"], opposed=False)
    estate = Days(estate, 0, opposed, day - opposed).estate
    return {"tier": town.tier, "stock_tier": estate.stock_tier(town, day), "threat_stage": stage_of(estate["foe"])}


PROCEDURES = {"earn": earn, "sell": sell, "harvest": harvest, "object": thing, "calendar": calendar}
