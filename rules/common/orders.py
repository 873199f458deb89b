"""Steps that a person asks for through a form: a GM's rulings, and procedures between fights."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any, Protocol, runtime_checkable

from msgspec import Meta, Struct

from rules.common.deeds import Deed
from rules.common.entries import HIDDEN
from rules.common.fields import Choices, Field, fields_of
from rules.engine.steps import Step

Who = Annotated[str, Meta(title="Who", extra={"source": "combatant"})]
"""A step about one combatant keeps it in a field called `who`."""
Several = Annotated[tuple[str, ...], Meta(title="Who", min_length=1, extra={"source": "combatant"})]
"""A step about several keeps them in a field called `whom`."""
Others = Annotated[tuple[str, ...], HIDDEN]
"""A field called `others` is given the rest of the party when the GM's order moves the clock for them too."""
STRANGER = "stranger"
"""A target with no sheet."""


def recipients(party: Choices) -> Choices:
    return [("", "Whoever needs it"), *party, (STRANGER, "A stranger, or the surroundings")]


class Order(Struct, frozen=True):
    """A ruling or a procedure that someone can ask for. Its form is made from the step's fields."""

    title: str
    step: type[Step[Any]]
    help: str = ""
    on_sheet: bool = False
    """Whether a player may give it for their own character."""
    for_party: str = ""
    """What the GM's button on the party's page says, if there is one."""
    in_peace_only: bool = False
    """Whether it must wait for an open fight to end."""
    not_while_awaited: bool = False
    """Whether it must wait while a fight is waiting for the same character."""
    singles_out: bool = False
    """Whether its form starts with nobody ticked, since doing it to everyone would be a costly slip."""
    reaches_residents: bool = False
    """Whether its target can be a foe or an ally whom the actor sees in a place. Its step is then `HasReach`."""
    without: tuple[str, ...] = ()
    """Fields of the step that this system has no use for."""
    button: str = ""
    """What its form's button says, if it has odds but is the whole party's undertaking, and not a roll to ask for."""
    on_token: str = ""
    """What a common ruling is called on the stat block of whom it concerns. Harm and healing are always there."""
    only_for: Callable[[Any], object] | None = None
    """Whether it is of any use for a fighter. It isn't offered while it is of use for nobody."""
    only_by: Callable[[Any, Any], object] | None = None
    """Given the board and a fighter, whether they could do it. If not, their player isn't offered it."""

    @property
    def fields(self) -> list[Field]:
        return [field for field in fields_of(self.step) if field.path not in self.without]

    @property
    def key(self) -> str:
        return str(self.step.__struct_config__.tag)

    def has_choices(self, sources: Mapping[str, Choices]) -> bool:
        return all(one.optional or sources[one.source] for one in self.fields if one.source and one.kind != "entry")

    def applies(self, fighters: Iterable[Any], sources: Mapping[str, Choices]) -> bool:
        return self.has_choices(sources) and (self.only_for is None or any(map(self.only_for, fighters)))

    def is_open_to(self, board: Any, actor: Any, sources: Mapping[str, Choices]) -> bool:
        is_able = self.on_sheet and (self.only_by is None or self.only_by(board, actor))
        return bool(is_able) and self.applies(board.fighters.values(), sources)

    @property
    def subject(self) -> Field | None:
        """The field that says whom it is about."""
        return next((field for field in self.fields if field.path in ("who", "whom")), None)

    def concerns(self, fighter: Any, sources: Mapping[str, Choices]) -> bool:
        subject = self.subject
        return bool(subject and fighter.id in dict(sources[subject.source]) and self.applies([fighter], sources))

    @property
    def is_roll(self) -> bool:
        return issubclass(self.step, HasOdds)


@runtime_checkable
class HasOdds(Protocol):
    def outlook(self, board: Any) -> str:
        """The step's exact chances, in words. Raises `Illegal` if it can't be tried."""


@runtime_checkable
class HasTarget(Protocol):
    def target_of(self, board: Any) -> str:
        """The id of whom it would reach, even if the form left that open. Raises `Illegal` if it can't be tried."""


@runtime_checkable
class HasReach(HasTarget, Protocol):
    def feet_reached(self, board: Any) -> int | None:
        """How far off its target can be in a place. None is anywhere in sight."""


@runtime_checkable
class HasDeeds(Protocol):
    def deeds(self, board: Any) -> Sequence[Deed]:
        """What it would do to the surroundings, if that is all that it does."""


@runtime_checkable
class WaitsForTime(Protocol):
    """A step that asks the GM to let time pass, and so moves the clock even though a player began it."""

    @property
    def minutes_allowed(self) -> int: ...
