"""Ten times the usual: 100 combatants on 100 x 100, 5,000 commands in a fight, 5,000 foes and 50,000 ledger lines."""

import time
from statistics import median
from tempfile import TemporaryDirectory

from play.fights.foes import foe_entrant
from rules.common.documents import plain
from rules.common.things import Thing, stacked
from tests.benchmarks import big_maps, crowded_prompts
from tests.benchmarks.crowd import join_the_data

COMMANDS, FOES, LEDGER, COMBATANTS = 5000, 5000, 50_000, 100
LOG_LINES, PAGES = 100_000, 2000


def timed(act):
    began = time.perf_counter()
    act()
    return (time.perf_counter() - began) * 1000


def stock(campaign):
    from characters.belongings import holders
    from characters.models import CatalogueEntry
    from holdings.models import LedgerEntry

    bandit = campaign.catalogue.get(slug="bandit").document
    foes = [bandit | {"id": f"foe-{n}", "name": f"Foe number {n}"} for n in range(FOES)]
    CatalogueEntry.objects.bulk_create(
        CatalogueEntry(campaign=campaign, kind="foe", slug=foe["id"], name=foe["name"], document=foe) for foe in foes
    )
    line = {
        "campaign": campaign,
        "person": "GM",
        "reason": "Tolls",
        "source": "world",
        "destination": "party",
        "coins": 1,
    }
    LedgerEntry.objects.bulk_create(
        LedgerEntry(**line, day=1, item=f"Thing {n % 500}" * (n % 10 == 0), quantity=int(n % 10 == 0))
        for n in range(1, LEDGER + 1)
    )
    party, things = holders.party(campaign), stacked(Thing(f"Thing {n % 500}") for n in range(10, LEDGER + 1, 10))
    party.document = party.document | {"coins": party.coins + LEDGER, "things": plain(things)}
    party.save()


