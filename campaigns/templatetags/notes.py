"""People's Markdown, as one member may read it."""

from django import template
from django.utils.safestring import SafeString

from campaigns.markdown import notes_html
from campaigns.models import Member, Page

register = template.Library()


@register.simple_tag
def page_text(page: Page, member: Member) -> SafeString:
    find_pages = Page.objects.readable_by(member).addresses
    return notes_html(page.body, find_pages, with_comments=page.shows_comments_to(member), has_anchors=True)


@register.simple_tag
def notes_text(text: str, member: Member, with_comments: bool = False) -> SafeString:
    if not text:
        return SafeString()
    return notes_html(text, Page.objects.readable_by(member).addresses, with_comments=with_comments)
