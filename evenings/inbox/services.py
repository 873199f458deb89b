"""Posting one message to a chat service, through Apprise. Nothing that comes back from here holds the address."""

import re
import threading
from typing import TYPE_CHECKING
from urllib.parse import unquote

from rules.engine.errors import Malformed

if TYPE_CHECKING:
    from apprise import NotifyBase

TIMEOUT = 10.0
"""Seconds for a whole message."""
SCHEMES = frozenset({
    "discord", "slack", "tgram", "matrix", "matrixs", "mmost", "mmosts", "rocket", "rockets", "zulip", "gchat",
    "signal", "signals", "ntfy", "ntfys", "gotify", "gotifys", "mailto", "mailtos", "json", "jsons",
})  # fmt: skip
"""Listed one by one, since Apprise can also reach the desktop, the system's log and devices."""
_READS_FILES = re.compile(r"[?&;]\s*(template|pgp\w*)\s*=", re.IGNORECASE)
_REFUSED = "The service refused it, with status {}."
_UNKNOWN = (
    "That isn't the address of a service that can be used. Paste a webhook's URL from Discord or Slack, or an Apprise"
    " URL for Telegram, Matrix, Mattermost, Rocket.Chat, Zulip, Google Chat, Signal, ntfy, Gotify, mail or JSON."
)


def service_at(address: str) -> "NotifyBase":
    """This only reads the address, and sends nothing."""
    # It takes a good part of a second to load, and most servers never need it.
    from apprise import Apprise, AppriseAsset

    if address.partition("://")[0].lower() not in {*SCHEMES, "https"} or len(address.split()) != 1:
        raise Malformed(_UNKNOWN)
    if _READS_FILES.search(unquote(address)):
        raise Malformed("Leave out the options that read a file: template and pgp.")
    # With a time limit of its own, Apprise would send from threads that the process must wait for as it stops.
    asset = AppriseAsset(
        app_id="Steel Age", image_url_mask="", image_url_logo="", async_mode=False, service_timeout=0,
        http_redirects=False,
    )  # fmt: skip
    service = Apprise.instantiate(address, asset)
    if service is None or SCHEMES.isdisjoint(service.schemas()):  # type: ignore[no-untyped-call]
        raise Malformed(_UNKNOWN)
    service.socket_connect_timeout = service.socket_read_timeout = TIMEOUT
    return service


def _attempt(address: str, text: str) -> str:
    from apprise import Apprise

    try:
        result = Apprise(service_at(address)).notify(text, body_format="text")
    except Exception:
        # Its words might quote the address, so they go neither to the log nor to the page.
        return "The address can't be used. Give it again."
    if result:
        return ""
    if status := re.search(r"error=([1-5]\d\d)\b", " ".join(entry.message for entry in result.logs())):
        return _REFUSED.format(status[1])
    return "The service couldn't be reached, or didn't take it."


def blames_the_text(failure: str) -> bool:
    """As when a service's filter dislikes a word."""
    return failure in map(_REFUSED.format, (400, 413, 422))


def post(address: str, text: str) -> str:
    """Why it failed, if it did. A socket's timeout alone wouldn't end an answer that comes a byte at a time."""
    outcome: list[str] = []
    sending = threading.Thread(target=lambda: outcome.append(_attempt(address, text)), name="message", daemon=True)
    sending.start()
    sending.join(TIMEOUT)
    return outcome[0] if outcome else f"The service didn't answer within {TIMEOUT:g} seconds."
