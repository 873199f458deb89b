"""A campaign with one of everything that a route can name."""

from io import BytesIO

from django.apps import apps
from msgspec.structs import replace

from campaigns import log, pictures
from campaigns.accounts import links
from campaigns.accounts.signing_in import new_seat
from campaigns.acts.commands import commanding
from campaigns.members import membership
from campaigns.models import Campaign
from characters import catalogue
from characters.belongings import loot
from characters.belongings.moving import move
from characters.ledger import PARTY, WORLD
from characters.sections import sections_of
from encounters.plans import Plan
from evenings.recaps.models import Recap
from holdings import records
from holdings.shops import stocking
from places.state import Explorer, PlaceState
from play.maps.backdrop import Backdrop
from rules.common.documents import plain
from rules.common.features import Prop
from rules.common.holdings.records import Project, Request, Settlement, Shop
from rules.common.things import Thing
from rules.engine.events import Event, Line, Speech
from rules.engine.maps import BattleMap, Wall
from tests.campaigns.visitors import Visitor
from tests.characters.party import order, owed, take
from tests.files.lived_in import png
from tests.play.tables import Table, foe

ROLES = {"removed": "gm", "spectator": "spectator", "another player": "player", "owner": "player"}
HUSH = "Hushword"
"""In what only a GM may read."""


