"""Sneaking as it is shown: its buttons, and for the GM who would notice whom."""

from math import dist
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaigns.live.fragments import joined, remembered, render
from campaigns.live.screens import Regions, on_screens
from campaigns.models import Member
from places import cards, hiding_checks, walkers
from places.noticing import Look, Sighting, sightings, standing_foes
from places.panels import VisitPanel
from places.seeing import with_senses
from places.visit import Visit
from rules.engine.events import Line
from rules.engine.geometry import square_at
from rules.engine.maps import Point
from rules.engine.odds import percent

MOST_LINES, MOST_ROWS = 60, 8
_REASONS = {
    "out of sight": "it is too dark, or fogged",
    "in plain sight": "in plain sight",
    "too close": "too close to miss",
    "carrying a light": "the light gives them away",
    "unaware": "unaware",
    "kept hidden": "hidden by you",
}


class Row(NamedTuple):
    notices: bool
    words: str
    why: str
    line: Line | None


def _row(watcher: str, other: str, look: Look) -> Row:
    words = f"{watcher} {'sees' if look.notices else 'misses'} {other}"
    if look.check:
        return Row(look.notices, words, f"{percent(look.check.chance)} to stay unseen", look.check.line)
    return Row(look.notices, words, _REASONS[look.reason], None)


def _rows(visit: Visit, found: list[Sighting]) -> list[Row]:
    """That the party sees a foe in plain sight goes without saying."""
    rows = []
    for one in found:
        foe, character = visit.residents[one.foe].name, visit.characters[one.piece].name
        rows.append(_row(foe, character, one.by_foe))
        if one.by_character.reason != "in plain sight":
            rows.append(_row(character, foe, one.by_character))
    return sorted(rows, key=lambda row: (not row.line, not row.notices))


def noticing_card(visit: Visit, member: Member, point: Point) -> SafeString | None:
    if not member.is_gm:
        return None
    square = square_at(point)
    foes = [one for one in standing_foes(visit) if square in one.squares]
    ids = {one.id for one in foes} | {piece for piece in visit.characters if visit.state.party[piece].at == square}
    rows = _rows(visit, [one for one in sightings(visit) if one.foe in ids or one.piece in ids]) if ids else []
    odds = [
        (character.name, percent(hiding_checks.sneak_past(visit, piece, foe, in_shadow=False).chance))
        for foe in foes[:1]
        for piece, character in visit.characters.items()
        if walkers.can_walk(character)
    ]
    if not (rows or odds):
        return None
    return render("places/cards/noticing.html", {"rows": rows[:MOST_ROWS], "more": len(rows[MOST_ROWS:]), "odds": odds})


def sneaking_card(visit: Visit, member: Member, point: Point) -> SafeString:
    square, party = square_at(point), visit.state.party
    return joined(
        remembered(
            visit.campaign,
            "places/cards/sneaking.html",
            piece=piece,
            is_sneaking=party[piece].is_sneaking,
            has_light=visit.plan.lighting.is_dark and with_senses(visit, party)[piece].light > 0,
            offers_everyone=member.is_gm and len(visit.characters) > 1,
        )
        for piece, one in visit.characters.items()
        if party[piece].at == square and walkers.can_move(member, one) and walkers.can_walk(one)
    )


def _drawing_order(sighting: Sighting) -> tuple[bool, str, str]:
    """A step mustn't shuffle the lines, or all of them would be pushed again."""
    return not sighting.is_sneaking, sighting.foe, sighting.piece


def _sight_lines(visit: Visit) -> list[SafeString]:
    """From each foe to everyone who sneaks in its view, with the odds, and to the nearest of the rest."""
    in_view = [one for one in sightings(visit) if one.by_foe.reason != "out of sight"]
    in_view.sort(key=lambda one: dist(visit.residents[one.foe].at, visit.state.party[one.piece].at), reverse=True)
    nearest = {one.foe: one for one in in_view if not one.is_sneaking}
    found = sorted([*(one for one in in_view if one.is_sneaking), *nearest.values()], key=_drawing_order)
    return [
        remembered(
            visit.campaign,
            "places/sight_line.jinja",
            start=visit.residents[one.foe].at,
            end=visit.state.party[one.piece].at,
            notices=one.foe_notices,
            odds=percent(one.by_foe.check.chance) if one.by_foe.check else "",
        )
        for one in found[:MOST_LINES]
    ]


@on_screens("place")
class SneakingPanel(VisitPanel):
    def shared(self, gm: bool) -> Regions:
        return {"layer-noticing": joined(_sight_lines(self.visit))} if gm else {}

    def private(self, member: Member) -> Regions:
        if member.is_gm or not member.can_play or member.watched_by:
            return {}
        party = self.visit.state.party
        own = [party[one.piece] for one in walkers.own_characters(self.visit, member) if walkers.can_walk(one)]
        button = {"is_offered": bool(own), "is_sneaking": any(one.is_sneaking for one in own)}
        return {"place-sneak": self.recall("places/sneak_button.html", **button)}


# Straight after the token that they are about.
cards.MAKERS[1:1] = [sneaking_card, noticing_card]
