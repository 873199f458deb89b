"""A fight as acts change it: begun, ended or reopened. Its key is that of the act which began it."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.dispatch import receiver

from campaigns.acts.kinds import RecordKind, register
from campaigns.acts.taking_back import taken_back
from campaigns.acts.values import WHOLE, overlap
from campaigns.models import Act, Campaign, Change, Member
from characters.act_kind import CHARACTER
from characters.belongings.holders import HOLDER
from characters.belongings.loot import KEY_PREFIX
from characters.editing import fight_paths
from play.fights import acts, history, loot
from play.fights.resolver import state_of
from play.models import Fight
from rules.common.setup import Document


def _fight(campaign: Campaign, key: str) -> Fight:
    return campaign.fights.select_related("head").get(act__key=key)


def _is_end(change: Change) -> bool:
    return WHOLE not in change.values and not change.values["is_open"][1]


class FightKind(RecordKind):
    name = acts.KIND

    def read(self, campaign: Campaign, keys: Collection[str]) -> Mapping[str, Document]:
        found = campaign.fights.filter(act__key__in=keys).values_list("act__key", "is_open")
        return {key: {"is_open": is_open} for key, is_open in found}

    def before_writing(self, by: Member, documents: Mapping[str, Document | None]) -> None:
        """A fight that was never to be is deleted first, so that it holds nobody's sheet."""
        campaign = by.campaign
        for fight in [_fight(campaign, key) for key, document in documents.items() if document is None]:
            campaign.log.filter(topic=fight.topic).update(undone=True, topic="fight", mark=0)
            if campaign.summons.get("url") == fight.get_absolute_url():
                campaign.summons = {}
            fight.is_open = False
            acts.call_screens(fight, with_summary=False)
            fight.delete()

    def write(self, by: Member, documents: Mapping[str, Document | None]) -> None:
        """Rewind to before the move that ended or reopened it."""
        for fight in [_fight(by.campaign, key) for key, document in documents.items() if document]:
            revision = fight.head
            while revision and revision.parent and bool(state_of(fight, revision.parent).agenda) == fight.is_open:
                revision = revision.parent
            history.rewind(by, fight, revision.pk if revision else None)

    def name_of(self, campaign: Campaign, key: str) -> str:
        return f"“{_fight(campaign, key)}”"

    def dependents(self, campaign: Campaign, changes: list[Change]) -> Iterable[Act]:
        """A fight goes on only with its characters as it left them, and nothing taken from its loot."""
        for end in changes:
            if WHOLE in end.values:
                yield from loot.acts_on_the_pile(_fight(campaign, end.record), after=end.pk)
            elif _is_end(end):
                fight = _fight(campaign, end.record)
                yield from acts.aftermath_of(fight)
                fighters = {character.piece: character for character in fight.characters.all()}
                since = campaign.changes.filter(kind=CHARACTER.name, record__in=fighters, pk__gt=end.pk)
                for change in since.exclude(act=fight.act).select_related("act"):
                    if "standing" in change.values or fight_paths(fighters[change.record], change.values):
                        yield change.act
                yield from campaign.acts.filter(fights__characters__piece__in=fighters, pk__gt=end.act_id)

    def spared(self, campaign: Campaign, changes: list[Change]) -> Iterable[Change]:
        """A pile that the GM has worked on outlasts the end that filled it, as it does a reopening."""
        for end in filter(_is_end, changes):
            if loot.is_edited(fight := _fight(campaign, end.record), after=end.pk):
                yield from campaign.changes.filter(act=end.act_id, kind=HOLDER.name, record=loot.key_of(fight))

    def objection_to_acts(self, by: Member, acts: Collection[Act]) -> str:
        """Otherwise a player could buy armor, wear it through a fight, and have the price back."""
        if by.is_gm:
            return ""
        campaign = by.campaign
        slots = [f"sheet.{slot.path}" for slot in campaign.system.gear.slots.values()]
        for change in campaign.changes.filter(kind=CHARACTER.name, act__in=acts):
            if any(overlap(path, slot) for path in change.values for slot in slots):
                since = campaign.fights.filter(characters__piece=change.record, act__gt=change.act_id, is_open=False)
                if since.exists():
                    return "That gear has been through a fight since, so only the GM can take it back."
        return ""


FIGHT = register(FightKind())


@receiver(taken_back)
def settle_the_piles(campaign: Campaign, acts: list[int], **kwargs: Any) -> None:
    """Bring a pile that was spared into line with what has become of its fight."""
    changes = campaign.changes.filter(kind=FIGHT.name, act__in=acts).order_by("-pk")
    for key, first in dict(changes.values_list("record", "pk")).items():
        if not (fight := campaign.fights.filter(act__key=key).first()):
            campaign.holders.filter(key=KEY_PREFIX + key).delete()
        elif fight.is_open:
            loot.withdraw(fight)
        elif loot.is_edited(fight, after=first):
            loot.offer_at_the_end(fight, state_of(fight, fight.head).board)
