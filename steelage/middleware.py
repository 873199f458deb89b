"""Middleware: security headers, compression, line ends, and redirects for background forms."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.middleware.gzip import GZipMiddleware
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.text import normalize_newlines

POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
View = Callable[[HttpRequest], HttpResponse]


def security_headers(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        # Decided for each request, since one server answers the room over HTTP and a tunnel over HTTPS.
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return middleware


class CompressPages(GZipMiddleware):
    """Compresses pages, but not pictures and archives, which are packed already."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_page = response.get("Content-Type", "").startswith("text/html")
        return super().process_response(request, response) if is_page else response


class NormalizeNewlines(MiddlewareMixin):
    """Turns posted CRLF into LF. A browser counts a line end as one character and sends it as two."""

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        if request.method == "POST":
            data = QueryDict(mutable=True)
            for name, values in request.POST.lists():
                data.setlist(name, [normalize_newlines(value) for value in values])
            request.POST = data  # type: ignore[assignment]


def redirect_page_forms(get_response: View) -> View:
    """Tells a form sent in the background where to go, since a fetch would follow a redirect unseen."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_page_form = request.method == "POST" and request.headers.get("HX-Request-Type") == "full"
        # A call to sign in stays a redirect, which is how the page knows that nothing was saved.
        if (
            is_page_form
            and response.status_code == 302
            and not response["Location"].startswith(f"{reverse('sign-in')}?")
        ):
            response.status_code, response["HX-Redirect"] = 200, response["Location"]
            del response["Location"]
        return response

    return middleware
