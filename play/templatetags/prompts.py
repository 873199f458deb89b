"""The template tag that renders a prompt's form."""

from django import template
from django.utils.safestring import SafeString

from campaigns.live.fragments import remembered
from play.prompts import PromptForm

register = template.Library()


@register.simple_tag(takes_context=True)
def prompt_form(context: template.Context, form: PromptForm) -> SafeString:
    """Render a prompt's form through the cache, since most stay the same while others are answered."""
    given = {
        "action": context["action"],
        "outlook": context.get("outlook", ""),
        "procedure": bool(context.get("procedure")),
    }
    return remembered(context["campaign"], "play/prompt_form.html", form=form, **given)
