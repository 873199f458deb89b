"""The base of `System.checks`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, Protocol, SupportsFloat, runtime_checkable

from msgspec.structs import replace

from rules.common.battlefield import Battlefield, F
from rules.common.checking.opposing import PassWhileRivalFails, Rival
from rules.common.checking.trial_run import Runnable, chance_by_trial
from rules.common.checks import Check, Task
from rules.common.fields import Field
from rules.common.orders import Order
from rules.common.setup import Entrant, Setup
from rules.engine.odds import percent
from rules.engine.steps import Step

USUAL = Check()
UNAWARE = "unaware"
"""The trait of an entrant who begins a fight surprised."""
_BY_BOARD: dict[type[Battlefield[Any]], "SystemChecks[Any]"] = {}


@runtime_checkable
class _HasChance(Protocol):
    def chance(self, board: Any) -> SupportsFloat: ...


class SystemChecks(ABC, Generic[F]):
    """Which of a system's steps makes a check, deals harm or settles sneaking, and with what chance."""

    skills: Mapping[str, str]
    """Names, by the key that a `Check` stores."""
    difficulties: Mapping[str, str]
    """Names, easiest first. Each key is a whole number."""
    usual_skills: Mapping[Task, str]
    usual_difficulty: int
    most_harm: ClassVar[int] = 99
    rule: ClassVar[str] = ""
    """The rule that holds the ruling on a group's check."""
    opposed_type: ClassVar[type[Step[Any]] | None] = None
    """The step of a form for opposed checks, which the shared form replaces."""

    takes_own_skills: ClassVar[bool] = False
    """Whether a GM can add skills. `skills` must then answer for their keys, as a `SkillTable` does."""
    skill_bases: ClassVar[Mapping[str, str]] = {}
    """What an added skill can be rolled with, by key."""
    training_section: ClassVar[str] = "skills"
    """The section of the sheet in which added skills are shown and trained."""

    @abstractmethod
    def check_step(self, who: str, skill: str, difficulty: int) -> Step[F]:
        """It leaves its result in the board's `passed`."""

    @abstractmethod
    def check_chance(self, board: F, who: str, skill: str, difficulty: int) -> float:
        """Raises `Illegal` if they can't try."""

    @abstractmethod
    def harm_step(self, who: str, amount: int, cause: str) -> Step[F]:
        """Harm of 1 to `most_harm`, with all that follows from a wound."""

    def asked_step(self, who: str, skill: str, difficulty: int) -> Step[F]:
        """The step when a person sets the difficulty, and not a rule."""
        return self.check_step(who, skill, difficulty)

    def skills_on(self, board: F) -> Mapping[str, str]:
        """The skills that can be asked of these people."""
        return {**self.skills, **{key: self.skills[key] for key in board.house_rules.skills}}

    def training_fields(self, skill: str) -> Sequence[Field]:
        """The sheet's fields for an added skill."""
        return ()

    def trained_skills(self, sheet: Any) -> Iterable[str]:
        """The keys of the skills of which a sheet records anything."""
        return ()

    def standing_in(self, sheet: Any, skill: str) -> tuple[str, str] | None:
        """How good someone is at an added skill, in words and as a figure. None if the sheet shows it already."""
        return None

    @cached_property
    def ratings(self) -> Mapping[str, str]:
        """Names for how strong a rival with no sheet is, weakest first. Each key is a whole number."""
        return self.difficulties

    @cached_property
    def usual_rating(self) -> int:
        return self.usual_difficulty

    def opposed_step(self, board: F, who: str, skill: str, rival: Rival) -> Step[F] | PassWhileRivalFails:
        """It leaves in the board's `passed` whether they won, and keeps a foe's figures from players."""
        if not rival.id:
            return self.check_step(who, skill, rival.rating)
        usual = self.usual_difficulty
        return PassWhileRivalFails(self.check_step(who, skill, usual), self.check_step(rival.id, rival.skill, usual))

    def own_options(self, is_opposed: bool) -> Sequence[Field]:
        """The further fields of `asked_step` or `opposed_step` that the form offers."""
        return ()

    def sneak_step(self, board: F, who: str, watcher: str, in_shadow: bool) -> Step[F]:
        """It leaves in the board's `passed` whether they went unnoticed."""
        return self.step(who, "sneak")

    def sneak_chance(self, board: F, who: str, watcher: str, in_shadow: bool) -> float:
        """Raises `Illegal` if either can't try."""
        return self.chance(board, who, "sneak")

    def with_surprise(self, setup: Setup, unaware: Collection[str], ambushers: Collection[str] = ()) -> Setup:
        """The set-up with these entrants caught unaware. `ambushers` are those who had sneaked up or lain in wait."""
        entrants = (with_trait(one, UNAWARE) if one.id in unaware else one for one in setup.entrants)
        return replace(setup, entrants=tuple(entrants))

    # For callers, and not to override

    def chance_of(self, board: F, step: Runnable) -> float:
        """Of one of its steps for a check. Raises `Illegal` if it can't be tried."""
        if isinstance(step, PassWhileRivalFails):
            return self.chance_of(board, step.ours) * (1 - self.chance_of(board, step.theirs))
        return float(step.chance(board)) if isinstance(step, _HasChance) else chance_by_trial(board, step)

    def without_checks(self, orders: Sequence[Order]) -> list[Order]:
        """The orders that need a button of their own, since the shared form for checks doesn't cover them."""
        covered = type(self.step("", "find")), self.opposed_type
        return [order for order in orders if order.step not in covered]

    def settled(self, task: Task, check: Check = USUAL) -> tuple[str, int]:
        """The skill and the difficulty, with the usual in place of any that is empty or unknown."""
        skill = check.skill if check.skill in self.skills else self.usual_skills[task]
        return skill, int(check.difficulty) if check.difficulty in self.difficulties else self.usual_difficulty

    def step(self, who: str, task: Task, check: Check = USUAL) -> Step[F]:
        return self.check_step(who, *self.settled(task, check))

    def chance(self, board: F, who: str, task: Task, check: Check = USUAL) -> float:
        return self.check_chance(board, who, *self.settled(task, check))

    def describe(self, task: Task, check: Check = USUAL) -> str:
        """Such as "Thievery, CM 8 (standard)"."""
        skill, difficulty = self.settled(task, check)
        return f"{self.skills[skill]}, {self.difficulties[str(difficulty)]}"

    def odds(self, board: F, who: str, task: Task, check: Check = USUAL) -> str:
        """Such as "42%: Thievery, CM 8 (standard)"."""
        return f"{percent(self.chance(board, who, task, check))}: {self.describe(task, check)}"


def with_trait(entrant: Entrant, trait: str) -> Entrant:
    return entrant if trait in entrant.traits else replace(entrant, traits=(*entrant.traits, trait))


def graded(template: str, grades: Mapping[int, str]) -> dict[str, str]:
    """
    >>> graded("DC {}", {6: "usual", 7: ""})
    {'6': 'DC 6 (usual)', '7': 'DC 7'}
    """
    return {str(n): template.format(n) + (f" ({grade})" if grade else "") for n, grade in grades.items()}


def register(board_type: type[F], checks: SystemChecks[F]) -> None:
    _BY_BOARD[board_type] = checks


def checks_of(board: Battlefield[Any]) -> SystemChecks[Any]:
    """For a shared step, which knows only its board."""
    return next(_BY_BOARD[kind] for kind in type(board).__mro__ if kind in _BY_BOARD)
