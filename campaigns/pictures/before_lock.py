"""Re-encoding an upload before a command takes its lock, since that can take seconds."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.forms import Field, ValidationError
from django.http import HttpRequest, HttpResponse

from campaigns.members.access import WRITE, View, for_players
from campaigns.models import Member
from campaigns.web.throttle import COMMANDS


def reencode_before_lock(name: str, field: Field) -> Callable[[View], View]:
    """Decorates a view, above its guard. The view's form then finds this upload already re-encoded."""

    def decorate(command: View) -> View:
        @for_players(WRITE, locks=False)
        def with_upload(request: HttpRequest, member: Member, **route: Any) -> HttpResponse:
            COMMANDS.spend(member.pk)
            with suppress(ValidationError):
                field.clean(request.FILES[name])
            return command(request, campaign=member.campaign_id, **route)

        @wraps(command)
        def view(request: HttpRequest, **route: Any) -> HttpResponse:
            return (with_upload if name in request.FILES else command)(request, **route)

        return view

    return decorate
