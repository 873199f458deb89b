"""What a stat block shows one member. It is built by listing, so what isn't listed can't leak."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from msgspec.structs import replace

from campaigns.live.fragments import render
from campaigns.markdown import readable
from campaigns.pictures import of_foes
from characters.abilities.listing import listed
from characters.house_rules import under_house_rules
from characters.section_text import SectionItem, items_in
from play.stat_blocks.sites import Site, Subject
from rules.common import outright
from rules.common.combat import Combatant
from rules.common.documents import value_at
from rules.common.fields import Field, Section, titled
from rules.common.setup import SHOWS, Document, Entrant
from rules.common.sides import Side
from rules.common.things import in_order
from rules.common.wording import figure, signed
from rules.registry import AnySystem


class Figure(NamedTuple):
    label: str
    words: str
    is_set: bool
    """Outright."""


class Part(NamedTuple):
    title: str
    figures: list[SectionItem]
    entries: list[SectionItem]


def _figures(system: AnySystem, sheet: Any, side: Side) -> Iterator[Figure]:
    """With the modifiers that hold whatever the board is like."""
    active = getattr(getattr(sheet, "vitals", None), "active", ())
    bearer = Combatant(id="", name="", side=side, sheet=sheet, active=active)
    for field, bare, is_set in outright.figures_of(sheet):
        value = bare + system.abilities.added_to_figure(bearer, field.path)
        yield Figure(field.label, signed(value) if (field.low or 0) < 0 else figure(value), is_set)


def _without_advice(field: Field) -> Field:
    """A choice's label may go on to give its cost, as "Skilled (3)" does, which would read here as a bonus."""
    names = [(value, label, titled(value) if isinstance(value, str) else "") for value, label in field.choices]
    return replace(
        field, choices=[(value, name if name and label.startswith(name) else label) for value, label, name in names]
    )


def _part(system: AnySystem, section: Section, sheet: Document, is_whole: bool) -> Part:
    fields = [one for one in section.fields if is_whole or value_at(sheet, one.path) not in (None, one.default)]
    items = list(items_in(system, map(_without_advice, fields), sheet))
    return Part(section.title, [one for one in items if not one.entry], [one for one in items if one.entry])


def _parts(system: AnySystem, sheet: Any, document: Document) -> Iterator[Part]:
    """The first section holds the attributes. Of the others, only what is out of the ordinary is shown."""
    for number, section in enumerate(system.creature_sections(sheet)):
        if section.key != outright.PATH:
            part = _part(system, section, document, is_whole=not number)
            if part.figures or part.entries:
                yield part


def _of_a_foe(site: Site, entrant: Entrant) -> dict[str, Any]:
    campaign, system, gm, description = site.campaign, site.campaign.system, site.member.is_gm, entrant.description
    # Its gear or the name of an ability would tell who is behind a false name.
    if entrant.alias and not gm:
        return {}
    shown: dict[str, Any] = {"text": readable(description.text, gm) if gm or description.is_told else ""}
    if gm or entrant.side == "party" or entrant.shows == "figures":
        sheet = system.sheet(entrant.sheet)
        spent = getattr(getattr(sheet, "vitals", None), "uses_spent", ())
        shown |= {
            "figures": list(_figures(system, under_house_rules(campaign, sheet, entrant.side, gm), entrant.side)),
            "parts": list(_parts(system, sheet, system.full_sheet(entrant.sheet))),
            "abilities": listed(campaign, getattr(sheet, "held_abilities", ()), gm, spent, campaign.clock),
        }
        if gm:
            carried = [one.label for one in in_order(getattr(sheet, "things", {}))]
            shown["carried"] = [*carried, f"{entrant.purse} {campaign.currency}"] if entrant.purse else carried
            shown["notes"] = description.notes
            shown["players_get"] = _players_get(entrant) if entrant.side == "foes" else ""
    return shown


def _players_get(entrant: Entrant) -> str:
    state = SHOWS[entrant.shows].lower()
    if entrant.alias:
        return f"Players know it as {entrant.alias}, and see {state}."
    return f"Players see {state}{', and the description' if entrant.description.is_told else ''}."


def stat_block(site: Site, subject: Subject, title_id: str = "", buttons: str = "") -> SafeString:
    """`buttons` is markup of the caller's own, to go beside the GM's tools."""
    member, card, character = site.member, subject.card, subject.character
    can_end = member.is_gm and subject.takes_conditions
    endable = [badge for badge in card.status.badges if badge.key and can_end]
    # Those that the GM can end have rows of their own, and needn't be tags too.
    status = replace(
        card.status,
        tags=card.status.other_tags,
        badges=tuple(badge for badge in card.status.badges if badge not in endable),
    )
    context = {
        "campaign": site.campaign,
        "where": site.where,
        "title_id": title_id,
        "buttons": buttons,
        "card": card,
        "status": status,
        "endable": endable,
        "picture": character.portrait_url if character else of_foes.address(site.campaign, card.picture),
        "sheet_url": character.get_absolute_url() if character and character.is_readable_by(member) else "",
        "acts": site.acts_on(card.id) if member.is_gm else (),
        "tools": subject if member.is_gm else None,
        **(_of_a_foe(site, subject.entrant) if subject.entrant else {}),
    }
    return render("play/stat_blocks/block.html", context)
