"""Whatever has abilities, as the editor sees it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import Http404
from msgspec.structs import replace

from campaigns.models import Member
from characters import catalogue, editing
from characters.abilities.listing import abilities_in
from characters.models import Character
from rules.common.abilities.model import Ability, Effect
from rules.common.abilities.own_condition import OwnCondition
from rules.common.abilities.sentences import Rules
from rules.common.documents import changed, plain, typed
from rules.common.entries import Carriable, Creature, Entry
from rules.common.house_entries import HouseRule
from rules.common.setup import Document
from rules.engine.errors import Illegal

_DRAUGHT = Ability(when="use", on="target", effects=(Effect("heal", amount=1),))


class AbilityHolder(NamedTuple):
    name: str
    abilities: tuple[Ability, ...]
    save: Callable[[list[Document]], object]
    """Stores all its abilities, as plain JSON."""
    note: str = ""
    """How far a change reaches."""
    lends_name: bool = False
    """Whether an ability with no name takes the holder's."""
    can_be_used: bool = False
    is_weapon: bool = False
    objections: Callable[[list[Document]], list[str]] = lambda abilities: []
    """Why the holder itself couldn't have these, sound though each is."""


def own_abilities(sheet: Any) -> tuple[Ability, ...]:
    if not hasattr(sheet, "held_abilities"):
        raise Illegal("This game has no abilities.")
    abilities: tuple[Ability, ...] = sheet.abilities
    return abilities


def of_character(gm: Member, character: Character) -> AbilityHolder:
    def save(abilities: list[Document]) -> None:
        gm.campaign.act.undate()
        editing.apply(character, {"sheet.abilities": abilities}, gm)

    return AbilityHolder(character.name, own_abilities(character.sheet), save)


def of_entry(gm: Member, entry: Entry) -> AbilityHolder:
    if (held := abilities_in(gm.campaign.system, entry)) is None:
        raise Http404
    is_creature = isinstance(entry, Creature)

    def edited(abilities: list[Document]) -> Entry:
        return typed(changed(plain(entry), {"sheet.abilities" if is_creature else "abilities": abilities}), type(entry))

    return AbilityHolder(
        entry.name,
        held,
        lambda abilities: catalogue.save(gm, edited(abilities)),
        _reach_of(entry),
        lends_name=not is_creature,
        can_be_used=_can_be_used(gm.campaign.system.abilities, entry),
        is_weapon=isinstance(entry, Carriable) and entry.is_weapon,
        objections=lambda abilities: [text for _, text in sorted(set(edited(abilities).flaws()) - set(entry.flaws()))],
    )


def _reach_of(entry: Entry) -> str:
    if isinstance(entry, Creature):
        return "Copies that are already in play keep what they have."
    if isinstance(entry, OwnCondition):
        return "Whoever has this condition has these abilities."
    if isinstance(entry, HouseRule):
        return f"Who has them: {entry.holders.lower()}."
    return "Sheets that have it are updated too. A fight in progress keeps the old ones."


def _can_be_used(rules: Rules, entry: Entry) -> bool:
    if isinstance(entry, Carriable) and replace(entry, abilities=(_DRAUGHT,)).is_consumable:
        return True
    return entry.kind in rules.used_kinds
