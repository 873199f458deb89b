"""What the catalogue's form asks of an added skill, and of a condition, beyond their plain fields."""

from collections.abc import Iterator

from msgspec.structs import replace

from campaigns.models import Campaign
from characters.house_rules import skills_of
from rules.common.abilities.flaws import duration_flaws
from rules.common.abilities.model import MOST_MINUTES, Duration, Ending, Save
from rules.common.abilities.own_condition import OwnCondition
from rules.common.documents import plain, value_at
from rules.common.entries import Entry
from rules.common.fields import Field
from rules.common.folding import fold
from rules.common.house_entries import OwnSkill
from rules.common.own_skills import skill_name
from rules.common.setup import Document

_ENDS = {
    "never": "Only when something ends it",
    "rounds": "After some rounds",
    "fight": "With the fight",
    "minutes": "After some minutes on the clock",
    "rest": "At a rest",
    "roll": "By a roll, tried as each round ends",
}


def house_fields(
    campaign: Campaign, kind: type[Entry], own: tuple[Field, ...], document: Document, is_new: bool
) -> tuple[Field, ...]:
    if kind is OwnCondition:
        return *own, *_duration_fields(campaign, document)
    if kind is not OwnSkill:
        return own
    name, text, rests_on = own
    # Sheets, locks and saves know a skill by its name and by what it is rolled with.
    if not is_new:
        return (text,)
    name = replace(name, help="It can't be changed later.")
    return (name, replace(rests_on, optional=False), text) if campaign.system.checks.skill_bases else (name, text)


def _duration_fields(campaign: Campaign, document: Document) -> list[Field]:
    checks, skills = campaign.system.checks, skills_of(campaign)
    skill, difficulty = checks.settled("avoid")
    held = value_at(document, "lasts.save") or {"skill": skill, "difficulty": difficulty}
    skills.setdefault(held["skill"], skill_name(held["skill"]))
    marks = {int(key): name for key, name in checks.difficulties.items()}
    marks.setdefault(held["difficulty"], str(held["difficulty"]))
    advice = "An ability that gives it can set another duration."
    return [
        Field("lasts.ends", "It ends", "choice", "never", choices=list(_ENDS.items()), help=advice),
        Field("lasts.count", "How many", "number", 0, optional=True, low=0, high=MOST_MINUTES),
        Field("lasts.save.skill", "The roll", "choice", skill, choices=list(skills.items())),
        Field("lasts.save.difficulty", "Against", "choice", difficulty, choices=list(marks.items())),
    ]


def with_duration(document: Document, values: Document) -> Document:
    """A condition's document with only those parts of its duration that its end needs. `values` are the form's."""
    ends: Ending = value_at(document, "lasts.ends") or "never"
    count = value_at(document, "lasts.count") or 0 if ends in ("rounds", "minutes") else 0
    save = Save(values["lasts.save.skill"], values["lasts.save.difficulty"]) if ends == "roll" else None
    return document | {"lasts": plain(Duration(ends, count, save))}


def house_flaws(campaign: Campaign, entry: Entry, is_new: bool) -> Iterator[tuple[str, str]]:
    if isinstance(entry, OwnCondition):
        yield from (("lasts.count", flaw[1]) for flaw in duration_flaws(entry.lasts))
    if isinstance(entry, OwnSkill) and is_new and fold(entry.name) in map(fold, skills_of(campaign).values()):
        yield "name", "There is a skill of that name already."
