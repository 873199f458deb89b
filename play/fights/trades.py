"""Things that come to a fighter from outside the fight, or leave for there.

The other half of such a trade is in no revision, so Undo leaves the trade standing. Its own act takes it back.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.acts.values import Values, amount_in, is_stack, moved_to, values_between
from campaigns.models import Member
from characters import editing, sheet_locks
from characters.act_kind import CHARACTER
from characters.models import Character
from play.fights import acts
from play.fights.resolver import state_of
from play.models import Fight, Revision
from rules.common.documents import differences
from rules.common.setup import Document
from rules.engine.errors import Illegal


def _values(fight: Fight, revision: Revision) -> Values:
    sheets = [fight.campaign.system.sheets(state_of(fight, one).board) for one in (revision.parent, revision)]
    return values_between(CHARACTER, *[{"sheet": by_piece[revision.trader]} for by_piece in sheets])


def make_again(gm: Member, fight: Fight, undone: list[Revision]) -> None:
    """`undone` is oldest first."""
    for revision in (one for one in undone if one.trader):
        _make(gm, fight, revision.trader, _values(fight, revision))


def _make(gm: Member, fight: Fight, piece: str, values: Values) -> None:
    character, changes = fight.campaign.characters.get(piece=piece), {}
    for path, (before, after) in values.items():
        changes[path] = value = moved_to(CHARACTER, character.document, path, before, after)
        if is_stack(CHARACTER, path) and amount_in(value) <= 0:
            if amount_in(value) < 0:
                raise Illegal(f"{character.name} no longer has {value['name']}. Take that back first.")
            changes[path] = None
    with fight.campaign.act.adding_to(acts.opening_act(fight)):
        editing.apply(character, changes, gm)


def _changed_only_by_take_backs(fight: Fight) -> Iterator[Character]:
    """The fighters of an ended fight whom an older act's take-back has changed since, and no act that could go."""
    campaign = fight.campaign
    if fight.is_open or not fight.act:
        return
    if (
        end := campaign.changes.filter(kind=acts.KIND, record=fight.act.key)
        .exclude(act=fight.act)
        .order_by("pk")
        .last()
    ):
        for character in campaign.characters.filter(fights=fight):
            changes = campaign.changes.filter(kind=CHARACTER.name, record=character.piece).exclude(act=fight.act)
            since = changes.filter(pk__gt=end.pk, act__is_taken_back=False, act__is_final=False)
            if (
                changes.filter(pk__lt=end.pk, act__is_taken_back=True).exists()
                and not any(editing.fight_paths(character, change.values) for change in since)
                and character.piece not in sheet_locks.by_piece(campaign)
            ):
                yield character


@contextmanager
def keeping_take_backs(gm: Member, fight: Fight) -> Iterator[None]:
    """For going back into an ended fight. Its fighters are as it left them meanwhile, and the take-backs then stand."""
    system, kept = fight.campaign.system, dict[str, Values]()
    for character in list(_changed_only_by_take_backs(fight)):
        left_as: Document = {
            "sheet": system.full_sheet(system.sheets(state_of(fight, fight.head).board)[character.piece])
        }
        now = {"sheet": character.document["sheet"]}
        values, back = values_between(CHARACTER, left_as, now), differences(now, left_as)
        if paths := editing.fight_paths(character, values):
            kept[character.piece] = {path: values[path] for path in paths}
            with fight.campaign.act.adding_to(acts.opening_act(fight)):
                editing.write(character, {path: back[path] for path in editing.fight_paths(character, back)})
    yield
    for piece, values in kept.items():
        _make(gm, fight, piece, values)
