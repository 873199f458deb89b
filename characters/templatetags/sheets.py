"""Template tags for a character's sheet."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from characters.abilities.listing import listed_by_entry
from rules.common.entries import Entry

register = template.Library()


@register.inclusion_tag("characters/part.html", takes_context=True)
def part(context: template.Context, key: str) -> dict[str, Any]:
    """A section of the sheet, and the place in which its form opens."""
    section = context["sections"].get(key)
    return (
        {"key": key, "section": section, "html": context["regions"].get(f"part-{key}")}
        | {name: context[name] for name in ("campaign", "character")}
        | {"can_edit": key in context["editable"]}
    )


@register.inclusion_tag("characters/abilities/rows.html", takes_context=True)
def abilities_of(context: template.Context, entry: Entry | None) -> dict[str, Any]:
    """What a thing does, in sentences."""
    by_id = listed_by_entry(context["campaign"], [entry] if entry else [], context["member"].is_gm)
    return {"rows": next(iter(by_id.values()), [])}


@register.simple_tag(takes_context=True)
def opens(context: template.Context, order: str, **initial: str) -> SafeString:
    """The attributes of a button that opens one of this character's procedures."""
    character = context["character"]
    url = reverse("character-procedure", args=[character.campaign_id, character.pk, order])
    return format_html('type="button" hx-get="{}?{}" hx-target="#dialog-body"', url, urlencode(initial))


@register.simple_tag(takes_context=True)
def opens_check(context: template.Context, skill: str = "", rival: str = "", **options: str) -> SafeString:
    """The same for the form of a check. `options` fill the system's own fields."""
    character = context["character"]
    query = {"who": character.piece, "skill": skill, "rival": rival}
    query |= {f"option-{name}": value for name, value in options.items()}
    url = reverse("ask-check", args=[character.campaign_id], query={key: one for key, one in query.items() if one})
    return format_html('type="button" hx-get="{}" hx-target="#dialog-body"', url)
