"""What a party does between one fight and the next, for a forecast of several."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from rules.common.battlefield import Battlefield
from rules.common.consumables import UseStep
from rules.engine.steps import Step


class RestKind(NamedTuple):
    id: str
    name: str
    """As it begins a sentence, such as "A Short Rest"."""
    step: Callable[[tuple[str, ...]], Step[Any]]
    """Makes the procedure for these characters."""


class Recovery(NamedTuple):
    rests: Sequence[RestKind] = ()
    """The first is the usual one."""
    tend: Callable[[Any], Iterator[Step[Any]]] = lambda board: iter(())
    """Yields the procedures that follow a won fight. Each is run on the board before the next is asked for."""
    note: str = ""
    """What `tend` does, for the GM."""

    def rest(self, id: str) -> RestKind | None:
        return next((kind for kind in self.rests if kind.id == id), None)


def use_supplies(
    board: Battlefield[Any],
    use: type[UseStep[Any, Any]],
    is_low: Callable[[Any], object],
    heals: Callable[[Any], object],
) -> Iterator[Step[Any]]:
    """Use the party's healing supplies on each who `is_low`, until they aren't. Their own go first."""
    for patient in board.living(board.fighters):
        for user in sorted(board.up_on("party"), key=lambda one: one is not patient):
            for key, (thing, entry) in use.gear.consumables(user.sheet).items():
                for _ in range(thing.count):
                    if not (is_low(patient) and heals(entry) and use.need(entry, patient)):
                        break
                    yield use(user.id, key, patient.id)
