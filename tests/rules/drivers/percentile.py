"""Percentile's cases, played on `Live`. A case's unit of distance is one square."""

from random import Random

from rules.common.battlefield import FEET
from rules.common.setup import Entrant, Setup
from rules.engine.errors import Illegal
from rules.engine.maps import BattleMap
from rules.percentile.combat.actions import Action
from rules.percentile.combat.attacks import ChooseDefence, Defence
from rules.percentile.combat.rounds import EndRound
from rules.percentile.combat.turns import ChooseAction, Turn
from rules.percentile.downtime.checks import SimpleTest
from rules.percentile.sheet.model import Injury
from rules.percentile.system import Percentile
from tests.rules.drivers.script import Dice, compare

SYSTEM = Percentile()
SKILLS = {"none": "none", "melee": "melee", "dodge": "dodge", "other": "intimidate"}
SKILLS |= {"charm": "charm", "leadership": "leadership", "cool": "cool"}
BLANK = dict.fromkeys(["weapon_skill", "ballistic_skill", "strength", "initiative", "agility", "fellowship"], 0)
SHIELD = {"id": "shield", "name": "Shield", "large_shield": True}
_ROWS = [
    {"low": 1, "high": 30, "name": "Nick", "wounds": 1},
    {"low": 31, "high": 60, "name": "Gash", "wounds": 2, "bleeding": 1},
    {"low": 61, "high": 90, "name": "Crack", "wounds": 3, "stunned": 1, "harm": "sore"},
    {"low": 91, "high": 120, "name": "Ruin", "wounds": 4, "bleeding": 2, "prone": True, "harm": "useless"},
    {"low": 121, "name": "Mortal", "wounds": 5, "fatal": True},
]
_OOPS = [
    {"low": 1, "high": 35, "name": "Winded", "mishap": "winded"},
    {"low": 36, "high": 60, "name": "Exposed", "mishap": "exposed"},
    {"low": 61, "high": 85, "name": "Dropped", "mishap": "dropped"},
    {"low": 86, "high": 100, "name": "Sprawled", "prone": True},
]
SHORT_TABLES = {
    "critical-table": [{"id": at, "name": at, "part": at, "rows": _ROWS} for at in ("head", "arm", "body", "leg")],
    "oops-table": [{"id": "oops", "name": "Oops!", "rows": _OOPS}],
}
"""A campaign's own tables, by which the cases are worked out unless they ask for the starters."""


def entrant(id, side, at, given, weapons=()):
    sheet = {
        "characteristics": BLANK | {"toughness": given.get("tb", 3) * 10},
        "advances": dict.fromkeys(
            ["melee", "ranged", "dodge", "intimidate", "charm", "leadership", "perception"], given.get("skill", 40)
        ),
        "gear": {
            "weapons": [*weapons, *[SHIELD] * given.get("large_shield", False)],
            "armour": [
                {"id": at, "name": at, "locations": [at], "points": points}
                for at, points in given.get("armour", {}).items()
            ],
        },
    }
    return Entrant(id, id, side, sheet, at)


def stage(entrants, given, step):
    width = max(one.at[0] for one in entrants) + 2
    tables = {} if given.get("tables") == "starter" else SHORT_TABLES
    setup = Setup(SYSTEM.id, BattleMap(width, 2), tuple(entrants), tables=tables)
    live = SYSTEM.play(setup, Random(0), lambda owner: True)
    live.fight.agenda = [step]
    for id, fighter in live.board.fighters.items():
        own = given.get(id, {})
        for name in ("advantage", "bleeding", "stunned", "rounds_at_zero"):
            setattr(fighter, name, own.get(name, 0))
        fighter.wounds, fighter.prone = own.get("wounds", 12), own.get("prone", False)
        fighter.difficulty, fighter.moved = own.get("modifier", 0), True
        fighter.injuries = (Injury("Earlier"),) * own.get("criticals", 0)
        fighter.prepared = SKILLS[given.get("oppose", "none")] if own.get("prepared") else ""
    return live


def play(live, dice, *answers):
    """Gives the answers in turn, and types in every die."""
    answers = list(answers)
    live.advance()
    while live.prompts:
        prompt = live.prompts[0]
        if prompt.question:
            live.answer(prompt.token, answers.pop(0))
        else:
            live.roll(prompt.token, [dice.take(roll.key, 1) for roll in prompt.rolls.values()])
        live.advance()


