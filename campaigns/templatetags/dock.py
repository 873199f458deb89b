"""The bar that every page of a campaign has."""

from django import template

from campaigns.dock.tabs import Tab, tabs_for

register = template.Library()


@register.simple_tag(takes_context=True)
def dock_tabs(context: template.Context) -> list[tuple[Tab, bool]]:
    """Each with whether this page has it built in."""
    screen = context["screen"].partition(":")[0]
    return [(tab, screen in tab.built_into) for tab in tabs_for(context["member"])]
