"""What the GM is asked before a fight, and after it."""

from collections.abc import Iterable, Iterator

from django.utils.safestring import SafeString

from campaigns.live.fragments import remembered
from characters.belongings import holders, loot
from characters.belongings.models import Holder
from places import prompts
from places.fights.meeting import noticed_earlier, suggestion, unanswered
from places.visit import Visit

MOST_NAMED = 3


def _names(names: Iterable[str]) -> str:
    """
    >>> _names(["Hild", "Osk", "Hild"]), _names("ABCDE")
    ('Hild and Osk', 'A, B, C and 2 more')
    """
    *first, last = listed = list(dict.fromkeys(names))
    if len(listed) > MOST_NAMED + 1:
        first, last = listed[:MOST_NAMED], f"{len(listed) - MOST_NAMED} more"
    return f"{', '.join(first)} and {last}" if first else last


def _who_has_met(visit: Visit) -> str:
    met = unanswered(visit)
    seeing = [one for one in met if one.foe_notices]
    if not (pairs := [(one.foe, one.piece) for one in seeing or met] or list(noticed_earlier(visit).items())):
        return ""
    foes = _names(visit.standing[foe].name for foe, _ in pairs)
    heroes = _names(visit.characters[piece].name for _, piece in pairs)
    if not met:
        return f"{foes} saw {heroes} go by."
    return f"{foes} can see {heroes}." if seeing else f"{heroes} can see {foes}, unnoticed."


def the_sides_meet(visit: Visit) -> Iterator[SafeString]:
    if not (words := _who_has_met(visit)):
        return
    suggested = suggestion(visit)
    yield remembered(
        visit.campaign,
        "places/fights/meeting.html",
        words=words,
        drawn_in=[one.id for one in suggested.drawn_in],
        names=_names(one.name for one in suggested.drawn_in),
        surprised=suggested.surprised or "",
    )


def last_pile(visit: Visit) -> Holder | None:
    return holders.find(visit.campaign, loot.KEY_PREFIX + key) if (key := visit.state.last_fight) else None


def loot_to_open(visit: Visit) -> Iterator[SafeString]:
    """A pile is the GM's alone until they have looked it over."""
    pile = last_pile(visit)
    if pile and not (loot.is_open(pile) or loot.is_empty(pile)):
        yield remembered(visit.campaign, "places/fights/loot_prompt.html", pile=pile.key, fight=last_fight_id(visit))


def last_fight_id(visit: Visit) -> int | None:
    key, campaign = visit.state.last_fight, visit.campaign

    def query() -> int | None:
        return campaign.fights.filter(act__key=key).values_list("pk", flat=True).first()

    return campaign.memory.latest(("last fight", visit.key), key, query) if key else None


prompts.MAKERS += [the_sides_meet, loot_to_open]
