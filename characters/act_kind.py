"""A character as acts change it: its document, and whether it is with the party."""

from collections.abc import Collection, Iterable, Mapping

from campaigns.acts.kinds import RecordKind, register
from campaigns.acts.values import is_amount, overlap
from campaigns.models import Act, Campaign, Change, Member
from characters import editing, roster, sheet_locks
from characters.history import History
from characters.models import Character
from characters.profile import PORTRAIT
from rules.common.documents import Changes, differences
from rules.common.setup import Document
from rules.engine.errors import Malformed


def _characters(campaign: Campaign, pieces: Collection[str]) -> list[Character]:
    return roster.matching(campaign, lambda character: character.piece in pieces)


def _changes(character: Character, document: Document | None) -> Changes:
    assert document
    return differences(character.document, {name: document[name] for name in character.document})


def _touches(paths: Iterable[str], part_of_the_sheet: str) -> bool:
    return any(overlap(path, f"sheet.{part_of_the_sheet}") for path in paths)


class CharacterKind(RecordKind):
    name = roster.KIND
    amounts, stacks, vital = ("profile.purse",), ("sheet.things",), ("standing",)

    def read(self, campaign: Campaign, keys: Collection[str]) -> Mapping[str, Document]:
        return {one.piece: one.document | {"standing": one.standing} for one in _characters(campaign, keys)}

    def write(self, by: Member, documents: Mapping[str, Document | None]) -> None:
        for piece, document in documents.items():
            assert document
            # Read afresh for each, since a fight that takes one's change may write the others.
            (character,) = _characters(by.campaign, [piece])
            editing.apply(character, _changes(character, document), by)
            if document["standing"] != character.standing:
                sheet_locks.refuse_in_a_fight(by.campaign, "taking them out of the party", [character])
                character.is_retired = document["standing"] == "retired"
                character.stage = roster.REVIEW if document["standing"] == "half-made" else ""
                character.save(update_fields=["is_retired", "stage"])

    def name_of(self, campaign: Campaign, key: str) -> str:
        return next((character.name for character in _characters(campaign, [key])), "Someone who has left")

    def describe(self, campaign: Campaign, key: str, values: Document) -> str:
        return History(_characters(campaign, [key])[0]).summary(values)

    def dependents(self, campaign: Campaign, changes: list[Change]) -> Iterable[Act]:
        """The wear that a thing has had since it was put on. Without it, the thing would come off whole."""
        gear = campaign.system.gear
        for change in changes:
            slots = [slot for slot in gear.slots.values() if _touches(change.values, slot.path)]
            if worn := {path for slot in slots if (path := gear.wear_path(slot))}:
                since = campaign.changes.filter(kind=self.name, record=change.record, pk__gt=change.pk)
                for later in since.filter(act__is_taken_back=False).select_related("act"):
                    if any(_touches(later.values, path) for path in worn):
                        yield later.act

    def objection(self, by: Member, key: str, document: Document | None) -> str:
        (character,) = _characters(by.campaign, [key])
        changes = _changes(character, document)
        try:
            editing.with_changes(character, changes)
        except Malformed as error:
            return f"{character.name}'s sheet can't be put back. {error}"
        if changes.get(PORTRAIT) and not by.campaign.pictures.filter(key=changes[PORTRAIT]).exists():
            return "That picture is no longer kept, so upload it again."
        held = ["things", *[slot.path for slot in by.campaign.system.gear.slots.values()]]
        is_swap = not by.is_gm and any(_touches(changes, part) for part in held)
        if is_swap and (fight := sheet_locks.by_piece(by.campaign).get(key)):
            return f"{character.name} is in “{fight.name}”. Until it ends, only the GM can take that back."
        # A gift can be taken back from anyone, and nothing else from a sheet that is another's.
        is_gift = all(is_amount(self, path.removesuffix(".count")) for path in changes)
        if not (character.is_editable_by(by) or (is_gift and document and document["standing"] == character.standing)):
            return f"That changed {character.name}'s sheet, so only the GM can take it back."
        return ""

    def broken_rules(self, campaign: Campaign, key: str, document: Document | None) -> list[str]:
        (character,) = _characters(campaign, [key])
        try:
            problems = editing.new_problems(character, _changes(character, document))
        except Malformed:
            return []
        is_leaving = character.stage or (document and document["standing"] == "half-made")
        return [] if is_leaving else [f"{character.name}: {text}" for text in problems.values()]


CHARACTER = register(CharacterKind())
