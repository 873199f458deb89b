"""Campaigns that are ready to play: a party in a fight, or the first adventure."""

from importlib.resources import files
from typing import NamedTuple

from django.db import transaction
from msgspec.structs import replace

from campaigns.accounts.signing_in import new_seat
from campaigns.acts.commands import commanding
from campaigns.creation import create_campaign
from campaigns.models import Account, Member, Role
from characters.roster import new_character
from encounters.models import Encounter
from encounters.plans import Placement, Plan
from encounters.starting import start_fight
from evenings.scenes.demo import add_demo_scene
from files.adventures import format, importing
from holdings.demo_holdings import add_demo_holdings
from play.fights.foes import new_id
from play.models import Fight
from rules.common.documents import plain
from rules.registry import AnySystem

FIRST_ADVENTURE = files("steelage") / "adventures" / "the-drowned-bell.json"


class Demo(NamedTuple):
    gm: Member
    players: list[Member]
    fight: Fight


def start_first_adventure(account: Account | None = None) -> importing.Started:
    return importing.start_campaign(format.read(FIRST_ADVENTURE.read_bytes()), account)


@transaction.atomic
def make_demo(system: AnySystem, account: Account | None = None) -> Demo:
    """With no account, the GM's place is a passwordless seat like the players'."""
    name, setup = system.demo()
    gm = create_campaign(f"{system.name} demo", system.id, account)
    # How the demo is set up is nobody's act.
    with commanding(gm.campaign_id) as campaign, campaign.act.unrecorded():
        gm.campaign = campaign
        players, places = [], {}
        for hero in (entrant for entrant in setup.entrants if entrant.side == "party"):
            players.append(new_seat(campaign, hero.name, Role.PLAYER))
            character = new_character(gm, players[-1], hero.name, hero.emblem, hero.sheet)
            places[character.piece] = Placement(hero.at, hero.facing)
        foes = tuple(replace(entrant, id=new_id()) for entrant in setup.entrants if entrant.side == "foes")
        plan = Plan(setup.map, foes, places, next(iter(places.values())).at, foes[0].at, mapless=setup.mapless)
        encounter = Encounter.objects.create(campaign=campaign, name=name, stored_plan=plain(plan))
        add_demo_scene(campaign, encounter.key)
        add_demo_holdings(gm)
    with commanding(gm.campaign_id) as gm.campaign:
        gm.campaign.act.by = gm
        return Demo(gm, players, start_fight(gm, name, plan))
