"""A character's player reads the comments in its notes, so the GM's must come out before it gets one."""

from collections.abc import Iterator
from textwrap import wrap

from campaigns import log
from campaigns.markdown import MAX_LENGTH
from campaigns.models import Change, Member, Role
from characters import editing, roster
from characters.models import Character
from rules.common.comments import comments_in, without_comments
from rules.common.documents import value_at

NOTES = "profile.notes", "profile.gm_note"


def move_to_the_journal(character: Character, player: Member) -> None:
    """As the character passes to a player. Its history is cleared of them too, since its player reads that."""
    campaign = character.campaign
    if player.is_gm:
        return
    now = {path: str(value_at(character.document, path) or "") for path in NOTES}
    changes = campaign.changes.filter(kind=roster.KIND, record=character.piece, values__has_any_keys=NOTES)
    texts = [*now.values(), *(text for change in changes for text in _notes_in(change))]
    if not (found := dict.fromkeys(comment for text in texts for comment in comments_in(text))):
        return
    gm = campaign.members.current().filter(role=Role.GM).earliest("pk")
    for body in wrap("\n\n".join(found), MAX_LENGTH, replace_whitespace=False, expand_tabs=False):
        page = campaign.pages.create(author=gm, title=f"Comments on {character.name}", body=body)
    for change in changes:
        for path in change.values.keys() & NOTES:
            change.values[path] = [text and without_comments(text) for text in change.values[path]]
        change.save(update_fields=["values"])
    with campaign.act.unrecorded():
        editing.write(character, {path: without_comments(text) for path, text in now.items()})
    log.note(campaign, f"The comments in {character.name}'s notes are now on the secret page “{page}”.", secret=True)


def _notes_in(change: Change) -> Iterator[str]:
    return (text for path in NOTES for text in change.values.get(path, ()) if text)
