"""The sheet as forms: which fields go together, and in what order a new character is made."""

from msgspec.structs import replace

from rules.common.entries import Entry
from rules.common.fields import Field, Section, fields_of
from rules.common.wording import counted, signed
from rules.engine.rolls import add_up
from rules.steel_age.sheet.creation import RollAttributes, RollBirthMonth
from rules.steel_age.sheet.entries import Perk, Working
from rules.steel_age.sheet.model import Attributes, Contact, Gear, Sheet, Upkeep, Vitals
from rules.steel_age.sheet.paths import PATH_BONUSES
from rules.steel_age.sheet.skills import OMENS, RANK_COST, SKILLS

_OMEN = Field(
    "omen",
    "Birth month, and so Path",
    "choice",
    optional=True,
    choices=[("", "Not Omen-Born: 2 more Health, and no magic")]
    + [
        (name, f"{month}. {name}: {path.themes} ({path.attribute.title()})")
        for month, (name, path) in enumerate(OMENS.items(), 1)
    ],
    settled=True,
)
_POINTS = Field("skill_points", "Skill points granted", "number", default=12, low=0, high=999, gm_only=True)
_SPEED = Field("speed", "Speed in feet", "number", default=30, low=5, high=100, help="In fives.", gm_only=True)
_RANKS = [(rank, f"{rank.title()} ({cost})" if cost else rank.title()) for rank, cost in RANK_COST.items()]


def rank_field(key: str) -> Field:
    return Field(f"ranks.{key}", SKILLS[key].name, "choice", default="untrained", choices=_RANKS)


def _with_bonus(path: str) -> str:
    return f"{path} ({PATH_BONUSES[path].in_words})" if path in PATH_BONUSES else path


def _skills() -> list[Field]:
    fields = []
    for key, skill in SKILLS.items():
        fields.append(rank_field(key))
        if skill.paths:
            choices = [("", "Choose a path…"), *[(path, _with_bonus(path)) for path in skill.paths]]
            fields.append(Field(f"paths.{key}", f"{skill.name} path", "choice", optional=True, choices=choices))
    return fields


_MAKING = [
    Section(
        "attributes",
        "Attributes",
        [*fields_of(Attributes, "attributes."), _SPEED],
        "Roll 2d6 for each, or type them in, from 2 to 12. A 7 is ordinary.",
        makes=True,
        roll=RollAttributes,
    ),
    Section(
        "omen",
        "Omen",
        [_OMEN],
        "Only the Omen-Born can learn Workings. Their birth month fixes their Path for good: choose it, or roll it.",
        makes=True,
        roll=RollBirthMonth,
    ),
    Section(
        "skills",
        "Skills",
        [*_skills(), _POINTS],
        "The figure after a rank is its whole cost. The Untrained add nothing to a roll. "
        "At Skilled, a skill that has paths takes one.",
        makes=True,
    ),
    Section("gear", "Equipment", fields_of(Gear, "gear."), makes=True),
    Section(
        "perks",
        "Perks",
        [Field("perks", "Perks", "entry", [], optional=True, many=True, source=Perk.kind)],
        "Perks come with a skill's path. One martial perk can be declared in each melee or with each shot.",
        makes=True,
    ),
    Section(
        "workings",
        "Workings",
        [Field("workings", "Workings", "entry", [], optional=True, many=True, source=Working.kind)],
        "A Working's tier can't be above the caster's rank in Unseen Craft.",
        makes=True,
    ),
]
_LIVES = [("alive", "Up"), ("bleeding", "Bleeding Out"), ("stable", "Stabilized"), ("dead", "Dead")]
_CONTACTS = Section("contacts", "Contacts", fields_of(Contact), rows="contacts")


def sections(sheet: Sheet) -> list[Section]:
    health, life, *others = fields_of(Vitals, "vitals.")
    life = replace(life, choices=_LIVES, help="Anyone with Health is up, unless Dead. To raise the dead, change both.")
    health = replace(health, default=sheet.max_health, high=sheet.max_health, optional=False)
    return [*_MAKING, _CONTACTS, Section("vitals", "Condition", [health, life, *others, *fields_of(Upkeep, "upkeep.")])]


def suits(sheet: Sheet, entry: Entry) -> bool:
    if isinstance(entry, Perk):
        return entry.path in sheet.paths.values()
    if isinstance(entry, Working):
        return bool(sheet.level("unseen_craft")) and entry.path in (None, sheet.omen)
    return True


def balance(sheet: Sheet, section: str) -> str:
    if section == "skills":
        left = sheet.skill_points - sheet.points_spent
        return (
            f"{left} of {counted(sheet.skill_points, 'skill point')} left"
            if left >= 0
            else f"{counted(-left, 'skill point')} too many"
        )
    if section in ("attributes", "omen", "gear"):
        return f"Health {sheet.max_health} · Resilience {signed(add_up(sheet.resilience))}"
    return ""


def awarded(sheet: Sheet) -> tuple[int, str]:
    return sheet.skill_points, "skill point"


def unspent(sheet: Sheet) -> str:
    left = sheet.skill_points - sheet.points_spent
    return "" if left <= 0 else counted(left, "skill point")
