"""Stairs and exits. Standing on one asks the GM, since the whole party and every screen go together."""

from collections.abc import Iterator

from django.utils.safestring import SafeString

from campaigns.live.fragments import remembered, render
from campaigns.memory import writes_to
from campaigns.models import Member
from encounters.models import Encounter
from places import arriving, cards, prompts
from places.features import shown
from places.visit import Visit
from rules.common.features import Exit
from rules.engine.errors import Illegal, Stale
from rules.engine.maps import Point

_ENCOUNTERS = writes_to(Encounter)


def exits_of(visit: Visit) -> list[Exit]:
    return [one for one in visit.plan.features if isinstance(one, Exit)]


def take_exit(gm: Member, visit: Visit, id: str) -> None:
    if not (exit := next((one for one in exits_of(visit) if one.id == id), None)):
        raise Stale("That exit is no longer there.")
    if not exit.leads_to:
        arriving.leave(visit)
        return
    if not _destination(visit, exit):
        raise Illegal("The place that it led to has been deleted. Restore it, or choose another in the builder.")
    beyond = exits_of(Visit(visit.campaign, exit.leads_to))
    named = [one for one in beyond if one.id == exit.arrives_at]
    back = [one for one in beyond if one.leads_to == visit.key and one != exit]
    matching = named or sorted(back, key=lambda one: one.arrives_at != exit.id)
    arriving.bring_party(gm, exit.leads_to, matching[0].at if matching else None)


def _destination(visit: Visit, exit: Exit) -> str:
    def query() -> dict[str, str]:
        return dict(visit.campaign.encounters.values_list("key", "name"))

    return visit.campaign.memory.get("names of places", _ENCOUNTERS, query).get(exit.leads_to, "")


def exit_prompts(visit: Visit) -> Iterator[SafeString]:
    for exit in exits_of(visit):
        if names := [one.name for piece, one in visit.characters.items() if visit.state.party[piece].at == exit.at]:
            destination = _destination(visit, exit)
            yield remembered(visit.campaign, "places/exit_prompt.html", exit=exit, who=names[0], to=destination)


def exit_card(visit: Visit, member: Member, point: Point) -> SafeString | None:
    if not (exit := next(iter(shown.tapped(visit, member, point, Exit)), None)):
        return None
    context = {"exit": exit, "to": _destination(visit, exit) if member.is_gm else ""}
    return render("places/cards/exit.html", {"campaign": visit.campaign, "member": member, **context})


cards.MAKERS.append(exit_card)
prompts.MAKERS.append(exit_prompts)
