"""A foe's gear: kept as it was, named from the catalogue, or made from the figures in its row."""

import re
from collections.abc import Iterable

from files.spreadsheets import cells
from files.spreadsheets.columns import Column
from rules.common.columns import GearColumns
from rules.common.documents import plain, typed
from rules.common.entries import Entry
from rules.common.fields import fields_of
from rules.common.folding import fold_name
from rules.common.setup import Document
from rules.engine.errors import Malformed
from rules.registry import AnySystem

Gear = Document | list[Document] | None


def pieces_of(gear: Gear) -> list[Document]:
    return gear if isinstance(gear, list) else [gear] if gear else []


class FoeGearReader:
    def __init__(self, system: AnySystem, catalogue: Iterable[Entry]) -> None:
        self.system, self.named = system, {(entry.kind, fold_name(entry.name)): entry for entry in catalogue}

    def gear(self, slot: Column, cell: str | None, figures: Document, held: Gear) -> Gear:
        """The gear for one slot.

        `cell` is None if no column names the gear, and a figure is None if its cell is blank.

        What has no column stays as it is `held`. In a list of several, the figures are those of the first.
        """
        pieces = pieces_of(held)
        if pieces and (cell is None or fold_name(cell) == fold_name(", ".join(one["name"] for one in pieces))):
            made = [self._refigured(slot, pieces[0], figures), *pieces[1:]]
        else:
            names = [cell := cell or ""]
            if slot.field.many and (slot.field.source, fold_name(cell)) not in self.named:
                names = [cell] if re.fullmatch(r"[\d,]+", cell) else cells.items_in(cell) or [""]
            found = [self._one(slot, name, {} if at else figures, pieces, len(names)) for at, name in enumerate(names)]
            made = [one for one in found if one]
        return (made if slot.field.many else made[0]) if made else None

    def _one(self, slot: Column, name: str, figures: Document, held: list[Document], count: int) -> Document | None:
        kind = self.system.entry_type(slot.field.source)
        if same := next((one for one in held if fold_name(one["name"]) == fold_name(name)), None):
            return self._refigured(slot, same, figures)
        if listed := self.named.get((kind.kind, fold_name(name))):
            return self._refigured(slot, plain(listed), figures)
        piece = self.system.columns.pieces.get(slot.path.removeprefix("sheet."))
        has_figures = any(value is not None for value in figures.values())
        is_nameless = cells.is_blank(name) or cells.simple(name) in cells.NO
        if is_nameless and not has_figures:
            return None
        if piece is None:
            raise Malformed(f"The catalogue has no {kind.noun} called {cells.quoted(name)}.")
        if (said := {"name": piece.name} if is_nameless else _gear_from_cell(piece, kind, name, has_figures)) is None:
            return None
        before = held[0] if len(held) == count == 1 else {}
        # Under another name, it owes nothing to the catalogue's entry that was held.
        if not before or ("name" in said and before["id"] != _own_id(slot)):
            before = {"name": piece.name} | piece.base
        return self._refigured(slot, before, (piece.base if piece.bare in said else {}) | said | figures)

    def _refigured(self, slot: Column, gear: Document, changes: Document) -> Document:
        """Gear with changed figures. It gets an id that no entry has, so that the catalogue's edits leave it alone."""
        kind = self.system.entry_type(slot.field.source)
        entry = self.named.get((kind.kind, fold_name(changes.get("name") or gear["name"])))
        listed: Document = plain(entry) if entry else {}
        merged = gear | {key: listed.get(key) if value is None else value for key, value in changes.items()}
        fresh = {key: value for key, value in merged.items() if value is not None} | {"id": _own_id(slot)}
        own = typed(fresh, kind)
        same = (one for one in (gear, listed) if "id" in one and typed(one | {"id": own.id}, kind) == own)
        return next(same, None) or dict(plain(own))


def _own_id(slot: Column) -> str:
    return f"own-{slot.path.rpartition('.')[2]}"


def _gear_from_cell(piece: GearColumns, kind: type[Entry], cell: str, has_figures: bool) -> Document | None:
    """What a cell tells of gear that isn't in the catalogue. None if there is no such gear."""
    number, fields = cells.whole_number(cell, 99), {field.path: field for field in fields_of(kind)}
    if number and not number.value:
        return None
    if piece.bare and (number or re.fullmatch(r"1?d\d+", cells.simple(cell))):
        return {piece.bare: cells.value_of(cell, fields[piece.bare], {}).value}
    if cells.simple(cell) in cells.YES or (number and number.value == 1):
        if piece.takes_yes or has_figures:
            return {}
    elif has_figures and not number:
        return {"name": cells.value_of(cell, fields["name"], {}).value}
    ways = ["a number"] if piece.bare else []
    if piece.takes_yes:
        ways.append("yes or no")
    ways += [f"its {next(iter(piece.figures.values()))[0]} too"] if piece.figures and not piece.bare else []
    raise Malformed(
        f"The catalogue has no {kind.noun} called {cells.quoted(cell)}. Name one, or give {' or '.join(ways)}."
    )
