"""How a command answers, to htmx and to a plain form."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

from campaigns.web.throttle import TooFast
from rules.engine.errors import Refused, Stale

INVALID = 422
"""htmx swaps a reply with this status, which puts a form back with its errors."""


class Rejected(Exception):
    """Carries an error page out of a command, undoing whatever was written."""

    def __init__(self, response: HttpResponse) -> None:
        self.response = response


def is_htmx(request: HttpRequest) -> bool:
    """Whether htmx sent a request. It reads the header, since a request can fail before any middleware."""
    return request.headers.get("HX-Request") == "true"


def plain_text(text: str, status: int) -> HttpResponse:
    """A reply that the page shows as a notice."""
    return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")


def done(request: HttpRequest, location: str = "") -> HttpResponse:
    """The reply to a command that worked. With no location it is empty, and the socket brings the result."""
    if not location:
        return HttpResponse(status=204)
    return HttpResponseClientRedirect(location) if is_htmx(request) else redirect(location)


def destination(response: HttpResponse) -> str:
    return response.headers.get("HX-Redirect") or response.headers.get("Location") or ""


def status_of(request: HttpRequest) -> int:
    """The status for a form that is being shown. A POST gets that far only if something was wrong."""
    return INVALID if request.method == "POST" else 200


def refused(request: HttpRequest, refusal: Refused) -> HttpResponse:
    status = 429 if isinstance(refusal, TooFast) else 409 if isinstance(refusal, Stale) else 400
    return explain(request, "That can't be done", str(refusal), status)


def explain(request: HttpRequest, title: str, text: str, status: int) -> HttpResponse:
    if is_htmx(request):
        return plain_text(text, status)
    return render(request, "explanation.html", {"title": title, "text": text}, status=status)