class World:
    """What a player can have is the owner's. `word` is in everything's name, so that a leak shows."""

    tokens = ("invitation_token", "seat_token", "founder_token", "screen_token")

    def __init__(self, gm, word):
        self.gm, self.campaign, self.word = gm, gm.member.campaign, word
        Campaign.objects.filter(pk=self.campaign.pk).update(open_sheets=False, screen_token=links.new_screen_token())
        self.people = {name: Visitor(new_seat(self.campaign, f"{word} {name}", role)) for name, role in ROLES.items()}
        self.people["GM"], self.owner = gm, self.people["owner"]
        membership.remove(self.people["removed"].member)
        self.ids, self.sent = {}, {}
        for make in (self._sheets, self._fight, self._journal, self._plans, self._place, self._holdings, self._ways_in):
            make()
        self._scenes()
        self._recap()
        self._deleted()

    def secrets_in(self, text):
        return [secret for secret in (HUSH, *map(self.ids.get, self.tokens)) if secret in text]

    def _sheets(self):
        character, unclaimed = take(self.owner, "odile"), take(self.gm, "maren")
        order(self.gm, "check").save(whom=[character.piece])
        ((_, token),) = owed(self.owner)
        self.owner.command("new-character")
        unmade = self.campaign.characters.last()
        self.sent["procedure"] = {"token": token}
        self.ids |= {
            "character": character.pk,
            "unclaimed": unclaimed.pk,
            "unmade": unmade.pk,
            "rolled": next(section.key for section in sections_of(unmade) if section.roll),
            "act": self.campaign.acts.filter(by=self.owner.member).first().key,
            "procedure": self.campaign.procedures.get(is_open=True).pk,
        }

    def _fight(self):
        """The owner has two in it: one with a sealed answer, and one still to answer."""
        twin = Visitor(self.owner.member)
        heroes = {self.owner: ("brannoch", (2, 2)), twin: ("maren", (2, 3))}
        table = Table(self.gm, heroes, foe("bandit", (3, 2), name=self.word)).until("declare")
        self.sent["sealed"] = {"token": table.token(table.piece(twin))}
        table.answer(twin, table.piece(twin))
        self.sent["prompt"] = {"token": table.token(table.piece(self.owner)), "text": "A leap"}
        line = self.campaign.log.filter(topic=table.fight.topic, mark__gt=0).last()
        self.ids["stunt"] = self.campaign.kept_stunts.create(name=self.word, document={}).pk
        self.ids |= {"fight": table.id, "piece": table.piece(self.owner), "line": line.key}

    def _journal(self):
        secret = self.campaign.pages.create(author=self.owner.member, title=self.word)
        shared = self.campaign.pages.create(author=self.owner.member, title=self.word, audience="shared")
        picture = pictures.store(self.campaign, pictures.reencoded(BytesIO(png()), 40), secret)
        self.gm.command("chat", text=f"/w GM {HUSH}")
        for id, name, more in (("shared_table", self.word, {"is_shared": "on"}), ("secret_table", HUSH, {})):
            self.gm.command("new-table", name=name, paste=f"{name}\n{self.word} again", is_list="on", **more)
            self.ids[id] = self.campaign.roll_tables.get(name=name).pk
        self.ids |= {"secret_page": secret.pk, "shared_page": shared.pk, "picture": picture.key}
        portrait = pictures.store(self.campaign, pictures.reencoded(BytesIO(png()), 40), secret).key
        line = Line(self.word, speech=Speech(self.word, self.word, by=self.word, portrait=portrait))
        log.record(self.campaign, [Event(line, line)], "chat")
        self.ids["spoken_portrait"] = portrait

    def _deleted(self):
        self.ids["deleted_scene"] = self.campaign.scenes.create(title=f"{self.word} {HUSH}", is_deleted=True).key

    def _recap(self):
        page = self.campaign.pages.create(author=self.gm.member, title=f"{self.word} {HUSH}", version=1)
        Recap.objects.create(campaign=self.campaign, page=page, last_change=self.campaign.changes.first())
        self.ids["recap_page"] = page.pk

    def _plans(self):
        entry = replace(self.campaign.system.starters["bandit"], id=self.word.lower(), name=f"{self.word} {HUSH}")
        catalogue.save(self.gm.member, entry)
        plan = Plan(BattleMap(12, 8), (entrant := foe("bandit", (9, 2), name=self.word),))
        picture = pictures.store(self.campaign, pictures.reencoded(BytesIO(png()), 40), is_map=True)
        plan = replace(plan, backdrop=Backdrop(picture.key, 12, 8))
        self.campaign.fights.update(stored_backdrop=plain(plan.backdrop))
        self.encounter = self.campaign.encounters.create(name=f"{self.word} {HUSH}", stored_plan=plain(plan))
        self.sent["foe"] = {"foe": entry.id, "count": 1}
        self.ids |= {"entry": entry.id, "encounter": self.encounter.pk, "entrant": entrant.id, "map": picture.key}

    def _place(self):
        picture = pictures.store(self.campaign, pictures.reencoded(BytesIO(png()), 40), is_map=True)
        self.ids["prop_picture"] = picture.key
        map = BattleMap(6, 6, (Wall("gate", (5, 4), (5, 5), door=True),))
        plan = Plan(
            map, features=(Prop(id="idol", at=(3, 1), picture=picture.key),), backdrop=Backdrop(picture.key, 6, 6)
        )
        place = self.campaign.encounters.create(name=self.word, stored_plan=plain(plan))
        Campaign.objects.filter(pk=self.campaign.pk).update(stage=f"place:{place.key}")
        party = {self.ids["piece"]: Explorer((1, 1))}
        self.campaign.places.create(encounter=place, document=plain(PlaceState(party)))
        self.sent["walker"] = {"piece": self.ids["piece"], "x": 2, "y": 2, "heading": "E"}
        self.ids["place"] = place.pk

    def _holdings(self):
        village, project = f"{self.word.lower()}-village", f"{self.word.lower()}-project"
        records.store(self.campaign, Settlement(id=village, name=self.word))
        records.store(self.campaign, Project(id=project, name=self.word, at="stronghold"))
        self.ids["thing"] = (thing := Thing(self.word, 99)).key
        with commanding(self.campaign.pk) as campaign:
            move(campaign, WORLD, PARTY, 10, [thing], self.word)
            move(campaign, WORLD, campaign.characters.get(pk=self.ids["character"]), things=[thing], reason=self.word)
            loot.open_to_players(pile := loot.lay_out(campaign, self.word, 10, [thing]))
        with commanding(self.campaign.pk) as campaign:
            loot.lay_out(campaign, HUSH, 10, [Thing(HUSH)])
        self.ids["loot"] = pile.key
        shop, asked = Shop(id=f"{self.word.lower()}-shop", name=self.word), f"{self.word.lower()}-request"
        with commanding(self.campaign.pk) as campaign:
            campaign.act.by = self.owner.member
            records.store(
                campaign, shop, Request(id=asked, name=self.word, by=self.owner.member.name, to=WORLD, coins=1)
            )
            stocking.follow_record(campaign, None, shop)
            move(campaign, WORLD, shop.id, things=[thing])
        self.ids |= {"shop": shop.id, "shop_id": self.campaign.records.get(slug=shop.id).pk, "request": asked}
        self.campaign.records.update(gm_note=HUSH)
        stored = self.campaign.records.get(slug=village)
        self.ids |= {
            "settlement": village,
            "settlement_id": stored.pk,
            "project": project,
            "defence": stored.defences.create(encounter=self.encounter, garrison={}).pk,
        }

    def _scenes(self):
        picture = pictures.store(self.campaign, pictures.reencoded(BytesIO(png()), 40), is_for_scene=True)
        scene = self.campaign.scenes.create(title=f"{self.word} {HUSH}", words=HUSH, notes=HUSH, picture=picture.key)
        self.ids |= {"scene": scene.key, "scene_id": scene.pk, "scene_picture": picture.key}
        self.ids["scene_person"] = scene.people.create(name=f"{self.word} {HUSH}").key
        self.ids["cue"] = self.campaign.cues.create(kind="scene", target=scene.key).key

    def _ways_in(self):
        invitation, seat = self.campaign.invitations.get(), self.owner.member
        self.sent["seat"] = {"seat": seat.pk}
        self.ids |= {
            "member": seat.pk,
            "invitation": invitation.pk,
            "claim": membership.claim_seat(invitation, seat).pk,
            "invitation_token": invitation.token,
            "seat_token": links.seat_link(seat).split("/")[2],
            "founder_token": links.founder_link().split("/")[2],
            "screen_token": Campaign.objects.get(pk=self.campaign.pk).screen_token,
        }


def everything_stored():
    """But for each campaign's count of commands."""
    return {
        model._meta.label: [
            row | {"version": 0} if model is Campaign else row for row in model.objects.order_by("pk").values()
        ]
        for model in apps.get_models(include_auto_created=True)
    }
