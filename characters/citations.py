"""Which house rules a line of the log rests on."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from campaigns.models import Campaign
from characters.house_rules import additions_of
from rules.common.house_entries import HouseRule
from rules.common.numbers import changed_numbers
from rules.engine.events import Citation, Event, Line


class _Citer:
    """For one audience."""

    def __init__(self, campaign: Campaign, gm: bool) -> None:
        self.by_rule: dict[str, list[Citation]] = defaultdict(list)
        self.by_ability: dict[str, list[Citation]] = defaultdict(list)
        self.rules_of_abilities = "", campaign.system.abilities.rule
        for number in changed_numbers(campaign.system.options_type, campaign.options):
            self.by_rule[number.field.rule].append(Citation(number.anchor, number.title))
        for rule in (one for one in additions_of(campaign).rules if gm or not one.is_secret):
            self.by_rule[rule.beside].append(citation := Citation(rule.anchor, rule.name))
            for standing in rule.standing:
                self.by_ability[standing.ability.name].append(citation)
        self.by_rule.pop("", None)

    def _citations(self, line: Line) -> Iterator[Citation]:
        yield from line.cites
        yield from self.by_rule.get(line.rule, ())
        for modifier in (one for row in line.working for one in row.modifiers):
            yield from self.by_ability.get(modifier.label, ())
        if line.rule in self.rules_of_abilities:
            for name, citations in self.by_ability.items():
                if name in line.text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", line.text):
                    yield from citations

    def cited(self, line: Line) -> Line:
        cites = () if line.tone == "heading" else tuple(dict.fromkeys(self._citations(line)))
        return replace(line, cites=cites) if cites else line


def with_citations(campaign: Campaign, events: Sequence[Event]) -> Sequence[Event]:
    """Each audience's line is read alone, so a foe's hidden modifier cites nothing to players."""
    if not (events and (campaign.options or additions_of(campaign).rules)):
        return events
    gm, players = _Citer(campaign, gm=True), _Citer(campaign, gm=False)
    return [
        Event(gm.cited(one.for_gm), one.for_players and players.cited(one.for_players), one.about) for one in events
    ]


def citing(event: Event, rule: HouseRule) -> Event:
    cites = (Citation(rule.anchor, rule.name),)
    for_players = event.for_players if rule.is_secret else event.for_players and replace(event.for_players, cites=cites)
    return replace(event, for_gm=replace(event.for_gm, cites=cites), for_players=for_players)
