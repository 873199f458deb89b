"""Doors that are locked, barred or secret."""

from collections.abc import Iterator

from django.utils.safestring import SafeString

from campaigns import log
from campaigns.live.fragments import render
from campaigns.models import Member
from characters.models import Character
from places import cards, doorways, walking
from places.features import attempts
from places.features.attempts import Offer
from places.obstacles import change_door, door_settings
from places.visit import Visit
from rules.common.moving.doors import has_key
from rules.engine.errors import Illegal, Malformed, Stale
from rules.engine.maps import Point


def _offers(visit: Visit, character: Character, id: str) -> Iterator[Offer]:
    settings, at = door_settings(visit, id), visit.state.party[character.piece].at
    if has_key(settings, character.sheet):
        yield Offer("open", "Unlock it", f"With the {settings.key}")
    elif at in doorways.squares_beside(visit, id) and settings.can_lift_bar(visit.grid.doors[id], at):
        yield Offer("open", "Lift the bar")
    else:
        if settings.fastening == "locked":
            yield attempts.offer(visit, character, "pick", id, settings.pick, "Pick the lock")
        yield attempts.offer(visit, character, "force", id, settings.force, "Force it")


def lock_card(visit: Visit, member: Member, point: Point) -> SafeString | None:
    if not ((id := doorways.door_at(visit, member, point)) and (settings := door_settings(visit, id)).fastening):
        return None
    actors = [] if settings.is_secret else attempts.actors(visit, member, doorways.squares_beside(visit, id))
    context = {"id": id, "settings": settings, "offers": [(one, list(_offers(visit, one, id))) for one in actors]}
    return render("places/cards/lock.html", {"campaign": visit.campaign, "member": member, **context})


def work_lock(visit: Visit, member: Member, piece: str, id: str, do: str) -> None:
    """Go up to a fastened door, and open, pick or force it."""
    if not doorways.is_known(visit, member, id) or (settings := door_settings(visit, id)).is_secret:
        raise Stale("There is no such door.")
    if not settings.fastening:
        raise Stale("It is no longer locked or barred.")
    if not walking.approach(visit, member, piece, doorways.squares_beside(visit, id)):
        return
    character = visit.characters[piece]
    if do == "force":
        attempts.begin(visit, member, character, "force", id, settings.force, "force a door")
    elif do == "pick" and settings.fastening == "locked":
        attempts.begin(visit, member, character, "pick", id, settings.pick, "pick a lock")
    elif do == "open" and has_key(settings, character.sheet):
        _open(visit, id, f"{character.name} unlocks a door with the {settings.key}")
    elif do == "open" and settings.can_lift_bar(visit.grid.doors[id], visit.state.party[piece].at):
        _open(visit, id, f"{character.name} lifts the bar from a door")
    elif settings.fastening == "locked":
        raise Illegal(f"{character.name} has no key to it.")
    else:
        raise Illegal("It is barred from the other side.")


def _open(visit: Visit, id: str, title: str) -> None:
    act = visit.campaign.act
    act.entitle(title)
    act.keep_in_lists()
    act.leave_to_the_gm()
    log.note(visit.campaign, f"{title}.", tone="")
    doorways.set_open(visit, id, True)


def _picked(visit: Visit, id: str, name: str, passed: bool) -> None:
    if id in visit.grid.doors and door_settings(visit, id).fastening == "locked":
        log.note(visit.campaign, f"{name} picks the lock." if passed else "The lock holds.", tone="")
        if passed:
            change_door(visit, id, fastening="")


def _forced(visit: Visit, id: str, name: str, passed: bool) -> None:
    if id in visit.grid.doors and door_settings(visit, id).fastening:
        log.note(visit.campaign, f"{name} forces the door open." if passed else "The door holds.", tone="")
        if passed:
            doorways.set_open(visit, id, True)


def rule_on_door(visit: Visit, id: str, do: str) -> None:
    """By the GM's word."""
    if id not in visit.grid.doors:
        raise Stale("There is no such door.")
    words = {"open": "opened", "unlock": "unfastened", "lock": "locked", "reveal": "revealed"}
    if do not in words:
        raise Malformed("A door can be opened, unlocked, locked or revealed.")
    visit.campaign.act.entitle(f"A door is {words[do]}", secret=True)
    if do == "open":
        doorways.set_open(visit, id, True)
    elif do == "reveal":
        change_door(visit, id, is_found=True)
    elif do == "unlock":
        change_door(visit, id, fastening="")
    else:
        change_door(visit, id, is_open=False, fastening="locked")


cards.MAKERS.append(lock_card)
attempts.OUTCOMES.update({"pick": _picked, "force": _forced})
