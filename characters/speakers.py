"""The characters whom a member may speak as in chat."""

from campaigns.log.speakers import FINDERS, Present
from campaigns.models import Member
from characters import roster
from characters.models import Character


def characters_of(member: Member) -> list[Present]:
    """A player's dead give way to whoever has taken their place."""

    def is_theirs(one: Character) -> bool:
        return member.can_play and one.is_editable_by(member) and one.standing == "active"

    own = roster.matching(member.campaign, is_theirs)
    living = [one for one in own if not one.is_dead] or own
    return [Present(one.name, one.profile.emblem, "party", one.profile.portrait) for one in living]


FINDERS.append(characters_of)
