from django.http import HttpRequest, HttpResponse

from campaigns.replies import explain


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, "Not for your eyes", str(exception) or "You don't have access to that.", 403)


def stale_page(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = (
        "The server couldn't tell that this came from its own page. Reload the page and try again, with cookies on. "
        "Behind a tunnel or a proxy, the server must be started with --public-url."
    )
    return explain(request, "That page was out of date", text, 403)
