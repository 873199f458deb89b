"""The last lines of the log, as every live screen shows them."""

from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet
from django.utils.safestring import SafeString

from campaigns.live.fragments import Feed
from campaigns.log import for_audience, line_of, rendered, whispered_to
from campaigns.models import Campaign, LogEntry, Member
from campaigns.prepared import prepared, prepared_values
from rules.engine.events import Line

RECENT = 60
_MOST_REMEMBERED = 10_000
_NOTHING_YET = SafeString(
    '<ol class="log"><li class="line quiet">Nothing has happened yet. Rolls and fights are written here.</li></ol>'
)


class Said(NamedTuple):
    """An entry as one audience reads it."""

    pk: int
    line: Line
    html: SafeString


_SAID: dict[tuple[str, bool], Said] = {}


def _standing(campaign_id: int, after: int, fight: str) -> QuerySet[LogEntry]:
    """A fight's log leaves out those of other fights."""
    entries = LogEntry.objects.filter(campaign=campaign_id, undone=False, pk__gt=after).order_by("-pk")
    return entries.filter(Q(topic=fight) | ~Q(topic__startswith="fight")) if fight else entries


def _keys(campaign_id: int, after: int, fight: str = "") -> Any:
    is_open = ExpressionWrapper(Q(for_players__isnull=False), BooleanField())
    rows = _standing(campaign_id, after, fight).annotate(is_open=is_open)
    return rows.values_list("key", "pk", "sender_id", "recipient_id", "between_players", "is_open")[: RECENT * 4]


_keys_of_all = prepared_values(lambda id, after: _keys(id, after))
_keys_of_fight = prepared_values(_keys)
_between = prepared(lambda id, first, last: LogEntry.objects.filter(campaign=id, pk__gte=first, pk__lte=last))


def _hears(member: Member, pk: int, sender: int, recipient: int | None, between_players: bool) -> bool:
    """`whispered_to`, for a row that is at hand."""
    if member.pk not in (sender, recipient):
        return member.is_gm and not recipient
    return not between_players or (member.device is not None and pk > member.device.whispers_after)


class Tail:
    """The end of the log for each member. An entry that stands never changes, so only its key is read again."""

    def __init__(self, campaign: Campaign, after: int = 0, fight: str = "") -> None:
        self.campaign, self._about = campaign, (campaign.pk, after, fight)
        self._shared: dict[bool, list[Said]] = {}
        self._entries: dict[int, LogEntry] = {}
        self._rows = _keys_of_fight(*self._about) if fight else _keys_of_all(campaign.pk, after)
        self._is_cut = len(self._rows) == RECENT * 4

    def _said(self, keys: list[tuple[str, int]], gm: bool) -> list[Said]:
        found = [_SAID.get((key, gm)) for key, _ in keys]
        missing = [pk for (_, pk), said in zip(keys, found, strict=True) if said is None]
        if unread := [pk for pk in missing if pk not in self._entries]:
            is_a_run = max(unread) - min(unread) < RECENT * 4
            entries = (
                _between(self.campaign.pk, min(unread), max(unread))
                if is_a_run
                else self.campaign.log.filter(pk__in=unread)
            )
            self._entries |= {entry.pk: entry for entry in entries}
        if len(_SAID) > _MOST_REMEMBERED:
            _SAID.clear()
        for entry in filter(None, map(self._entries.get, missing)):
            # It may have been undone since its key was read, and must be remembered as it stands.
            entry.undone = False
            _SAID[entry.key, gm] = said = Said(entry.pk, line_of(entry, gm), rendered(entry, gm))
            found.append(said)
        return sorted(filter(None, found), key=itemgetter(0))

    def shared(self, gm: bool) -> list[Said]:
        if gm not in self._shared:
            keys = [(key, pk) for key, pk, sender, *_, is_open in self._rows if sender is None and (gm or is_open)][
                :RECENT
            ]
            if len(keys) < RECENT and self._is_cut:
                # Mostly secrets and whispers. A short list would betray that.
                readable = _standing(*self._about) & for_audience(self.campaign, gm)
                keys = list(readable.values_list("key", "pk")[:RECENT])
            self._shared[gm] = self._said(keys, gm)
        return self._shared[gm]

    def html_for(self, member: Member) -> SafeString:
        # Looking through a player's eyes doesn't open their whispers to other players.
        listeners = [member, member.watched_by or member]
        shared = self.shared(member.is_gm)
        if self._is_cut and (len(shared) < RECENT or shared[0].pk < self._rows[-1][1]):
            # The list reaches back beyond the rows at hand. A whisper that went missing would betray the secrets since.
            whispers = _standing(*self._about).filter(*map(whispered_to, listeners))
            heard = list(whispers.values_list("key", "pk")[:RECENT])
        else:
            heard = [
                (key, pk)
                for key, pk, sender, recipient, between_players, _ in self._rows
                if sender and all(_hears(one, pk, sender, recipient, between_players) for one in listeners)
            ]
        lines = sorted(shared + self._said(heard, member.is_gm), key=lambda said: said.pk)
        return Feed.of("log-lines", "log", [said.html for said in lines], RECENT) if lines else _NOTHING_YET
