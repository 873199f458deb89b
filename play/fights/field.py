"""What the table and the big screen both show of a fight: the round, the cards and the map."""

import time
from collections.abc import Callable, Set
from functools import cached_property
from typing import Any, TypeVar

from django.urls import reverse
from django.utils.safestring import SafeString
from msgspec.structs import replace

from campaigns.live.fragments import system_template
from campaigns.live.screens import Panel, Regions
from campaigns.log.tail import Tail
from campaigns.models import Member
from play.fights import markers
from play.fights.lookup import look_at_fight
from play.fights.seen import seen_by
from play.maps import drawing
from play.maps.backdrop import Backdrop
from play.maps.layers import MapLayers
from play.resolver import loading
from rules.common.scene import Card, Scene

T = TypeVar("T")
PING_SECONDS = 4


class FieldPanel(Panel):
    def open(self, id: int) -> None:
        self.resolver = look_at_fight(self.campaign, id)
        self.fight = self.resolver.fight
        self.tail = Tail(self.campaign, self.fight.log_start, self.fight.topic)
        self._pieces: dict[bool, SafeString] = {}

    def _awaited(self, gm: bool) -> set[str]:
        """Players learn whose turn it is among the foes, but not which of several have a choice to make."""
        live = self.resolver.live
        prompts = [prompt for prompt in live.prompts if gm or not live.board.hides(prompt.owner)]
        is_turn = len(prompts) == 1 and not (prompts[0].question and prompts[0].question.sealed)
        owners = [prompt.owner for prompt in prompts if not prompt.question or prompt.question.is_personal]
        return {owner for owner in owners if gm or is_turn or owner in self.resolver.controllers.characters}

    def field(self, gm: bool, portraits: dict[str, str]) -> Regions:
        fight, resolver, controllers = self.fight, self.resolver, self.resolver.controllers
        present = {piece for piece in controllers.characters if controllers.controller_id(piece) in self.here}
        piloted = set(filter(resolver.is_piloted, resolver.live.board.pieces))
        # Most answers leave the board as it was, and change only who is awaited.
        source = resolver.menus.saved_board, resolver.live.map, fight.is_open, portraits, present, piloted
        scene, insides, steady = self._latest("board", gm, source, lambda: self._board(gm, portraits, present, piloted))
        awaited = self._awaited(gm)
        shown: dict[str, Any] = {"scene": scene, "awaited": awaited, "portraits": portraits, "gm": gm}
        regions = steady | {
            "order": self.render("play/order.jinja", scene=scene, awaited=awaited, insides=insides),
            "overlay": self._own("overlay", shown) if scene.extra else SafeString(),
        }
        if fight.is_mapless:
            groups = self._own("field", shown) or self.render("play/groups.jinja", insides=insides, **shown)
            return regions | {"groups": groups}
        ping = fight.ping if time.time() - fight.ping.get("at", 0) < PING_SECONDS else None
        tokens, arrows = drawing.tokens(scene.cards, portraits, awaited), drawing.arrows(scene)
        self._pieces[gm] = self.render("play/pieces.jinja", tokens=tokens, arrows=arrows, ping=ping)
        return regions

    def map_for(self, member: Member) -> Regions:
        """After `field`, which draws the tokens once for each audience."""
        if self.fight.is_mapless:
            return {}
        resolver, board, seen = self.resolver, self.resolver.live.board, seen_by(self.resolver, member)
        key = type(self).__name__, self.fight.pk
        layers = MapLayers(self.campaign, key, board.grid, self._backdrop, board.obstacles.secret_doors)
        regions = layers.for_gm(seen) if member.is_gm else layers.for_players(seen, self._picture_url)
        regions["layer-features"] = markers.draw(resolver, member, seen)
        characters = resolver.controllers.characters.items()
        own = [piece for piece, one in characters if member.pk and one.keeper_id == member.pk]
        return regions | {"layer-pieces": drawing.with_own(self._pieces[member.is_gm], own)}

    def _board(
        self, gm: bool, portraits: dict[str, str], present: Set[str], piloted: Set[str]
    ) -> tuple[Scene, dict[str, SafeString], Regions]:
        """The scene, the inside of each card, and the round."""
        with loading():
            scene = self.resolver.system.scene(self.resolver.live.board, gm)
        piloted = {card.id for card in scene.cards if card.id in piloted and (gm or card.side == "party")}
        insides = {card.id: self._card(card, gm, portraits, present, piloted) for card in scene.cards}
        round = {"round": scene.round, "phase": scene.phase, "outcome": scene.outcome, "is_open": self.fight.is_open}
        return scene, insides, {"phases": self.recall("play/phases.html", **round)}

    def _own(self, name: str, shown: dict[str, Any]) -> SafeString:
        return self.render(system_template(self.campaign.system_id, name), **shown)

    def _card(
        self, card: Card, gm: bool, portraits: dict[str, str], present: Set[str], piloted: Set[str]
    ) -> SafeString:
        """Given only what concerns it, so that it is rendered again only when that changes."""
        return self.recall(
            "play/card.jinja",
            card=replace(card, at=None, facing="N"),
            portrait=portraits.get(card.id, ""),
            is_present=card.id in present,
            is_piloted=card.id in piloted,
            overruled_in=self.fight.pk if gm and self.fight.is_open else None,
        )

    def picture_url(self) -> str:
        return reverse("fight-picture", args=[self.campaign.pk, self.fight.pk])

    @cached_property
    def _backdrop(self) -> Backdrop | None:
        return self.fight.backdrop

    @cached_property
    def _picture_url(self) -> str:
        return self.picture_url() if self._backdrop else ""

    def _latest(self, name: str, gm: bool, source: object, work_out: Callable[[], T]) -> T:
        return self.campaign.memory.latest((name, type(self).__name__, self.fight.pk, gm), source, work_out)
