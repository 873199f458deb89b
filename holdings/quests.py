"""Quests, commissions and succession."""

from msgspec.structs import replace

from campaigns.models import Member
from characters import roster
from characters.belongings.moving import move
from characters.belongings.names import CatalogueNames
from characters.ledger import PARTY, WORLD
from characters.models import Character
from holdings import records, revealing
from play.procedures import procedures
from rules.common.comments import without_comments
from rules.common.holdings.all_records import AllRecords, with_status
from rules.common.holdings.records import Commission, Held, Quest, Settlement
from rules.common.wording import in_a_list
from rules.engine.errors import Illegal, Stale

QUEST_PREFIX = "Quest: "
"""Of the ledger's reason and the procedure's title, by which a recap finds what a quest gave."""


def end_quest(gm: Member, quest: Quest, status: str) -> None:
    """Complete or fail a quest (HO-11). No status leads back to open, so it pays once."""
    campaign = gm.campaign
    if quest.status != "open":
        raise Stale(f"That quest is {quest.status} already.")
    paid = [hero for hero in roster.living(campaign) if hero.piece in quest.participants]
    if status == "completed" and (quest.reward or campaign.system.economy.quest_terms(quest)) and not paid:
        raise Illegal("Nobody living takes part in this quest, so nobody would be paid. Edit it first.")
    campaign.act.entitle(f"The quest “{quest.name}” is {status}")
    by_amount: dict[int, list[str]] = {}
    for hero in paid if status == "completed" else ():
        if pay := campaign.system.economy.pay(quest, hero.document["sheet"]):
            move(campaign, WORLD, hero, pay, reason=QUEST_PREFIX + quest.name)
            by_amount.setdefault(pay, []).append(hero.name)
    if status == "completed" and (things := CatalogueNames(campaign).things_in(without_comments(quest.things))):
        move(campaign, WORLD, PARTY, things=things, reason=QUEST_PREFIX + quest.name)
    payments = [_payment(names, f"{pay:,} {campaign.currency}") for pay, names in by_amount.items()]
    text = " ".join([f"The quest “{quest.name}” is {status}.", *payments])
    records.save(campaign, replace(quest, status=status), text, gm.name)
    if status == "completed":
        _follow_up(gm, quest, tuple(hero.piece for hero in paid))


def _payment(names: list[str], amount: str) -> str:
    """
    >>> _payment(["Hild"], "7 silver"), _payment(["Hild", "Osk"], "7 silver")
    ('Hild is paid 7 silver.', 'Hild and Osk are paid 7 silver each.')
    """
    return f"{in_a_list(names)} are paid {amount} each." if names[1:] else f"{names[0]} is paid {amount}."


def _follow_up(gm: Member, quest: Quest, whom: tuple[str, ...]) -> None:
    if step := gm.campaign.system.economy.quest_done(whom, quest):
        procedures.begin(gm, QUEST_PREFIX + quest.name, step, roster.living(gm.campaign))


def offers_a_settlement(all_records: AllRecords, commission: Commission) -> bool:
    return commission.status == "offered" and all_records.one(Settlement, commission.grants) is not None


def commission_warning(member: Member, all_records: AllRecords, commission: Commission) -> str:
    """What the system has against this party's taking a settlement on."""
    if not offers_a_settlement(all_records, commission):
        return ""
    party = [hero.document["sheet"] for hero in roster.living(member.campaign)]
    return member.campaign.system.economy.commission_warning(party)


def answer_commission(member: Member, all_records: AllRecords, commission: Commission, status: str) -> None:
    is_barred = status == "accepted" and member.campaign.system.economy.heeds_warning(member.campaign.switches)
    if is_barred and (why := commission_warning(member, all_records, commission)):
        raise Illegal(why)
    text, domain = f"The commission “{commission.name}” is {status}.", all_records.get(commission.grants)
    if status == "completed" and domain:
        text += f" The party governs {domain.name}."
        revealing.reveal(member, all_records, domain)
    records.save(member.campaign, with_status(commission, status), text, member.name)


def appoint_successor(gm: Member, held: Held, heir: Character) -> None:
    """Pass an office or a property to its heir (HO-6)."""
    cause = "The agreed successor" if heir.piece == held.successor else "A new claim"
    records.save(
        gm.campaign, replace(held, holder=heir.piece, successor=""), f"{held.name} passes to {heir.name}.", cause
    )
