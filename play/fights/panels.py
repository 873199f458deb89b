"""What fights put on the live pages: the table, the big screen, and the way back to an open fight."""

from collections.abc import Set
from functools import cached_property

from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.live.fragments import joined
from campaigns.live.screens import BIG_SCREEN, Panel, Regions, on_screens
from campaigns.memory import writes_to_columns
from campaigns.models import Campaign, Member
from campaigns.stage import STAGE, pictures, showing
from characters import roster
from characters.belongings.loot_panel import LootPanel
from characters.models import Character
from play.captions import captions
from play.fights import acts, highlights, loot, remembered
from play.fights.field import FieldPanel
from play.fights.on_stage import FightOnStage
from play.fights.piloting import ALL_FOES
from play.fights.prompt_region import PromptRegion, names_awaited
from play.fights.seen import own_pieces
from play.fights.summary import summary
from play.latest_lines import latest_lines
from play.models import Fight
from play.own_figures import own_figures
from rules.engine.errors import Unreadable


@on_screens("home", "seats")
class OpenFightsPanel(Panel):
    def shared(self, gm: bool) -> Regions:
        return {"fights": self.recall("play/resume.html", fights=remembered.open_fights(self.campaign))}


@on_screens("table")
class TablePanel(FieldPanel):
    def __init__(self, campaign: Campaign, key: int, here: Set[int]) -> None:
        super().__init__(campaign, key, here)
        self.open(key)
        self.outside = self._outside()

    def _outside(self) -> list[Character]:
        """The characters of those who are here that have never been in this fight, and could join it."""
        board = self.resolver.live.board

        def could_join(one: Character) -> bool:
            has_been_in = one.piece in board.fighters or one.piece in board.departed
            return one.keeper_id in self.here and not (has_been_in or one.stage or one.is_retired)

        return [one for one in roster.matching(self.campaign, could_join) if not one.is_dead]

    @cached_property
    def _portraits(self) -> dict[str, str]:
        return {piece: character.portrait_url for piece, character in self.resolver.controllers.characters.items()}

    def shared(self, gm: bool) -> Regions:
        regions = self.field(gm, self._portraits) | {"latest": latest_lines(self.tail, gm)}
        if gm:
            regions["table-tools"] = self.render(
                "play/table_tools.jinja", fight=self.fight, foes_piloted=ALL_FOES in self.fight.piloted
            )
        return regions

    def private(self, member: Member) -> Regions:
        regions = self.map_for(member, self._portraits) | self._own_links(member)
        if not member.is_gm:
            own = own_pieces(self.resolver, member)
            regions |= own_figures(member, [card for card in self.cards[False] if card.id in own])
        regions["highlights"] = self._highlights(member)
        return regions | {"prompt": self._prompt(member), "log": self.tail.html_for(member)}

    def _highlights(self, member: Member) -> SafeString:
        fighters = self.resolver.live.board.fighters
        own = sorted(fighters[id].name for id in own_pieces(self.resolver, member) if id in fighters)
        moments = self.reading(member.is_gm).moments_of(set(own)) if own else []

        def draw() -> SafeString:
            found = [highlights.highlight(lines, set(own)) for lines in moments]
            return joined(self.recall("play/highlight.jinja", highlight=one, own=own) for one in found)

        return self._latest(("highlights", member.pk), member.is_gm, (own, moments), draw)

    @cached_property
    def _prompt_region(self) -> PromptRegion:
        return PromptRegion(self.resolver)

    def _prompt(self, member: Member) -> SafeString:
        if self.fight.is_open:
            return self._prompt_region.html_for(member, [one for one in self.outside if one.keeper_id == member.pk])
        outcome, summed_up = self.resolver.live.board.outcome, summary(self.resolver, member.is_gm)
        return self.render("play/fight_over.html", fight=self.fight, outcome=outcome, summary=summed_up)

    def _own_links(self, member: Member) -> Regions:
        """To the dice settings of those whom this member runs. The dead give way to whoever has taken their place."""
        own = [one for one in self.resolver.controllers.characters.values() if one.controller_id == member.pk]
        if len(own) > 1:
            own = [one for one in own if not one.is_dead] or own
        links = [(one.pk, one.name) for one in own]

        def draw() -> Regions:
            return {"own-dice": self.recall("play/own_links.html", own=links)}

        return self.campaign.memory.latest(("own links", self.fight.pk, member.pk), links, draw)


@on_screens("table")
class FightsLootPanel(LootPanel):
    inputs = LootPanel.inputs | writes_to_columns(Fight, "is_open", "act")

    def private(self, member: Member) -> Regions:
        fight = remembered.fight(self.campaign, self.key)
        if fight is None or fight.is_open:
            return {"loot": SafeString()}
        if pile := loot.pile_for(member, fight):
            return {"loot": self.markup(member, [pile], at_the_table=True)}
        return {"loot": self.markup(member, [], can_search=member.is_gm, fight_id=fight.pk)}


@on_screens(BIG_SCREEN)
class BigScreenPanel(FieldPanel):
    """It shows the top of the stage. Characters' portraits need a sign-in, so it shows emblems."""

    is_by_link = True

    def admits(self, member: Member) -> bool:
        """No member, who would find the link in the picture's address, and could watch on after being removed."""
        return not member.pk

    def picture_url(self) -> str:
        # A link that has just been revoked has no token, and its screen is about to be closed.
        return reverse("big-screen-picture", args=[self.campaign.screen_token or "revoked"])

    def private(self, member: Member) -> Regions:
        top = showing.on_top(self.campaign)
        if top and not isinstance(top.kind, FightOnStage):
            drawn = pictures.for_big_screen(member, top.kind.draw(member, top.key))
            is_whole = top.kind.name == "place"
            return {
                "stage": drawn
                if is_whole
                else self.render("play/big_stage.html", shown=drawn, captions=captions(self.campaign))
            }
        if not (id := remembered.open_fights(self.campaign)[0][0] if top else self._finished_fight()):
            return {"stage": self.render("play/big_stage.html")}
        try:
            self.open(id)
            regions = self.field(False, {}) | self.map_for(member, {}) | {"log": self.tail.html_for(member)}
        except Unreadable:
            return {"stage": self.render("play/big_stage.html")}
        awaited = names_awaited(self.resolver)
        return {"stage": self.render("play/big_stage.html", fight=self.fight, regions=regions, awaited=awaited)}

    def _finished_fight(self) -> int | None:
        """The last one stays on an empty stage, unless something else has been on since."""
        changes = self.campaign.changes.filter(kind__in=(acts.KIND, STAGE.name, showing.SHOWN.name))
        last = changes.filter(act__is_taken_back=False).values_list("kind", flat=True).last()
        return self.campaign.fights.values_list("pk", flat=True).first() if last in (None, acts.KIND) else None
