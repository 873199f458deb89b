"""Harm, healing and conditions by the GM's ruling.

Each system subclasses these in its `gm/harm.py`. The fields are its own, since they make its form.
"""

from typing import Annotated, Any, ClassVar, Generic, Literal

from msgspec import Meta

from rules.common.battlefield import C, F
from rules.engine.steps import Step, Table

GiveOrEnd = Annotated[Literal["give", "end"], Meta(extra={"choices": {"give": "Give it", "end": "End it"}})]


class _OnEach(Step[F], Generic[F, C], frozen=True):
    """Applied to each fighter in its field `whom`, or to the one in `who`."""

    rule: ClassVar[str] = ""
    reaches_the_dead: ClassVar[bool] = False

    def run(self, board: F, table: Table) -> None:
        for fighter in (fighters := self.subjects(board)):
            self.apply(board, table, fighter)
        self.finish(board, table, fighters)

    def subjects(self: Any, board: F) -> list[C]:
        ids = self.whom if "whom" in self.__struct_fields__ else [self.who]
        return board.named(ids) if self.reaches_the_dead else board.living(ids)

    def apply(self, board: F, table: Table, fighter: C, /) -> None:
        raise NotImplementedError

    def finish(self, board: F, table: Table, fighters: list[C], /) -> None:
        """What follows once everyone has been dealt with."""


class HarmStep(_OnEach[F, C], frozen=True):
    """Harm that nobody defends against. `apply` deals it, with all that the rules have follow from a wound."""


class HealStep(_OnEach[F, C], frozen=True):
    """Healing that takes no roll and no time. `restore` changes the figures."""

    def apply(self, board: F, table: Table, fighter: C, /) -> None:
        self.restore(board, fighter)
        self.report(table, fighter)

    def restore(self, board: F, fighter: C, /) -> None:
        raise NotImplementedError

    def report(self, table: Table, fighter: C, /) -> None:
        table.tell(self.rule, "{who} is healed.", tone="good", who=fighter)


class ConditionStep(_OnEach[F, C], frozen=True):
    """A condition given or ended, with no roll against it."""

    def report(self, table: Table, fighter: C, name: str, holds: bool) -> None:
        table.tell(self.rule, "{who} is {name}." if holds else "{who} is no longer {name}.", who=fighter, name=name)
