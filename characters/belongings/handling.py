"""What a member does with a character's things, and who may."""

from typing import Any

from campaigns import log
from campaigns.models import Member
from characters import editing, sheet_locks
from characters.belongings.models import Holder
from characters.belongings.moving import move, relabel_stack
from characters.ledger import WORLD
from characters.models import Character
from rules.common.documents import differences, plain
from rules.common.gear import Slot
from rules.common.things import Thing
from rules.engine.errors import Illegal


def takes_freely(member: Member, character: Character) -> bool:
    """Whether this member can give the character anything in the catalogue for nothing."""
    return member.is_gm or bool(character.stage) or member.campaign.free_gear


def fight_of(character: Character) -> str:
    """The name of the open fight that a character is in."""
    lock = sheet_locks.by_piece(character.campaign).get(character.piece)
    return lock.name if lock else ""


def refuse_in_a_fight(member: Member, character: Character) -> None:
    if not member.is_gm and (fight := fight_of(character)):
        raise Illegal(
            f"{character.name} is in “{fight}”. Swap or use a thing on their turn, or ask the GM to hand it over."
        )


def _entitle(member: Member, title: str) -> str:
    member.campaign.act.entitle(title, secret=not member.campaign.open_sheets)
    return title


def _write(member: Member, character: Character, sheet: Any, title: str) -> None:
    _entitle(member, title)
    changes = differences(character.document["sheet"], plain(sheet), "sheet.")
    editing.apply(character, changes, member)


def put_on(member: Member, character: Character, thing: Thing, slot: Slot) -> None:
    refuse_in_a_fight(member, character)
    sheet = member.campaign.system.gear.put_on(character.sheet, thing.key, slot.id)
    problems = editing.new_problems(character, {"sheet": plain(sheet)})
    if problems and not member.is_gm and not character.stage:
        raise Illegal(" ".join(problems.values()))
    _write(member, character, sheet, _doing(character, slot.verb, thing))


def take_off(member: Member, character: Character, thing: Thing, slot: Slot) -> None:
    refuse_in_a_fight(member, character)
    sheet = character.sheet
    for _ in range(thing.count):
        sheet = member.campaign.system.gear.take_off(sheet, slot.id, thing.key)
    _write(member, character, sheet, _doing(character, slot.remove, thing))


def _doing(character: Character, button: str, thing: Thing) -> str:
    """The words on a button, told of a character: "Take off" becomes "Hild takes off Mail"."""
    verb, *rest = button.lower().split()
    particle = rest[:1] if rest[:1] in (["off"], ["on"], ["up"]) else []
    verb = f"{verb[:-1]}ies" if verb.endswith(("dy", "ry")) else f"{verb}s"
    return " ".join([character.name, verb, *particle, thing.label, *rest[len(particle) :]])


def give(member: Member, character: Character, thing: Thing, slot: Slot | None, to: Character | Holder) -> None:
    if isinstance(to, Holder):
        title = f"{character.name} puts {thing.label} in the stash"
    else:
        if not member.is_gm and (fight := fight_of(to)):
            raise Illegal(f"{to.name} is in “{fight}”. Only the GM can hand them something before it ends.")
        title = f"{character.name} gives {thing.label} to {to.name}"
    member.campaign.act.entitle(title)
    _part_with(member, character, thing, slot, to, title)
    log.note(member.campaign, f"{title}.", tone="")


def drop(member: Member, character: Character, thing: Thing, slot: Slot | None) -> None:
    _part_with(member, character, thing, slot, WORLD, _entitle(member, f"{character.name} drops {thing.label}"))


def _part_with(
    member: Member, character: Character, thing: Thing, slot: Slot | None, to: Character | Holder | str, title: str
) -> None:
    refuse_in_a_fight(member, character)
    if slot:
        take_off(member, character, thing, slot)
    move(member.campaign, character, to, things=[thing], reason=title)


def add(member: Member, character: Character, thing: Thing) -> None:
    refuse_in_a_fight(member, character)
    title = _entitle(member, f"{character.name} gains {thing.label}")
    move(member.campaign, WORLD, character, things=[thing], reason=title)


def relabel(member: Member, owner: Character | Holder, thing: Thing, relabelled: Thing) -> None:
    if isinstance(owner, Character):
        refuse_in_a_fight(member, owner)
    _entitle(member, f"Changes to {owner.name}'s {thing.name}")
    relabel_stack(owner, thing, relabelled)
