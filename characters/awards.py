"""Keeping half-made characters level with the party, although they are present at no award."""

from characters import roster
from characters.models import Character
from rules.common.documents import changed, differences, value_at
from rules.common.setup import Document


def level_half_made_characters(character: Character, before: Document) -> None:
    """If this change to a party member's sheet moves what a newcomer starts with, the half-made move with it."""
    campaign, after = character.campaign, character.document["sheet"]
    system = campaign.system
    # No fight awards points, so a move costs no query here.
    is_award = any(before.get(name) != after[name] for name in after.keys() - system.fight_fields)
    if not is_award or character.stage or character.is_retired:
        return
    if not (half_made := roster.matching(campaign, lambda one: bool(one.stage))):
        return
    others = roster.party_sheets(campaign, but=character)
    old, new = (system.newcomer({}, campaign.options, [*others, sheet]) for sheet in (before, after))
    levels = {path: level for path, level in differences(old, new).items() if isinstance(level, int)}
    for one in half_made:
        sheet = one.document["sheet"]
        moved = {path: _moved(value_at(sheet, path), value_at(old, path), level) for path, level in levels.items()}
        if moved:
            one.document = one.document | {"sheet": changed(sheet, moved)}
            roster.save_document(one)


def _moved(own: int, old_level: int, new_level: int) -> int:
    """A half-made character's new level. One whom the GM has put ahead waits for the party to catch up.

    >>> _moved(12, 12, 15), _moved(15, 15, 12), _moved(8, 12, 15), _moved(20, 12, 15)
    (15, 12, 11, 20)
    """
    return max(own, new_level) if own > old_level else max(0, own + new_level - old_level)
