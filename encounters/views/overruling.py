"""The GM's tools at the table, which overrule the rules."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.members.access import BOTH, READ, WRITE, for_gms
from campaigns.models import Member, Role
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from characters import roster
from characters.orders import OrderForm, find_order
from encounters import bestiary
from encounters.fights import bring_foe, open_sitting
from encounters.forms import CountForm, SetRollForm, cleaned
from encounters.sitting import Sitting
from rules.engine.errors import Stale
from rules.engine.typed_dice import face_in


def _subject(request: HttpRequest, sitting: Sitting) -> dict[str, Any]:
    """Who a tool starts with: the one whose card it was opened from, or else whoever the table is waiting for."""
    if who := request.GET.get("who"):
        return {"who": who, "whom": [who]}
    return next(({"who": prompt.owner} for prompt in sitting.live.prompts if prompt.owner), {})


@for_gms(READ)
def tools(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    sitting = open_sitting(member.campaign, id)
    sources = sitting.system.picks(sitting.live.board)
    # A ruling with nothing to choose from, such as a door on a map with none, isn't offered.
    orders = [order for order in sitting.system.rulings if order.has_choices(sources)]
    viewers = member.campaign.members.current().exclude(role=Role.GM)
    subject = sitting.live.board.pieces.get(request.GET.get("who", ""))
    return fragment(
        request, member, "encounters/tools.html", fight=sitting.fight, orders=orders, viewers=viewers, subject=subject
    )


@for_gms(BOTH)
def ruling(request: HttpRequest, member: Member, id: int, key: str) -> HttpResponse:
    sitting = open_sitting(member.campaign, id)
    order = find_order(sitting.system.rulings, key)
    subject = _subject(request, sitting)
    sources = sitting.system.picks(sitting.live.board, subject.get("who", ""))
    form = OrderForm(member.campaign, order, sources, sent(request), subject)
    if not form.is_valid():
        return fragment(
            request,
            member,
            "encounters/ruling.html",
            form=form,
            title=order.title,
            help=order.help,
            fight=sitting.fight,
        )
    if not sitting.interject(form.step(), overruling=True):
        sitting.remark(f"{order.title}.")
    sitting.commit(member)
    return done(request)


@for_gms(BOTH)
def set_roll(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    sitting = open_sitting(member.campaign, id)
    fight, board = sitting.fight, sitting.live.board
    form = SetRollForm([(id, piece.name) for id, piece in board.pieces.items()], sent(request))
    form.initial = _subject(request, sitting)
    if not form.is_valid():
        advice = (
            "For the roll that is being waited for if they have one in it, or else their next, this round or the next."
        )
        return fragment(
            request, member, "encounters/ruling.html", form=form, title="Set a roll", help=advice, fight=fight
        )
    piece = board.pieces[form.cleaned_data["who"]]
    texts = re.findall(r"[^\s,+;]+", form.cleaned_data["faces"])
    if dice := sitting.system.dice_of(board, piece.id):
        dice.check(faces := dice.read(texts))
    else:
        faces = tuple(face_in(text, 0) for text in texts)
    sitting.live.set_roll(piece.id, faces, last_round=board.round + 1)
    sitting.remark(f"The next roll of {piece.name} is set.", secret=piece.is_hidden)
    sitting.commit(member)
    return done(request)


@for_gms(WRITE)
def skip(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    sitting = open_sitting(member.campaign, id)
    if request.POST.get("stamp") != sitting.fight.stamp:
        raise Stale("The fight has moved on since your screen showed that.")
    sitting.skip()
    sitting.remark("A step is skipped.")
    sitting.commit(member)
    return done(request)


@for_gms(BOTH)
def bring_in(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    sitting, campaign = open_sitting(member.campaign, id), member.campaign
    if request.method != "POST":
        absent = [
            character for character in roster.living(campaign) if character.piece not in sitting.live.board.pieces
        ]
        return fragment(
            request,
            member,
            "encounters/bring_in.html",
            fight=sitting.fight,
            absent=absent,
            foes=bestiary.search(campaign, request.GET.get("q", "")),
        )
    foe = bestiary.find(campaign, request.POST.get("foe", ""))
    for _ in range(cleaned(CountForm(request.POST))["count"]):
        bring_foe(sitting, foe, "hidden" in request.POST, request.POST.get("alias", "").strip()[:56])
    sitting.commit(member)
    return done(request)
