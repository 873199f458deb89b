"""The Rules page: the system's reference, with the campaign's house rules above it and beside it."""

from django.http import HttpRequest, HttpResponse

from campaigns.members.access import READ, for_members
from campaigns.models import Member
from campaigns.reference import reference_for
from campaigns.web.pages import page
from characters.abilities.listing import listed
from characters.house_rules import additions_of
from rules.common.comments import without_comments
from rules.common.folding import fold
from rules.common.house_entries import HouseRule
from rules.common.numbers import changed_numbers
from rules.common.wording import in_words


def _described(member: Member, rule: HouseRule) -> dict[str, object]:
    """An overruling's figures may be a foe's, so only GMs read them."""
    kept, figures = rule.overruling if member.is_gm else None, []
    for order in member.campaign.system.rulings:
        if kept and order.key == kept.tool:
            held = [(field, kept.values.get(field.path, field.default)) for field in order.fields]
            figures = [
                order.title,
                *(f"{one.label}: {in_words(value, one)}" for one, value in held if value != one.default),
            ]
    return {"rule": rule, "abilities": listed(member.campaign, rule.abilities, member.is_gm), "figures": figures}


@for_members(READ)
def reference(request: HttpRequest, member: Member) -> HttpResponse:
    campaign, system, query = member.campaign, member.campaign.system, request.GET.get("q", "")[:100]
    book, additions, words = reference_for(system.id), additions_of(campaign), fold(query).split()

    def is_wanted(*texts: str) -> bool:
        return all(word in fold(" ".join(texts if member.is_gm else map(without_comments, texts))) for word in words)

    rules = [one for one in additions.rules if member.is_gm or not one.is_secret]
    numbers = changed_numbers(system.options_type, campaign.options)
    switches = [one for one in system.switches if one.id in campaign.switches]
    house = {
        "rules": [_described(member, one) for one in rules if is_wanted(one.name, one.text, one.beside)],
        "numbers": [one for one in numbers if is_wanted(one.title, one.field.rule)],
        "switches": [one for one in switches if is_wanted(one.title, one.text, one.rule)],
        "skills": [one for one in additions.skills if is_wanted(one.name, one.text)],
    }
    chapters = [
        {
            "title": chapter.title,
            "rules": [
                (
                    rule,
                    [one for one in rules if one.beside == rule.id],
                    [one for one in numbers if one.field.rule == rule.id],
                )
                for rule in chapter.rules
            ],
        }
        for chapter in book.search(query)
    ]
    context = {"preface": book.preface, "chapters": chapters, "house": house, "has_house": any(house.values())}
    return page(request, member, "campaigns/reference.html", query=query, **context)
