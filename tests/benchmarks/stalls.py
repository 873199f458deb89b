"""The part of `growth` in which one person does something very large, and must not stall the others.

Each figure is in milliseconds. One named `lock` is the longest that the database's write lock was held.
"""

import json
import re
import time
from contextlib import contextmanager
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path
from unittest.mock import patch

from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from campaigns import log, memory
from campaigns.acts.commands import campaign_in, commanding
from campaigns.live.screens import Screen
from campaigns.markdown import page_for_players
from characters import catalogue, editing, roster
from characters.models import Character
from characters.profile import Profile
from files.archive.exporting import export_campaign
from files.archive.importing import import_campaign
from files.lists import catalogue_files
from files.spreadsheets.worksheets import MAX_ROWS
from holdings import records
from rules.common.documents import plain
from rules.common.holdings import records as kinds
from rules.engine.events import Event, Line
from rules.registry import SYSTEMS
from steelage.demo import make_demo
from tests.campaigns.visitors import Visitor
from tests.files import spreadsheets
from tests.forms import Controls, OpenForm, words

CLOCK = time.perf_counter
WORST_PAGES = {
    "references": "[a]: /" + "x" * 25000 + "\n\n" + "[a] " * 6200,
    "brackets": "[" * 50_000,
    "emphasis": "*a **b " * 7000,
    "lists": "- a\n" * 12_500,
    "table": "|a|b|c|d|\n|-|-|-|-|\n" + "|1|2|3|4|\n" * 4990,
    "tasks": "- [ ] Ask the **reeve** of [[Saltwick]]\n" * 1250,
}


def timed(act):
    began = CLOCK()
    act()
    return round((CLOCK() - began) * 1000)


@contextmanager
def lock_holds():
    holds, began, commit = [0.0], [], connection.commit

    def watch(execute, sql, *rest):
        result = execute(sql, *rest)
        if sql.startswith("BEGIN"):
            began[:] = [CLOCK()]
        return result

    def committed():
        commit()
        holds.append(CLOCK() - began[0])

    with connection.execute_wrapper(watch), patch.object(connection, "commit", committed):
        yield holds


def lock(act):
    with lock_holds() as holds:
        act()
    return round(max(holds) * 1000)


def sent(gm, route, *ids, **data):
    cache.clear()
    reply = gm.command(route, *ids, **data)
    assert reply.status_code < 400, words(reply)[:500]
    return reply


def new_table(system="steel-age"):
    member, *_ = make_demo(SYSTEMS[system])
    member.campaign.fights.update(is_open=False)
    return Visitor(member, HTTP_HOST="localhost")


def push_after(gm, screen, change):
    """What a room with every member on this screen spends on rendering, after a command."""
    id = gm.member.campaign_id

    def render():
        campaign = campaign_in(memory.current(id), id)
        shown = Screen(campaign, screen, set())
        for member in campaign.members.all():
            shown.regions_for(member)

    memory.start_afresh(id)
    render()
    with commanding(id) as campaign:
        change(campaign)
    spent = timed(render)
    memory.stop(id)
    return spent


def page(gm, route, *ids):
    """The first time, and again."""
    return [timed(lambda: gm.visit(route, *ids)) for _ in range(2)]


def chat(campaign):
    log.note(campaign, "A word.")


