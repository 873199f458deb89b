"""Showing acts to one member."""

from django import template

from campaigns.models import Act, Member

register = template.Library()


@register.filter
def title_for(act: Act, member: Member) -> str:
    return act.title_for(member)


@register.filter
def is_offered_to(act: Act | None, member: Member) -> bool:
    return act is not None and act.is_offered_to(member)
