"""Re-encoding an upload before a command takes its lock, since that can take seconds."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.forms import Field, ValidationError
from django.http import HttpRequest

from campaigns.acts.before_lock import before_lock
from campaigns.members.access import View, for_players
from campaigns.models import Member


def reencode_before_lock(name: str, field: Field) -> Callable[[View], View]:
    """Decorates a view, above its guard. The view's form then finds this upload already re-encoded."""

    def reencode(request: HttpRequest, member: Member, **route: Any) -> None:
        with suppress(ValidationError):
            field.clean(request.FILES[name])

    return before_lock(for_players, reencode, when=lambda request: name in request.FILES)
