"""Undo and redo. Both only move the fight's head, so no action needs an inverse."""

from typing import NamedTuple

from campaigns import log
from campaigns.acts.taking_back import TakeBack
from campaigns.models import Member
from campaigns.models.campaign import new_token
from characters import editing, sheet_locks
from characters.history import History
from characters.models import Character
from play.fights import acts, loot, trades
from play.fights.resolver import FightResolver, state_of
from play.models import Fight, Revision
from rules.common.documents import differences
from rules.common.refereeing.arrivals import Remove, Resume
from rules.common.scene import Scene
from rules.common.setup import Document
from rules.common.stunts.steps import is_being_agreed, is_under_way
from rules.engine.errors import Illegal, Stale
from rules.engine.events import Event, Line
from rules.engine.maps import Fog

Sheets = dict[str, Document]
MOST_LISTED = 300


def _check_stamp(fight: Fight, stamp: str) -> None:
    if stamp != fight.stamp:
        raise Stale("The fight has moved on since your screen showed that.")


def _check_unchanged(fight: Fight, character: Character, left_as: Document) -> None:
    """Refuse if a character has changed since the fight left them."""
    if held := sheet_locks.by_piece(fight.campaign).get(character.piece):
        raise Illegal(f"{character.name} is now in “{held.name}”.")
    system, fields = fight.campaign.system, History(character).fields
    for path in differences(system.full_sheet(left_as), character.document["sheet"], "sheet."):
        field = fields.get(path)
        if path.split(".")[1] in system.fight_fields and not (field and field.kind == "entry"):
            what = field.label if field else "the sheet"
            raise Illegal(f"{character.name} has changed since ({what}). Take that back first.")


def _sheets_along(fight: Fight, way: list[Revision], first: Sheets, last: Sheets) -> list[Sheets]:
    """The party's sheets at both ends of the way, and on both sides of each point where a character joined.

    A board keeps the sheet of whoever leaves, so nobody joined between two revisions that have the same sheets' keys.
    """
    joined = first.keys() ^ last.keys()
    if len(way) <= 2 or not (joined and fight.campaign.characters.filter(piece__in=joined).exists()):
        return [first, last]
    half = len(way) // 2
    middle = fight.campaign.system.sheets(state_of(fight, way[half]).board)
    return _sheets_along(fight, way[: half + 1], first, middle) + _sheets_along(fight, way[half:], middle, last)


def _move_head(gm: Member, fight: Fight, way: list[Revision]) -> None:
    """Move the fight's head to another revision.

    `way` runs from the head to where it is going. Someone who joined in between is restored as they joined.
    """
    states = [state_of(fight, revision) for revision in (way[0], way[-1])]
    stages = _sheets_along(fight, way, *[fight.campaign.system.sheets(state.board) for state in states])
    first = {piece: sheet for stage in reversed(stages) for piece, sheet in stage.items()}
    last = {piece: sheet for stage in stages for piece, sheet in stage.items()}
    characters = [character for character in fight.campaign.characters.all() if character.piece in last]
    held = states[0].board.pieces if fight.is_open else {}
    restored = [
        one for one in characters if one.piece in states[-1].board.pieces or first[one.piece] != last[one.piece]
    ]
    for character in restored:
        if character.is_retired and states[-1].agenda and character.piece in states[-1].board.pieces:
            raise Illegal(f"{character.name} has retired since. Bring them back first.")
        if character.piece not in held:
            _check_unchanged(fight, character, first[character.piece])
    with fight.campaign.act.adding_to(acts.opening_act(fight)):
        for character, changes in editing.board_changes(restored, first, last):
            editing.write(character, changes)
    fight.characters.set([character for character in characters if character.piece in states[-1].board.pieces])
    fight.head, fight.is_open = way[-1], bool(states[-1].agenda)


