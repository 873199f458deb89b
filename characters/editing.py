"""Changing a character. Every change is part of the command's act."""

from collections.abc import Iterable, Iterator, Mapping

from campaigns.models import Member
from characters import awards, portraits, roster, sheet_locks
from characters.models import Character
from characters.pending_checks import refuse_while_pending
from characters.profile import PORTRAIT, Profile
from rules.common.documents import Changes, changed, differences, plain, typed, value_at
from rules.common.setup import Document


def with_changes(character: Character, changes: Changes) -> Document:
    """The document as it would be. Raises `Malformed` if that is no character at all."""
    document = changed(character.document, changes)
    return {
        "profile": plain(typed(document["profile"], Profile)),
        "sheet": character.campaign.system.full_sheet(document["sheet"]),
    }


def new_problems(character: Character, changes: Changes) -> dict[str, str]:
    """What these changes would make illegal. What the GM has already allowed stays allowed."""
    system = character.campaign.system
    allowed = set() if character.stage else set(system.problems(character.sheet))
    after = system.problems(system.sheet(with_changes(character, changes)["sheet"]))
    problems: dict[str, str] = {}
    for path, text in after:
        if (path, text) not in allowed:
            problems[f"sheet.{path}"] = f"{problems.get(f'sheet.{path}', '')} {text}".strip()
    return problems


def write(character: Character, changes: Changes) -> None:
    """Write changes straight to the sheet. Anything but a fight should call `apply`."""
    before, character.document = character.document, with_changes(character, changes)
    if before != character.document:
        roster.save_document(character)
        if not character.stage:
            roster.record_change(character, before, character.document)
        awards.level_half_made_characters(character, before["sheet"])
        if value_at(before, PORTRAIT) != value_at(character.document, PORTRAIT):
            portraits.delete_unused(character.campaign)


def fight_paths(character: Character, changes: Changes) -> list[str]:
    """Those of the changed paths that count in a fight."""
    owned = {f"sheet.{name}" for name in (*character.campaign.system.fight_fields, "abilities")}
    return [path for path in changes if ".".join(path.split(".")[:2]) in owned]


def apply(character: Character, changes: Changes, by: Member | None, *, in_procedure: bool = False) -> None:
    """Change a character. Fields that an open fight owns go through that fight, which writes them to the sheet."""
    held = fight_paths(character, changes)
    if held and by and not (by.is_gm or in_procedure):
        refuse_while_pending(character.campaign, [character])
    if held and (hold := sheet_locks.by_piece(character.campaign).get(character.piece)):
        # With all that follows from them, as a new Focus is not attuned, so that the board has what the sheet will.
        changes = differences(character.document, with_changes(character, changes))
        if held := fight_paths(character, changes):
            hold.amend(character.piece, {path.removeprefix("sheet."): changes[path] for path in held}, by)
            character.refresh_from_db(fields=["document"])
        changes = {path: value for path, value in changes.items() if path not in held}
    write(character, changes)


def board_changes(
    characters: Iterable[Character], before: Mapping[str, Document], after: Mapping[str, Document]
) -> Iterator[tuple[Character, Changes]]:
    """What a board has changed, and only that, so that other edits to the same sheets stand."""
    for character in characters:
        piece = character.piece
        if piece in after and (changes := differences(before.get(piece, after[piece]), after[piece], "sheet.")):
            yield character, changes
