"""The rules that a character's sheet must meet. A creature's sheet needn't meet them."""

from collections.abc import Iterator

from msgspec.structs import astuple

from rules.common.wording import counted, with_article
from rules.last_war.sheet.creation import gold_left
from rules.last_war.sheet.dice_ladder import tier_of
from rules.last_war.sheet.model import SLOTS, Sheet
from rules.last_war.sheet.skills import AFFINITY_OF
from rules.last_war.sheet.techniques import Learnable, Spell, Technique

Problems = Iterator[tuple[str, str]]
_AFFINITY_TOTAL = 48


def steps_left(sheet: Sheet) -> int:
    """The Affinity steps still to spend, or less than 0 if too many were taken (LW-10)."""
    return int(_AFFINITY_TOTAL - sum(astuple(sheet.affinities))) // 2


def describe_steps_left(left: int) -> str:
    steps = counted(abs(left), "step")
    return f"{steps} to spend" if left > 0 else f"{steps} to pay for" if left else "Balanced"


def is_starter_eligible(entry: Learnable) -> bool:
    return (isinstance(entry, Spell) and entry.tier == 1) or (isinstance(entry, Technique) and entry.accessible)


def unmet_requirement(sheet: Sheet, entry: Learnable) -> str | None:
    """Why the character can't learn a Technique or spell, or None if they can (LW-32, LW-61)."""
    size, affinity = sheet.dice[entry.skill]
    if size < entry.requires:
        return f"{entry.name} needs {entry.skill.title()} d{entry.requires}."
    if isinstance(entry, Spell) and entry.tier > tier_of(affinity):
        return f"{entry.name} is Tier {entry.tier}, above the tier of {AFFINITY_OF[entry.skill].title()}."
    if entry.prerequisite.casefold() not in ("", *[known.name.casefold() for known in sheet.usable]):
        return f"{entry.name} needs {entry.prerequisite} first."
    return None


def _hybrid_problems(sheet: Sheet) -> Problems:
    origin = sheet.origin
    for role, name in (("trait", origin.trait), ("ability", origin.ability)):
        if origin.race and name and name not in origin.race.offers(origin.category, role):
            yield f"origin.{role}", f"{name} isn't open to the {origin.category}."


def _starting_problems(sheet: Sheet) -> Problems:
    """What is wrong with a new character's choices (LW-11, LW-14)."""
    for name in ("race", "homeland", "profession"):
        if getattr(sheet.origin, name) is None:
            yield f"origin.{name}", f"Choose {with_article(name.title())}."
    if len(sheet.known) != 1:
        yield "learning", "Choose one Starter: a Technique or a spell."
    elif not is_starter_eligible(sheet.known[0]):
        yield "learning", "A Starter is a Tier-1 spell or an Accessible Technique."
    elif objection := unmet_requirement(sheet, sheet.known[0]):
        yield "learning", objection
    if sheet.start.kit is None and (left := gold_left(sheet)) < 0:
        yield "gear", f"That costs {-left:,} G more than the starting Gold."


def problems(sheet: Sheet) -> Problems:
    if left := steps_left(sheet):
        yield "affinities", f"Each step up is paid for with a step down: {describe_steps_left(left)}."
    yield from _hybrid_problems(sheet)
    if not sheet.has_departed:
        yield from _starting_problems(sheet)
    if sum(entry.id != sheet.learning.starter for entry in sheet.known) > SLOTS:
        yield "learning", f"There are {SLOTS} slots besides the Starter."
    if sheet.contacts_kept > sheet.contact_slots:
        yield (
            "contacts",
            f"That is too many Contacts and companions. Tact allows {sheet.contact_slots}.",
        )
