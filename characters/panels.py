"""The live panels of the party and of a sheet."""

from collections.abc import Set
from typing import Any

from django.shortcuts import get_object_or_404
from django.template import TemplateDoesNotExist
from django.template.loader import select_template
from django.utils.safestring import SafeString

from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.models import Campaign, Member
from characters import profile
from characters.models import Character
from characters.section_text import listed
from characters.sections import sections_of
from characters.setups import party_state
from rules.common.fields import Section

_LISTED = "characters/parts/listed.html"


@on_screens("home")
class PartyPanel(Panel):
    def __init__(self, campaign: Campaign, key: int, here: Set[int]) -> None:
        super().__init__(campaign, key, here)
        self.characters = list(campaign.characters.select_related("player", "lent_to"))

    def shared(self, gm: bool) -> Regions:
        return {"clock": self.render("characters/clock.html")}

    def private(self, member: Member) -> Regions:
        groups: dict[str, list[dict[str, Any]]] = {"party": [], "drafts": [], "dead": [], "retired": []}
        for character in sorted(self.characters, key=lambda character: character.player_id != member.pk):
            group = (
                "drafts"
                if character.stage
                else "retired"
                if character.is_retired
                else "dead"
                if character.is_dead
                else "party"
            )
            if group in ("party", "dead") or character.is_owned_by(member):
                groups[group].append(self._card(character, member))
        has_one = any(card["character"].player_id == member.pk for card in groups["party"] + groups["drafts"])
        return {"party": self.render("characters/party.html", member=member, has_one=has_one, **groups)}

    def _card(self, character: Character, member: Member) -> dict[str, Any]:
        is_readable = character.is_readable_by(member)
        glance = self.campaign.system.glance(character.sheet) if is_readable else ""
        return {"character": character, "status": character.status, "is_readable": is_readable, "glance": glance}


@on_screens("sheet")
class SheetPanel(Panel):
    def __init__(self, campaign: Campaign, key: int, here: Set[int]) -> None:
        super().__init__(campaign, key, here)
        self.character = get_object_or_404(campaign.characters.select_related("player", "lent_to"), pk=key)

    def admits(self, member: Member) -> bool:
        return self.character.is_readable_by(member)

    def private(self, member: Member) -> Regions:
        character, system = self.character, self.campaign.system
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
            **system.display(character.sheet, tuple(self.campaign.switches)),
        }
        if system.economy.goods:
            board = party_state(self.campaign, [character]).board
            context["statement"] = system.economy.statement(board, character.piece)
        sections = [
            one for one in sections_of(character) if one is not profile.PRIVATE or character.is_owned_by(member)
        ]
        return {f"part-{section.key}": self._part(section, context) for section in sections}

    def _part(self, section: Section, context: dict[str, Any]) -> SafeString:
        system = self.campaign.system
        try:
            template = select_template(
                [f"systems/{system.id}/parts/{section.key}.html", f"characters/parts/{section.key}.html"]
            )
        except TemplateDoesNotExist:
            return self.render(_LISTED, **context | listed(system, section, self.character.document))
        return SafeString(template.render(context))
