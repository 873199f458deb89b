"""The catalogue, the ledger and the log as rows of cells. Each holds what its page shows that member."""

from collections.abc import Iterator
from datetime import UTC
from typing import Any

import msgspec
from django.db.models import Case, F, TextField, When
from django.db.models.functions import Cast

from campaigns import log
from campaigns.models import Member
from files.lists.csv_files import Cell, Cells
from holdings.naming import Names
from holdings.records import estate_of
from rules.common.documents import plain, value_at
from rules.common.entries import Creature, Entry
from rules.common.fields import Field, fields_of
from rules.common.wording import signed
from rules.engine.events import Line, Working
from rules.registry import AnySystem


def catalogue(member: Member) -> Iterator[Cells]:
    system, entries = member.campaign.system, (stored.entry for stored in member.campaign.catalogue.all())
    known = [entry for entry in entries if member.is_gm or not entry.is_secret]
    known.sort(key=lambda entry: system.entry_types.index(type(entry)))
    rows = [_entry_cells(system, entry) for entry in known]
    headings = list(dict.fromkeys(["Kind", "Name", *(heading for row in rows for heading in row)]))
    yield headings
    yield from ([row.get(heading, "") for heading in headings] for row in rows)


def _entry_cells(system: AnySystem, entry: Entry) -> dict[str, Cell]:
    cells: dict[str, Cell] = {"Kind": entry.noun, "Name": entry.name, "Description": entry.text}
    cells["Summary"] = entry.summary
    parts = [(field, document) for document in [plain(entry)] for field in fields_of(type(entry))]
    if isinstance(entry, Creature):
        cells["Summary"] = system.glance(sheet := system.sheet(entry.sheet))
        sections = [section for section in system.sections(sheet) if section.makes and not section.rows]
        parts += [(field, entry.sheet) for section in sections for field in section.fields]
    for field, document in parts:
        if field.path not in ("name", "text"):
            value = value_at(document, field.path)
            heading = f"{field.label} ({field.path})" if field.label in cells else field.label
            cells[heading] = _cell(field, field.default if value is None else value)
    return cells


def _cell(field: Field, value: Any) -> Cell:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int():
            return value
        case list() | tuple():
            return (" | " if field.columns else ", ").join(str(_cell(field, one)) for one in value)
        case dict() if field.columns:
            held = [column for column in field.columns if value.get(column.path) is not None]
            return ", ".join(f"{column.label} {_cell(column, value[column.path])}" for column in held)
        case dict():
            return str(value.get("name", ""))
    return str(value)


def ledger(member: Member) -> Iterator[Cells]:
    campaign = member.campaign
    names = Names(campaign, estate_of(campaign), gm=False)
    yield ["Day", "By", "Reason", "From", "To", "Coins", "Item", "Quantity", "Party's purse", "Reversed"]
    columns = ("day", "person", "reason", "source", "destination", "coins", "item", "quantity", "balance", "reversal")
    for day, person, reason, source, destination, *amounts, reversal in campaign.ledger.values_list(*columns):
        ends = [names[account] or "Someone gone" for account in (source, destination)]
        yield [day, person, reason, *ends, *amounts, "yes" if reversal else ""]


def whole_log(member: Member) -> Iterator[Cells]:
    wording = F("for_gm") if member.is_gm else Case(When(sender=None, then="for_players"), default="for_gm")
    # As text, which msgspec reads far faster than Django does.
    entries = log.readable(member).values_list("created", "undone", Cast(wording, TextField()))
    decoder = msgspec.json.Decoder(Line)
    yield ["Time (UTC)", "What happened", "Working", "Changes", "Rule", "Taken back"]
    for created, undone, stored in entries:
        line, time = decoder.decode(stored), created.astimezone(UTC).isoformat(" ")[:19]
        changes = " | ".join(f"{one.who}: {one.figure} {one.before} → {one.after}" for one in line.changes)
        yield [time, line.text, " | ".join(map(_working, line.working)), changes, line.rule, "yes" * undone]


def _working(row: Working) -> str:
    faces = " ".join(f"({face})" if dropped else face for face, _, dropped in row.dice)
    parts = [row.who, row.title, faces and f"[{faces}]", "typed in" * row.typed]
    parts += [f"flat {row.flat}"] * (row.flat is not None)
    parts += [f"{signed(modifier.value)} {modifier.label}" for modifier in row.modifiers]
    return f"{' '.join(filter(None, parts))} = {row.total}"
