from random import Random

from rules.common.setup import Setup
from rules.engine.errors import Illegal
from rules.engine.maps import BattleMap, Ground
from rules.mastery.combat import costs
from rules.mastery.combat.actions import Action
from rules.mastery.combat.attacks import OfferDefense
from rules.mastery.combat.declarations import Declare
from rules.mastery.combat.fighter import Declaration
from rules.mastery.combat.movement import walkable_area
from rules.mastery.combat.rounds import EndRound, Round
from rules.mastery.combat.standing_answers import OfferReply
from rules.mastery.combat.surprise import Startle, impaired_tier
from rules.mastery.combat.turns import FireTrigger, StartTurn, Turn
from rules.mastery.downtime.checks import Trial
from rules.mastery.gm.harm import Harm
from rules.mastery.sheet.creation import RollHealth
from rules.mastery.sheet.terms import SPEEDS
from tests.rules.drivers.mastery_people import FEET, MASTERY, entrant, ready
from tests.rules.drivers.script import Dice, compare

FIELD = BattleMap(30, 30)
BYSTANDER = entrant("bystander", {}, "foes", (29, 0))
"""Keeps the fight undecided."""


class Play:
    def __init__(self, dice, entrants, map=FIELD, setting="realistic"):
        setup = Setup("mastery", map, tuple(entrants), options={"trauma": setting})
        self.dice, self.live = dice, MASTERY.play(setup, Random(0), lambda owner: True)
        self.live.fight.agenda, self.live.board.round, self.asked = [], 1, []

    def __getitem__(self, id):
        return self.live.board.fighters[id]

    def run(self, step, until=lambda step: False, **answers):
        """`answers` are by a question's purpose, each a function of the question."""
        live = self.live
        live.interject(step)
        while not (live.is_over or until(live.fight.agenda[-1])):
            if not live.step():
                prompt = live.prompts[0]
                if prompt.question:
                    self.asked.append(prompt.question.purpose)
                    live.answer(prompt.token, answers[prompt.question.purpose](prompt.question))
                else:
                    live.roll(prompt.token, [self._faces(roll) for roll in prompt.rolls.values()])

    def _faces(self, roll):
        purpose = "tier" if roll.purpose == "defense" else roll.purpose
        return self.dice.throw(f"{'table' if roll.owner == 'gm' else roll.owner}.{purpose}", roll.source)

    def act(self, id, action, **answers):
        if not self[id].ap:
            raise Illegal("The rules give them no turn.")
        self.run(Turn(id), action=lambda _: action, **answers)

    def total(self, *purposes):
        totals = [rolled.total for rolled in self.live.rolled if rolled.roll.purpose in purposes]
        return max(0, sum(totals)) if totals else None

    def harm(self, given):
        me = self["defender"]
        new = [wound.trauma.id for wound in me.sheet.traumas[len(given.get("traumas", [])) :]]
        figures = {name: getattr(me, name) for name in ("durability", "health", "injuries", "timer")}
        return figures | {"state": me.life, "traumas": new}


def trial(given, dice):
    actor, (one, other) = given.get("actor", {}), given["tiers"]
    play = Play(dice, [entrant("actor", actor | {"str": one, "agi": other})])
    effects = tuple(actor.get("effects", ()))
    play.run(Trial("actor", "strength", "agility", given.get("dc", 0), actor.get("modifier", 0), effects=effects))
    return {"total": play.total("trial"), "success": play.live.board.passed}


def startle(given, dice):
    dice.left["actor.startle"] = dice.left.pop("actor.agility", []) + dice.left.pop("actor.perception", [])
    play = Play(dice, [entrant("actor", given.get("actor", {}))])
    play.run(Startle(("actor",), given.get("dc", 6)))
    return {
        "total": play.total("startle"),
        "impaired": impaired_tier(play.live.board.options, play.live.rolled[0], given.get("dc", 6)),
    }


def health(given, dice):
    actor = given.get("actor", {})
    more = {"nature": {}, "level": actor.get("level", 3), "class_health": given.get("class_health", 0)}
    play = Play(dice, [entrant("actor", actor, **more)])
    play.run(RollHealth("actor"))
    return {"max_health": play["actor"].max_health}


def _declarer(place, one):
    """One weapon stands for all of a case's speeds."""
    speed = max(one.get("speeds", []), key=SPEEDS.index, default="")
    more = {"gear": {"weapon": {"id": "weapon", "name": "Weapon", "speed": speed}} if speed else {}, "magan": 99}
    more["spells"] = [{"id": "spell", "name": "Spell", "magan": one["magan"]}] if one.get("magan") else []
    side, plan = "party" if one["side"] == "pc" else "foes", one.get("hold") or "trigger" * bool(one.get("trigger"))
    declared = Declaration("weapon" * bool(speed), spell="spell" * bool(one.get("magan")), plan=plan)
    return entrant(one["id"], {"impaired": one.get("impaired", 0)}, side, (place, place), **more), declared


