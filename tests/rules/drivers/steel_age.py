from random import Random

from rules.common.clock import HOUR
from rules.common.documents import plain
from rules.common.setup import Setup
from rules.common.things import Thing, stacked
from rules.engine.errors import Illegal
from rules.engine.live import Live
from rules.engine.maps import BattleMap
from rules.engine.rolls import add_up
from rules.registry import SYSTEMS
from rules.steel_age.downtime.checks import Check, ContactRequest
from rules.steel_age.downtime.finishing import FinishOff
from rules.steel_age.downtime.hunger import rations_of
from rules.steel_age.downtime.rest import Rest
from rules.steel_age.downtime.set_workings import SetWorking
from rules.steel_age.downtime.travel.journey import Journey
from rules.steel_age.presentation.odds import press_odds
from tests.rules.drivers import steel_age_fight
from tests.rules.drivers.script import Dice, compare
from tests.rules.drivers.steel_age_people import VITALS, entrant, sheet, working

SYSTEM = SYSTEMS["steel-age"]
DAWN = 6 * HOUR


def run(case):
    if case["procedure"] == "fight":
        steel_age_fight.run(case["given"])
    else:
        compare(lambda: PROCEDURES[case["procedure"]](case["given"], Dice(case.get("dice", {}))), case["expect"])


def vitals(fighter):
    return {name: getattr(fighter, name) for name in (*VITALS, "state")} | {"conditions": sorted(fighter.conditions)}


def interlude(document, step, dice, other=None, gm_agrees=True):
    """It begins at dawn."""
    people = [entrant("who", {}, document), *([entrant("other", other)] if other else [])]
    setup = Setup(SYSTEM.id, BattleMap(1, 1), tuple(people))
    live = Live(SYSTEM.codec, setup.map, SYSTEM.interlude(setup, [step]), Random(0), lambda owner: True)
    live.board.clock = DAWN
    live.advance()
    while live.prompts:
        prompt = live.prompts[0]
        if prompt.question:
            live.answer(prompt.token, {"yes": gm_agrees})
        else:
            live.roll(prompt.token, [dice.take(roll.key, roll.source.count) for roll in prompt.rolls.values()])
        live.advance()
    dice.assert_spent()
    who = live.board.fighters["who"]
    result = vitals(who) | {"minutes": live.board.clock - DAWN, "hunger": who.sheet.upkeep.hunger}
    result |= {"rations": rations_of([who]), "other": vitals(live.board.fighters["other"]) if other else None}
    if live.rolled:
        result |= {"total": live.rolled[0].total, "success": live.events[0].for_gm.tone == "good"}
    return result | ({"relationship": who.sheet.contacts["c"].relationship} if who.sheet.contacts else {})


def legal_sheet(person):
    typed = SYSTEM.sheet(sheet(person))
    if beyond := SYSTEM.beyond_a_character(typed):
        raise Illegal(beyond[0])
    # A case's person names no budget of points, and may leave paths unchosen.
    for path, problem in SYSTEM.problems(typed):
        if path.startswith("ranks.") or path.removeprefix("paths.") in typed.paths:
            raise Illegal(problem)
    return typed


def read_sheet(given, dice):
    typed = legal_sheet(given["who"])
    threshold = add_up(typed.strain_threshold(()))
    return {"max_health": typed.max_health, "skill_points": typed.points_spent, "strain_threshold": threshold}


def check(given, dice):
    step = Check("who", given.get("skill") or given["attribute"], given["cm"], given.get("situational", 0))
    return interlude(sheet(given["who"]), step, dice)


def contact(given, dice):
    document = sheet(given["who"]) | {"contacts": {"c": {"name": "Contact", "relationship": given["relationship"]}}}
    return interlude(document, ContactRequest("who", "c", given["cm"], given.get("situational", 0)), dice)


def set_working(given, dice):
    # A GM may allow Unseen Craft without an omen, but a case has no GM.
    legal_sheet({key: value for key, value in given["who"].items() if key != "paths"})
    step = SetWorking("who", working(given["working"])["id"], "other" if "other" in given else "")
    document = sheet(given["who"], [given["working"]])
    return interlude(document, step, dice, given.get("other"), given.get("gm_agrees", True))


def finish_off(given, dice):
    return interlude(sheet(given["who"]), FinishOff("who", "other"), dice, given["other"], given.get("gm_agrees", True))


def journey(given, dice):
    food = [Thing("Rations", given["rations"])] if given.get("rations") else []
    document = sheet(given["who"]) | {"things": plain(stacked(food)), "upkeep": given.get("upkeep", {})}
    return interlude(document, Journey(("who",), **given["route"]), dice)


def rest(given, dice):
    document = sheet(given["who"]) | {"upkeep": {"underfed": given.get("underfed", False)}}
    return interlude(document, Rest(("who",), given["kind"]), dice)


def odds(given, dice):
    entrants = tuple(entrant(name, given[name]) for name in ("attacker", "defender"))
    board = SYSTEM.begin(Setup(SYSTEM.id, BattleMap(1, 1), entrants)).board
    chances = press_odds(board, board.fighters["attacker"], board.fighters["defender"])
    miss = chances.pop(None, 0)
    losses = chances | {0: chances.get(0, 0) + miss}
    return {"hit": str(1 - miss), "loss": {str(loss): str(share) for loss, share in losses.items() if share}}


PROCEDURES = {
    "sheet": read_sheet,
    "check": check,
    "contact": contact,
    "set_working": set_working,
    "finish_off": finish_off,
    "journey": journey,
    "rest": rest,
    "press_odds": odds,
}
