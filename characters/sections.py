"""A character's sections, or a creature's, with their paths within the whole document."""

from collections.abc import Iterable
from typing import Any

from django.http import Http404
from msgspec.structs import replace

from characters import profile
from characters.added_skills import with_added_skills
from characters.models import Character
from rules.common.documents import value_at
from rules.common.entries import Entry
from rules.common.fields import Field, Section
from rules.common.outright import narrowed
from rules.common.setup import Document
from rules.registry import AnySystem


def under(prefix: str, fields: Iterable[Field]) -> list[Field]:
    return [replace(field, path=f"{prefix}.{field.path}") for field in fields]


def sheet_sections(system: AnySystem, sheet: Any) -> list[Section]:
    return [
        replace(section, rows=f"sheet.{section.rows}")
        if section.rows
        else replace(section, fields=under("sheet", map(narrowed, section.fields)))
        for section in system.sections(sheet)
    ]


def creature_sections(system: AnySystem, sheet: Any, kind: type[Entry]) -> list[Section]:
    return [replace(one, fields=under("sheet", one.fields)) for one in system.creature_sections(sheet, kind)]


def sections_of(character: Character) -> list[Section]:
    campaign, sheet = character.campaign, character.sheet
    own = with_added_skills(campaign, sheet, sheet_sections(campaign.system, sheet))
    return [profile.IDENTITY, *own, *profile.SECTIONS]


def find_section(character: Character, key: str) -> Section:
    for section in sections_of(character):
        if section.key == key:
            return section
    raise Http404


def is_gear_slot(field: Field, character: Character) -> bool:
    return any(field.path == f"sheet.{slot.path}" for slot in character.campaign.system.gear.slots.values())


def is_gms_alone(field: Field, character: Character) -> bool:
    """A player fills a gear slot from what the character holds, unless the campaign's gear is free."""
    is_settled = field.settled or (is_gear_slot(field, character) and not character.campaign.free_gear)
    return field.gm_only or (is_settled and not character.stage)


def entry_fields(system: AnySystem, document: Document) -> list[Field]:
    """The fields in which a document holds copies of catalogue entries."""
    fields: list[Field] = []
    for section in sheet_sections(system, system.sheet(document["sheet"])):
        held = [field for field in section.fields if field.kind == "entry"]
        rows = value_at(document, section.rows) or {} if section.rows else {}
        fields += [field for row in rows for field in under(f"{section.rows}.{row}", held)] if section.rows else held
    return fields
