"""Guided creation. A half-made character is an ordinary one with a stage, so it is kept as it goes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns import log
from campaigns.members.access import BOTH, for_players
from campaigns.models import Campaign, Member
from campaigns.pictures.before_lock import reencode_before_lock
from campaigns.web.pages import page, sent
from campaigns.web.replies import done
from characters import catalogue, editing, roster
from characters.abilities.granting import abilities_problem
from characters.belongings.outfitting import kit_problem
from characters.edit_forms import SectionForm, portrait_field
from characters.models import Character
from characters.profile import IDENTITY, UNNAMED
from characters.roster import REVIEW
from characters.sections import is_gear_slot, sections_of
from characters.views.sheets import save, section_form
from rules.common.comments import without_comments
from rules.common.documents import typed
from rules.common.entries import ReadyMade
from rules.common.fields import Section
from rules.common.setup import Document
from rules.engine.errors import Illegal


def _stages(member: Member, character: Character) -> list[Section]:
    """The sections that creation goes through. One with nothing to choose from is skipped."""
    making = [section for section in sections_of(character) if section.makes]
    return [section for section in making if SectionForm(member, character, section).has_choices]


def _stage_of(path: str, stages: list[Section]) -> Section | None:
    return next((stage for stage in stages if any(field.path.startswith(path) for field in stage.fields)), None)


def _welcome(member: Member, character: Character) -> None:
    log.note(member.campaign, f"{character.name} joins the party.", tone="good")


def _problems_of(campaign: Campaign, entry: ReadyMade, party: list[Document]) -> list[str]:
    system = campaign.system
    return [text for _, text in system.problems(system.sheet(system.newcomer(entry.sheet, campaign.options, party)))]


@for_players(BOTH)
def new(request: HttpRequest, member: Member) -> HttpResponse:
    campaign, player = member.campaign, None if member.is_gm else member
    system, party = campaign.system, roster.party_sheets(campaign)
    if request.method != "POST":
        ready = [entry for entry in catalogue.entries_of(campaign, [ReadyMade.kind]) if isinstance(entry, ReadyMade)]
        # A latecomer is offered someone new before a twin of one of the party.
        taken = {character.name for character in roster.living(campaign)}
        ready.sort(key=lambda entry: entry.name in taken)
        offers = [
            (entry, system.glance(system.sheet(entry.sheet)), _problems_of(campaign, entry, party)) for entry in ready
        ]
        unclaimed = [character for character in roster.living(campaign) if character.is_unclaimed]
        return page(request, member, "characters/new.html", offers=offers, unclaimed=unclaimed)
    if slug := request.POST.get("ready"):
        entry = typed(get_object_or_404(campaign.catalogue, slug=slug, kind=ReadyMade.kind).document, ReadyMade)
        # One that breaks a rule of this campaign waits at the last step, to be adjusted or allowed.
        stage = REVIEW if _problems_of(campaign, entry, party) else ""
        name = roster.unused_name(campaign, entry.name)
        character = roster.new_character(member, player, name, entry.emblem, entry.sheet, stage)
        with campaign.act.unrecorded():
            editing.write(character, {"profile.notes": without_comments(entry.text) if player else entry.text})
        if not stage:
            _welcome(member, character)
    else:
        character = roster.new_character(member, player, UNNAMED, "helm", {}, stage=IDENTITY.key)
    return done(request, character.get_absolute_url())


@reencode_before_lock("portrait", portrait_field())
@for_players(BOTH)
def make(request: HttpRequest, member: Member, id: int, key: str) -> HttpResponse:
    character = roster.owned(member, id)
    if not character.stage:
        return redirect(character)
    if key == REVIEW:
        return _review(request, member, character)
    form = section_form(request, member, character, key, sent(request))
    if not form.is_valid():
        return page(
            request,
            member,
            "characters/make.html",
            form=form,
            character=character,
            stages=_stages(member, character),
            key=key,
            has_gear=any(is_gear_slot(field, character) for field in form.section.fields),
        )
    save(form)
    keys = [section.key for section in sections_of(character)]
    steps = [stage.key for stage in _stages(member, character)]
    later = [step for step in steps if keys.index(step) > keys.index(key)]
    character.stage = form.next_step if form.next_step in [*steps, REVIEW] else later[0] if later else REVIEW
    character.save()
    return done(request, character.get_absolute_url())


def _review(request: HttpRequest, member: Member, character: Character) -> HttpResponse:
    problems, is_named = editing.new_problems(character, {}), character.name != UNNAMED
    if not is_named:
        problems = {"profile.name": "Give this character a name.", **problems}
    if too_dear := kit_problem(member.campaign, character.sheet):
        slot = next(iter(member.campaign.system.gear.slots.values()), None)
        problems.setdefault(f"sheet.{slot.path}" if slot else "sheet.things", too_dear)
    if unearned := abilities_problem(member.campaign, character.document["sheet"]):
        problems["sheet.abilities"] = unearned
    may_join = is_named and (member.is_gm or not problems)
    if request.method != "POST":
        system, stages = member.campaign.system, _stages(member, character)
        return page(
            request,
            member,
            "characters/make.html",
            character=character,
            stages=stages,
            key=REVIEW,
            is_named=is_named,
            may_join=may_join,
            problems=[(text, _stage_of(path, stages)) for path, text in problems.items()],
            glance=system.glance(character.sheet),
            balances=dict.fromkeys(filter(None, (system.balance(character.sheet, stage.key) for stage in stages))),
        )
    if not may_join:
        raise Illegal(" ".join(problems.values()))
    character.stage = ""
    character.save()
    roster.record_joining(character)
    roster.join(member, character)
    _welcome(member, character)
    return done(request, character.get_absolute_url())
