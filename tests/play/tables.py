"""A fight played through the same requests that browsers send."""

import re

from msgspec.structs import replace

from campaigns.acts.commands import commanding
from characters.roster import new_character
from encounters.plans import Placement, Plan
from encounters.starting import start_fight
from play.fights.foes import foe_entrant
from play.fights.lookup import find_fight
from play.fights.resolver import FightResolver
from rules.engine.maps import BattleMap
from rules.registry import SYSTEMS


def foe(slug, at, **details):
    return replace(foe_entrant(SYSTEMS["steel-age"].starters[slug]), at=at, facing="W", **details)


class Table:
    def __init__(self, gm, heroes, *foes, map=None):
        """`heroes` gives each visitor's ready-made character and square."""
        self.gm, self.heroes = gm, {}
        with commanding(gm.member.campaign_id) as campaign:
            gm.member.campaign, places = campaign, {}
            for visitor, (slug, at) in heroes.items():
                entry = SYSTEMS["steel-age"].starters[slug]
                self.heroes[visitor] = new_character(gm.member, visitor.member, entry.name, entry.emblem, entry.sheet)
                places[self.heroes[visitor].piece] = Placement(at, "E")
            self.id = start_fight(gm.member, "Test fight", Plan(map or BattleMap(16, 8), foes, places)).pk
        self.foes = [one.id for one in foes]

    @property
    def fight(self):
        return find_fight(self.gm.member.campaign, self.id)

    @property
    def live(self):
        return FightResolver(self.fight).live

    @property
    def board(self):
        return self.live.board

    def piece(self, visitor):
        return self.heroes[visitor].piece

    def character(self, visitor):
        return self.gm.member.campaign.characters.get(pk=self.heroes[visitor].pk)

    def token(self, owner):
        return next(prompt.token for prompt in self.live.prompts if prompt.owner == owner)

    def send(self, visitor, route, *ids, expect=204, **data):
        response = visitor.command(route, self.id, *ids, **data)
        assert response.status_code == expect, response.text
        return response

    def answer(self, visitor, owner, picks=None, **options):
        token = self.token(owner)
        return self.send(
            visitor,
            "answer",
            token=token,
            **{f"{token}:{name}": value for name, value in (picks or {}).items()},
            **options,
        )

    def rule(self, key, expect=204, **data):
        return self.send(self.gm, "ruling", key, expect=expect, **data)

    def undo(self, **data):
        return self.send(self.gm, "undo", stamp=self.fight.stamp, **data)

    def rewind(self, line, expect=200):
        response = self.gm.command("rewind", line.key)
        assert response.status_code == expect, response.text

    def redo(self, **data):
        return self.send(self.gm, "redo", stamp=self.fight.stamp, **data)

    def until(self, purpose, owner=None):
        """The GM takes every suggestion until this is asked or rolled for, or with None until the fight is over."""
        for _ in range(1000):
            prompts = self.live.prompts
            asked = [
                one
                for prompt in prompts
                for one in ([prompt.question] if prompt.question else prompt.rolls.values())
                if one.purpose == purpose and owner in (None, one.owner)
            ]
            if asked or (purpose is None and not prompts):
                return self
            self.send(self.gm, "answer", token=prompts[0].token)
        raise AssertionError(f"it never came to {purpose}")

    def page(self, visitor, **query):
        response = visitor.get(visitor.url("table", self.id), query)
        assert response.status_code == 200
        return response.text

    def stage(self, visitor, **query):
        """The page without its frame, whose tokens differ from one request to the next."""
        return re.search(r"<main.*</main>", self.page(visitor, **query), re.DOTALL)[0]

    def lines(self, gm=True):
        entries = self.gm.member.campaign.log.filter(undone=False)
        return [line for entry in entries if (line := entry.for_gm if gm else entry.for_players)]

    def texts(self, gm=True):
        return [line["text"] for line in self.lines(gm)]
