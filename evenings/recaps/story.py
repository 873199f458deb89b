"""What happened in a span, in sentences. It is built by listing what players saw, so what isn't listed can't leak."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.db.models import Q

from campaigns import log
from campaigns.acts.values import WHOLE
from campaigns.markdown.escaping import literal
from characters import roster
from characters.belongings import loot
from characters.ledger import PARTY, WORLD
from characters.models import Character
from evenings.recaps import fights
from evenings.recaps.models import TurningPoint
from evenings.recaps.span import Span
from evenings.recaps.whereabouts import Stop, stops_in
from evenings.recaps.wording import haul, listed
from holdings import records
from holdings.quests import QUEST_PREFIX
from rules.common.holdings.records import Commission, Contact, Quest
from rules.common.setup import Document
from rules.common.wording import counted
from rules.engine.errors import Unreadable

MOST_FIGHTS, MOST_STOPS, MOST_SENTENCES = 8, 30, 12
"""The latest of each are told, so that a recap always fits a page."""
_QUEST_NEWS = {"completed": "completed", "failed": "failed", "accepted": "accepted", "declined": "turned down"}


class Passage(NamedTuple):
    change: int
    text: str
    is_fight: bool = False


class Story:
    def __init__(self, span: Span) -> None:
        self.span, self.campaign = span, span.campaign
        self.turning_points: list[TurningPoint] = []
        self._dead: set[str] = set()
        stops = stops_in(span, MOST_STOPS)
        passages = sorted([*self._journey(stops), *self._fights()])
        paragraphs = []
        for is_fight, group in groupby(passages, lambda passage: passage.is_fight):
            paragraphs.append(("\n\n" if is_fight else " ").join(passage.text for passage in group))
        endings = [" ".join(list(part)[-MOST_SENTENCES:]) for part in (self._lives(), self._dealings(), self._gains())]
        if any(endings) and any(passage.is_fight for passage in passages):
            paragraphs.append("## By the end of the evening")
        names = [stop.name for stop in stops if not stop.is_parley] or [one.fight.name for one in span.fights]
        self.title = names[-1] if names else f"Day {self.campaign.day}"
        # An evening of one fight has its name as the title already.
        self.text = "\n\n".join(filter(None, paragraphs + endings)).removeprefix(f"## {literal(self.title)}\n\n")

    def _journey(self, stops: list[Stop]) -> Iterator[Passage]:
        been: set[str] = set()
        known: set[str] = set()
        for place, stop in enumerate(stops):
            if stop.is_parley:
                yield Passage(stop.change, "Afterwards they talked with those who had yielded.")
                continue
            name = f"**{literal(stop.name)}**"
            if stop.was_there:
                text = f"The party was at {name}"
            elif not stop.is_place:
                is_first = not place and all(one.change > stop.change for one in self.span.fights)
                text = f"The evening began with {name}" if is_first else f"Then came {name}"
            elif stop.key in been:
                text = f"They went back to {name}"
            else:
                text = f"They went on to {name}" if place else f"The party came to {name}"
            been.add(stop.key)
            strangers = [one for one in stop.people if one not in known]
            known.update(strangers)
            met = f", where they met {listed(map(literal, strangers))}" if strangers else ""
            yield Passage(stop.change, f"{text}{met}.")

    def _fights(self) -> Iterator[Passage]:
        fought = self.span.fights
        if earlier := fought[:-MOST_FIGHTS]:
            names = listed(f"“{literal(self.span.fight_names[one.fight.pk])}”" for one in earlier)
            yield Passage(earlier[-1].change, f"There was fighting: {names}.")
        for fight, change in fought[-MOST_FIGHTS:]:
            try:
                text, dead = fights.account_of(fight)
            except Unreadable:
                yield Passage(change, f"There was a fight: “{literal(fight.name)}”.")
                continue
            self._dead |= dead
            parts = [f"## {literal(self.span.fight_names[fight.pk])}", text]
            if not fight.is_open:
                self.turning_points.append(point := TurningPoint(fight=fight, number=len(self.turning_points) + 1))
                parts.append(point.placeholder)
            yield Passage(change, "\n\n".join(parts), is_fight=True)

    @cached_property
    def _touched(self) -> list[tuple[Character, Document, Document]]:
        """The characters who changed, each as the span began and as it ended."""
        pieces = self.span.changes.filter(kind=roster.KIND).values("record")
        return [(one, *self.span.ends_for(one)) for one in self.campaign.characters.filter(piece__in=pieces, stage="")]

    def _lives(self) -> Iterator[str]:
        system, news = self.campaign.system, defaultdict[str, list[str]](list)
        for character, first, last in self._touched:
            was_dead, is_dead = (system.is_dead(system.sheet(one["sheet"])) for one in (first, last))
            name = literal(character.name)
            if first["standing"] != last["standing"]:
                news["{} joined the party." if last["standing"] == "active" else "{} retired."].append(name)
            if is_dead and not was_dead and character.piece not in self._dead:
                news["**{} died.**"].append(name)
            elif not is_dead and (was_dead or character.piece in self._dead):
                news["{} came back from the dead."].append(name)
        return (sentence.format(listed(names)) for sentence, names in news.items())

    def _dealings(self) -> Iterator[str]:
        """Contacts, quests and commissions."""
        new, moved = set(), set()
        for id, values in self.span.changes.filter(kind=records.KIND).values_list("record", "values").iterator():
            if WHOLE in values and values[WHOLE][0] is None:
                new.add(id)
            elif values.keys() & {"status", "is_hidden"}:
                moved.add(id)
        known = [one for one in records.load_records(self.campaign, new | moved).values() if not one.is_secret]
        if contacts := [literal(one.name) for one in known if isinstance(one, Contact)]:
            yield f"The party can now call on {listed(contacts)}."
        for one in known:
            if isinstance(one, Quest | Commission):
                verb = _QUEST_NEWS.get(one.status, "took on" if isinstance(one, Quest) else "was offered")
                yield f"The party {verb} the {one.noun} “{literal(one.name)}”."

    def _gains(self) -> Iterator[str]:
        campaign, acts = self.campaign, self.span.changes.values("act")
        pieces = list(campaign.characters.values_list("piece", flat=True))
        # Every taking is announced. What nobody took is left out, opened or not.
        is_won = Q(source__startswith=loot.KEY_PREFIX) | Q(source=WORLD, reason__startswith=QUEST_PREFIX)
        takings = campaign.ledger.filter(is_won, act__in=acts, destination__in=[PARTY, *pieces])
        coins, things = 0, Counter[str]()
        for line in takings:
            coins += line.coins
            things += Counter({line.item: line.quantity})
        if coins or things:
            yield f"They came away with {literal(haul(coins, campaign.currency, things))}."
        yield from self._awards()
        yield from self._fruits_of_quests()

    def _awards(self) -> Iterator[str]:
        """From the sheets, so that it makes no difference how an award was made, or whether it was corrected."""
        system, earners = self.campaign.system, defaultdict[str, list[str]](list)
        for character, first, last in self._touched:
            (had, _), (has, noun) = (system.awarded(system.sheet(one["sheet"])) for one in (first, last))
            if has > had:
                earners[counted(has - had, noun)].append(literal(character.name))
        for what, names in earners.items():
            yield f"{listed(names)} {'each ' if len(names) > 1 else ''}earned {what}."

    def _fruits_of_quests(self) -> Iterator[str]:
        """What a system's `quest_done` has told."""
        done = self.campaign.procedures.filter(act__in=self.span.changes.values("act"), title__startswith=QUEST_PREFIX)
        topics = [one.topic for one in done.only("campaign")]
        for entry in log.for_audience(self.campaign, gm=False).filter(topic__in=topics):
            if log.line_of(entry, gm=False).tone == "good":
                yield literal(entry.player_text)
