"""Earning advances, and spending them (PO-23)."""

from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.common.orders import Several, Who
from rules.common.wording import counted
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.position.combat.board import BoardStep, PositionBoard
from rules.position.combat.fighter import Fighter
from rules.position.sheet.model import MOST_ADVANCES, MOST_SKILLS, PROWESS, RANKS, Prowess, Sheet, Skill

RANK_COSTS = {"trained": 2, "expert": 4, "master": 6}
"""Twice as much for Prowess."""
KEYWORD_COST, MOST_KEYWORDS = 2, 4
CAPACITY_COSTS, MOST_CAPACITY = {"fatigue": 3, "wound": 8}, 20
OwnAbility = Annotated[str, Meta(extra={"source": "own_ability"})]


class Award(BoardStep, frozen=True, tag="award"):
    whom: Several
    advances: Annotated[int, Meta(title="Advances each", ge=1, le=100)] = 2

    def run(self, board: PositionBoard, table: Table) -> None:
        for fighter in board.living(self.whom):
            granted = min(fighter.sheet.advances_granted + self.advances, MOST_ADVANCES)
            fighter.sheet = replace(fighter.sheet, advances_granted=granted)
            table.tell("PO-23", "{who} earns {n}.", tone="good", who=fighter, n=counted(self.advances, "advance"))


def _buy(table: Table, hero: Fighter, cost: int, what: str, **changes: Any) -> None:
    price, sheet = counted(cost, "advance"), hero.sheet
    if cost > sheet.advances_left:
        raise Illegal(f"It takes {price} to gain {what}, and {hero.name} has {sheet.advances_left}.")
    hero.sheet = replace(sheet, advances_spent=sheet.advances_spent + cost, **changes)
    table.tell("PO-23", "{who} spends {price} on {what}.", tone="good", who=hero, price=price, what=what)


def _skill_of(hero: Fighter, name: str) -> Skill:
    if not (skill := hero.sheet.skill(name)):
        raise Illegal(f"{hero.name} has no Ability called {name}.")
    return skill


def _changes_for(sheet: Sheet, skill: Skill) -> dict[str, Any]:
    if skill.name == PROWESS:
        return {"prowess": Prowess(skill.rank, skill.keywords)}
    return {"skills": tuple(skill if one.name == skill.name else one for one in sheet.skills)}


class RaiseRank(BoardStep, frozen=True, tag="raise_rank"):
    who: Who
    ability: OwnAbility = PROWESS

    def run(self, board: PositionBoard, table: Table) -> None:
        for hero in board.living((self.who,)):
            skill = _skill_of(hero, self.ability)
            if skill.rank == RANKS[-1]:
                raise Illegal(f"{hero.name} is a Master of {skill.name} already.")
            rank = RANKS[RANKS.index(skill.rank) + 1]
            cost = RANK_COSTS[rank] * (2 if skill.name == PROWESS else 1)
            changes = _changes_for(hero.sheet, replace(skill, rank=rank))
            _buy(table, hero, cost, f"{rank.title()} {skill.name}", **changes)


class LearnAbility(BoardStep, frozen=True, tag="learn_ability"):
    who: Who
    name: Annotated[str, Meta(max_length=40, description="Such as Athletics, Awareness, Craft or Sway.")] = ""

    def run(self, board: PositionBoard, table: Table) -> None:
        if not (name := " ".join(self.name.split())):
            raise Illegal("Give the Ability a name.")
        for hero in board.living((self.who,)):
            if known := hero.sheet.skill(name):
                raise Illegal(f"{hero.name} has {known.name} already. Raise its rank instead.")
            if len(hero.sheet.skills) >= MOST_SKILLS:
                raise Illegal(f"A sheet holds {MOST_SKILLS} Abilities besides Prowess.")
            _buy(table, hero, RANK_COSTS["trained"], f"Trained {name}", skills=(*hero.sheet.skills, Skill(name)))


class AddKeyword(BoardStep, frozen=True, tag="add_keyword"):
    who: Who
    ability: OwnAbility = PROWESS
    keyword: Annotated[str, Meta(max_length=28, description="A word or two for how you do it.")] = ""

    def run(self, board: PositionBoard, table: Table) -> None:
        if not (keyword := " ".join(self.keyword.split())) or "," in keyword:
            raise Illegal("Give one Keyword, without commas.")
        for hero in board.living((self.who,)):
            skill, known = _skill_of(hero, self.ability), hero.sheet.keywords_of(self.ability)
            if keyword.casefold() in map(str.casefold, known):
                raise Illegal(f"{skill.name} has that Keyword already.")
            if len(known) >= MOST_KEYWORDS or len(keywords := ", ".join((*known, keyword))) > 120:
                raise Illegal(f"An Ability has room for {MOST_KEYWORDS} Keywords, of 120 characters in all.")
            changes = _changes_for(hero.sheet, replace(skill, keywords=keywords))
            _buy(table, hero, KEYWORD_COST, f"the Keyword “{keyword}” for {skill.name}", **changes)


class RaiseCapacity(BoardStep, frozen=True, tag="raise_capacity"):
    who: Who
    capacity: Annotated[
        Literal["fatigue", "wound"], Meta(extra={"choices": {"fatigue": "Fatigue", "wound": "Wounds"}})
    ] = "fatigue"

    def run(self, board: PositionBoard, table: Table) -> None:
        field = f"{self.capacity}_capacity"
        for hero in board.living((self.who,)):
            if (raised := getattr(hero.sheet.nature, field) + 1) > MOST_CAPACITY:
                raise Illegal(f"A Hero's capacity goes up to {MOST_CAPACITY}.")
            what = f"a {self.capacity.title()} capacity of {raised}"
            nature = replace(hero.sheet.nature, **{field: raised})
            _buy(table, hero, CAPACITY_COSTS[self.capacity], what, nature=nature)


def awarded(sheet: Sheet) -> tuple[int, str]:
    return sheet.advances_granted, "advance"


def unspent(sheet: Sheet) -> str:
    """One advance buys nothing, so it isn't worth a reminder."""
    return counted(sheet.advances_left, "advance") if sheet.advances_left >= KEYWORD_COST else ""
