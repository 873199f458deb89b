"""The GM's tools at the table, which overrule the rules."""

import re
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from campaigns.forms import cleaned
from campaigns.members.access import BOTH, READ, WRITE, for_gms
from campaigns.models import Member
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from characters import bestiary, roster
from characters.citations import citing
from play.checks.last_dealt_with import in_fight
from play.fights.arrivals import bring_foe
from play.fights.kept_overrulings import KeepForm, kept_rules
from play.fights.lookup import open_fight
from play.fights.resolver import FightResolver
from play.fights.tool_list import ToolList
from play.forms import CountForm, PointForm, SetRollForm
from play.maps.walls import distance_to
from play.order_forms import OrderForm, find_order
from play.tools import tool_list
from rules.common.moving.doors import door_name
from rules.engine.errors import Stale
from rules.engine.typed_dice import face_in


def _subject(request: HttpRequest, resolver: FightResolver) -> dict[str, Any]:
    """Who a tool starts with: the one whose card it was opened from, or else whoever was last being dealt with.

    A guess ticks no box, since it would stay ticked beside the GM's own choice, and be harmed too.
    """
    if who := request.GET.get("who"):
        return {"who": who, "whom": [who]}
    return {"who": guess} if (guess := in_fight(resolver.campaign, resolver.live)) else {}


def _start_blank(form: forms.Form) -> None:
    """With nobody to start with, a list mustn't fall back on whoever is first in it."""
    field = form.fields.get("who")
    if isinstance(field, forms.ChoiceField) and field.required and not form.initial.get("who"):
        field.choices = [("", "Pick someone"), *field.choices]  # type: ignore[misc]


@for_gms(READ)
def tools(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    offered = ToolList(open_fight(member.campaign, id), request.GET.get("who", ""))
    return tool_list(request, member, offered.groups(), subject=offered.subject)


@for_gms(READ)
def door(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    """The card of the door that is nearest to a tap."""
    resolver = open_fight(member.campaign, id)
    board, tap = resolver.live.board, cleaned(PointForm(request.GET))
    if not (resolver.fight.is_open and board.grid.doors):
        raise Stale("There is no door to open or shut here.")
    nearest = min(board.grid.doors.values(), key=lambda one: distance_to((tap["x"], tap["y"]), one))
    context = {"door": nearest, "name": door_name(board, nearest), "is_open": nearest.id in board.grid.opened}
    return fragment(request, member, "play/door.html", fight=resolver.fight, **context)


@for_gms(BOTH)
def ruling(request: HttpRequest, member: Member, id: int, key: str) -> HttpResponse:
    resolver = open_fight(member.campaign, id)
    order = find_order(resolver.system.rulings, key)
    subject = _subject(request, resolver)
    sources = resolver.system.picks(resolver.live.board, subject.get("who", ""))
    rule = next((one for one in kept_rules(member.campaign) if one.id == request.GET.get("rule")), None)
    kept = rule.overruling.values if rule and rule.overruling else {}
    form = OrderForm(member.campaign, order, sources, sent(request), subject)
    form.initial.update(kept)
    keeping = KeepForm(member.campaign, sent(request))
    _start_blank(form)
    if not all([form.is_valid(), keeping.is_valid()]):
        context = {"title": rule.name if rule else order.title, "help": rule.text if rule else order.help}
        return fragment(
            request, member, "play/ruling.html", form=form, keeping=keeping, rule=rule, fight=resolver.fight, **context
        )
    if not resolver.interject(form.step(), overruling=True):
        resolver.remark(f"{order.title}.")
    if rule := rule or keeping.save(member, form):
        resolver.live.events[:] = [citing(event, rule) for event in resolver.live.events]
    resolver.commit(member)
    return done(request)


@for_gms(BOTH)
def set_roll(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    resolver = open_fight(member.campaign, id)
    fight, board = resolver.fight, resolver.live.board
    form = SetRollForm([(id, piece.name) for id, piece in board.pieces.items()], sent(request))
    form.initial = _subject(request, resolver)
    _start_blank(form)
    if not form.is_valid():
        advice = "It sets the roll that they are about to make, or else their next one in this round or the next."
        return fragment(request, member, "play/ruling.html", form=form, title="Set a roll", help=advice, fight=fight)
    piece = board.pieces[form.cleaned_data["who"]]
    texts = re.findall(r"[^\s,+;]+", form.cleaned_data["faces"])
    if dice := resolver.system.dice_of(board, piece.id):
        dice.check(faces := dice.read(texts))
    else:
        faces = tuple(face_in(text, 0) for text in texts)
    resolver.live.set_roll(piece.id, faces, last_round=board.round + 1)
    resolver.remark(f"{piece.name}'s next roll is set.", secret=piece.is_hidden)
    resolver.commit(member)
    return done(request)


@for_gms(WRITE)
def skip(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    resolver = open_fight(member.campaign, id)
    if request.POST.get("stamp") != resolver.fight.stamp:
        raise Stale("The fight has moved on since your screen showed that.")
    resolver.skip()
    resolver.remark("The GM skips a step.")
    resolver.commit(member)
    return done(request)


@for_gms(BOTH)
def bring_in(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    resolver, campaign = open_fight(member.campaign, id), member.campaign
    if request.method != "POST":
        absent = [
            character for character in roster.living(campaign) if character.piece not in resolver.live.board.pieces
        ]
        return fragment(
            request,
            member,
            "play/bring_in.html",
            fight=resolver.fight,
            absent=absent,
            foes=bestiary.search(campaign, request.GET.get("q", "")),
        )
    foe = bestiary.find(campaign, request.POST.get("foe", ""))
    for _ in range(cleaned(CountForm(request.POST))["count"]):
        bring_foe(resolver, foe, "hidden" in request.POST, request.POST.get("alias", "").strip()[:56])
    resolver.commit(member)
    return done(request)
