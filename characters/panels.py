"""The live panels of the party and of a sheet."""

from collections.abc import Set
from functools import cached_property
from typing import Any

from django.shortcuts import get_object_or_404
from django.template import TemplateDoesNotExist
from django.template.loader import select_template
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.dock.tabs import Tab, add_tab
from campaigns.live import fragments
from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.memory import writes_to
from campaigns.models import Campaign, Member, Page
from characters import profile, roster
from characters.abilities.listing import listed_on_sheet
from characters.added_skills import listed_skills
from characters.belongings.handling import fight_of
from characters.belongings.listing import list_belongings
from characters.house_rules import under_house_rules
from characters.models import CatalogueEntry, Character
from characters.own_orders import own_orders
from characters.section_text import listed
from characters.sections import sections_of
from characters.setups import party_state
from rules.common.documents import value_at
from rules.common.fields import Section

_LISTED = "characters/parts/listed.html"


def _has_sheets(member: Member) -> bool:
    return member.can_play and not member.watched_by


add_tab(Tab("party", "Party", "helm", 20, "characters/party_pane.html", screen="party", built_into=("home", "table")))
add_tab(
    Tab("sheet", "Sheet", "shield", 30, route="own-sheet", screen="sheet", built_into=("sheet",), is_for=_has_sheets)
)


@on_screens("home")
class ClockPanel(Panel):
    inputs = frozenset[str]()

    def shared(self, gm: bool) -> Regions:
        return {"clock": self.render("characters/clock.html")}


@on_screens("home", "party")
class PartyPanel(Panel):
    inputs = writes_to(Character)

    def __init__(self, campaign: Campaign, key: int, here: Set[int]) -> None:
        super().__init__(campaign, key, here)
        self.characters = roster.matching(campaign, lambda character: True)
        self.groups = {character.pk: _group_of(character) for character in self.characters}
        self.names: dict[int | None, str] = dict(campaign.members.values_list("pk", "name"))
        self._cards: dict[tuple[int, bool, bool], SafeString] = {}

    def private(self, member: Member) -> Regions:
        groups: dict[str, list[Character]] = {"party": [], "drafts": [], "dead": [], "retired": []}
        for character in sorted(self.characters, key=lambda character: character.player_id != member.pk):
            if (group := self.groups[character.pk]) in ("party", "dead") or character.is_owned_by(member):
                groups[group].append(character)
        context = {
            "has_one": any(one.player_id == member.pk for one in groups["party"] + groups["drafts"]),
            "drafts": [(one, self.names.get(one.player_id)) for one in groups["drafts"]],
            "retired": groups["retired"],
            **{key: fragments.joined(self._card(one, member) for one in groups[key]) for key in ("party", "dead")},
        }
        return {"party": self.render("characters/party.html", member=member, **context)}

    def _card(self, character: Character, member: Member) -> SafeString:
        """Rendered again only if something on it has changed."""
        is_own, is_readable, campaign = (
            character.player_id == member.pk,
            character.is_readable_by(member),
            self.campaign,
        )
        if (view := (character.pk, is_own, is_readable)) not in self._cards:
            people = {
                name: self.names.get(getattr(character, f"{name}_id")) for name in ("player", "kept_for", "lent_to")
            }
            clock = campaign.clock if value_at(character.document, "sheet.vitals.active") else 0
            key = "party card", view, people, character.document, character.is_away, clock
            context = {"character": character, "is_own": is_own, "is_readable": is_readable, **people}
            self._cards[view] = fragments.cached(
                (key, campaign.pk, campaign.system_id, campaign.switches, campaign.currency),
                lambda: self.render("characters/card.jinja", **context),
            )
        return self._cards[view]


def _group_of(character: Character) -> str:
    if character.stage:
        return "drafts"
    if character.is_retired:
        return "retired"
    return "dead" if character.is_dead else "party"


@on_screens("sheet")
class SheetPanel(Panel):
    inputs = writes_to(Character, CatalogueEntry, Page)

    def __init__(self, campaign: Campaign, key: int, here: Set[int]) -> None:
        super().__init__(campaign, key, here)
        self.character = get_object_or_404(campaign.characters.select_related("player", "lent_to"), pk=key)

    @cached_property
    def offered(self) -> set[str]:
        return {order.key for order in own_orders(self.character)}

    def admits(self, member: Member) -> bool:
        return self.character.is_readable_by(member)

    def private(self, member: Member) -> Regions:
        character, system = self.character, self.campaign.system
        ruled = under_house_rules(self.campaign, character.sheet, "party", member.is_gm)
        context = {
            "campaign": self.campaign,
            "member": member,
            "character": character,
            "profile": character.profile,
            "sheet": character.sheet,
            "status": character.status,
            "is_owner": character.is_owned_by(member),
            "can_edit": character.is_editable_by(member),
            "can_roll": character.is_editable_by(member) and not (character.is_dead or character.is_retired),
            "problems": [text for _, text in system.problems(character.sheet)],
            "things": list_belongings(system, character.sheet),
            "fight": fight_of(character),
            **system.display(ruled, tuple(self.campaign.switches)),
            "offered": self.offered,
        }
        if system.economy.goods:
            board = party_state(self.campaign, [character]).board
            context["statement"] = system.economy.statement(board, character.piece)
        sections = [
            one for one in sections_of(character) if one is not profile.PRIVATE or character.is_owned_by(member)
        ]
        parts = {f"part-{section.key}": self._part(section, context) for section in sections}
        if (added := listed_skills(self.campaign, character.sheet)) and (
            key := f"part-{system.checks.training_section}"
        ) in parts:
            parts[key] += self.render("characters/added_skills.html", **context, added=added)
        return parts | {"special-abilities": self._abilities(member)}

    def _abilities(self, member: Member) -> SafeString:
        character = self.character
        can_edit = member.is_gm and hasattr(character.sheet, "held_abilities")
        url = reverse("character-abilities", args=[self.campaign.pk, character.pk]) if can_edit else ""
        rows = listed_on_sheet(self.campaign, character.sheet, member.is_gm)
        return self.render("characters/abilities/panel.html", rows=rows, edit_url=url)

    def _part(self, section: Section, context: dict[str, Any]) -> SafeString:
        system = self.campaign.system
        try:
            template = select_template(
                [f"systems/{system.id}/parts/{section.key}.html", f"characters/parts/{section.key}.html"]
            )
        except TemplateDoesNotExist:
            return self.render(_LISTED, **context | listed(system, section, self.character.document))
        # A part that comes to nothing at all is given no card.
        return SafeString(template.render(context).strip())
