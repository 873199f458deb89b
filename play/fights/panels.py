"""What fights put on the live pages: the table, the big screen, and the way back to an open fight."""

import logging
import time
from collections.abc import Set
from typing import Any

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from msgspec.structs import replace

from campaigns.live.fragments import joined
from campaigns.live.screens import BIG_SCREEN, Panel, Regions, on_screens
from campaigns.log.tail import Tail
from campaigns.models import Campaign, Member
from characters import roster
from play import prompts
from play.fights.lookup import find_fight
from play.fights.resolver import ALL_FOES, FightResolver
from play.fights.summary import summary
from play.maps import drawing, fog
from play.maps.map_pictures import VisibleArea
from play.models import Fight
from play.resolver import loading
from rules.common.scene import Card
from rules.engine.errors import Unreadable

PING_SECONDS = 4
logger = logging.getLogger(__name__)


@on_screens("home", "seats", "sheet", "journal")
class OpenFights(Panel):
    def shared(self, gm: bool) -> Regions:
        return {
            "fights": self.render(
                "play/resume.html", fights=self.campaign.fights.filter(is_open=True).only("name", "campaign")
            )
        }


class Stage(Panel):
    """What the table and the big screen both show of a fight."""

    def open(self, fight: Fight) -> None:
        self.fight, self.resolver = fight, FightResolver(fight)
        self.tail = Tail(self.campaign, fight.log_start, fight.topic)

    def stage(self, gm: bool, portraits: dict[str, str]) -> Regions:
        fight, live, controllers = self.fight, self.resolver.live, self.resolver.controllers
        with loading():
            scene = self.resolver.system.scene(live.board, gm)
        # Players learn whose turn it is among the foes, but not which of several have a choice to make.
        is_turn = len(live.prompts) == 1 and not (live.prompts[0].question and live.prompts[0].question.sealed)
        owners = [prompt.owner for prompt in live.prompts if not prompt.question or prompt.question.is_personal]
        awaited = {owner for owner in owners if gm or is_turn or owner in controllers.characters}
        present = {piece for piece in controllers.characters if controllers.controller_id(piece) in self.here}
        piloted = {
            card.id for card in scene.cards if (gm or card.side == "party") and self.resolver.is_piloted(card.id)
        }
        tools_url = reverse("tools", args=[self.campaign.pk, fight.pk]) if gm and fight.is_open else ""
        marks = {"awaited": awaited, "present": present, "piloted": piloted}
        cards = {"scene": scene, "portraits": portraits, "gm": gm, "tools_url": tools_url, **marks}
        own = f"systems/{self.campaign.system_id}"
        order = joined([self._card(card, portraits, tools_url, marks) for card in scene.cards])
        regions = {
            "phases": self.recall(
                "play/phases.html",
                round=scene.round,
                phase=scene.phase,
                outcome=scene.outcome,
                is_open=fight.is_open,
            ),
            "order": format_html('<ol class="order">{}</ol>', order),
            "overlay": self.render([f"{own}/overlay.html", "nothing.html"], **cards) if scene.extra else SafeString(),
        }
        if fight.is_mapless:
            return regions | {"groups": self.render([f"{own}/field.html", "play/groups.html"], **cards)}
        ping = fight.ping if time.time() - fight.ping.get("at", 0) < PING_SECONDS else None
        tokens, arrows = drawing.tokens(self.campaign, scene.cards, portraits, awaited), drawing.arrows(scene)
        return regions | {
            "layer-ground": self._ground(gm, scene.open_doors),
            "layer-pieces": self.render("play/pieces.svg", tokens=tokens, arrows=arrows, ping=ping),
        }

    def fogged_picture(self) -> str:
        return reverse("fight-picture", args=[self.campaign.pk, self.fight.pk])

    def _ground(self, gm: bool, opened: frozenset[str]) -> SafeString:
        map, backdrop, picture = self.resolver.live.map, self.fight.backdrop, ""
        if backdrop and gm:
            picture = reverse("map-picture", args=[self.campaign.pk, backdrop.picture])
        elif backdrop:
            picture = f"{self.fogged_picture()}?v={VisibleArea.of(backdrop, map).version}"
        return drawing.ground(map if gm else fog.as_seen(map), opened, backdrop, picture)

    def _card(self, card: Card, portraits: dict[str, str], tools_url: str, marks: dict[str, set[str]]) -> SafeString:
        """Given only what concerns it, so that it is rendered again only when that changes."""
        own = {name: [card.id] * (card.id in ids) for name, ids in marks.items()}
        portrait = {card.id: portraits.get(card.id, "")}
        return self.recall(
            "play/order.html",
            card=replace(card, at=None, facing="N"),
            portraits=portrait,
            tools_url=tools_url,
            unmask_url=reverse("ruling", args=[self.campaign.pk, self.fight.pk, "unmask"]) if card.masked else "",
            **own,
        )


