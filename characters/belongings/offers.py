"""What a higher app offers to do with a character's thing, such as selling it."""

from collections.abc import Callable
from typing import NamedTuple

from campaigns.models import Member
from characters.models import Character
from rules.common.things import Thing


class Offer(NamedTuple):
    label: str
    url: str
    """Of a dialog."""


offerers: list[Callable[[Member, Character], Callable[[Thing], list[Offer]]]] = []


def offers_for(member: Member, character: Character, thing: Thing) -> list[Offer]:
    return [offer for offerer in offerers for offer in offerer(member, character)(thing)]
