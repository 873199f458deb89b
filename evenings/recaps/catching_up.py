"""What happened to a character in a span, in sum."""

from collections import Counter
from collections.abc import Iterator

from campaigns.acts.values import values_between
from characters.act_kind import CHARACTER
from characters.history import History
from characters.models import Character
from evenings.recaps.span import Span
from evenings.recaps.wording import haul, listed
from rules.common.setup import Document
from rules.common.wording import in_a_list

MOST_NAMED, _SHORT = 3, 24


def _holdings(character: Character, document: Document) -> Counter[str]:
    """With what is wielded or worn, so that drawing a sword is no loss."""
    system, counts = character.campaign.system, Counter[str]()
    for thing in system.gear.everything(system.sheet(document["sheet"])):
        counts[thing.name] += thing.count
    return counts


def _deeds(span: Span, character: Character, first: Document, last: Document) -> Iterator[str]:
    campaign = span.campaign
    own = set(character.fights.values_list("pk", flat=True))
    if fought := [f"“{span.fight_names[one.fight.pk]}”" for one in span.fights if one.fight.pk in own]:
        yield f"fought in {listed(fought, MOST_NAMED)}"
    coins = last["profile"].get("purse", 0) - first["profile"].get("purse", 0)
    had, has = _holdings(character, first), _holdings(character, last)
    if gained := haul(max(coins, 0), campaign.currency, has - had, MOST_NAMED):
        yield f"gained {gained}"
    if lost := haul(max(-coins, 0), campaign.currency, had - has, MOST_NAMED):
        yield f"parted with {lost}"


def _figures(character: Character, first: Document, last: Document) -> str:
    values = values_between(CHARACTER, first, last)
    on_the_sheet = {
        path: pair
        for path, pair in values.items()
        if path.startswith("sheet.") and not any(isinstance(one, dict) for one in pair)
    }
    rows = [row for row in History(character).rows(on_the_sheet) if row.old != row.new]
    short = [row for row in rows if max(len(row.old), len(row.new)) <= _SHORT]
    return listed((f"{row.label} {row.old} → {row.new}" for row in short), MOST_NAMED)


def in_sum(span: Span, character: Character) -> str:
    """A few sentences, or none if nothing happened to them."""
    system, (first, last) = span.campaign.system, span.ends_for(character)
    deeds = list(_deeds(span, character, first, last))
    was_dead, is_dead = (system.is_dead(system.sheet(one["sheet"])) for one in (first, last))
    if is_dead and not was_dead:
        deeds.append("died")
    figures = "" if is_dead else _figures(character, first, last)
    if not deeds:
        return f"{character.name}: {figures}." if figures else ""
    told = in_a_list(deeds, ", and ")
    return f"{character.name} {told}." + (f" {figures}." if figures else "")
