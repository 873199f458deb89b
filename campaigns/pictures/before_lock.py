"""Decoding a picture can take seconds, and every table would wait for it under a command's lock."""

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
    """Goes above a view's guard. The view's form then finds the upload of this name already redrawn."""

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
