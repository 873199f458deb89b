"""A player's question to the GM, which stays open until it is answered and the answer is read."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from campaigns.acts.taking_back import taken_back
from campaigns.memory import writes_to
from campaigns.models import Campaign, Member
from campaigns.waiting import REQUEST, Waiting, finds_waiting
from evenings.inbox.models import MAX_LENGTH, Question
from holdings.requests import declined
from rules.engine.errors import Illegal, Malformed, Stale

MAX_OPEN = 20
"""Of one player's."""
QUESTIONS = writes_to(Question)
KEY_PREFIX = "question:"


def readable(member: Member) -> QuerySet[Question]:
    questions = member.campaign.questions.select_related("asker")
    return questions if member.is_gm else questions.filter(asker=member.pk)


def still_open(member: Member) -> QuerySet[Question]:
    """For a GM, those to answer. For a player, also those whose answer is unread."""
    questions = readable(member).filter(is_closed=False, asker__removed=None)
    return questions.filter(answered=None) if member.is_gm else questions


def _checked(text: str, what: str) -> str:
    if not (text := text.replace("\r\n", "\n").replace("\0", "").strip()):
        raise Malformed(f"Write the {what} first.")
    if len(text) > MAX_LENGTH:
        raise Malformed(f"That {what} has {len(text):,} characters, and the limit is {MAX_LENGTH:,}.")
    return text


def ask(member: Member, text: str) -> None:
    if member.is_gm:
        raise Illegal("Questions are for players to ask of you.")
    text, unanswered = _checked(text, "question"), still_open(member).filter(answered=None)
    if unanswered.filter(text=text).exists():
        raise Stale("You have asked that already, and the GM has yet to answer.")
    if unanswered.count() >= MAX_OPEN:
        raise Illegal(f"{MAX_OPEN} questions of yours are waiting already. Withdraw one first.")
    member.campaign.questions.create(asker=member, text=text)


def answer(question: Question, text: str) -> None:
    if question.answered:
        raise Stale("That has been answered already.")
    question.answer, question.answered = _checked(text, "answer"), timezone.now()
    question.save()


def withdraw(question: Question) -> None:
    if question.answered:
        raise Stale("The GM has just answered it.")
    question.delete()


def close(question: Question) -> None:
    if not question.answered:
        raise Stale("The GM has yet to answer.")
    question.is_closed = True
    question.save()


@receiver(declined)
def tell_of_declined_request(campaign: Campaign, asker: Member, words: str, **kwargs: Any) -> None:
    """It waits to be read as any answer does. It has the act's key, so that it goes if that is taken back."""
    act, now = campaign.act.saved(), timezone.now()
    assert act
    campaign.questions.create(key=act.key, asker=asker, text=words, asked=now, answer="Declined.", answered=now)


@receiver(taken_back)
def forget_declined_requests(campaign: Campaign, acts: list[int], **kwargs: Any) -> None:
    campaign.questions.filter(key__in=campaign.acts.filter(pk__in=acts).values("key")).delete()


@finds_waiting(QUESTIONS)
def questions_and_answers(member: Member) -> Iterator[Waiting]:
    for one in still_open(member):
        key, words = KEY_PREFIX + one.key, Truncator(" ".join(one.text.split())).chars(100)
        url = f"{reverse('inbox', args=[member.campaign_id])}#question-{one.key}"
        if member.is_gm:
            yield Waiting(key, f"{one.asker.name} asks: “{words}”", url, "Answer", one.asked, REQUEST)
        elif one.answered:
            yield Waiting(key, f"The GM has answered “{words}”", url, "Read", one.answered)
