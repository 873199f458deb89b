"""Bringing an adventure into a campaign, and starting a campaign from one."""

import re
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import asdict, replace

from campaigns import pictures
from campaigns.accounts.signing_in import new_seat
from campaigns.acts.commands import commanding
from campaigns.creation import create_campaign
from campaigns.deleting.kinds import recording_additions
from campaigns.markdown.links import with_titles
from campaigns.models import Account, Campaign, Member, Role
from campaigns.pictures import of_foes
from characters import catalogue
from characters.roster import new_character, unused_name
from encounters.exports import PICTURE_ADDRESS
from encounters.features import exits
from evenings.scenes import cues, making, playing
from evenings.scenes.models import HANDOUT, Scene
from files.adventures import holdings
from files.adventures.format import AdventureFile, SceneInFile
from files.adventures.gathering import Named, named_by_cue
from files.maps import encounter_files
from files.maps.attachments import Attachments
from rules.common.documents import plain
from rules.common.entries import Foe, ReadyMade
from rules.common.features import Exit
from rules.common.folding import fold_name
from rules.common.house_entries import OwnSkill

Progress = Callable[[str, int, int], None]


class Arriving:
    """The slow work is done on making it, before the lock. `store` does the rest."""

    def __init__(self, campaign: Campaign, held: AdventureFile, progress: Progress) -> None:
        self._held, self._entries = held, held.catalogue
        self._plans = [encounter_files.plan_of(place) for place in held.places]
        self._attachments = Attachments(campaign, held, progress)
        foes = [one.picture for one in self._entries if isinstance(one, Foe)]
        self._of_foes = of_foes.Brought(campaign, held.foes_pictures, foes)

    def store_entries(self, gm: Member) -> None:
        """The campaign's own entry of the same id stands. New ones are hidden, but for ready-made characters' own."""
        known = set(gm.campaign.catalogue.values_list("slug", flat=True))
        self._of_foes.store(gm.campaign)
        if missing := [one for one in self._entries if one.id not in known]:
            heroes = [plain(one) for one in missing if isinstance(one, ReadyMade)]
            open_ones = {
                *gm.campaign.system.starters,
                *(one.id for one in missing if catalogue.holds(heroes, {one.id})),
            }
            catalogue.save_all(
                gm,
                [
                    replace(one, is_hidden=not (one.id in open_ones or isinstance(one, Foe | OwnSkill)))
                    for one in missing
                ],
            )

    def store(self, gm: Member) -> Scene | None:
        """All but the entries. Returns the first scene of its list for tonight."""
        campaign, held = gm.campaign, self._held
        plans = self._attachments.store(gm, self._plans)
        in_file = [place.layout.key if place.layout else "" for place in held.places]
        # An adventure is whole in itself, so an exit to anything else is a way out.
        outside = {one.leads_to for plan in plans for one in plan.features if isinstance(one, Exit)} - set(in_file)
        plans = [exits.with_destinations(plan, dict.fromkeys(outside, "")) for plan in plans]
        places = dict(zip(in_file, encounter_files.create_all(gm, held.places, plans, held.name), strict=True))
        ids = holdings.bring_in(campaign, held.records, {key: one.pk for key, one in places.items() if key})
        scenes = {one.key: self._scene(campaign, one) for one in held.scenes}
        pages = dict(campaign.pages.filter(is_deleted=False).values_list("title_key", "key"))
        titles = self._attachments.titles
        keys: dict[Named, str] = {
            **{("scene", key): scene.key for key, scene in scenes.items()},
            **{("place", key): one.key for key, one in places.items()},
            **{("page", one.title): pages[fold_name(titles[fold_name(one.title)])] for one in held.pages},
            **{("record", old): new for old, new in ids.items()},
        }
        tonight = [cue for cue in held.tonight if cue.kind != HANDOUT]
        for scene, listed in [(None, tonight), *[(scenes[one.key], list(one.cues)) for one in held.scenes]]:
            for cue in listed:
                if target := keys.get(named_by_cue(cue.kind, cue.target)):
                    cues.add(campaign, cue.kind, target, scene)
        return next((scenes.get(cue.target) for cue in tonight if cue.kind == playing.KIND), None)

    def _scene(self, campaign: Campaign, brought: SceneInFile) -> Scene:
        words, notes = (self._relinked(campaign, text) for text in (brought.words, brought.notes))
        scene = making.make_scene(campaign, brought.title, words, notes=notes)
        making.set_picture(campaign, scene, self._attachments.picture(brought.picture))
        for one in brought.people:
            person = scene.people.create(**asdict(replace(one, picture="")))
            making.set_picture(campaign, person, self._attachments.picture(one.picture))
        return scene

    def _relinked(self, campaign: Campaign, text: str) -> str:
        addresses: dict[str, str] = {}

        def moved(found: re.Match[str]) -> str:
            if found[1] not in addresses and (webp := self._attachments.picture(found[1])):
                addresses[found[1]] = pictures.store(campaign, webp, is_for_scene=True).get_absolute_url()
            return addresses.get(found[1], found[0])

        return with_titles(PICTURE_ADDRESS.sub(moved, text), self._attachments.titles)


def bring_in(gm: Member, held: AdventureFile, progress: Progress) -> None:
    """One act, which only the GMs see."""
    arriving = Arriving(gm.campaign, held, progress)
    with commanding(gm.campaign_id) as gm.campaign, recording_additions(gm.campaign):
        gm.campaign.act.by = gm
        gm.campaign.act.entitle(f"The adventure “{held.name}” is imported", secret=True)
        gm.campaign.act.undate()
        gm.campaign.act.leave_to_the_gm()
        arriving.store_entries(gm)
        arriving.store(gm)


class Started(NamedTuple):
    gm: Member
    players: list[Member]


def start_campaign(held: AdventureFile, account: Account | None, progress: Progress = lambda *_: None) -> Started:
    """On its opening scene, with a seat for each of its ready-made characters. With no account, the GM has one too."""
    gm = create_campaign(held.name, held.system, account)
    try:
        arriving = Arriving(gm.campaign, held, progress)
        with commanding(gm.campaign_id) as gm.campaign:
            with gm.campaign.act.unrecorded():
                arriving.store_entries(gm)
                players = _seat_the_party(gm, held)
                opening = arriving.store(gm)
            # Showing it is the evening's first act, or the recap would leave it out.
            if opening:
                playing.show_scene(gm, opening)
    except Exception:
        Campaign.objects.filter(pk=gm.campaign_id).delete()
        raise
    return Started(gm, players)


def _seat_the_party(gm: Member, held: AdventureFile) -> list[Member]:
    ready = {one.id: one for one in held.catalogue if isinstance(one, ReadyMade)}
    players, names = [], {gm.name}
    for hero in (ready[id] for id in dict.fromkeys(held.party) if id in ready):
        name = unused_name(gm.campaign, hero.name[:36])
        names.add(seat := f"{name} {len(names)}" if name.casefold() in map(str.casefold, names) else name)
        players.append(new_seat(gm.campaign, seat, Role.PLAYER))
        new_character(gm, players[-1], name, hero.emblem, hero.sheet)
    return players
