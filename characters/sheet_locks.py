"""Locks on sheets: an open fight is the only writer of some fields. The `play` app supplies the locks."""

from collections.abc import Callable, Sequence
from typing import Protocol

from campaigns.models import Campaign, Member
from characters.models import Character
from rules.common.documents import Changes
from rules.engine.errors import Illegal


class SheetLock(Protocol):
    name: str

    def amend(self, piece: str, changes: Changes, by: Member | None) -> None:
        """Make changes, by their paths within the sheet, as a command of the fight."""

    def awaits(self, piece: str) -> bool:
        """Whether the fight is waiting for this piece to choose or to roll."""


finders: list[Callable[[Campaign], dict[str, SheetLock]]] = []


def by_piece(campaign: Campaign) -> dict[str, SheetLock]:
    return {piece: hold for find in finders for piece, hold in find(campaign).items()}


def refuse_in_a_fight(campaign: Campaign, doing: str, characters: Sequence[Character]) -> None:
    """`doing` ends the sentence "Finish that fight before…"."""
    held = by_piece(campaign)
    for character in characters:
        if character.piece in held:
            raise Illegal(f"{character.name} is in “{held[character.piece].name}”. Finish that fight before {doing}.")
