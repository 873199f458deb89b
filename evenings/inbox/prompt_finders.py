"""The prompts that wait for a member: in a fight, between fights, and in a place."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from django.utils.text import Truncator

from campaigns import log
from campaigns.acts.kinds import last_changed
from campaigns.live.jinja import url
from campaigns.log import recent
from campaigns.memory import ANYTHING, writes_to, writes_to_columns
from campaigns.models import Campaign, Member
from campaigns.waiting import MOVE, REQUEST, Waiting, finds_waiting
from characters.belongings.models import Holder
from characters.models import Character
from encounters.models import Encounter
from places import prompts, visit
from places.models import Place
from play.fights import remembered
from play.fights.lookup import look_at_fight
from play.models import Fight, Procedure
from play.procedures import procedures
from play.procedures.resolver import ProcedureResolver
from play.resolver import Resolver
from rules.common.checking.offering import OfferedCheck
from rules.common.stunts.card import StuntCard
from rules.common.stunts.steps import AcceptStakes
from rules.engine.errors import Unreadable
from rules.engine.prompts import Prompt

Wording = tuple[str, str, str]
"""The text, action and kind of something that waits."""
_ROLLS = writes_to(Procedure, Character)
_PLACE = writes_to(Place, Encounter, Character, Holder) | writes_to_columns(Fight, "is_open")


def _last_public_line(campaign: Campaign, topic: str) -> datetime | None:
    """The time of a secret line would tell that there is one."""
    lines = (one for one in reversed(recent.of(campaign).entries) if one.topic == topic and one.for_players)
    line = next(lines, None) or log.for_audience(campaign, gm=False).filter(topic=topic).last()
    return line.created if line else None


def _stunt(resolver: Resolver, prompt: Prompt) -> Wording | None:
    question, pieces = prompt.question, resolver.live.board.pieces
    if isinstance(question, StuntCard):
        words = Truncator(question.text).chars(100)
        return f"{pieces[question.who].name} tries a stunt: “{words}”", "Set the stakes", REQUEST
    if isinstance(question, AcceptStakes):
        return f"The stakes are set for {pieces[question.owner].name}’s stunt.", "Decide", MOVE
    return None


def _moves(campaign: Campaign) -> list[tuple[int | None, Waiting]]:
    """Each with the id of the member who is to move, or None for the GMs."""
    moves: list[tuple[int | None, Waiting]] = []
    for id, name in remembered.open_fights(campaign):
        table = url("table", campaign.pk, id)
        try:
            resolver = look_at_fight(campaign, id)
        except Unreadable:
            resolver = None
        if not resolver or resolver.fault or not resolver.live.prompts:
            moves.append((None, Waiting(f"stopped:{id}", f"“{name}” has stopped, and needs you.", table)))
            continue
        firsts: dict[int | None, Prompt] = {}
        for prompt in resolver.live.prompts:
            mover = resolver.controllers.controller_id(prompt.owner)
            if mover not in firsts and not resolver.is_automatic(prompt):
                firsts[mover] = prompt
        since = _last_public_line(campaign, resolver.fight.topic)
        for mover, prompt in firsts.items():
            text, action, kind = _stunt(resolver, prompt) or (f"Your move in “{name}”.", "Play", MOVE)
            moves.append((mover, Waiting(f"move:{prompt.token}", text, table, action, since, kind)))
    return moves


@finds_waiting(remembered.RESOLVER)
def moves_in_fights(member: Member) -> list[Waiting]:
    moves = member.campaign.memory.get("moves awaited", remembered.RESOLVER, lambda: _moves(member.campaign))
    own = [move for who, move in moves if who == member.pk or (who is None and member.is_gm)]
    # A GM who also plays a character has one form for both.
    return list({move.url: move for move in own}.values())


def _described(resolver: ProcedureResolver, own: list[Prompt]) -> Wording:
    pieces, check = resolver.live.board.pieces, resolver.check
    asked = check.check if isinstance(check, OfferedCheck) else check
    why = f" ({asked.reason})" if asked and asked.reason else ""
    if isinstance(check, OfferedCheck):
        return f"{resolver.procedure.by.name} asks to make a check{why}.", "Answer", REQUEST
    names = ", ".join(dict.fromkeys(pieces[one.owner].name for one in own if one.owner in pieces)) or "you"
    if titles := ", ".join(dict.fromkeys(roll.title for one in own for roll in one.rolls.values())):
        return f"A roll for {names}: {titles}{why}.", "Roll", MOVE
    return f"A choice for {names}.", "Choose", MOVE


@finds_waiting(_ROLLS)
def rolls_between_fights(member: Member) -> Iterator[Waiting]:
    campaign = member.campaign
    for procedure, resolver in campaign.memory.get("rolls awaited", _ROLLS, lambda: procedures.waiting(campaign)):
        # The tray unfolds on whatever page is opened.
        tray, since = url("stage", campaign.pk), procedure.created
        if not resolver or resolver.fault:
            if member.is_gm:
                yield Waiting(f"stopped-roll:{procedure.pk}", f"“{procedure}” has stopped.", tray, since=since)
        elif own := [one for one in resolver.live.prompts if resolver.controllers.is_own(member, one.owner)]:
            text, action, kind = _stunt(resolver, own[0]) or _described(resolver, own)
            # The group's chat would learn from it that there is a secret.
            kind = "" if procedure.is_secret else kind
            yield Waiting(f"roll:{procedure.pk}:{own[0].token}", text, tray, action, since, kind)


@finds_waiting(_PLACE)
def prompts_of_the_place(member: Member) -> Iterator[Waiting]:
    campaign = member.campaign
    if not (member.is_gm and campaign.stage) or remembered.open_in_places(campaign):
        return
    here = campaign.memory.get("visit on screens", ANYTHING, lambda: visit.current_visit(campaign))
    if here and (summaries := prompts.summaries(here)):
        # The party may walk on while these wait, and that makes them no newer.
        changed = partial(last_changed, campaign, visit.KIND, here.key)
        since = campaign.memory.latest("place's prompts since", (here.key, summaries), changed)
        for text in summaries:
            yield Waiting(f"place:{text}", text, url("stage", campaign.pk), "Go there", since)
