"""Traps and triggers: halting a walk, asking the GM, going off, and being disarmed."""

from collections.abc import Iterator
from functools import partial

from django.utils.safestring import SafeString

from campaigns import log
from campaigns.live.fragments import joined, render
from campaigns.models import Member
from places import cards, halts, prompts, walkers
from places.features import attempts, shown
from places.obstacles import change_feature, feature_state, is_caught, obstacles_of, waiting_on
from places.visit import Visit
from play.procedures import procedures
from rules.common.comments import without_comments
from rules.common.obstacles import Trap
from rules.common.traps import SpringTrap
from rules.engine.errors import Stale
from rules.engine.maps import Point, Square


def halt_on_traps(visit: Visit, piece: str, path: list[Square]) -> halts.Halt | None:
    if is_caught(visit, piece):
        return halts.Halt(0)
    traps = obstacles_of(visit).traps
    # Someone who is carried doesn't touch the floor.
    if traps and walkers.can_walk(visit.characters[piece]):
        squares = {trap.at for trap in traps}
        for index, square in enumerate(path[1:], 1):
            if square in squares:
                return halts.Halt(index, partial(_step_on, visit, piece, square))
    return None


def _step_on(visit: Visit, piece: str, square: Square) -> None:
    campaign = visit.campaign
    for trap in [trap for trap in obstacles_of(visit).traps if trap.at == square]:
        if trap.runs_itself and campaign.act.by and len(procedures.waiting(campaign)) < procedures.MAX_WAITING:
            _spring(visit, campaign.act.by, piece, trap)
        else:
            campaign.act.keep_out_of_lists()
            change_feature(visit, trap.id, waiting=(*waiting_on(visit, trap), piece))


def _spring(visit: Visit, by: Member, piece: str, trap: Trap) -> None:
    character, act = visit.characters[piece], visit.campaign.act
    title = f"{character.name} sets off {trap.in_a_sentence}"
    act.entitle(title, secret=not trap.can_be_found)
    act.keep_in_lists()
    others = tuple(other for other in waiting_on(visit, trap) if other != piece and trap.repeats)
    change_feature(visit, trap.id, is_found=trap.can_be_found, is_spent=not trap.repeats, waiting=others)
    if trap.can_be_found:
        procedures.begin(by, title, SpringTrap(piece, trap), [character], sequel={"caught": piece})
    elif words := without_comments(trap.words).strip():
        log.note(visit.campaign, words, tone="")


def trigger_prompts(visit: Visit) -> Iterator[SafeString]:
    for trap in obstacles_of(visit).traps:
        for piece in waiting_on(visit, trap):
            context = {"feature": trap, "piece": piece, "who": visit.characters[piece].name}
            yield render("places/trigger_prompt.html", {"campaign": visit.campaign, **context})


def answer_trigger(visit: Visit, gm: Member, piece: str, trap: Trap, goes_off: bool) -> None:
    if piece not in (waiting := waiting_on(visit, trap)):
        raise Stale("That has been answered already.")
    if goes_off:
        _spring(visit, gm, piece, trap)
    else:
        visit.campaign.act.entitle(f"{visit.characters[piece].name} gets safely past {trap.in_a_sentence}", secret=True)
        change_feature(visit, trap.id, waiting=tuple(other for other in waiting if other != piece))


def disarm(visit: Visit, member: Member, piece: str, trap: Trap) -> None:
    if feature_state(visit, trap.id).is_spent:
        raise Stale("It is harmless already.")
    if shown.is_secret(visit, trap):
        raise Stale("Nobody has found it yet.")
    if attempts.go_up_to(visit, member, piece, trap.at):
        doing = f"disarm {trap.in_a_sentence}"
        attempts.begin(visit, member, visit.characters[piece], "disarm", trap.id, trap.disarm, doing)


def _disarmed(visit: Visit, id: str, name: str, passed: bool) -> None:
    if trap := next((one for one in obstacles_of(visit).traps if one.id == id), None):
        log.note(visit.campaign, f"{name} disarms {trap.in_a_sentence}." if passed else "It is still set.", tone="")
        if passed:
            change_feature(visit, id, is_spent=True, waiting=())


def arm(visit: Visit, trap: Trap, is_set: bool) -> None:
    """By the GM's word."""
    visit.campaign.act.entitle(f"“{trap.title}” is {'set again' if is_set else 'made safe'}", secret=True)
    change_feature(visit, trap.id, is_spent=not is_set, waiting=())


def trap_card(visit: Visit, member: Member, point: Point) -> SafeString:
    return joined(_part(visit, member, trap) for trap in shown.tapped(visit, member, point, Trap))


def _part(visit: Visit, member: Member, trap: Trap) -> SafeString:
    is_secret, is_spent = shown.is_secret(visit, trap), feature_state(visit, trap.id).is_spent
    actors = [] if is_secret or is_spent else attempts.actors(visit, member, attempts.within_reach(visit, trap.at))
    offers = [(one, [attempts.offer(visit, one, "disarm", trap.id, trap.disarm, "Disarm it")]) for one in actors]
    to_avoid = visit.campaign.system.checks.describe("avoid", trap.avoid)
    return shown.card_part(visit, member, "trap", trap, offers=offers, is_secret=is_secret, to_avoid=to_avoid)


halts.HALTS.append(halt_on_traps)
prompts.MAKERS.append(trigger_prompts)
cards.MAKERS.append(trap_card)
attempts.OUTCOMES["disarm"] = _disarmed