@on_screens("table")
class LiveTable(Stage):
    def __init__(self, campaign: Campaign, key: int, here: Set[int]) -> None:
        super().__init__(campaign, key, here)
        self.open(find_fight(campaign, key))
        seated = self.resolver.controllers.characters
        others = [one for one in roster.living(campaign, but=seated) if not one.is_away or one.keeper_id in here]
        known = campaign.system.sheets(self.resolver.live.board) if others else {}
        self.outside = [one for one in others if one.piece not in known]
        self.parts: dict[str, prompts.PromptPart] = {}

    def shared(self, gm: bool) -> Regions:
        portraits = {piece: character.portrait_url for piece, character in self.resolver.controllers.characters.items()}
        lines = [said.line for said in self.tail.shared(gm)[-3:]]
        regions = self.stage(gm, portraits) | {"latest": self.recall("play/latest.html", lines=lines)}
        if gm:
            regions["table-tools"] = self.render(
                "play/table_tools.html", fight=self.fight, foes_piloted=ALL_FOES in self.fight.piloted
            )
        return regions

    def private(self, member: Member) -> Regions:
        resolver, context = (
            self.resolver,
            {"fight": self.fight, "member": member, "outcome": self.resolver.live.board.outcome},
        )
        context |= self._asked(member) if self.fight.is_open else {"summary": summary(resolver, member.is_gm)}
        return self._own_links(member) | {
            "prompt": self.render("play/prompt.html", **context),
            "log": self.tail.html_for(member),
        }

    def _own_links(self, member: Member) -> Regions:
        """To the sheets of those whom this member runs. The dead give way to whoever has taken their place."""
        own = [one for one in self.resolver.controllers.characters.values() if one.controller_id == member.pk]
        if len(own) > 1:
            own = [one for one in own if not one.is_dead] or own
        links = [(one.pk, one.name) for one in own]
        return {
            id: self.recall("play/own_links.html", region=id, own=links)
            for id in ("own-dice", "own-sheets", "own-tabs")
        }

    def _asked(self, member: Member) -> dict[str, Any]:
        resolver, live, controllers = self.resolver, self.resolver.live, self.resolver.controllers
        habits = [
            piece
            for id, piece in live.board.pieces.items()
            if id in self.fight.habits and controllers.is_own(member, id)
        ]
        context = {
            "awaited": prompts.names_awaited(live, controllers),
            "habits": habits,
            "fault": resolver.fault or resolver.refusal,
            "is_idle": not live.prompts,
        }
        try:
            context["forms"] = prompts.forms_for(member, live, controllers, resolver.is_automatic, self.parts)
            context["sealed"] = prompts.sealed_answers_for(member, live, controllers, resolver.is_piloted)
        except Exception as error:
            logger.exception("A prompt of fight %s could not be laid out", self.fight.pk)
            context["fault"] = repr(error)
        return context | {"outside": [character for character in self.outside if character.keeper_id == member.pk]}


@on_screens(BIG_SCREEN)
class BigScreen(Stage):
    """It follows the campaign's latest fight. Portraits need a sign-in, so it shows emblems."""

    def admits(self, member: Member) -> bool:
        """No member, who would find the link in the picture's address, and could watch on after being removed."""
        return not member.pk

    def fogged_picture(self) -> str:
        # A link that has just been revoked has no token, and its screen is about to be closed.
        return reverse("big-screen-picture", args=[self.campaign.screen_token or "revoked"])

    def private(self, member: Member) -> Regions:
        if not (fight := self.campaign.fights.select_related("head").first()):
            return {"stage": self.render("play/big_stage.html")}
        try:
            self.open(fight)
            regions = self.stage(False, {}) | {"log": self.tail.html_for(member)}
        except Unreadable:
            return {"stage": self.render("play/big_stage.html")}
        awaited = prompts.names_awaited(self.resolver.live, self.resolver.controllers)
        return {
            "stage": self.render("play/big_stage.html", fight=fight, map=fight.map, regions=regions, awaited=awaited)
        }
