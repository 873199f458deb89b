"""The GM's card: the question that turns a description into terms.

Its answer is flat, as a menu's must be. `success` holds a kind of stake, such as `harm`, and then `success_harm`
holds the detail and `success_harm_to` says whom.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal

from rules.common.battlefield import Battlefield
from rules.common.checking.effects import LONGEST_PUSH, is_between_fights
from rules.common.checking.system_checks import checks_of
from rules.common.checks import Check
from rules.common.documents import plain, typed
from rules.common.entries import MAX_NAME
from rules.common.refereeing.referee import referee_of
from rules.common.stunts.guessing import chances_by_skill, likeliest_foe, likeliest_skill
from rules.common.stunts.stakes import LONGEST_WORDS, Kind, Stake, Stunt, Terms, distance_in_words, subjects
from rules.common.stunts.system_stunts import stunts_of
from rules.common.things import Thing
from rules.engine.maps import square_name
from rules.engine.menu import Blank, Choice, Fragment, Menu, Option
from rules.engine.steps import Question

Result = Literal["success", "failure"]
RESULTS: tuple[Result, ...] = ("success", "failure")
KINDS: dict[Kind, str] = {
    "condition": "Condition",
    "harm": "Harm",
    "push": "Push",
    "square": "Move",
    "yield": "Yield",
    "thing": "Gain",
    "words": "Words",
}
MIRROR = "mirror"


def _stake_in(answer: Fragment, result: Result) -> Stake:
    kind, found = answer[result], answer.get(f"{result}_found")
    thing = typed(found, Thing) if found else None
    return Stake(kind, answer.get(f"{result}_{kind}_to", ""), answer.get(f"{result}_{kind}", ""), thing)


def with_things_found(answer: Fragment, read: Callable[[str], Sequence[Thing]]) -> Fragment:
    """The rules don't have the campaign's catalogue, so whoever does adds what each typed name means."""
    named = [(result, read(answer.get(f"{result}_thing", ""))) for result in RESULTS if answer[result] == "thing"]
    return answer | {f"{result}_found": plain(things[0]) for result, things in named if things}


class StuntCard(Question[Any, Fragment], frozen=True):
    who: str
    text: str

    purpose = "stunt"
    answer_type = Fragment
    is_personal = False

    def terms(self, answer: Fragment) -> Terms:
        success = _stake_in(answer, "success")
        failure = success.mirrored(self.who) if answer["failure"] == MIRROR else _stake_in(answer, "failure")
        return Terms(Check(answer["skill"], answer["difficulty"]), success, failure, "free" in answer.get("also", ()))

    def stunt(self, board: Battlefield[Any], answer: Fragment) -> Stunt:
        return Stunt(board, board.fighters[self.who], self.terms(answer))

    def picks(self, terms: Terms) -> dict[str, str]:
        """How the menu is filled in to offer these terms."""
        picks = {"+skill": terms.check.skill, "+difficulty": terms.check.difficulty, "button": "offer"}
        picks["+also"] = "free" if terms.is_free else ""
        for place, (result, stake) in enumerate(zip(RESULTS, (terms.success, terms.failure), strict=True)):
            name = f"{place}/{stake.kind}+{result}_{stake.kind}"
            picks |= {str(place): stake.kind, name: stake.detail, f"{name}_to": stake.whom}
        return picks

    def objection(self, board: Battlefield[Any], answer: Fragment) -> str | None:
        return self.stunt(board, answer).objection if answer["verdict"] == "offer" else None

    def suggest(self, board: Battlefield[Any]) -> Fragment:
        """With a starting value for every blank, whichever kind of stake the GM then picks."""
        actor, stunts = board.fighters[self.who], stunts_of(board)
        foe, conditions = likeliest_foe(board, actor, self.text), stunts.conditions(board)
        skill = likeliest_skill(board, self.text, chances_by_skill(board, actor))
        answer: Fragment = {
            "verdict": "offer" if skill else "refuse",
            "skill": skill,
            "difficulty": str(checks_of(board).usual_difficulty),
            "success": "words" if foe is None else "condition" if "prone" in conditions else "push",
            "failure": MIRROR,
        }
        distance = "2" if referee_of(board).uses_squares else "1"
        aimed = {"condition": next(iter(conditions), ""), "harm": stunts.usual_harm, "push": distance}
        others = {"square": square_name((foe or actor).at), "thing": "Trophy"}
        for result in RESULTS:
            for kind in KINDS:
                answer[f"{result}_{kind}"] = (aimed | others).get(kind, "")
                if kind != "words" and (able := [one.id for one in subjects(board, actor, kind)]):
                    is_aimed = kind == "yield" or (result == "success" and kind in aimed)
                    usual = foe.id if foe and is_aimed else actor.id
                    answer[f"{result}_{kind}_to"] = usual if usual in able else able[0]
        return answer

    def menu(self, board: Battlefield[Any]) -> Menu:
        actor, checks, in_fight = board.fighters[self.who], checks_of(board), not is_between_fights(board)
        skills = [(skill, checks.skills[skill]) for skill in chances_by_skill(board, actor)]
        also = [("free", "Costs no action")] if in_fight else []
        blanks = [
            Blank("skill", "Skill", "list", listed=skills),
            Blank("difficulty", "Difficulty", "list", listed=list(checks.difficulties.items())),
            Blank("also", "Also", "ticks", ticks=[*also, ("keep", "Keep for next time")]),
        ]
        choices = [
            Choice("Success", list(self._options(board, "success"))),
            Choice("Failure", [Option("Mirror", {"failure": MIRROR}), *self._options(board, "failure")]),
        ]
        verdicts = [
            Option("Offer", {"verdict": "offer"}, objection=None if skills else f"{actor.name} can't make a check."),
            Option("Just allow", {"verdict": "allow"}),
            Option("Refuse", {"verdict": "refuse"}),
        ]
        title, rule = f"{actor.name_for_gm} tries a stunt", referee_of(board).improvising_rule
        return Menu(title, rule, choices, Choice("Verdict", verdicts), f"“{self.text}”", blanks)

    def _options(self, board: Battlefield[Any], result: Result) -> Iterator[Option]:
        for kind, label in KINDS.items():
            key = f"{result}_{kind}"
            if able := [(one.id, one.name_for_gm) for one in subjects(board, board.fighters[self.who], kind)]:
                whom = [] if kind == "words" else [Blank(f"{key}_to", "Who", "list", listed=able)]
                yield Option(label, {result: kind}, blanks=[*whom, *_detail(board, kind, key)])


def _detail(board: Battlefield[Any], kind: Kind, key: str) -> list[Blank]:
    match kind:
        case "condition":
            return [Blank(key, "Condition", "list", listed=list(stunts_of(board).conditions(board).items()))]
        case "harm":
            return [Blank(key, "Dice, or a number", high=40)]
        case "push":
            distances = range(1, (LONGEST_PUSH if referee_of(board).uses_squares else 2) + 1)
            return [Blank(key, "How far", "list", listed=[(str(n), distance_in_words(board, n)) for n in distances])]
        case "square":
            return [Blank(key, "Square, such as C4", high=6)]
        case "thing":
            return [Blank(key, "What", high=MAX_NAME)]
        case "words":
            return [Blank(key, "What happens", high=LONGEST_WORDS)]
    return []
