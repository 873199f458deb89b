from msgspec.structs import replace

from rules.engine.errors import Illegal
from rules.last_war.downtime import money
from rules.last_war.downtime.advancement import Advance, Forget, Instruct
from rules.last_war.downtime.checks import Contest, SkillTest
from rules.last_war.downtime.rest import FullRest, LongRest, ShortRest
from rules.last_war.sheet import career, creation
from rules.last_war.sheet.techniques import Spell, Technique
from tests.rules.drivers.last_war.units import SYSTEM, play, sheet_of, staged, state

_POOLS = ("resolve", "stamina", "mana")


def _leaning(unit):
    edges = [edge for edge in ("advantage", "disadvantage") if unit.get(edge)]
    extra = tuple(f"d{size}" for size in unit.get("extra_dice", []))
    return -unit.get("steps", 0), edges[0] if len(edges) == 1 else "neither", extra


def _total(live, who):
    return sum(row.total for event in live.events for row in event.for_gm.working if row.who == who)


def _maxima(sheet):
    return {f"max_{pool}": getattr(sheet, f"max_{pool}") for pool in _POOLS}


def skill_test(case):
    given = case["given"]
    skill = given.get("skill", "force")
    sheet = sheet_of(given, skill)
    sheet["vitals"]["conditions"] = [{"name": "stunned"}] * given.get("unavailable", False)
    step = SkillTest("actor", skill, given.get("tn", 4), *_leaning(given), given.get("rule_tn", False))
    live = staged(step, actor=sheet)
    die = step.dice(live.board, live.board.fighters["actor"]).die
    actor = play(live, case).board.fighters["actor"]
    return {
        "die": die.sizes[0],
        "mode": {"": "normal", "higher": "advantage", "lower": "disadvantage"}[die.twice],
        "total": _total(live, "actor"),
        "success": live.board.passed,
        "tallies": actor.tallies.get(skill, 0),
    }


def contest(case):
    units = {side: case["given"].get(side, {}) for side in ("attacker", "defender")}
    skills = {side: unit.get("skill", "force") for side, unit in units.items()}
    theirs = dict(zip(("rival_hindrance", "rival_edge", "rival_extra"), _leaning(units["defender"]), strict=True))
    step = Contest("attacker", skills["attacker"], *_leaning(units["attacker"]), "defender", skills["defender"])
    step = replace(step, hold=case["given"].get("hold", False), **theirs)
    live = play(staged(step, **{side: sheet_of(unit, skills[side]) for side, unit in units.items()}), case)
    fighters = live.board.fighters
    return {
        **{f"{side}_total": _total(live, side) for side in units},
        **{f"{side}_tallies": fighters[side].tallies.get(skills[side], 0) for side in units},
        "winner": "attacker" if live.board.passed else "defender",
        "escape_tn": next((one.escape for one in fighters["defender"].conditions), None),
    }


def rest(case):
    given, whom = case["given"], ("actor",)
    sheet = sheet_of(given, "recover")
    sheet["vitals"] |= {"short_rests": [0] * given.get("shorts", 0), "long_rests": [0] * given.get("slept", False)}
    sheet["vitals"]["conditions"] = [{"name": name} for name in given.get("conditions", [])]
    steps = {"short": ShortRest(whom), "long": LongRest(whom), "full": FullRest(whom, given.get("safe", True))}
    actor = play(staged(steps[given["kind"]], actor=sheet), case).board.fighters["actor"]
    return state(actor) | {"conditions": [one.name for one in actor.conditions]}


def new_sheet(case):
    given = case["given"]
    armor = {"id": "armor", "name": "Armor", "requires": given.get("armor_requirement", 4)}
    written = sheet_of(given) | {"gear": {"armor": armor}, "start": {"departed": True}}
    sheet = SYSTEM.sheet(SYSTEM.newcomer(written, {"renown": given.get("renown", 1)}, []))
    for _, problem in SYSTEM.problems(sheet):
        raise Illegal(problem)
    return _maxima(sheet) | {
        "endurance": sheet.endurance,
        "carry": sheet.carry,
        "contacts": sheet.contact_slots,
        "movement": sheet.movement * (2 if given.get("dash") else 1),
        "gold": creation.starting_purse(sheet),
        "gifts": creation.gift_tiers(sheet),
    }


def _funded(step, sheet, given):
    whole, change = divmod(round(given.get("gold", 0) * career.GOLD), career.GOLD)
    live = staged(step, actor=sheet | {"career": {"change": change}})
    live.board.fighters["actor"].purse = whole
    return live


def advance(case):
    given = case["given"]
    skill, learn = given.get("skill", "force"), given.get("learn")
    sheet = sheet_of(given, skill) | {"tallies": {skill: given.get("bank", 0)}}
    step = Advance("actor", skill, given.get("improve", False), forget="t0" * ("forget" in given))
    if "forget" in given:
        sheet["learning"]["techniques"][0]["tier"] = given["forget"]
    if learn is not None:
        kind, field = (Spell, "spell") if "tier" in learn else (Technique, "technique")
        step = replace(step, **{field: kind(id="new", name="New", skill=skill, **learn)})
    elif not step.improve and step.forget:
        step = Forget("actor", step.forget)
    if "affinity_die" in given:
        # Stated maxima wouldn't grow with a slot, so here they follow the sheet.
        sheet["nature"] = sheet_of(given)["nature"]
    actor = play(_funded(step, sheet, given), case).board.fighters["actor"]
    held = {"bank": actor.tallies.get(skill, 0), "gold": money.gold(actor) / career.GOLD, "slots": actor.sheet.slots}
    return state(actor) | _maxima(actor.sheet) | held | {"skill_die": actor.sheet.dice[skill][0]}


def instruct(case):
    given = case["given"]
    skill = given.get("skill", "force")
    live = _funded(Instruct("actor", skill, given.get("attempts", 8)), sheet_of(given, skill), given)
    before = money.gold(live.board.fighters["actor"])
    actor = play(live, case).board.fighters["actor"]
    gold = {"cost": (before - money.gold(actor)) / career.GOLD, "gold": money.gold(actor) / career.GOLD}
    return gold | {"tallies": actor.tallies.get(skill, 0)}


PROCEDURES = {
    "test": skill_test,
    "contest": contest,
    "rest": rest,
    "sheet": new_sheet,
    "advance": advance,
    "instruct": instruct,
}
