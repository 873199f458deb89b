"""Keeping other changes away from a character whose Trauma Check, or the like, is waiting between fights."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from campaigns.models import Campaign
from characters.models import Character
from characters.setups import NOWHERE
from rules.common.consequences import refuse_if_owed
from rules.engine.errors import Unreadable
from rules.engine.steps import Step


def refuse_while_pending(campaign: Campaign, characters: Iterable[Character], order: Step[Any] | None = None) -> None:
    if pieces := {character.piece for character in characters}:
        for state in campaign.procedures.filter(is_open=True).values_list("state", flat=True):
            # One that can't be read will never be rolled, and mustn't hold everyone up.
            with suppress(Unreadable):
                refuse_if_owed(campaign.system.codec.load(bytes(state), NOWHERE), pieces, order)