def great_battle(gm):
    """Two lines of soldiers in such armour that the fight lasts."""
    from msgspec.structs import replace

    from encounters import roster
    from encounters.plans import Plan
    from encounters.starting import start_fight
    from rules.common.documents import changed, plain
    from rules.engine.maps import BattleMap, Wall

    soldier = foe_entrant(gm.campaign.system.starters["bandit"])
    soldier = replace(soldier, sheet=changed(soldier.sheet, {"gear.armour": {"id": "x", "name": "Plate", "armor": 20}}))
    walls = tuple(Wall(f"w{n}", (n * 5, 10), (n * 5, 25)) for n in range(1, 20))
    plan = Plan(BattleMap(100, 100, walls), party_at=(25, 50), foes_at=(75, 50))
    allies = [replace(soldier, side="party", name="Ally")] * (COMBATANTS // 2 - 4)
    plan = roster.with_added(plan, allies + [replace(soldier, traits=("committed",))] * (COMBATANTS // 2))
    encounter = gm.campaign.encounters.create(name="The great battle", stored_plan=plain(plan))
    return encounter, start_fight(gm, encounter.name, plan)


def long_log(gm):
    """Its page, and a search for 50 words of which only one is missing from every line."""
    from campaigns import log
    from rules.engine.events import Event, Line

    line = Line("Brannoch quickly vexes the lazy Bandit, who jumps and falls for 1234567890.")
    log.record(gm.member.campaign, [Event(line, line)] * LOG_LINES)
    words = " ".join((line.text.replace(" ", "") * 2)[:49] + "g")
    asked = {"page": {}, "search": {"q": words}}
    return {
        name: round(median(timed(lambda query=query: gm.get(gm.url("log"), query)) for _ in range(3)))
        for name, query in asked.items()
    }


def long_journal(gm):
    """Its list, a search that finds nothing and one that finds them all, among pages of the greatest length."""
    from campaigns.markdown import MAX_LENGTH
    from campaigns.markdown.indexing import index_of
    from campaigns.models import Page

    body = "".join(f"The **reeve** of [[Town {n}]] keeps {n} tolls.\n" for n in range(1500))[:MAX_LENGTH]
    page = {"campaign": gm.member.campaign, "author": gm.member, "title": "Tolls", "body": body}
    page |= index_of("Tolls", body)._asdict()
    last_words = " ".join(page["words"].split()[-14:])
    Page.objects.bulk_create((Page(**page) for _ in range(PAGES)), batch_size=100)
    return {
        name: round(median(timed(lambda query=query: gm.get(gm.url("journal"), query)) for _ in range(3)))
        for name, query in {"page": {}, "search": {"q": "dragon"}, "14_words": {"q": last_words}}.items()
    }


def measure():
    with TemporaryDirectory() as folder:
        join_the_data(folder)
        return _measure()


def _measure():
    from django.conf import settings
    from django.core.cache import cache
    from django.core.management import call_command
    from django.db import connection

    from campaigns.acts.commands import commanding
    from campaigns.live.screens import Screen
    from play.fights.lookup import open_fight
    from rules.registry import SYSTEMS
    from steelage.demo import make_demo
    from tests.benchmarks import stalls
    from tests.campaigns.visitors import Visitor

    def megabytes():
        connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return (settings.DATA / "steelage.sqlite3").stat().st_size / 2**20

    def play(commands):
        for _ in range(commands):
            with commanding(campaign.pk) as locked:
                resolver = open_fight(locked, fight.pk)
                prompt = resolver.live.prompts[0]
                resolver.live.pick(prompt.token, {}) if prompt.question else resolver.live.roll(prompt.token)
                resolver.commit(None)

    def probe():
        """The same small ruling, and the GM's screen after it, so that early and late compare like with like."""
        reply = gm.command("ruling", fight.pk, "situation", who=players[0].characters.get().piece, modifier=0)
        assert reply.status_code == 204, reply.text
        Screen(campaign, f"table:{fight.pk}", set()).regions_for(member)

    def cost():
        cache.clear()
        return round(median(timed(probe) for _ in range(15)), 1)

    call_command("migrate", verbosity=0)
    member, players, demo = make_demo(SYSTEMS["steel-age"])
    gm, campaign = Visitor(member, HTTP_HOST="localhost"), member.campaign
    gm.command("ruling", demo.pk, "end")
    stock(campaign)
    before = megabytes()
    encounter, fight = great_battle(member)
    play(9)
    early = cost()
    mean = timed(lambda: play(COMMANDS - 25)) / (COMMANDS - 25)
    figures = {"command_10_ms": early, "command_5000_ms": cost(), "mean_answer_ms": round(mean, 1)}
    figures["fight_mb"] = round(megabytes() - before, 1)

    pages = {
        name: gm.url(name) for name in ("campaign", "encounters", "quick-fight", "holdings", "treasury", "log", "odds")
    }
    pages |= {name: gm.url(name, fight.pk) for name in ("table", "tools", "bring-in")}
    pages |= {name: gm.url(name, encounter.pk) for name in ("builder", "bestiary")}
    pages |= {"foes": gm.url("catalogue") + "?kind=foe", "search": gm.url("catalogue") + "?q=number+49"}
    pages |= {"new-record": gm.url("new-record", "asset"), "log-search": gm.url("log") + "?q=bandit"}
    assert {gm.get(url).status_code for url in pages.values()} == {200}
    times = {name: round(median(timed(lambda url=url: gm.get(url)) for _ in range(3))) for name, url in pages.items()}
    figures |= {"slowest_page_ms": max(times.values()), "pages_ms": times}
    figures |= {"rewind_lock_ms": stalls.rewind(gm, fight)} | stalls.measure()
    figures["crowded_prompts"] = crowded_prompts.measure()
    figures["big_maps"] = big_maps.measure()
    return figures | {"long_log_ms": long_log(gm), "long_journal_ms": long_journal(gm)}
