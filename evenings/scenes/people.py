"""A person in a scene becoming a contact or a foe, and a person in a place becoming a scene."""

import secrets

from msgspec.structs import replace

from campaigns.models import Campaign, Member, Page
from campaigns.stage import showing
from characters import editing
from characters import roster as party
from characters.models import Character
from encounters import roster
from encounters.plans import Plan
from encounters.starting import start_fight
from evenings.scenes import cues, making
from evenings.scenes.models import HANDOUT, Scene, ScenePerson
from holdings import records, revealing
from places.visit import Visit
from play.fights import remembered
from play.fights.arrivals import bring_foe
from play.fights.foes import foe_entrant
from play.fights.lookup import open_fight
from rules.common.comments import without_comments
from rules.common.entries import Foe
from rules.common.features import Person
from rules.common.folding import fold_name
from rules.common.holdings.records import Contact
from rules.engine.errors import Illegal, Stale

CONTACTS = "contacts"
"""The rows of a sheet's section, in the systems where a character has contacts of their own."""


def contact_keepers(campaign: Campaign) -> list[Character]:
    sections = campaign.system.sections
    return [one for one in party.living(campaign) if any(part.rows == CONTACTS for part in sections(one.sheet))]


def make_contact(gm: Member, person: ScenePerson, keeper: Character | None = None) -> None:
    """The party's contact, among the holdings. With a keeper they are on that sheet too, where the rules count them."""
    campaign = gm.campaign
    known = next((one for one in records.of_kind(campaign, Contact) if one.name == person.name), None)
    if known and not (keeper or known.is_hidden):
        raise Stale(f"{person} is a contact already.")
    campaign.act.entitle(f"{person} becomes a contact{f' of {keeper.name}' if keeper else ''}")
    if keeper:
        _write_on_sheet(gm, person, keeper)
    if known:
        revealing.reveal(gm, records.load_records(campaign), known)
    else:
        contact = Contact(id=records.new_id(), name=person.name, text=person.about)
        # The scene's title isn't the cause, since players may never have been shown it.
        records.save(campaign, contact, f"{person} becomes a contact.", gm.name)
        campaign.records.filter(slug=contact.id).update(gm_note=person.notes)


def _write_on_sheet(gm: Member, person: ScenePerson, keeper: Character) -> None:
    if any(one["name"] == person.name for one in keeper.document["sheet"].get(CONTACTS, {}).values()):
        raise Stale(f"{person} is {keeper.name}'s contact already.")
    changes = {
        f"sheet.{CONTACTS}.{secrets.token_hex(4)}": {
            "name": person.name,
            "note": without_comments(person.about).strip(),
        }
    }
    if problems := editing.new_problems(keeper, changes):
        raise Illegal(f"{keeper.name} can't have another contact. {' '.join(problems.values())}")
    editing.apply(keeper, changes, gm)


def make_foe(gm: Member, person: ScenePerson, figures: Foe, distance: int) -> None:
    """They join the open fight, or else start one."""
    campaign, foe = gm.campaign, replace(figures, name=person.name)
    if not (fights := remembered.open_fights(campaign)):
        start_fight(gm, person.scene.title[:80], roster.with_added(Plan.in_the_open(distance), [foe_entrant(foe)]))
        return
    resolver = open_fight(campaign, fights[0][0])
    if any(piece.name == person.name for piece in resolver.live.board.pieces.values()):
        raise Stale(f"{person} is in the fight already.")
    bring_foe(resolver, foe, hidden=False, alias="")
    resolver.commit(gm)
    campaign.act.entitle(f"Back to “{resolver.fight}”")
    showing.return_to_fight(gm)


def scene_for(visit: Visit, person: Person) -> Scene:
    """It is made once, so that what the GM adds is there the next time."""
    campaign, source = visit.campaign, f"{visit.key}:{person.id}"
    if scene := campaign.scenes.filter(source=source).first():
        return scene
    scene = making.make_scene(campaign, person.title, person.words, [person.title], person.note)
    scene.source = source
    scene.save()
    making.copy_picture(campaign, scene.people.get(), person.picture)
    pages = Page.objects.filter(campaign=campaign, title_key=fold_name(person.page), is_deleted=False)
    if person.page and (page := pages.last()):
        cues.add(campaign, HANDOUT, page.key, scene)
    return scene
