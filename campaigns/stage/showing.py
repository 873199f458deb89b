"""What is shown over the party's place, and so what the stage has on top.

`Campaign.shown` is a short pile of `kind:key`. A scene replaces the last, and a page or a shop lies over it. An open
fight covers the pile, except for what has been shown since it began, which comes after `OVER_THE_FIGHT`.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.dispatch import Signal
from django.urls import reverse

from campaigns.acts import kinds as act_kinds
from campaigns.acts.commands import summon
from campaigns.models import Campaign, Member
from campaigns.stage.kinds import KINDS, Showable
from rules.common.setup import Document
from rules.engine.errors import Stale

OVER_THE_FIGHT = "fight:open"
MAX_SHOWN = 6
was_shown = Signal()
"""Sent with `campaign`, `kind` and `key`, within the act that puts something on the stage."""


class OnStage(NamedTuple):
    kind: Showable
    key: str
    title: str

    @property
    def entry(self) -> str:
        return f"{self.kind.name}:{self.key}"


class ShownKind(act_kinds.RecordKind):
    name = "shown"

    def read(self, campaign: Campaign, keys: Collection[str]) -> Mapping[str, Document]:
        return {self.name: {"shown": campaign.shown}}

    def write(self, by: Member, documents: Mapping[str, Document | None]) -> None:
        by.campaign.shown = (documents[self.name] or {}).get("shown", [])
        call_screens(by)

    def name_of(self, campaign: Campaign, key: str) -> str:
        return "What is on the stage"


SHOWN = act_kinds.register(ShownKind())


def _found(campaign: Campaign, entry: str) -> OnStage | None:
    name, _, key = entry.partition(":")
    if not (kind := KINDS.get(name)):
        return None
    title = campaign.memory.get(("on stage", entry), kind.inputs, lambda: kind.title_on_stage(campaign, key))
    return OnStage(kind, key, title) if title else None


def layers(campaign: Campaign) -> list[OnStage]:
    """All that is on the stage and still exists, the top last."""
    entries = [campaign.stage, *campaign.shown]
    if OVER_THE_FIGHT not in entries:
        entries.append(OVER_THE_FIGHT)
    return [found for entry in entries if (found := _found(campaign, entry))]


def on_top(campaign: Campaign) -> OnStage | None:
    return next(reversed(layers(campaign)), None)


def address_of(campaign: Campaign, top: OnStage | None) -> str:
    return top.kind.address(campaign, top.key) if top else reverse("stage-scene", args=[campaign.pk])


def address_for_latecomer(campaign: Campaign) -> str:
    """Of what the others are looking at, if anything. A fight is offered on the party's page, with Resume."""
    shown = on_top(campaign)
    return address_of(campaign, shown) if shown and shown.kind.name != "fight" else ""


def call_screens(by: Member) -> None:
    top = on_top(by.campaign)
    summon(by, address_of(by.campaign, top), top.title if top else "the stage")


def show(gm: Member, kind: str, key: str, over: Collection[str] = ()) -> None:
    """It replaces whatever is shown, except the kinds that it lies `over`, and what waits under an open fight."""
    campaign, pile = gm.campaign, gm.campaign.shown
    under, above = [], [entry for entry in pile if entry != OVER_THE_FIGHT]
    if _found(campaign, OVER_THE_FIGHT):
        cut = pile.index(OVER_THE_FIGHT) if OVER_THE_FIGHT in pile else len(pile)
        under, above = [*pile[:cut], OVER_THE_FIGHT], pile[cut + 1 :]
    kept = [entry for entry in above if entry.partition(":")[0] in over][-1:]
    _set(campaign, [*under, *kept, f"{kind}:{key}"])
    was_shown.send(Campaign, campaign=campaign, kind=kind, key=key)
    call_screens(gm)


def uncover_place(campaign: Campaign, key: str) -> None:
    """Those who aren't in an open fight can be brought to a place meanwhile."""
    _set(campaign, [OVER_THE_FIGHT, f"place:{key}"] if _found(campaign, OVER_THE_FIGHT) else [])
    was_shown.send(Campaign, campaign=campaign, kind="place", key=key)


def uncover_fight(campaign: Campaign) -> None:
    """A fight that begins or goes on comes to the top. What was shown last waits under it."""
    pile = campaign.shown
    if OVER_THE_FIGHT in pile:
        _set(campaign, [one for one in pile[pile.index(OVER_THE_FIGHT) + 1 :] if not one.startswith("place:")])


def return_to_fight(gm: Member) -> None:
    """Take off all that has been shown during the open fight."""
    pile = gm.campaign.shown
    if OVER_THE_FIGHT in pile:
        _set(gm.campaign, pile[: pile.index(OVER_THE_FIGHT)])
    call_screens(gm)


def take_off(gm: Member, entry: str) -> None:
    """It names what goes, so that a second tap doesn't take off what was under it."""
    campaign, top = gm.campaign, on_top(gm.campaign)
    if not top or top.entry != entry or entry == OVER_THE_FIGHT or entry not in campaign.shown:
        raise Stale("That is no longer on the stage.")
    campaign.act.entitle(f"“{top.title}” leaves the stage")
    pile = campaign.shown[: max(place for place, one in enumerate(campaign.shown) if one == entry)]
    _set(campaign, pile[:-1] if pile[-1:] == [OVER_THE_FIGHT] else pile)
    call_screens(gm)


def _set(campaign: Campaign, pile: list[str]) -> None:
    campaign.act.changed(SHOWN, SHOWN.name, {"shown": campaign.shown}, {"shown": pile})
    campaign.shown = pile
