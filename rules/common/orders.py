"""Steps that a person asks for through a form: a GM's rulings, and procedures between fights."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from rules.engine.steps import Step

Who = Annotated[str, Meta(title="Who", extra={"source": "combatant"})]
Several = Annotated[tuple[str, ...], Meta(title="Who", min_length=1, extra={"source": "combatant"})]


class Order(Struct, frozen=True):
    """The form is made from the step's fields."""

    title: str
    step: type[Step[Any]]
    help: str = ""
    given_by: Literal["gm", "player"] = "gm"
    """A player gives an order only for their own character, which is the step's `who`."""
    in_peace_only: bool = False
    """Whether it must wait for an open fight to end."""

    @property
    def key(self) -> str:
        return str(self.step.__struct_config__.tag)
