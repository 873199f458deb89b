"""Django reads a whole request to disk before any view sees it, so the limit on its size is kept out here."""

from typing import Any

MAX_BYTES = 25 * 1024 * 1024


def within_limit(application: Any) -> Any:
    async def limited(scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        if b"transfer-encoding" not in headers and int(headers.get(b"content-length", 0)) > MAX_BYTES:
            await _refuse(send)
            return
        received = 0

        async def counted() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= MAX_BYTES:
                return message
            await _refuse(send)
            return {"type": "http.disconnect"}

        await application(scope, counted, send)

    return limited


async def _refuse(send: Any) -> None:
    text = f"That is more than the {MAX_BYTES // 2**20} MB that can be sent at once. Go back and choose a smaller file."
    await send({"type": "http.response.start", "status": 413, "headers": [(b"content-type", b"text/plain")]})
    await send({"type": "http.response.body", "body": text.encode()})
