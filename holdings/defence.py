"""Defending a holding: building its encounter, and applying the fight's outcome to it."""

from collections import Counter

from msgspec.structs import replace

from campaigns.models import Campaign, Member
from characters import ledger
from characters.belongings.moving import move
from characters.belongings.names import CatalogueNames
from characters.ledger import PARTY, WORLD
from encounters import roster
from encounters.models import Encounter
from encounters.plans import Plan
from holdings import records
from holdings.grounds import with_fortifications
from holdings.models import Defence, StoredRecord
from holdings.treasury import LOSSES
from play.fights.foes import foe_entrant
from play.fights.resolver import state_of
from play.models import Fight
from rules.common.documents import plain, typed
from rules.common.entries import Foe
from rules.common.holdings.all_records import AllRecords
from rules.common.holdings.records import Asset, Component, Record
from rules.common.holdings.walls import holding_all
from rules.common.setup import Entrant
from rules.common.wording import counted
from rules.engine.errors import Illegal, Unreadable
from rules.engine.maps import BattleMap

OPEN_GROUND = Plan(BattleMap(26, 17), party_at=(6, 8), foes_at=(22, 8))


def _stored(campaign: Campaign, holding: Record) -> StoredRecord:
    records.store(campaign, holding)
    return campaign.records.get(slug=holding.id)


def map_encounter_of(campaign: Campaign, holding: Record) -> Encounter:
    """The encounter that holds a holding's ground, for the builder to edit and the party to visit."""
    stored = _stored(campaign, holding)
    if not (ground := stored.standing_ground):
        components = [one for one in records.of_kind(campaign, Component) if one.at == holding.id]
        plan = replace(OPEN_GROUND, map=holding_all(OPEN_GROUND.map, components))
        stored.ground = ground = campaign.encounters.create(name=holding.name, stored_plan=plain(plan))
        stored.save()
    return ground


def _garrison(campaign: Campaign, all_records: AllRecords, holding: Record) -> list[tuple[Asset, Entrant]]:
    soldiers = []
    for asset in (asset for asset in all_records.all(Asset) if asset.at == holding.id and asset.fights_as):
        if stored := campaign.catalogue.filter(kind=Foe.kind, slug=asset.fights_as).first():
            foe = replace(typed(stored.document, Foe), name=asset.name[:56], traits=())
            soldier = replace(foe_entrant(foe), side="party")
            soldiers += [(asset, soldier)] * asset.count
    return soldiers


def defend(gm: Member, all_records: AllRecords, holding: Record) -> Encounter:
    campaign = gm.campaign
    if not all_records.can_defend(holding.id):
        raise Illegal(f"The party has no commission to defend {holding.name}.")
    stored = _stored(campaign, holding)
    components = [component for component in all_records.all(Component) if component.at == holding.id]
    plan = with_fortifications(ground.plan if (ground := stored.standing_ground) else OPEN_GROUND, components)
    soldiers = _garrison(campaign, all_records, holding)
    manned = roster.with_added(plan, [soldier for _, soldier in soldiers])
    garrison = {
        entrant.id: asset.id
        for entrant, (asset, _) in zip(manned.entrants[len(plan.entrants) :], soldiers, strict=True)
    }
    encounter = campaign.encounters.create(name=f"{holding.name} under attack", stored_plan=plain(manned))
    stored.defences.create(encounter=encounter, garrison=garrison)
    return encounter


def last_fight(defence: Defence) -> Fight | None:
    return defence.encounter.fights.select_related("head").first()


def count_dead(defence: Defence) -> Counter[str]:
    """How many of each asset the fight killed."""
    if not (fight := last_fight(defence)):
        return Counter()
    try:
        first, last = (state_of(fight, revision).board for revision in (fight.revisions.first(), fight.head))
    except Unreadable:
        return Counter()
    system, entered = fight.campaign.system, last.fighters | last.departed
    return Counter(
        asset for id, asset in defence.garrison.items() if id in entered and system.fate(first, last, id).died
    )


def apply_outcome(
    gm: Member,
    defence: Defence,
    marks: dict[Component, int],
    dead: dict[Asset, int],
    plunder: int,
    loot: int,
    items: str,
) -> None:
    campaign, cause = gm.campaign, defence.encounter.name
    if (fight := last_fight(defence)) and fight.is_open:
        raise Illegal("The fight isn't over yet.")
    campaign.act.entitle(f"“{cause}”: the cost is counted")
    for component, more in marks.items():
        struck = replace(component, marks=min(component.marks + more, component.integrity))
        how = "is destroyed" if struck.marks == struck.integrity else f"takes {counted(more, 'mark')}"
        records.save(campaign, struck, f"{component.name} {how}.", cause)
    for asset, lost in dead.items():
        records.save(campaign, replace(asset, count=asset.count - lost), f"{asset.name}: {lost} lost.", cause)
        ledger.enter(campaign, [ledger.Line(LOSSES, WORLD, f"Lost in: {cause}", 0, asset.name, lost)])
    move(campaign, WORLD, PARTY, loot, CatalogueNames(campaign).things_in(items), f"Loot from: {cause}")
    move(campaign, PARTY, WORLD, plunder, reason=f"Plundered in: {cause}")
    records.add_to_chronicle(campaign, defence.holding.record, f"{cause} is over.", gm.name)
    defence.outcome = campaign.act.saved()
    defence.save()
