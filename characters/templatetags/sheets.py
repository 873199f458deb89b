"""Template tags for a character's sheet."""

from typing import Any

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from campaigns.templatetags.table import region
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


@register.simple_block_tag(takes_context=True)
def tabs(context: template.Context, content: SafeString) -> SafeString:
    """The row of tabs, over the `{% tab %}`s that it encloses."""
    shown = {"tabs": context["layout"].tabs, "panels": content, "character": context["character"]}
    return render_to_string("characters/tabs.html", shown)


@register.simple_block_tag(takes_context=True)
def tab(context: template.Context, content: SafeString, title: str) -> SafeString:
    """The parts that are shown together. The first tab is the one that a sheet opens at."""
    layout = context["layout"]
    shown = {"is_open": not layout.tabs, "key": layout.add_tab(title), "parts": content}
    return render_to_string("characters/tab.html", shown)


@register.simple_tag(takes_context=True)
def special_abilities(context: template.Context) -> str:
    """Their card, once: where the system puts it, or else at the sheet's foot."""
    layout = context["layout"]
    if layout.has_abilities:
        return ""
    layout.has_abilities = True
    return region(context, "special-abilities", "contents")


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
