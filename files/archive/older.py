"""Archives from before there were acts. Each of their edits to a sheet becomes an act that can only be read."""

from collections.abc import Mapping

from files.archive.contents import ArchivedModel
from files.archive.zip_reader import Row, damaged

EDITS_AS_ACTS = ArchivedModel("campaigns.Act", file="characters.edit")
EDITS_AS_CHANGES = ArchivedModel("campaigns.Change", file="characters.edit")


class Edits:
    """Notes what an edit may name as the archive's rows go by, under the archive's ids."""

    def __init__(self) -> None:
        self.campaign = 0
        self._names: dict[str, dict[object, object]] = {"member": {}, "character": {}, "procedure": {}}

    def note(self, label: str, rows: Mapping[int, Row]) -> None:
        name = label.partition(".")[2].lower()
        if name == "campaign":
            self.campaign = min(rows)
        elif column := {"member": "name", "character": "piece", "procedure": "is_secret"}.get(name):
            self._names[name] |= {id: row.get(column) for id, row in rows.items()}

    def _named(self, edit: Row, name: str, column: str) -> object:
        return self._names[name].get(id) if isinstance(id := edit.get(column), int) else None

    def act_of(self, edit: Row) -> Row:
        return {
            "campaign_id": self.campaign,
            "by_id": edit.get("by_id"),
            "person": self._named(edit, "member", "by_id") or "",
            "created": edit.get("created"),
            "day": 0,
            "title": edit.get("cause", ""),
            "is_secret": bool(self._named(edit, "procedure", "procedure_id")),
            "is_final": True,
        }

    def change_of(self, edit: Row) -> Row:
        if not (piece := self._named(edit, "character", "character_id")):
            raise damaged("it names a character that it doesn't hold.")
        change = {"campaign_id": self.campaign, "act_id": edit["id"], "kind": "character"}
        return change | {"record": piece, "values": edit.get("changes")}
