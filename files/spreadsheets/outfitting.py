"""A foe's gear: named from the catalogue, or made from the figures in its row."""

import re
from collections.abc import Iterable

from files.spreadsheets import cells
from files.spreadsheets.columns import Column
from rules.common.columns import Piece
from rules.common.documents import plain, typed
from rules.common.entries import Entry
from rules.common.fields import fields_of
from rules.common.setup import Document
from rules.engine.errors import Malformed
from rules.registry import AnySystem


def key_of(name: str) -> str:
    return " ".join(name.casefold().replace("’", "'").split())


class Outfitter:
    def __init__(self, system: AnySystem, catalogue: Iterable[Entry]) -> None:
        self.system, self.named = system, {(entry.kind, key_of(entry.name)): entry for entry in catalogue}

    def gear(self, slot: Column, cell: str, figures: Document) -> Document | list[Document] | None:
        """In a list of several, the figures are those of the first."""
        names = [cell]
        if slot.field.many and (slot.field.source, key_of(cell)) not in self.named:
            names = [cell] if re.fullmatch(r"[\d,]+", cell) else cells.items_in(cell) or [""]
        made = [self._one(slot, name, {} if place else figures) for place, name in enumerate(names)]
        return [one for one in made if one] if slot.field.many else made[0]

    def _one(self, slot: Column, name: str, figures: Document) -> Document | None:
        kind = self.system.entry_type(slot.field.source)
        piece = self.system.columns.pieces.get(slot.path.removeprefix("sheet."))
        if listed := self.named.get((kind.kind, key_of(name))):
            is_as_listed = all(getattr(listed, key) == value for key, value in figures.items())
            return plain(listed) if is_as_listed else _own(slot, kind, plain(listed) | figures)
        if cells.is_blank(name) or cells.simple(name) in cells.NO:
            return _own(slot, kind, {"name": piece.name} | piece.base | figures) if piece and figures else None
        if piece is None:
            raise Malformed(f"The catalogue has no {kind.noun} called {cells.quoted(name)}.")
        said = _said(piece, kind, name, bool(figures))
        return None if said is None else _own(slot, kind, {"name": piece.name} | piece.base | said | figures)


def _said(piece: Piece, kind: type[Entry], cell: str, has_figures: bool) -> Document | None:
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
    ways = ["a number"] * bool(piece.bare) + ["yes or no"] * piece.takes_yes
    ways += [f"its {next(iter(piece.figures.values()))[0]} too"] if piece.figures and not piece.bare else []
    raise Malformed(
        f"The catalogue has no {kind.noun} called {cells.quoted(cell)}. Name one, or give {' or '.join(ways)}."
    )


def _own(slot: Column, kind: type[Entry], document: Document) -> Document:
    """With an id that no entry has, so that an edit in the catalogue leaves it alone."""
    own: Document = plain(typed(document | {"id": f"own-{slot.path.rpartition('.')[2]}"}, kind))
    return own
