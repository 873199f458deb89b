from random import Random

from rules.common.documents import plain
from rules.common.setup import Entrant, Setup
from rules.common.starter import OPEN_GROUND
from rules.position.combat.rounds import Engage
from rules.position.combat.track import END, PLACES, position_at
from rules.position.gm.rulings import CallClash, CallUnanswered
from rules.position.system import PhysicalConflicts
from tests.rules.drivers.script import Dice, compare

RULES = PhysicalConflicts()


def run(case):
    compare(lambda: play(case), case["expect"])


def entrant(name, given, **fields):
    is_hero, gear = name.startswith("hero"), {}
    nature = {key: given[key] for key in ("fatigue_capacity", "wound_capacity") if key in given}
    if is_hero:
        gear["weapon"] = {"id": "weapon", "name": "Weapon", "power": given.get("power", 0)}
    else:
        nature["attack_power"] = given.get("power", 0)
    if given.get("armor", "none") != "none":
        gear["armor"] = {"id": "armor", "name": "Armor"}
    if given.get("shield", "none") != "none":
        gear["shield"] = {"id": "shield", "name": "Shield"}
    vitals = {key: given[key] for key in ("fatigue", "wounds", "armor") if given.get(key, "none") != "none"}
    sheet = {
        "prowess": {"rank": given.get("rank", "trained"), "keywords": given.get("keywords", "")},
        "reserve": given.get("reserve", 0),
        "bag": plain(RULES.starters[given.get("bag", "hero" if is_hero else "foe")]),
        "gear": gear,
        "nature": nature,
        "vitals": vitals | {"shield_used": given.get("shield") == "used"},
    }
    traits = ("unaware",) * (not given.get("aware", True))
    return Entrant(name, name, "party" if is_hero else "foes", sheet, traits=traits, **fields)


def step_for(procedure, given):
    if procedure == "unanswered":
        attacker = given.get("attacker", "hero")
        return CallUnanswered(attacker, "enemy" if attacker == "hero" else "hero")
    return {"start": Engage(), "clash": CallClash("hero", "enemy")}[procedure]


def answer(live, prompt, given):
    own = given.get(prompt.owner, {})
    return {
        "engage": {"position": live.board.position},
        "stakes": {key: given[key] for key in ("difficulty", "wounds", "fatigue") if key in given},
        "shield": {"yes": own.get("use_shield", False)},
        "concede": {"says": "offer" if own.get("concede") else "refuse", "terms": "The case's terms"},
        "weigh": {"says": "accept"},
    }[prompt.question.purpose]


def play(case):
    given, dice = case["given"], Dice(case["dice"])
    entrants = tuple(entrant(name, given.get(name, {})) for name in ("hero", "enemy"))
    live = RULES.play(Setup(RULES.id, OPEN_GROUND, entrants, mapless=True), Random(0), lambda owner: True)
    live.board.position = position_at(given.get("position", "neutral"))
    live.fight.agenda = [step_for(case["procedure"], given)]
    live.advance()
    while live.prompts:
        prompt = live.prompts[0]
        if prompt.question:
            live.answer(prompt.token, answer(live, prompt, given))
        else:
            rolls = prompt.rolls.values()
            live.roll(prompt.token, [roll.source.read(dice.take(roll.key, roll.source.count)) for roll in rolls])
        live.advance()
    dice.assert_spent()
    return report(live)


def report(live):
    result = {"position": PLACES[live.board.position + END], "conceded": None, "hit": live.board.passed}
    for name, duelist in live.board.fighters.items():
        result |= {f"{name}_{figure}": getattr(duelist, figure) for figure in ("armor", "shield", "fatigue", "wounds")}
        result[f"{name}_overcome"] = duelist.is_overcome
        result |= {"conceded": name} if duelist.out == "yielded" else {}
    for rolled in live.rolled:
        result[f"{rolled.roll.owner}_total"] = result["total"] = rolled.total
    return result