def order(given, dice):
    people = {one["id"]: _declarer(place, one) for place, one in enumerate(given["combatants"])}
    others = [entrant(f"other-{side}", {"impaired": 3}, side, (29, n)) for n, side in enumerate(("party", "foes"))]
    play, acted, fired = Play(dice, [*[who for who, _ in people.values()], *others]), [], set()
    play.live.board.round, triggers = 0, {one["id"]: one.get("trigger") for one in given["combatants"]}
    answers = {"declare": lambda asked: people[asked.owner][1], "action": lambda _: Action()}

    def watch(step):
        acted.extend([step.who] if isinstance(step, StartTurn) else [])
        due = [id for id, phase in triggers.items() if phase and phase == play.live.board.phase]
        return bool(due) or isinstance(step, EndRound)

    step = Round()
    while not isinstance(step, EndRound):
        play.run(step, watch, trigger=lambda _: {"yes": False}, **answers)
        rest, play.live.fight.agenda = play.live.fight.agenda, []
        for id in [id for id, phase in triggers.items() if phase and phase == play.live.board.phase]:
            del triggers[id]
            try:
                play.run(FireTrigger(id), **answers)
                fired |= {id} if play[id].can_act else set()
            except Illegal:
                play.live.skip()
        step, play.live.fight.agenda = rest.pop(), rest
    return {"order": acted, "fired": [id for id in people if id in fired]}


def cost(given, dice):
    ap = costs.cost_of(given["actions"])
    return {"ap": ap, "rounds": costs.rounds_for(ap)}


def move(given, dice):
    actor, squares = given.get("actor", {}), []
    ground = tuple(Ground((x, 0), "difficult") for x in range(99)) * given.get("rugged", False)
    play = Play(dice, [entrant("actor", actor), entrant("other", {}, "foes", (99, 0))], BattleMap(100, 1, (), ground))
    ready(play["actor"], actor)
    for _ in range(given.get("moves", 1)):
        start = play["actor"].at
        furthest = max(walkable_area(play.live.board, play["actor"]).ways(), default=start)
        play.act("actor", Action(furthest, do="move", last=True))
        squares.append(play["actor"].at[0] - start[0])
    return {"squares": squares, "prone": play["actor"].prone}


def _standoff(given, dice):
    ours, theirs = given.get("attacker", {}), given.get("defender", {})
    is_shot = isinstance(ours.get("weapon"), dict) and ours["weapon"].get("kind") in ("thrown", "bow", "crossbow")
    at = (15 - FEET[given.get("range", "close")] // 5 if is_shot else 14, 15)
    beside = [(16, 14), (16, 16), (15, 14), (15, 16), (16, 15), (14, 14), (14, 16), (14, 15)]
    entrants = [
        entrant("attacker", ours, at=at),
        entrant("defender", theirs, "foes", (15, 15), {"far": 5}, reach=100 * given.get("reachable", False)),
        *[entrant(f"ally{n}", {}, at=beside[n]) for n in range(given.get("allies", 0) * is_shot)],
        *[entrant("threat", {}, "foes", (at[0] - 1, 15))] * given.get("threatened", False),
        BYSTANDER,
    ]
    play = Play(dice, entrants, setting=given.get("setting", "realistic"))
    ready(play["attacker"], ours, height=int(given.get("higher") == "attacker"))
    lie = {"cover": given.get("cover", 0), "flanked": given.get("flanking", False)}
    ready(play["defender"], theirs, height=int(given.get("higher") == "defender"), **lie)
    play["attacker"].spanned = given.get("spanned", True)
    play["attacker"].now.declared = Declaration(play["attacker"].weapon.id)
    return play


def _replies(**yes):
    return {purpose: lambda _, answer=answer: OfferReply(answer) for purpose, answer in yes.items()}


def attack(given, dice):
    play, theirs, defends = _standoff(given, dice), given.get("defender", {}), given.get("defend", False)
    if objection := OfferDefense("defender", "attacker", play["attacker"].weapon).objection(
        play.live.board, OfferReply(defends)
    ):
        raise Illegal(objection)
    replies = _replies(defend=defends, counter=False, fight_on=theirs.get("fight_on", True))
    play.act("attacker", Action(do="attack", target="defender", last=True), **replies)
    told = " ".join(event.for_gm.text for event in play.live.events)
    outcomes = {"wasted": "wasted", "misses": "missed", "defender stops": "defended", "attacker hits": "hit"}
    return play.harm(theirs) | {
        "outcome": next(outcome for words, outcome in outcomes.items() if words in told),
        "attack": play.total("tier", "weapon"),
        "defense": play.total("defense"),
        "attacker_ap": play["attacker"].ap,
        "defender_ap": play["defender"].ap,
        "can_counter": "counter" in play.asked,
    }


def damage(given, dice):
    theirs = given.get("defender", {})
    play = Play(dice, [entrant("defender", theirs)], setting=given.get("setting", "realistic"))
    step = Harm("defender", given.get("amount", 0), given.get("type", "cutting"), given.get("exploded", False))
    play.run(step, **_replies(fight_on=theirs.get("fight_on", True)))
    return play.harm(theirs)


def end_round(given, dice):
    play = Play(dice, [entrant("actor", given.get("actor", {})), entrant("helper", {}, at=(1, 0)), BYSTANDER])
    play["actor"].fell_in = 1 if given.get("just_fell") else 0
    if given.get("triage"):
        ready(play["helper"], {"ap": given["triage"]})
        play["helper"].now.declared = Declaration(also=("triage",))
        play.act("helper", Action(do="triage", target="actor", last=True))
    play.run(EndRound(), until=lambda step: isinstance(step, Declare))
    me = play["actor"]
    return {"impaired": me.impaired, "timer": me.timer, "state": me.life, "ap": me.ap}


PROCEDURES = {one.__name__: one for one in (trial, startle, health, order, cost, move, attack, damage, end_round)}


def run(case):
    dice = Dice(case.get("dice", {}))
    compare(lambda: PROCEDURES[case["procedure"]](case["given"], dice), case["expect"])
    dice.assert_spent()
