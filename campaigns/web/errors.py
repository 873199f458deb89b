"""What people are told when a request fails."""

import errno
import sqlite3
import sys
from typing import NamedTuple

from django.db import DataError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.log import log_response
from django.views.defaults import server_error

from campaigns.web.replies import explain, is_htmx, plain_text


class KnownFailure(NamedTuple):
    """A failure that is no fault in the code, and has a cause that people can act on."""

    title: str
    text: str
    status: int

    def told(self, request: HttpRequest, cause: object) -> HttpResponse:
        """The error page. It is rendered for nobody, since looking up who asked would need the database."""
        if is_htmx(request):
            response = plain_text(self.text, self.status)
        else:
            response = HttpResponse(render_to_string("explanation.html", self._asdict()), status=self.status)
        # In place of Django's traceback, which would bury the cause.
        log_response("%s (%s)", self.title, str(cause), response=response, request=request)
        return response


NO_ROOM = KnownFailure(
    "The server's disk is full",
    "The server's disk is full or can't be written to, so that wasn't saved. Everything before it is safe. "
    "Ask whoever runs the server to make room, and then try again.",
    507,
)
BUSY = KnownFailure("The server is busy", "The server has too much to do just now. Try again in a moment.", 503)
NO_DATABASE = KnownFailure(
    "The database isn't answering",
    "The server's database isn't answering. All that was saved is safe. Try again in a moment.",
    503,
)
UNSTORABLE = KnownFailure(
    "That can't be stored",
    "Something in that can't be stored: a number is too large, or a text is too long or has a null character in it.",
    400,
)
_SQLITE = {sqlite3.SQLITE_FULL: NO_ROOM, sqlite3.SQLITE_IOERR: NO_ROOM, sqlite3.SQLITE_BUSY: BUSY}
_POSTGRESQL_FULL = "53100"


def known_failure_behind(error: BaseException | None) -> KnownFailure | None:
    if isinstance(error, OSError):
        return NO_ROOM if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else None
    if isinstance(error, DataError):
        return UNSTORABLE
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    if isinstance(cause := error.__cause__, sqlite3.Error):
        # The higher bits say which operation failed.
        return _SQLITE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
    return NO_ROOM if getattr(cause, "sqlstate", "") == _POSTGRESQL_FULL else NO_DATABASE


def internal_error(request: HttpRequest) -> HttpResponse:
    """The 500 handler. Django calls it while it is handling the exception, from a view or from middleware."""
    failure = known_failure_behind(error := sys.exception())
    return failure.told(request, error) if failure else server_error(request)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, "You don't have access", str(exception) or "You don't have access to that.", 403)


def gone(request: HttpRequest, is_gm: bool) -> HttpResponse:
    """For a member of the campaign. A player is told the same of a secret as of what never was."""
    text = (
        "It has been deleted, or the address is wrong. Look for it under Manage, Deleted."
        if is_gm
        else "It has been deleted, or it isn't shared with you."
    )
    return explain(request, "That isn't here any more", text, 404)


def stale_page(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = (
        "The server couldn't tell that this came from its own page. Reload the page and try again, with cookies on. "
        "Behind a tunnel or a proxy, the server must be started with --public-url."
    )
    return explain(request, "That page was out of date", text, 403)
