"""Bytes to text, for every file that someone brings."""

import chardet

from rules.engine.errors import Malformed


class NotText(Malformed):
    pass


def decode(data: bytes) -> str:
    """A file's text, without its byte-order mark.

    >>> decode("Écorcheur".encode("utf-16"))
    'Écorcheur'
    """
    return decode_and_name(data)[0]


def decode_and_name(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    # The whole file, since its only accent may be in the last row. Older code pages only get mistaken for Windows'.
    found = chardet.detect(
        data, max_bytes=len(data) + 1, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True
    )
    if not found["encoding"]:
        raise NotText("That file isn't text.")
    try:
        return data.decode(found["encoding"]), found["encoding"]
    except UnicodeDecodeError as error:
        raise Malformed("That file is cut off or damaged. Save or download it again.") from error
