"""Doing the slow part of a command before it takes the lock."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.members.access import WRITE, Guard, View
from campaigns.models import Member
from campaigns.web.throttle import COMMANDS


def before_lock(
    guard: Guard, prepare: Callable[..., Any], when: Callable[[HttpRequest], bool] = lambda request: True
) -> Callable[[View], View]:
    """Decorates a view, above its guard. `prepare` takes the view's arguments, and must change nothing.

    The campaign may change before the view runs, so the view must be right with or without what was prepared.
    """

    def decorate(command: View) -> View:
        @guard(WRITE, locks=False)
        def prepared_first(request: HttpRequest, member: Member, **route: Any) -> HttpResponse:
            COMMANDS.spend(member.pk)
            vars(request)["prepared"] = prepare(request, member, **route)
            return command(request, campaign=member.campaign_id, **route)

        @wraps(command)
        def view(request: HttpRequest, **route: Any) -> HttpResponse:
            return (prepared_first if request.method == "POST" and when(request) else command)(request, **route)

        return view

    return decorate


def prepared(request: HttpRequest) -> Any:
    return vars(request).get("prepared")
