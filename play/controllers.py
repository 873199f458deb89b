"""Who answers for each piece on a board."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from random import SystemRandom
from typing import Any

from django.core.exceptions import PermissionDenied
from django.dispatch import Signal
from django.http import QueryDict

from campaigns.models import Campaign, Member
from characters.models import Character
from play.prompts.menus import Menus
from rules.engine.errors import Illegal, Malformed, Stale
from rules.engine.fight_state import FightState
from rules.engine.live import Live
from rules.engine.pool import Faces
from rules.engine.prompts import Prompt

DICE = SystemRandom()
COMPLETERS: dict[type, Callable[[Campaign, Any], Any]] = {}
"""By a question's class: what adds to its answer whatever only the campaign knows."""
answered = Signal()
"""Sent by a question's class, with `member`, `board`, `question` and `answer`."""


def picks_in(posted: QueryDict) -> dict[str, dict[str, str]]:
    """By token, since each field is named for its prompt's. Ticks are put one to a line."""
    picks: dict[str, dict[str, str]] = defaultdict(dict)
    for field, values in posted.lists():
        token, _, name = field.partition(":")
        picks[token][name] = "\n".join(values)
    return picks


class Controllers:
    """Maps each piece to the member who runs it: a character's player, or else the GM."""

    def __init__(self, characters: Iterable[Character], gm_types_dice: bool = False) -> None:
        self.gm_types_dice = gm_types_dice
        self.characters = {character.piece: character for character in characters}

    def controller_id(self, owner: str) -> int | None:
        character = self.characters.get(owner)
        return character.controller_id if character else None

    def is_own(self, member: Member, owner: str) -> bool:
        runner = self.controller_id(owner)
        return runner == member.pk or (runner is None and member.is_gm)

    def rolls_by_hand(self, owner: str) -> bool:
        character = self.characters.get(owner)
        if character is None or character.is_away:
            return character is None and self.gm_types_dice
        return self.types_dice(owner) or (character.dice == Character.Dice.TAP and character.controller_id is not None)

    def must_be_asked_to_roll(self, state: FightState[Any, Any], owner: str) -> bool:
        """The tap that chooses also rolls, but not for real dice, and everyone rolls for their own life."""
        piece = state.board.pieces.get(owner)
        has_chosen = state.chose_in_round.get(owner) == state.board.round and piece is not None and piece.is_up
        owed = getattr(state.agenda[-1], "owed", None) if has_chosen and state.agenda else None
        is_at_stake = owed is not None and owed.who == owner
        return self.rolls_by_hand(owner) and (self.types_dice(owner) or is_at_stake or not has_chosen)

    def types_dice(self, owner: str) -> bool:
        return self.characters[owner].dice == Character.Dice.TYPED if owner in self.characters else self.gm_types_dice

    def check(self, member: Member, owner: str) -> None:
        if not (member.is_gm or self.is_own(member, owner)):
            raise PermissionDenied("Someone else has to answer that.")

    def answer(self, member: Member, live: Live[Any], posted: QueryDict) -> None:
        """Take one form's answers. Any that someone else has got to first are passed over."""
        tokens = set(posted.getlist("token"))
        prompts = [prompt for prompt in live.prompts if prompt.token in tokens]
        if not prompts:
            raise Stale("That has been answered already, or the GM has put something ahead of it.")
        menus, picked = Menus(live), picks_in(posted)

        for prompt in prompts:
            self.check(member, prompt.owner)
            if prompt.question:
                question, answer = (
                    prompt.question,
                    menus.menu(prompt).read(picked[prompt.token], menus.suggested(prompt)),
                )
                if complete := COMPLETERS.get(type(question)):
                    answer = complete(member.campaign, answer)
                live.answer(prompt.token, answer)
                # A GM who stands in leaves the dice to the player, or has yet to type them in.
                if self.controller_id(prompt.owner) == member.pk:
                    live.fight.chose_in_round[prompt.owner] = live.board.round
                answered.send(type(question), member=member, board=live.board, question=question, answer=answer)
            else:
                live.roll(prompt.token, self._typed(member, prompt, posted))

    def _typed(self, member: Member, prompt: Prompt, posted: QueryDict) -> list[Faces] | None:
        """The faces of each of a prompt's rolls, or None if every box was left empty."""
        boxes = [[text.strip() for text in posted.getlist(f"{prompt.token}:{n}")] for n in range(len(prompt.rolls))]
        if not any(text for box in boxes for text in box):
            return None
        if not (member.is_gm or self.types_dice(prompt.owner)):
            dice = member.campaign.system.dice_name
            raise Illegal(f"To type in {dice}, choose “Type my own {dice}” for this character first.")
        if not all(text for box in boxes for text in box):
            raise Malformed("Fill in every die, or none to have them rolled.")
        return [roll.source.read(box) for roll, box in zip(prompt.rolls.values(), boxes, strict=True)]