class _PlayersView(NamedTuple):
    scene: Scene
    fog: Fog
    prompts: list[str]
    known: set[tuple[str, str, bool]]
    """Each piece in sight: its id, its name, and whether its figures show."""

    @classmethod
    def of(cls, fight: Fight) -> "_PlayersView":
        live = FightResolver(fight).live
        known = {(id, piece.name, piece.is_open) for id, piece in live.board.pieces.items() if not piece.is_hidden}
        scene = fight.campaign.system.scene(live.board, False)
        prompts = [prompt.token for prompt in live.prompts if not live.board.hides(prompt.owner)]
        return cls(scene, live.map.fog, prompts, known)


def _note(opening: str, quoted: Document | None) -> Line:
    return Line(f"{opening} “{quoted['text']}”" if quoted else f"{opening} the last move.", tone="quiet")


def _take_back_end_or_reopening(gm: Member, fight: Fight) -> None:
    """Undo has crossed it, so whatever else its act did goes too."""
    if last := acts.ends_and_reopenings(fight).last():
        offer = TakeBack(gm, last.act)
        if later := [act for act in offer.dependents if not loot.is_only_on_the_pile(fight, act)]:
            named = ", ".join(f"“{act}”" for act in later[:3])
            raise Illegal(
                f"{named} followed from that. Take back “{last.act}” on the party's page, and they can go with it."
            )
        offer.carry_out()


def _move_head_and_log(gm: Member, fight: Fight, way: list[Revision], pause: bool) -> None:
    """Move the head, and tell the players only of what they had seen."""
    is_undo = way[-1].pk < way[0].pk
    crossed = way[:-1] if is_undo else way[1:]
    lines = fight.campaign.log.filter(topic=fight.topic, mark__in=[revision.pk for revision in crossed])
    first, seen = lines.first(), lines.filter(for_players__isnull=False).first()
    before, was_open = _PlayersView.of(fight), fight.is_open
    _move_head(gm, fight, way)
    after = _PlayersView.of(fight)
    if is_noticed := seen is not None or after != before:
        fight.salt, fight.is_paused = new_token(), pause
    fight.save()
    if fight.is_open != was_open:
        acts.call_screens(fight)
    if fight.is_open != was_open and fight.campaign.act.is_recording:
        if is_undo:
            _take_back_end_or_reopening(gm, fight)
        else:
            acts.record_end_or_reopening(fight, state_of(fight, fight.head).board)
    elif not (was_open or fight.is_open) and fight.campaign.act.is_recording:
        # From one end to another, with fewer fallen or more.
        acts.refuse_after_aftermath(fight)
        which = "earlier" if is_undo else "later"
        fight.campaign.act.entitle(f"The loot of “{fight}” follows its {which} end", secret=True)
        loot.withdraw(fight)
        acts.leave_aftermath(fight, state_of(fight, fight.head).board)
    lines.update(undone=is_undo)
    if first and is_undo and not before.known <= after.known:
        # Someone is unknown again. Notes of earlier undoing may quote their name, as this one would.
        fight.campaign.log.filter(topic=fight.topic, mark=0, pk__gt=first.pk).update(undone=True)
        seen = None
    if len(crossed) == 1:
        verb = "takes back" if is_undo else "restores"
    else:
        verb = "rewinds to before" if is_undo else "restores the moves from"

    quoted = seen or first
    for_gm = _note(f"{gm.name} {verb}", quoted.for_gm if quoted else None)
    for_players = _note(f"{gm.name} {verb}", seen.for_players if seen else None)
    log.record(fight.campaign, [Event(for_gm, for_players if is_noticed else None)], fight.topic)


def undo(gm: Member, fight: Fight, stamp: str) -> None:
    _check_stamp(fight, stamp)
    rewind(gm, fight)


def offer_across_an_edge(gm: Member, fight: Fight, stamp: str) -> TakeBack | None:
    """What undo takes back in a place's fight, if that is its start, or its end with what has happened since."""
    _check_stamp(fight, stamp)
    if not (fight.is_in_place and fight.act and fight.head):
        return None
    if not fight.head.parent_id:
        return TakeBack(gm, fight.act)
    end = None if fight.is_open else acts.last_end(fight)
    offer = TakeBack(gm, end.act) if end else None
    return offer if offer and not all(loot.is_only_on_the_pile(fight, act) for act in offer.dependents) else None


