"""Changing a character."""

from collections.abc import Iterable, Mapping

from campaigns.models import Member
from characters.models import Character
from rules.common.documents import Changes, changed, differences
from rules.common.setup import Document


def write(character: Character, changes: Changes, by: Member | None, cause: str = "") -> None:
    document = changed(character.document, changes)
    character.document = document | {"sheet": character.campaign.system.whole(document["sheet"])}
    character.save()


def copy_back(
    characters: Iterable[Character],
    before: Mapping[str, Document],
    after: Mapping[str, Document],
    by: Member | None,
    cause: str,
) -> None:
    """Write what a board has changed, and only that, so that other edits to the same sheets stand."""
    for character in characters:
        piece = character.piece
        if piece in before and piece in after and (changes := differences(before[piece], after[piece], "sheet.")):
            write(character, changes, by, cause)
