"""A check that someone asks for, with a reason: of one or several, plain or opposed, or for the group."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Annotated, Any

from msgspec import Meta

from rules.common.battlefield import Battlefield
from rules.common.checking.opposing import PassWhileRivalFails, Rival
from rules.common.checking.own_options import with_options
from rules.common.checking.system_checks import checks_of
from rules.common.checking.trial_run import Runnable, TrialTable, first_rolls
from rules.common.copying import copied
from rules.common.orders import HasOdds
from rules.common.refereeing.referee import SharedStep
from rules.common.setup import Entrant
from rules.engine.errors import Illegal
from rules.engine.events import Line
from rules.engine.odds import percent
from rules.engine.rolls import Roll, Rolled, Sum
from rules.engine.steps import A, Question, Step, Table

MAX_REASON = 120


class _ReasonedTable:
    """Serves one person's step the dice that everyone rolled together, and opens its first line with the reason."""

    def __init__(self, table: Table, rolled: Sequence[Rolled], reason: str) -> None:
        self.table, self.rolled, self.reason = table, rolled, reason

    def roll(self, *rolls: Roll) -> Sequence[Rolled]:
        made, self.rolled = self.rolled, ()
        if [one.roll.source for one in made] != [roll.source for roll in rolls]:
            return self.table.roll(*rolls)
        return [roll.showing(one.faces, one.typed) for roll, one in zip(rolls, made, strict=True)]

    def ask(self, *questions: Question[Any, A]) -> Sequence[A]:
        return self.table.ask(*questions)

    def then(self, *steps: Step[Any]) -> None:
        self.table.then(*steps)

    def tell(self, rule: str, text: str, *working: Rolled | Sum, tone: str = "", **words: object) -> None:
        if self.reason:
            text, words, self.reason = "“{asked_why}”: " + text, words | {"asked_why": self.reason}, ""
        self.table.tell(rule, text, *working, tone=tone, **words)


def needed_of(count: int) -> int:
    """How many of a group must succeed. No system's book says, so it is a ruling: at least half."""
    return (count + 1) // 2


def group_chance(chances: Sequence[float]) -> float:
    """
    >>> group_chance([0.5, 0.5]), group_chance([0.5, 0.5, 0.5])
    (0.75, 0.5)
    """
    by_successes = [1.0]
    for chance in chances:
        pairs = zip([*by_successes, 0], [0, *by_successes], strict=True)
        by_successes = [same * (1 - chance) + fewer * chance for same, fewer in pairs]
    return sum(by_successes[needed_of(len(chances)) :])