def _start_of_last_move(fight: Fight, head: Revision) -> Revision:
    """A stunt that has been settled is one move, however many commands it took. Until then, each is its own."""
    first = head
    while first.trader and first.parent:
        first = first.parent
    if not is_being_agreed(state_of(fight, first)):
        while first.parent and is_under_way(state_of(fight, first.parent)):
            first = first.parent
    return first


def rewind(gm: Member, fight: Fight, before: int | None = None) -> None:
    """Go back to just before a revision: by default, the last move. Naming one needs no stamp: it works only once."""
    assert fight.head
    since = Revision.objects.filter(fight=fight, pk__gte=before or _start_of_last_move(fight, fight.head).pk)
    way, later = [fight.head], since.only("parent", "dice", "trader").in_bulk()
    while way[-1].pk in later and way[-1].parent_id:
        way.append(later.get(way[-1].parent_id) or fight.revisions.get(pk=way[-1].parent_id))
    undone = way[-2::-1] if len(way) > 1 else []
    if all(revision.trader for revision in undone) or (before and undone[0].pk != before):
        raise Stale("There is nothing there to take back.")
    fight.ahead = [revision.pk for revision in undone] + fight.ahead
    # Typed dice may be the very mistake.
    thrown = [thrown for revision in undone for thrown in revision.dice] + fight.kept_dice
    fight.kept_dice = [dice for dice in thrown if dice.get("key") and not dice.get("typed")]
    fight.kept_until = max(fight.kept_until, state_of(fight, fight.head).board.round)
    with trades.keeping_take_backs(gm, fight):
        _move_head_and_log(gm, fight, way, pause=True)
        trades.make_again(gm, fight, undone)


def redo(gm: Member, fight: Fight, stamp: str, to: int | None = None) -> None:
    """Go forward to an undone revision: by default, the next move."""
    _check_stamp(fight, stamp)
    if not (fight.ahead and fight.head):
        raise Stale("There is nothing to redo.")
    if to is not None and to not in fight.ahead:
        raise Stale("That move can no longer be redone.")
    count = 1 if to is None else fight.ahead.index(to) + 1
    crossed, fight.ahead = fight.ahead[:count], fight.ahead[count:]
    found = Revision.objects.filter(fight=fight).only("parent", "dice", "trader").in_bulk(crossed[:-1])
    way = [fight.head, *(found[pk] for pk in crossed[:-1]), fight.revisions.get(pk=crossed[-1])]
    while fight.ahead and is_under_way(state_of(fight, way[-1])):
        way.append(fight.revisions.get(pk=fight.ahead.pop(0)))
    for thrown in [thrown for revision in way[1:] for thrown in revision.dice]:
        if thrown in fight.kept_dice:
            fight.kept_dice.remove(thrown)
    fight.is_paused &= bool(fight.ahead)
    _move_head_and_log(gm, fight, way, pause=bool(fight.ahead))


def moves_ahead(fight: Fight) -> list[tuple[int, list[str]]]:
    """The next undone revisions that told anything, each with its lines."""
    told: dict[int, list[str]] = {pk: [] for pk in fight.ahead[:MOST_LISTED]}
    for mark, line in fight.campaign.log.filter(topic=fight.topic, mark__in=told).values_list("mark", "for_gm"):
        told[mark].append(line["text"])
    return [(pk, texts) for pk, texts in told.items() if texts]


def reopen(gm: Member, fight: Fight) -> None:
    """Reopen a finished fight for a new round. Everything that has happened stands."""
    if fight.is_open:
        raise Stale("This fight is open already.")
    acts.refuse_after_aftermath(fight)
    with trades.keeping_take_backs(gm, fight):
        _resume(gm, fight)


def _resume(gm: Member, fight: Fight) -> None:
    resolver = FightResolver(fight)
    sheets = resolver.system.sheets(resolver.live.board)
    retired = [piece for piece, character in resolver.controllers.characters.items() if character.is_retired]
    for piece, character in resolver.controllers.characters.items():
        if piece not in retired:
            _check_unchanged(fight, character, sheets[piece])
    for step in (Resume(), *map(Remove, retired)):
        resolver.interject(step, overruling=True)
    resolver.commit(gm)
