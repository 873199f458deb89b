"""Projects and repairs: what the party does with its money."""

from msgspec.structs import replace

from campaigns.models import Member
from characters import sheet_locks
from characters.belongings import holders
from characters.belongings.moving import move
from characters.ledger import PARTY, WORLD
from characters.models import Character
from holdings import records
from play.models import Procedure
from play.procedures import procedures
from rules.common.holdings import structures
from rules.common.holdings.all_records import AllRecords
from rules.common.holdings.records import Component, Project
from rules.engine.errors import Illegal, Stale


def may_spend(member: Member, all_records: AllRecords) -> bool:
    return member.is_gm or all_records.charter.players_decide


def start_project(member: Member, all_records: AllRecords, project: Project) -> None:
    if project.status != "proposed":
        raise Stale(f"That project is {project.status} already.")
    if project.at and not all_records.can_defend(project.at):
        raise Illegal("The party can build only in its Stronghold and in settlements that it governs.")
    home = all_records.stronghold
    if project.adds == "facility" and project.at == home.id:
        building = [one for one in all_records.all(Project) if one.status == "under way" and one.at == home.id]
        used = all_records.spaces_used(home.id) + sum(one.adds == "facility" and not one.spaces for one in building)
        if used >= home.spaces + project.spaces:
            raise Illegal(f"{home.name} has no usable space free for another facility. Make one usable first.")
    if project.cost:
        move(member.campaign, PARTY, WORLD, project.cost, reason=f"Project: {project.name}")
    records.save(member.campaign, replace(project, status="under way"), f"Work begins on {project.name}.", member.name)


def begin_repair(
    member: Member, worker: Character, component: Component, mark: int, cost: int, brace: int
) -> Procedure:
    """Begin the check that repairs or reinforces a component (HO-14, HO-15).

    The materials are paid for when the roll is made, so work that is called off costs nothing.
    """
    campaign, title = member.campaign, f"{'Reinforcing' if brace else 'Repairing'} {component.name}"
    structures.check_mendable(component, bool(brace))
    sheet_locks.refuse_in_a_fight(campaign, "starting the work", [worker])
    if cost > (coins := holders.party(campaign).coins):
        raise Illegal(f"The party's purse holds {coins:,} {campaign.currency}, which is {cost - coins:,} short.")
    sequel = {"component": component.id, "brace": brace, "worker": worker.name, "cost": cost}
    step = campaign.system.economy.work(worker.piece, mark)
    tapped = worker.piece if worker.controller_id == member.pk else ""
    return procedures.begin(member, title, step, [worker], tapped, sequel=sequel)


def finish_repair(procedure: Procedure, passed: bool) -> None:
    campaign, brace = procedure.campaign, procedure.sequel["brace"]
    campaign.act.entitle(f"{procedure}: {procedure.sequel['worker']} {'succeeds' if passed else 'fails'}")
    component = records.load_records(campaign).one(Component, procedure.sequel["component"])
    # The roll may have waited while the component was destroyed or mended by someone else.
    if not component or structures.is_destroyed(component) or not (brace or component.marks):
        return
    if cost := procedure.sequel.get("cost"):
        move(campaign, PARTY, WORLD, cost, reason=f"Materials: {procedure}")
    if passed:
        text = (
            f"{component.name} is reinforced with a d{brace}."
            if brace
            else f"{component.name} is repaired by one mark."
        )
        records.save(campaign, structures.mended(component, brace), text, procedure.sequel["worker"])
