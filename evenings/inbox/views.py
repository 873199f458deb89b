"""The inbox, and the commands on a question."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.members.access import READ, WRITE, for_gms, for_players
from campaigns.models import Member
from campaigns.web.pages import page
from campaigns.web.replies import done
from campaigns.web.throttle import RateLimit
from evenings.inbox import questions
from evenings.inbox.models import Question
from rules.engine.errors import Stale

QUESTIONS = RateLimit("questions", 30)


def _question(member: Member, key: str) -> Question:
    if not (found := questions.readable(member).filter(key=key).first()):
        raise Stale("That question has been withdrawn.")
    return found


@for_players(READ)
def inbox(request: HttpRequest, member: Member) -> HttpResponse:
    return page(request, member, "evenings/inbox/page.html", "inbox")


@for_players(READ)
def answered(request: HttpRequest, member: Member) -> HttpResponse:
    found = questions.readable(member).exclude(answered=None).order_by("-answered", "-pk")
    return page(
        request, member, "evenings/inbox/answered.html", shown=Paginator(found, 50).get_page(request.GET.get("page"))
    )


@for_players(WRITE)
def ask(request: HttpRequest, member: Member) -> HttpResponse:
    QUESTIONS.spend(member.pk)
    questions.ask(member, request.POST.get("question", ""))
    return done(request, reverse("inbox", args=[member.campaign_id]))


@for_gms(WRITE)
def answer(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    questions.answer(_question(member, key), request.POST.get("answer", ""))
    return done(request)


@for_players(WRITE)
def put_away(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    """Its asker withdraws a question, or has read its answer."""
    question = _question(member, key)
    if question.asker_id != member.pk:
        raise Stale("Only the person who asked a question can dismiss it.")
    if "withdraw" in request.POST:
        questions.withdraw(question)
    else:
        questions.close(question)
    return done(request)