def working(live, title):
    return [row for event in live.events for row in event.for_gm.working if row.title.startswith(title)]


def result_of_test(live):
    (row,) = working(live, ("Passed", "Failed"))
    verdict, sl = row.title.partition(",")[0].split(" at SL ")
    return {"success": verdict == "Passed", "sl": int(sl.replace("−", "-"))}


def simple_test(given, dice):
    actor = {"skill": 0, "modifier": given["target"]}
    live = stage([entrant("actor", "party", (0, 0), actor)], {"actor": actor}, SimpleTest("actor"))
    play(live, dice)
    return result_of_test(live)


def assess(given, dice):
    entrants = [entrant("actor", "party", (0, 0), given.get("actor", {})), entrant("foe", "foes", (3, 0), {})]
    live = stage(entrants, given, Turn("actor"))
    turn(live, dice, {"do": "assess", "skill": "perception"})
    return result_of_test(live) | {"advantage": live.board.fighters["actor"].advantage}


def turn(live, dice, deed, defence=None):
    """A question that is foregone is never put, so what the case wants is held against the question itself."""
    refuse_unless_legal(live.board, ChooseAction(live.fight.agenda[0].who), Action(**deed))
    if defence:
        weapon = live.board.fighters["attacker"].weapon("weapon")
        refuse_unless_legal(live.board, ChooseDefence("defender", "attacker", weapon), Defence(defence))
    play(live, dice, deed, {"skill": defence})


def refuse_unless_legal(board, question, answer):
    if objection := question.objection(board, answer):
        raise Illegal(objection)


def weapon_of(given):
    weapon = {"id": "weapon", "name": "Weapon", "damage": given.get("damage", 7), "adds_strength": False}
    weapon |= {"pistol": given.get("pistol", False), "group": "blackpowder" if given.get("blackpowder") else "basic"}
    return weapon | ({"skill": "ranged", "range": given["range"] * FEET} if given.get("range") else {})


def attack(given, dice):
    distance = given.get("distance", 0 if given.get("range") else 1)
    entrants = [
        entrant("attacker", "party", (0, 0), given.get("attacker", {}), [weapon_of(given)]),
        entrant("defender", "foes", (distance, 0), given.get("defender", {})),
    ]
    engaged = {"target": "defender", "other": "other"}.get(given.get("engaged"))
    live = stage(entrants + [entrant("other", "foes", (0, 1), {})] * (engaged == "other"), given, Turn("attacker"))
    if engaged:
        live.board.engage(live.board.fighters["attacker"], live.board.fighters[engaged])
    turn(live, dice, {"do": "attack", "weapon": "weapon", "target": "defender"}, SKILLS[given.get("oppose", "none")])
    result = {"misfire": any(event.for_gm.rule == "PC-18" for event in live.events)}
    for id in ("attacker", "defender"):
        result |= {f"{id}_{name}": value for name, value in fate(live.board.fighters[id]).items()}
    return result | hit(live)


def hit(live):
    damage = [row for row in working(live, "Damage") if row.title == "Damage" and row.who == "attacker"]
    if not any(event.for_gm.text == "attacker hits defender." for event in live.events):
        return {"hit": False}
    sl = sum(modifier.value for modifier in damage[0].modifiers if modifier.label == "SL")
    return {"hit": True, "sl": sl, "damage": damage[0].total, "location": live.board.fighters["defender"].struck}


def fate(fighter):
    suffered = [injury.name.lower() for injury in fighter.injuries if injury.name != "Earlier"]
    return {
        "wounds": fighter.wounds,
        "advantage": fighter.advantage,
        "dead": fighter.life == "dead",
        "critical": suffered[-1] if suffered else None,
        "fumble": fighter.oops.lower() or None,
    }


def end_round(given, dice):
    live = stage([entrant("actor", "party", (0, 0), given.get("actor", {}))], given, EndRound())
    live.board.fighters["actor"].stunned_late = given.get("just_stunned", False)
    live.step()
    actor = live.board.fighters["actor"]
    return {name: getattr(actor, name) for name in ("wounds", "stunned", "rounds_at_zero")} | {"state": actor.life}


PROCEDURES = {"test": simple_test, "assess": assess, "attack": attack, "end_round": end_round}


def run(case):
    dice = Dice(case["dice"])
    compare(lambda: PROCEDURES[case["procedure"]](case["given"], dice), case["expect"])
    dice.assert_spent()