def resident_mb(figure):
    return int(re.search(rf"{figure}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) // 1024


def long_archive():
    """Of 100,000 log lines. `import_mb` is how far the process's memory rose, by Linux's count."""
    gm, file = new_table(), BytesIO()
    line = Line("Brannoch quickly vexes the lazy Bandit, who jumps and falls for 1234567890.")
    for _ in range(100):
        log.record(gm.member.campaign, [Event(line, line)] * 1000)
    figures = {"export_lock": lock(lambda: export_campaign(gm.member, file))}
    file.seek(0)
    Path("/proc/self/clear_refs").write_text("5")
    before = resident_mb("VmRSS")
    with lock_holds() as holds:
        figures["import"] = timed(lambda: import_campaign(file, gm.member.account))
    return figures | {"import_lock": round(max(holds) * 1000), "import_mb": resident_mb("VmHWM") - before}


def year_of_holdings():
    gm = new_table()
    campaign, home = gm.member.campaign, records.STRONGHOLD
    makers = [
        lambda id: kinds.Asset(id=id, name=f"Mill {id}", at=home, income=3, upkeep=1),
        lambda id: kinds.Project(id=id, name=f"Work {id}", at=home, days=int(id[1:]) % 400 + 1, status="under way"),
        lambda id: kinds.Threat(id=id, name=f"Cult {id}", pace=30),
        lambda id: kinds.Settlement(id=id, name=f"Town {id}", tier=3, tiers=((0, 1), (1, 3))),
    ]
    room = records.MAX_RECORDS - campaign.records.count() - 10
    records.store(campaign, *[make(f"r{n}") for n, make in enumerate(islice(cycle(makers), room))])
    figures = {"preview": timed(lambda: gm.get(gm.url("preview-days"), {"days": 365}))}
    figures["year_lock"] = lock(lambda: sent(gm, "advance", days=365))
    figures |= {name: page(gm, name) for name in ("holdings", "stronghold", "settlements", "treasury")}
    renamed = kinds.Threat(id="r2", name="Another name")
    figures["push_chat"] = push_after(gm, "holdings", chat)
    figures["undo_lock"] = lock(lambda: sent(gm, "take-back", campaign.acts.filter(changes__kind="clock").last().key))
    figures["push_edit"] = push_after(gm, "holdings", lambda campaign: records.store(campaign, renamed))
    return figures


def fill_the_party(campaign):
    first = campaign.characters.first()
    Character.objects.bulk_create(
        Character(campaign=campaign, document=first.document | {"profile": plain(Profile(f"Hero {n}"))})
        for n in range(roster.MAX_CHARACTERS - campaign.characters.count())
    )
    return first


def year_of_rest():
    """For a party of the greatest size."""
    figures = {}
    for system in SYSTEMS:
        fill_the_party((gm := new_table(system)).member.campaign)
        figures[f"{system}_lock"] = lock(lambda gm=gm: sent(gm, "advance", days=365))
    return figures


def great_party():
    campaign = (gm := new_table()).member.campaign
    first = fill_the_party(campaign)

    def pay(campaign):
        editing.write(campaign.characters.last(), {"profile.purse": 77})

    figures = {"page": page(gm, "campaign"), "push_chat": push_after(gm, "home", chat)}
    figures["push_edit"] = push_after(gm, "home", pay)
    whom = [one.piece for one in campaign.characters.all()]
    figures["award_lock"] = lock(lambda: sent(gm, "party-procedure", "award", whom=whom, points=3))
    figures["take_back_lock"] = lock(lambda: sent(gm, "take-back", campaign.acts.last().key))
    armour = campaign.catalogue.get(slug=first.document["sheet"]["gear"]["armour"]["id"])
    figures["edit_entry_lock"] = lock(lambda: edit_entry(gm, armour))
    return figures


def edit_entry(gm, stored):
    cache.clear()
    OpenForm(gm, gm.url("edit-entry", stored.kind, stored.slug)).save(name=f"Fine {stored.name}")


def full_catalogue():
    """20,000 rows of a spreadsheet, then a catalogue's file of nearly 25,000 foes who all wear one armour."""
    gm = new_table()
    campaign = gm.member.campaign
    rows = spreadsheets.text([spreadsheets.HEADER, *[[f"Foe {n}", *spreadsheets.FOES[0][1:]] for n in range(MAX_ROWS)]])

    def offer(route, name, content, **data):
        cache.clear()
        return gm.command(route, file=SimpleUploadedFile(name, content), **data).text

    (controls := Controls()).feed(offer("read-spreadsheet", "foes.csv", rows.encode()))
    figures = {
        "rows_lock": lock(lambda: offer("read-spreadsheet", "foes.csv", rows.encode(), **controls.values, confirm=1))
    }
    assert campaign.catalogue.count() > MAX_ROWS

    campaign = (gm := new_table()).member.campaign
    file, bandit = json.loads(catalogue_files.export(campaign)), campaign.catalogue.get(slug="bandit").document
    room = catalogue.MAX_ENTRIES - len(file["entries"])
    file["entries"] += [bandit | {"kind": "foe", "id": f"foe-{n}", "name": f"Foe {n}"} for n in range(room)]
    content = json.dumps(file).encode()
    confirm = re.search(r'name="confirm" value="(\w+)"', offer("import-catalogue", "all.json", content))[1]
    figures["entries_lock"] = lock(lambda: offer("import-catalogue", "all.json", content, confirm=confirm))
    assert campaign.catalogue.count() == catalogue.MAX_ENTRIES
    armour = campaign.catalogue.get(slug=bandit["sheet"]["gear"]["armour"]["id"])
    return figures | {"edit_entry_lock": lock(lambda: edit_entry(gm, armour))}


def worst_pages():
    gm, figures = new_table(), {}
    for name, text in WORST_PAGES.items():
        figures[name] = timed(lambda text=text: page_for_players(f"{text[:49_990]}\n"))
        saving = lock(lambda text=text: sent(gm, "new-page", title="A", body=text[:49_990], audience="shared"))
        figures["save_lock"] = max(saving, figures.get("save_lock", 0))
    return figures


def rewind(gm, fight):
    """To its first command."""
    first = gm.member.campaign.log.filter(topic=fight.topic, mark__gt=fight.revisions.earliest("pk").pk).first()
    return lock(lambda: sent(gm, "rewind", first.key))


def measure():
    parts = long_archive, year_of_holdings, great_party, year_of_rest, full_catalogue, worst_pages
    return {f"{part.__name__}_ms": part() for part in parts}
