from random import Random

from rules.common.setup import Entrant, Setup
from rules.engine.maps import BattleMap
from rules.position.board import END, TRACK
from rules.position.exchange import Engage, Pair, Unanswered
from rules.position.ruleset import PhysicalConflicts
from tests.rules.drivers.script import Dice, compare

RULES = PhysicalConflicts()
ANSWERS = {"shield": "use_shield", "concede": "concede"}


def run(case):
    compare(lambda: play(case), case["expect"])


def entrant(name, side):
    sheet = {"bag": "hero" if name == "hero" else "foe"}
    sheet |= {key: value for key, value in side.items() if key not in ("aware", *ANSWERS.values())}
    return Entrant(
        name, name, "party" if name == "hero" else "foes", sheet, traits=("unaware",) * (not side.get("aware", True))
    )


def step_for(procedure, given):
    if procedure != "unanswered":
        return Engage() if procedure == "start" else Pair("hero", "enemy")
    attacker = given.get("attacker", "hero")
    stakes = {key: given[key] for key in ("difficulty", "wounds", "fatigue") if key in given}
    return Unanswered(attacker, "enemy" if attacker == "hero" else "hero", **stakes)


def places(bag, tokens):
    left = [str(token) for token in bag.tokens]
    for token in tokens:
        yield (place := left.index(token))
        left[place] = None


def play(case):
    given, dice = case["given"], Dice(case["dice"])
    entrants = tuple(entrant(name, given.get(name, {})) for name in ("hero", "enemy"))
    live = RULES.play(Setup("position", BattleMap(1, 1), entrants), Random(0), lambda owner: True)
    live.board.position = TRACK.index(given.get("position", "neutral")) - END
    live.fight.agenda = [step_for(case["procedure"], given)]
    live.advance()
    while live.prompts:
        prompt = live.prompts[0]
        if prompt.question:
            live.answer(prompt.token, {"yes": given.get(prompt.owner, {}).get(ANSWERS[prompt.question.purpose], False)})
        else:
            live.roll(
                prompt.token, [tuple(places(r.source, dice.take(r.key, r.source.count))) for r in prompt.rolls.values()]
            )
        live.advance()
    dice.assert_spent()
    return report(live)


def report(live):
    result = {"position": TRACK[live.board.position + END], "conceded": None}
    for name, duelist in live.board.duelists.items():
        result |= {
            f"{name}_{figure}": getattr(duelist.sheet, figure) for figure in ("armor", "shield", "fatigue", "wounds")
        }
        result[f"{name}_overcome"] = duelist.is_overcome
        result |= {"conceded": name} if duelist.conceded else {}
    for rolled in live.rolled:
        result[f"{rolled.roll.owner}_total"] = result["total"] = rolled.total
    return result | {"hit": any(event.for_gm.tone == "hit" for event in live.events)}
