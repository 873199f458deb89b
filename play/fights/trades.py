"""Things that come to a fighter from outside the fight, or leave for there.

The other half of such a trade is in no revision, so Undo leaves the trade standing. Its own act takes it back.
"""

from campaigns.acts.values import Values, amount_in, is_stack, moved_to, values_between
from campaigns.models import Member
from characters import editing
from characters.act_kind import CHARACTER
from play.fights import acts
from play.fights.resolver import state_of
from play.models import Fight, Revision
from rules.engine.errors import Illegal


def _values(fight: Fight, revision: Revision) -> Values:
    sheets = [fight.campaign.system.sheets(state_of(fight, one).board) for one in (revision.parent, revision)]
    return values_between(CHARACTER, *[{"sheet": by_piece[revision.trader]} for by_piece in sheets])


def make_again(gm: Member, fight: Fight, undone: list[Revision]) -> None:
    """`undone` is oldest first."""
    campaign = fight.campaign
    with campaign.act.adding_to(acts.opening_act(fight)):
        for revision in (one for one in undone if one.trader):
            character, changes = campaign.characters.get(piece=revision.trader), {}
            for path, (before, after) in _values(fight, revision).items():
                changes[path] = value = moved_to(CHARACTER, character.document, path, before, after)
                if is_stack(CHARACTER, path) and amount_in(value) <= 0:
                    if amount_in(value) < 0:
                        raise Illegal(f"{character.name} has since parted with {value['name']}. Take that back first.")
                    changes[path] = None
            editing.apply(character, changes, gm)
