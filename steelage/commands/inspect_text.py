"""`steelage inspect --as`: a text file as a roll table or a journal page would take it."""

from typing import Any

from campaigns import markdown
from rules.common.decoding import decode
from rules.common.roll_tables import pasting
from rules.common.roll_tables.chances import survey
from rules.engine.errors import Malformed


def table(file: bytes) -> dict[str, Any]:
    read = pasting.read(decode(file)).table
    chances, warnings = survey(read)
    rows = [{"text": chance.row.text, "chance": float(chance.share)} for chance in chances]
    return {"dice": read.dice, "rows": rows, "warnings": warnings}


def page(file: bytes) -> dict[str, Any]:
    if len(text := decode(file).replace("\r\n", "\n")) > markdown.MAX_LENGTH:
        raise Malformed(f"A page can be up to {markdown.MAX_LENGTH:,} characters long, and that is {len(text):,}.")
    return {"html": markdown.page_for_players(text)}


READERS = {"table": table, "page": page}
