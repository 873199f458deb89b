"""The people, foes and allies of the place on the stage, whom the GM may speak as in chat."""

from collections.abc import Iterator

from campaigns.log.speakers import FINDERS, Present
from campaigns.models import Member
from places import seeing
from places.features import shown
from places.visit import current_visit
from play.fights.speakers import entrant_as_speaker
from rules.common.battlefield import PARTY
from rules.common.features import Person


def in_the_place(member: Member) -> Iterator[Present]:
    if not (member.is_gm and (visit := current_visit(member.campaign))):
        return
    sight = seeing.sight_of_piece(visit, PARTY)
    seen = shown.seen_features(visit, member, sight.sees, sight.knows)
    for person in visit.plan.features:
        if isinstance(person, Person) and person.name:
            is_hidden = person not in seen
            yield Present(person.name, portrait=person.picture, is_hidden=is_hidden)
    # In a fight its board knows better who is seen, and by what name.
    if not visit.open_fight:
        for one in visit.standing.values():
            yield entrant_as_speaker(one, is_hidden=one.hidden or not sight.sees_any(one.squares))
        yield from (entrant_as_speaker(one, True) for one in visit.plan.entrants if one.id not in visit.residents)


FINDERS.append(in_the_place)
