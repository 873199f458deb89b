"""The part of the table where each member answers, or sees whom the table is waiting for."""

import logging
from functools import cached_property
from typing import Any

from django.utils.safestring import SafeString

from campaigns.live.fragments import joined, remembered
from campaigns.live.jinja import url
from campaigns.models import Member
from characters.models import Character
from play.fights.resolver import FightResolver
from play.prompts.forms import PromptForms
from rules.engine.prompts import Prompt

logger = logging.getLogger(__name__)


def forms_of(resolver: FightResolver) -> PromptForms:
    ids = resolver.campaign.pk, resolver.fight.pk
    return PromptForms(
        resolver.campaign, resolver.menus, resolver.controllers, url("answer", *ids), url("prompt-parts", *ids)
    )


def names_awaited(resolver: FightResolver) -> list[str]:
    """Who the table is waiting for. Foes go under "the GM", since which of them has a choice is a secret."""
    pieces, controller_id = resolver.live.board.pieces, resolver.controllers.controller_id
    owners = (prompt.owner for prompt in resolver.live.prompts)
    return list(dict.fromkeys(pieces[id].name if controller_id(id) and id in pieces else "the GM" for id in owners))


class PromptRegion:
    """Of an open fight, for one rendering. Someone with nothing to answer gets only markup that is cached."""

    def __init__(self, resolver: FightResolver) -> None:
        self.resolver, self.fight, self.live = resolver, resolver.fight, resolver.live
        self.forms, self.awaited = forms_of(resolver), names_awaited(resolver)
        self._is_decided = bool(self.live.board.outcome)

    @cached_property
    def _asked(self) -> list[Prompt]:
        return [prompt for prompt in self.live.prompts if not self.resolver.is_automatic(prompt)]

    def _recall(self, name: str, **context: Any) -> SafeString:
        return remembered(self.resolver.campaign, f"play/prompts/{name}.jinja", fight=self.fight.pk, **context)

    def html_for(self, member: Member, outside: list[Character]) -> SafeString:
        """`outside` are the member's characters that could join the fight."""
        fault, forms, sealed = self.resolver.fault or self.resolver.refusal, [], []
        try:
            forms, sealed = self._forms(member), self._sealed(member)
        except Exception as error:
            logger.exception("A prompt of fight %s could not be laid out", self.fight.pk)
            fault = repr(error)
        return joined(filter(None, [self._stoppage(member, fault), *forms, self._notes(member, sealed, outside)]))

    def _forms(self, member: Member) -> list[SafeString]:
        own, others = self.forms.split(member, self._asked)
        stand_ins = [self.forms.stand_in(prompt) for prompt in others]
        if own:
            return [self.forms.own(member, own), self._extras(own), *stand_ins]
        return [self._recall("waiting", awaited=self.awaited), *stand_ins]

    def _extras(self, own: list[Prompt]) -> SafeString:
        first, question = own[0], own[0].question
        if question is None:
            return SafeString()
        can_stand = len(own) == 1 and first.owner not in self.fight.habits
        return self._recall(
            "extras",
            token=first.token,
            owner=first.owner,
            is_turn=question.is_turn,
            habit=question.habit if can_stand else "",
            batch=[(prompt.token, self.forms.heading_of(prompt)) for prompt in own] if len(own) > 1 else [],
        )

    def _stoppage(self, member: Member, fault: str) -> SafeString:
        if self.live.prompts and not (fault or self.fight.is_paused):
            return SafeString()
        return self._recall(
            "stoppage",
            is_gm=member.is_gm,
            is_paused=self.fight.is_paused,
            has_kept_dice=bool(self.fight.kept_dice),
            fault=fault,
            is_idle=not self.live.prompts,
        )

    def _notes(self, member: Member, sealed: list[dict[str, Any]], outside: list[Character]) -> SafeString:
        pieces, is_own = self.live.board.pieces, self.resolver.controllers.is_own
        if not (sealed or outside or self.fight.habits or self._is_decided):
            return SafeString()
        return self._recall(
            "notes",
            sealed=sealed,
            habits=[(id, pieces[id].name) for id in self.fight.habits if id in pieces and is_own(member, id)],
            outside=[(character.pk, character.name) for character in outside],
            is_decided=self._is_decided,
        )

    def _sealed(self, member: Member) -> list[dict[str, Any]]:
        """The answers that are in from this member's own side. The other side's stay sealed, from the GM too."""
        controllers, shown = self.resolver.controllers, []
        for sealed in self.live.sealed:
            owner = sealed.question.owner
            is_own = controllers.is_own(member, owner) and not self.resolver.is_piloted(owner)
            if is_own or (member.can_play and not member.is_gm and owner in controllers.characters):
                text = "(sealed from you as GM)" if member.watched_by else self.forms.menus.description(sealed)
                shown.append({"token": sealed.token, "name": self.forms.name_of(owner), "text": text, "is_own": is_own})
        return shown
