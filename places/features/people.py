"""People to talk to, and the GM's pins. Each can lead to a journal page."""

from collections.abc import Iterator

from django.utils.safestring import SafeString

from campaigns import log
from campaigns.live.fragments import joined, render
from campaigns.models import Member, Page
from campaigns.models.journal import PageQuerySet
from places import cards, prompts, seeing, walkers
from places.features import shown
from places.obstacles import change_feature, feature_state
from places.visit import Visit
from rules.common.features import Person, Pin
from rules.common.folding import fold_name
from rules.engine.errors import Illegal, Stale
from rules.engine.maps import Point


def _address(pages: PageQuerySet, title: str) -> str:
    return pages.addresses({fold_name(title)}).get(fold_name(title), "") if title else ""


def ask_to_talk(visit: Visit, member: Member, piece: str, person: Person) -> None:
    character, waiting = walkers.movable(visit, member, piece), feature_state(visit, person.id).waiting
    if not walkers.can_walk(character):
        raise Illegal(f"{character.name} is in no state to talk.")
    if not (member.is_gm or seeing.sight_of(visit, member).sees(person.at)):
        raise Illegal(f"{character.name} must come within sight of {person.name or 'them'} first.")
    if piece in waiting:
        raise Stale("The GM has been told already.")
    log.note(visit.campaign, f"{character.name} wants to talk to {person.name or 'someone'}.", tone="")
    change_feature(visit, person.id, waiting=(*waiting, piece))


def end_talk(visit: Visit, person: Person) -> None:
    visit.campaign.act.entitle(f"The conversation with “{person.title}” is over", secret=True)
    visit.campaign.act.keep_out_of_lists()
    change_feature(visit, person.id, waiting=())


def talk_prompts(visit: Visit) -> Iterator[SafeString]:
    for person in visit.plan.features:
        if isinstance(person, Person) and (waiting := feature_state(visit, person.id).waiting):
            names = [visit.characters[piece].name for piece in waiting if piece in visit.characters]
            address = _address(Page.objects.filter(campaign=visit.campaign.pk), person.page)
            context = {"campaign": visit.campaign, "feature": person, "names": names, "address": address}
            yield render("places/talk_prompt.html", context)


def people_card(visit: Visit, member: Member, point: Point) -> SafeString:
    features: list[Person | Pin] = [
        *shown.tapped(visit, member, point, Person),
        *shown.tapped(visit, member, point, Pin),
    ]
    return joined(_part(visit, member, one) for one in features)


def _part(visit: Visit, member: Member, feature: Person | Pin) -> SafeString:
    own = {one.piece for one in walkers.own_characters(visit, member)}
    context = {
        "address": _address(Page.objects.readable_by(member), feature.page),
        "can_talk": bool(own) and not member.is_gm,
        "has_asked": bool(own) and own.issubset(feature_state(visit, feature.id).waiting),
    }
    return shown.card_part(visit, member, "person", feature, **context)


cards.MAKERS.append(people_card)
prompts.MAKERS.append(talk_prompts)
