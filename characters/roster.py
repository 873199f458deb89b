"""Who is in the party."""

from collections.abc import Callable
from itertools import chain, count

from django.core.exceptions import PermissionDenied
from django.dispatch import Signal
from django.shortcuts import get_object_or_404
from msgspec.structs import replace

from campaigns import bulk
from campaigns.acts.kinds import KINDS
from campaigns.memory import attached, writes_to
from campaigns.models import Campaign, Member
from characters.models import Character
from characters.profile import Profile
from rules.common.documents import plain
from rules.common.setup import Document, Entrant
from rules.engine.errors import Illegal

MAX_CHARACTERS = 200
KIND = "character"
"""Of record, among the acts."""
REVIEW = "review"
"""The last stage of making one."""
_KEY, _CHARACTERS = "characters", writes_to(Character)

joined = Signal()
"""Sent with `character` and `by` when a new character is whole."""


def party_sheets(campaign: Campaign, but: Character | None = None) -> list[Document]:
    """The sheets of those with whom a new character starts level."""
    others = [one for one in _known(campaign) if _is_active(one) and not (but and one.pk == but.pk)]
    return [one.document["sheet"] for one in others]


def new_character(
    by: Member, player: Member | None, name: str, emblem: str, sheet: Document, stage: str = ""
) -> Character:
    campaign = by.campaign
    document = {
        "profile": plain(Profile(name, emblem)),
        "sheet": campaign.system.newcomer(sheet, campaign.options, party_sheets(campaign)),
    }
    character = create_character(campaign, player, document, stage)
    if not stage:
        join(by, character)
    return character


def join(by: Member, character: Character) -> None:
    joined.send(Character, character=character, by=by)
    character.refresh_from_db(fields=["document"])


def create_character(campaign: Campaign, player: Member | None, document: Document, stage: str = "") -> Character:
    if campaign.characters.count() >= MAX_CHARACTERS:
        raise Illegal(f"This campaign has reached its limit of {MAX_CHARACTERS} characters.")
    character = Character.objects.create(campaign=campaign, player=player, document=document, stage=stage)
    if not stage:
        record_joining(character)
    return character


def record_change(character: Character, before: Document, after: Document) -> None:
    character.campaign.act.changed(KINDS[KIND], character.piece, before, after)


def record_joining(character: Character) -> None:
    """Nothing is recorded of the half-made, so any coin that they have comes into the game now."""
    character.campaign.act.suggest(f"{character.name} joins the party")
    before = {"standing": "half-made", "profile": {"purse": 0}}
    record_change(character, before, {"standing": "active", "profile": {"purse": character.profile.purse}})


def unused_name(campaign: Campaign, name: str) -> str:
    """A name that no other character has, since two players may take the same ready-made one."""
    taken = {character.name for character in campaign.characters.filter(is_retired=False)}
    names = chain([name], (f"{name[:30]} {number}" for number in count(2)))
    return next(name for name in names if name not in taken)


def _is_active(character: Character) -> bool:
    return not (character.stage or character.is_retired)


def _known(campaign: Campaign) -> list[Character]:
    return campaign.memory.get(_KEY, _CHARACTERS, lambda: list(Character.objects.filter(campaign=campaign.pk)))


def matching(campaign: Campaign, wanted: Callable[[Character], bool]) -> list[Character]:
    """From the campaign's memory. `wanted` may look at a character's columns, but not at its sheet."""
    return [attached(character, campaign) for character in _known(campaign) if wanted(character)]


def save_document(character: Character) -> None:
    def with_this_document(known: list[Character]) -> list[Character]:
        place = [one.id for one in known].index(character.id)
        (revised := attached(known[place], None)).document = character.document
        return [*known[:place], revised, *known[place + 1 :]]

    with character.campaign.memory.revising(_KEY, with_this_document):
        bulk.update(Character, "document", [(character.document, character.pk)])


def living(campaign: Campaign) -> list[Character]:
    """Everyone who could take part in something, whether or not their player is here."""
    return [one for one in matching(campaign, _is_active) if not one.is_dead]


def entrant_for(character: Character) -> Entrant:
    return Entrant(
        character.piece, character.name, "party", character.document["sheet"], emblem=character.profile.emblem
    )


def entrant_with_purse(character: Character) -> Entrant:
    profile = character.profile
    return replace(entrant_for(character), purse=profile.purse)


def readable(member: Member, id: int) -> Character:
    character = get_object_or_404(member.campaign.characters.select_related("player", "lent_to"), pk=id)
    if not character.is_readable_by(member):
        raise PermissionDenied("Only its player and the GM can read this sheet.")
    return character


def editable(member: Member, id: int) -> Character:
    character = readable(member, id)
    if not character.is_editable_by(member):
        raise PermissionDenied("Players can change only their own characters.")
    return character


def owned(member: Member, id: int) -> Character:
    character = readable(member, id)
    if not character.is_owned_by(member):
        raise PermissionDenied("Only its own player and the GM can do that.")
    return character