class AskedCheck(SharedStep, frozen=True, tag="asked_check"):
    """Everyone rolls at once, each by their system's own step."""

    whom: tuple[str, ...]
    skill: str
    difficulty: int
    """Or the rating, if the check is opposed by a bare one."""
    reason: Annotated[str, Meta(max_length=MAX_REASON)] = ""
    rival_skill: str = ""
    """Empty unless it is opposed."""
    rival: str = ""
    outsider: Entrant | None = None
    """The rival, if they aren't on the board. They are put there only while the check is worked out."""
    is_group: bool = False
    options: dict[str, Any] = {}
    """Values for fields of the system's step."""
    rival_name: str = ""
    """Of a rival who has only a bare rating."""

    @contextmanager
    def _with_rival(self, board: Battlefield[Any]) -> Iterator[None]:
        if not self.outsider or self.rival in board.fighters:
            yield
            return
        board.fighters[self.rival] = board.enlist(self.outsider)
        try:
            yield
        finally:
            del board.fighters[self.rival]

    def _step_for(self, board: Battlefield[Any], who: str) -> Runnable:
        """Raises `Illegal` if they can't try."""
        checks = checks_of(board)
        if not self.rival_skill:
            make = checks.check_step if self.is_group else checks.asked_step
            return with_options(make(who, self.skill, self.difficulty), self.options)
        if self.rival == who:
            raise Illegal(f"{board.fighters[who].name} can't be on both sides of a check.")
        if self.rival and not board.up(self.rival):
            raise Illegal("The rival is down or gone, and can't oppose it.")
        step = checks.opposed_step(board, who, self.skill, Rival(self.rival, self.rival_skill, self.difficulty))
        return step if isinstance(step, PassWhileRivalFails) else with_options(step, self.options)

    def chance_of(self, board: Battlefield[Any], who: str) -> float:
        """Raises `Illegal` if they can't try."""
        with self._with_rival(board := copied(board)):
            return checks_of(board).chance_of(board, self._step_for(board, who))

    def odds_of(self, board: Battlefield[Any], who: str) -> str:
        """Their chance with its working, which may hold a foe's figures."""
        with self._with_rival(board := copied(board)):
            step = self._step_for(board, who)
            return (
                step.outlook(board) if isinstance(step, HasOdds) else f"{percent(self.chance_of(board, who))} to win."
            )

    def shows_odds(self, board: Battlefield[Any], who: str) -> bool:
        """Whether they may know their chance, from which a foe's figures could be worked out."""
        with self._with_rival(board := copied(board)):
            rival = board.fighters.get(self.rival)
            return not rival or board.may_see_odds(board.fighters[who], rival)

    def terms(self, board: Battlefield[Any]) -> str:
        """Such as "Stealth, CM 8 (standard)", or "Stealth against Mind"."""
        checks = checks_of(board)
        names = checks.skills_on(board)
        skill = names.get(self.skill, self.skill)
        if self.rival_name:
            return f"{skill} against {self.rival_name}"
        if self.rival:
            rival = board.fighters.get(self.rival) or self.outsider
            whose = f"{rival.name}'s " if rival and not board.hides(self.rival) else ""
            return f"{skill} against {whose}{names.get(self.rival_skill, self.rival_skill)}"
        for field in checks.own_options(bool(self.rival_skill)):
            if field.kind == "number" and field.default is None and field.path in self.options:
                return f"{skill}, {field.label.removeprefix('Another ')} {self.options[field.path]}"
        if self.rival_skill:
            return f"{skill} against {checks.ratings[str(self.difficulty)]}"
        return f"{skill}, {checks.difficulties[str(self.difficulty)]}"

    def stakes_of(self, board: Battlefield[Any], roll: Roll) -> str:
        """Said once to each who rolls, with the first of their dice."""
        who = roll.owner
        if roll != next((one for _, rolls in self._tries(board).values() for one in rolls if one.owner == who), None):
            return ""
        if who not in self.whom:
            return f"You oppose {', '.join(one.name for one in board.named(self.whom) if not one.is_hidden)}."
        odds = f"{percent(self.chance_of(board, who))}: " if self.shows_odds(board, who) else ""
        group = (
            f" For the group: {needed_of(len(self.whom))} of {len(self.whom)} must succeed." if self.is_group else ""
        )
        return f"{odds}{self.terms(board)}.{group}"

    def _tries(self, board: Battlefield[Any]) -> dict[str, tuple[Runnable, Sequence[Roll]]]:
        """Each one's step and its first dice. Whoever can no longer try is left out, unless nobody can."""
        tries, refusal = {}, Illegal("Nobody is left to make the check.")
        with self._with_rival(board := copied(board)):
            for fighter in board.named(self.whom):
                try:
                    step = self._step_for(board, fighter.id)
                    tries[fighter.id] = step, first_rolls(board, step)
                except Illegal as why_not:
                    refusal = why_not
        if not tries:
            raise refusal
        return tries

    def run(self, board: Battlefield[Any], table: Table) -> None:
        tries, passes = self._tries(board), 0
        rolled = iter(table.roll(*[roll for _, rolls in tries.values() for roll in rolls]))
        if self.rival_name:
            tone = "secret" if all(map(board.hides, tries)) else "quiet"
            table.tell("", "{name} opposes the check.", tone=tone, name=self.rival_name)
        with self._with_rival(board):
            for step, rolls in tries.values():
                step.run(board, _ReasonedTable(table, [next(rolled) for _ in rolls], self.reason))
                passes += bool(board.passed)
        if self.is_group:
            board.passed = passes >= needed_of(len(tries))
            verb, tone = ("succeeds", "good") if board.passed else ("fails", "miss")
            text = "The group {verb}: {passes} of {count} made it. (Ruling: at least half must.)"
            # A count that took in someone hidden would give them away.
            tone = "secret" if any(map(board.hides, tries)) else tone
            words = {"verb": verb, "passes": passes, "count": len(tries)}
            _ReasonedTable(table, (), self.reason).tell(checks_of(board).rule, text, tone=tone, **words)

    def in_secret(self, board: Battlefield[Any], random: Random) -> list[Line]:
        """Its lines for the GM. It is run on a copy, since a changed sheet would tell a player of it."""
        table = TrialTable(copied(board), lambda roll: roll.source.draw(random))
        self.run(table.board, table)
        return table.results
