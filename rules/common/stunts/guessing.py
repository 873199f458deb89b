"""What a stunt's description suggests: which skill, and against whom."""

import re
from collections.abc import Mapping
from typing import Any

from rules.common.battlefield import Battlefield
from rules.common.checking.system_checks import checks_of
from rules.common.combat import Combatant
from rules.common.folding import fold
from rules.common.spacing import squares_between
from rules.common.stunts.system_stunts import Approach, stunts_of
from rules.engine.errors import Illegal

_CUES: dict[Approach, str] = {
    "agility": "swing leap jump vault climb slid dive diving tumbl somersault dodg balanc trip flip duck",
    "force": "kick shov push toppl smash bash ram tackl grab wrestl heav lift drag pull break barg charg overturn",
    "aim": "throw hurl toss fling shoot lob",
    "guile": "sneak hid creep steal snatch pickpocket trick feint bluff distract pretend lie",
    "speech": "shout yell roar threaten taunt persuad convinc talk tell demand plead bargain order scar frighten",
}
_ENDINGS = "(?:e|e?s|.?ed|.?ing)?"
_NO_NAMES = frozenset({"the", "and", "of"})


def words_in(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))


def approach_in(text: str) -> Approach | None:
    """By the first word that tells.

    >>> approach_in("I swing over and kick her"), approach_in("Shoving him"), approach_in("I check the ramp")
    ('agility', 'force', None)
    """
    for word in words_in(text):
        for approach, cues in _CUES.items():
            if re.fullmatch(f"(?:{cues.replace(' ', '|')}){_ENDINGS}", word):
                return approach
    return None


def chances_by_skill(board: Battlefield[Any], actor: Combatant) -> dict[str, float]:
    """At the usual difficulty, for each skill that they may try."""
    checks, chances = checks_of(board), {}
    for skill in (*checks.skills, *board.house_rules.skills):
        try:
            chances[skill] = checks.check_chance(board, actor.id, skill, checks.usual_difficulty)
        except Illegal:
            continue
    return chances


def likeliest_skill(board: Battlefield[Any], text: str, chances: Mapping[str, float]) -> str:
    """Their best of the skills that suit the description, or else of any that a stunt calls for."""
    by_approach, approach = stunts_of(board).skills, approach_in(text)
    suited = by_approach.get(approach, ()) if approach else ()
    usual = [skill for skills in by_approach.values() for skill in skills]
    for skills in (suited, usual, list(chances)):
        if possible := [skill for skill in skills if skill in chances]:
            return max(possible, key=chances.__getitem__)
    return ""


def likeliest_foe(board: Battlefield[Any], actor: Combatant, text: str) -> Combatant | None:
    """The one whose name the description has most of, or else the nearest."""
    said = set(words_in(text)) - _NO_NAMES

    def match(foe: Combatant) -> tuple[int, bool]:
        name = set(words_in(foe.name)) - _NO_NAMES
        is_named = any(not word.isdigit() for word in name & said)
        return (len(name & said), name <= said) if is_named else (0, False)

    nearest = stunts_of(board).nearest_foe(board, actor)
    foes = sorted(board.hostiles(actor), key=lambda foe: (foe is not nearest, squares_between(actor, foe)))
    return max(foes, key=match, default=None)
