"""Undo and redo. Both only move the fight's head, so no action needs an inverse."""

from campaigns import log
from campaigns.models import Member
from campaigns.models.campaign import new_token
from characters import editing, holds
from characters.history import History
from characters.models import Character
from encounters.models import Fight, Revision
from encounters.sitting import Sitting, state_of
from rules.common.documents import differences
from rules.common.setup import Document
from rules.engine.errors import Illegal, Stale


def _check_stamp(fight: Fight, stamp: str) -> None:
    if stamp != fight.stamp:
        raise Stale("The fight has moved on since your screen showed that.")


def _check_unchanged(fight: Fight, character: Character, left_as: Document) -> None:
    """A fight can take a character back only as it left them."""
    if held := holds.by_piece(fight.campaign).get(character.piece):
        raise Illegal(f"{character.name} is now in “{held.name}”.")
    system, fields = fight.campaign.system, History(character).fields
    for path in differences(system.whole(left_as), character.document["sheet"], "sheet."):
        field = fields.get(path)
        if path.split(".")[1] in system.fight_fields and not (field and field.kind == "entry"):
            what = field.label if field else "the sheet"
            raise Illegal(f"{character.name} has changed since ({what}). Take that back or revert it first.")


def _move_head(gm: Member, fight: Fight, way: list[Revision]) -> None:
    """`way` runs from the head to where it is going. Someone who joined in between is restored as they joined."""
    states = [state_of(fight, revision) for revision in way]
    stages = [fight.campaign.system.sheets(state.board) for state in states]
    first = {piece: sheet for stage in reversed(stages) for piece, sheet in stage.items()}
    last = {piece: sheet for stage in stages for piece, sheet in stage.items()}
    characters = [character for character in fight.campaign.characters.all() if character.piece in last]
    held = states[0].board.pieces if fight.is_open else {}
    restored = [
        one for one in characters if one.piece in states[-1].board.pieces or first[one.piece] != last[one.piece]
    ]
    for character in restored:
        if character.piece not in held:
            _check_unchanged(fight, character, first[character.piece])
    for character, changes in editing.board_changes(restored, first, last):
        editing.write(character, changes, gm, f"{fight.name}, {'undone' if way[-1].pk < way[0].pk else 'redone'}")
    fight.characters.set([character for character in characters if character.piece in states[-1].board.pieces])
    fight.head, fight.salt, fight.is_open = way[-1], new_token(), bool(states[-1].agenda)
    fight.save()


def _strike(gm: Member, fight: Fight, revisions: list[Revision], undone: bool) -> None:
    """The note quotes the first line that each audience had read."""
    lines = fight.campaign.log.filter(topic=fight.topic, mark__in=[revision.pk for revision in revisions])
    lines.update(undone=undone)
    seen = lines.filter(for_players__isnull=False).first()
    verb = "restores" if not undone else "takes back" if len(revisions) == 1 else "rewinds to before"
    text = f"{gm.name} {verb} " + (f"“{seen.for_players['text']}”" if seen and seen.for_players else "the last move.")
    log.note(fight.campaign, text, topic=fight.topic, secret=not seen and lines.exists())


def undo(gm: Member, fight: Fight, stamp: str) -> None:
    _check_stamp(fight, stamp)
    rewind(gm, fight)


def rewind(gm: Member, fight: Fight, before: int | None = None) -> None:
    """Go back to just before a revision: by default, the head. Naming one needs no stamp, as it works only once."""
    assert fight.head
    way, later = [fight.head], fight.revisions.filter(pk__gte=before or fight.head.pk).in_bulk()
    while way[-1].pk in later and way[-1].parent_id:
        way.append(later.get(way[-1].parent_id) or fight.revisions.get(pk=way[-1].parent_id))
    undone = way[-2::-1] if len(way) > 1 else []
    if not undone or (before and undone[0].pk != before):
        raise Stale("There is nothing there to take back.")
    fight.ahead = [revision.pk for revision in undone] + fight.ahead
    # Typed dice may be the very mistake, and a roll that the GM set goes back with everything else.
    thrown = [thrown for revision in undone for thrown in revision.dice] + fight.kept_dice
    fight.kept_dice = [dice for dice in thrown if dice.get("key") and not dice.get("typed")]
    fight.kept_until = max(fight.kept_until, state_of(fight, fight.head).board.round)
    fight.is_paused = True
    _move_head(gm, fight, way)
    _strike(gm, fight, undone, undone=True)


def redo(gm: Member, fight: Fight, stamp: str) -> None:
    _check_stamp(fight, stamp)
    if not (fight.ahead and fight.head):
        raise Stale("There is nothing to redo.")
    revision = fight.revisions.get(pk=fight.ahead.pop(0))
    for thrown in revision.dice:
        if thrown in fight.kept_dice:
            fight.kept_dice.remove(thrown)
    fight.is_paused = bool(fight.ahead)
    _move_head(gm, fight, [fight.head, revision])
    _strike(gm, fight, [revision], undone=False)


def reopen(gm: Member, fight: Fight) -> None:
    """A new round, with everything that has happened standing."""
    if fight.is_open:
        raise Stale("This fight is open already.")
    sitting = Sitting(fight)
    sheets = sitting.system.sheets(sitting.live.board)
    for piece, character in sitting.runners.characters.items():
        _check_unchanged(fight, character, sheets[piece])
    sitting.interject(sitting.system.resumption(), overruling=True)
    sitting.commit(gm)
