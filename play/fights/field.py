"""What the table and the big screen both show of a fight: the round, the cards and the map."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence, Set
from functools import cached_property, partial
from typing import Any, TypeVar

from django.urls import reverse
from django.utils.safestring import SafeString
from msgspec.structs import replace

from campaigns.live.fragments import system_template
from campaigns.live.screens import Panel, Regions
from campaigns.log.tail import Tail
from campaigns.models import Member, Role
from campaigns.pictures import of_foes
from play.fights import highlights, markers
from play.fights.lookup import look_at_fight
from play.fights.party_sight import as_seen
from play.fights.seen import bystanders, own_pieces, seen_by, sight_of
from play.maps import drawing, marks
from play.maps.backdrop import Backdrop
from play.maps.layers import MapLayers
from play.maps.lookout import Sight
from play.resolver import loading
from rules.common.scene import Card, Scene
from rules.engine.footprints import footprint

T = TypeVar("T")


def _without_unseen_friends(scene: Scene, sight: Sight, own: list[str]) -> Scene:
    """They keep their cards, and lose their tokens."""
    cards = [
        replace(card, at=None)
        if card.side == "party" and card.at and not (card.id in own or sight.sees_any(footprint(card.at, card.size)))
        else card
        for card in scene.cards
    ]
    return replace(scene, cards=cards)


class FieldPanel(Panel):
    is_by_link = False
    """Whether it is watched by the big screen's link, with no sign-in."""

    def open(self, id: int) -> None:
        self.resolver = look_at_fight(self.campaign, id)
        self.fight = self.resolver.fight
        self.tail = Tail(self.campaign, self.fight.log_start, self.fight.topic)
        self._pieces: dict[bool, SafeString] = {}
        self.cards: dict[bool, Sequence[Card]] = {}
        self._readings: dict[bool, highlights.Reading] = {}

    def _awaited(self, gm: bool) -> set[str]:
        """Players learn whose turn it is among the foes, but not which of several have a choice to make."""
        live = self.resolver.live
        prompts = [prompt for prompt in live.prompts if gm or not live.board.hides(prompt.owner)]
        is_turn = len(prompts) == 1 and not (prompts[0].question and prompts[0].question.sealed)
        owners = [prompt.owner for prompt in prompts if not prompt.question or prompt.question.is_personal]
        return {owner for owner in owners if gm or is_turn or owner in self.resolver.controllers.characters}

    def field(self, gm: bool, portraits: dict[str, str], viewer: Member | None = None) -> Regions:
        """With a `viewer`, by their own sight."""
        fight, resolver, controllers = self.fight, self.resolver, self.resolver.controllers
        present = {piece for piece in controllers.characters if controllers.controller_id(piece) in self.here}
        piloted = set(filter(resolver.is_piloted, resolver.live.board.pieces))
        # Most answers leave the board as it was, and change only who is awaited.
        source = resolver.menus.saved_board, resolver.live.map, fight.is_open, portraits, present, piloted
        link = self.campaign.screen_token if self.is_by_link else None
        sight = sight_of(resolver, viewer or Member(role=Role.GM if gm else Role.SPECTATOR))
        own = sight if viewer else None
        scene, insides, steady = self._latest(
            ("board", viewer and viewer.pk),
            gm,
            (source, own, link),
            lambda: self._board(gm, portraits, present, piloted, own),
        )
        if not viewer:
            self.cards[gm] = scene.cards
        awaited, portraits = self._awaited(gm), portraits | self._pictures(scene.cards)
        shown: dict[str, Any] = {"scene": scene, "awaited": awaited, "portraits": portraits, "gm": gm}
        regions = steady | {
            "order": self.render("play/order.jinja", scene=scene, awaited=awaited, insides=insides),
            "overlay": self._own("overlay", shown) if scene.extra else SafeString(),
        }
        if fight.is_mapless:
            groups = self._own("field", shown) or self.render("play/groups.jinja", insides=insides, **shown)
            return regions | {"groups": groups}
        if viewer and own:
            scene = _without_unseen_friends(scene, own, own_pieces(resolver, viewer))
        cards = list(scene.cards)
        if sight and (others := bystanders(resolver, gm, sight)):
            cards, portraits = cards + others, portraits | self._pictures(others)
        tokens, arrows = drawing.tokens(cards, portraits, awaited), drawing.arrows(scene)
        hits = highlights.hits(self.reading(gm).lines, self._by_name(scene.cards))
        self._pieces[gm] = self.render("play/pieces.jinja", tokens=tokens, arrows=arrows, hits=hits)
        return regions

    def reading(self, gm: bool) -> highlights.Reading:
        """The fight's latest lines, as this audience reads them."""
        if gm not in self._readings:
            topic, memory, key = self.fight.topic, self.campaign.memory, ("reading", self.fight.pk, gm)
            entries = [entry for entry in self.tail.shared(gm) if entry.topic == topic]
            names = {one.name for one in self.resolver.live.board.fighters.values() if gm or not one.hiding}
            self._readings[gm] = memory.following(
                key, ([entry.id for entry in entries], names), partial(highlights.Reading, entries, gm, names)
            )
        return self._readings[gm]

    def _by_name(self, cards: Iterable[Card]) -> dict[str, Card]:
        """Those on the map whom a line of the log can't mistake for another."""
        fighters = self.resolver.live.board.fighters
        named = [(fighters[card.id].name, card) for card in cards if card.id in fighters]
        counts = Counter(name for name, _ in named)
        return {name: card for name, card in named if card.at and counts[name] == 1}

    def map_for(self, member: Member, portraits: dict[str, str]) -> Regions:
        """After `field`, which draws the tokens once for each audience, unless each player has their own sight."""
        if self.fight.is_mapless:
            return {}
        sight = self.resolver.live.sight
        has_own = bool(sight and sight.own_sight and not member.is_gm)
        regions = self.field(False, portraits, member) if has_own else {}
        resolver, board, seen = self.resolver, self.resolver.live.board, seen_by(self.resolver, member)
        key = type(self).__name__, self.fight.pk
        layers = MapLayers(self.campaign, key, board.grid, self._backdrop, board.obstacles.secret_doors)
        viewer = member.pk if has_own else None
        regions |= layers.for_gm(seen) if member.is_gm else layers.for_players(seen, self._picture_url, viewer)
        regions["layer-features"] = markers.draw(resolver, member, seen)
        regions["layer-marks"] = marks.layer(self.campaign, marks.Surface.of_fight(self.fight), member, seen.known)
        own = own_pieces(resolver, member)
        return regions | {"layer-pieces": drawing.with_own(self._pieces[member.is_gm], own)}

    def _board(
        self, gm: bool, portraits: dict[str, str], present: Set[str], piloted: Set[str], own: Sight | None
    ) -> tuple[Scene, dict[str, SafeString], Regions]:
        """The scene, the inside of each card, and the round."""
        live = self.resolver.live
        with loading():
            board = as_seen(live.board, live.sight, own) if own and live.sight else live.board
            scene = self.resolver.system.scene(board, gm)
        piloted = {card.id for card in scene.cards if card.id in piloted and (gm or card.side == "party")}
        portraits = portraits | self._pictures(scene.cards)
        insides = {card.id: self._card(card, gm, portraits, present, piloted) for card in scene.cards}
        round = {"round": scene.round, "phase": scene.phase, "outcome": scene.outcome, "is_open": self.fight.is_open}
        return scene, insides, {"phases": self.recall("play/phases.html", **round)}

    def _pictures(self, cards: Iterable[Card]) -> dict[str, str]:
        return of_foes.of_cards(self.campaign, cards, self.is_by_link)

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
            has_stat_block=not self.is_by_link,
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

    def _latest(self, name: Hashable, gm: bool, source: object, work_out: Callable[[], T]) -> T:
        return self.campaign.memory.latest((name, type(self).__name__, self.fight.pk, gm), source, work_out)
