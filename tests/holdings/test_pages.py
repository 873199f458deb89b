from rules.common.holdings.records import KINDS
from tests.forms import words
from tests.holdings.shopping import Store, waiting
from tests.things import add_to_stash

WRITTEN = [kind for kind in KINDS if kind not in ("charter", "stronghold", "spending", "ware")]


def test_a_name_is_enough_and_markup_stays_text(home, gm, player):
    ids = [home.add(kind, f"<i>{kind}") for kind in WRITTEN]
    home.edit("stronghold", name="<i>keep", text="<i>text", gm_note="<i>note")
    home.move("world", "party", 1, reason="<i>reason")
    add_to_stash(gm, "<i>item", note="<i>note")
    home.act(ids[WRITTEN.index("project")], "start")
    forms = [home.editing(id).response for id in ids] + [gm.visit("transfer")]
    shop = Store(home, id=ids[WRITTEN.index("shop")]).stock("<i>item", price=1)
    shop.editing("<i>item").save(note="<i>note", gm_note="<i>note")
    shop.buying(player, "<i>item").save(way="party")
    forms += [gm.visit("shop", shop.id), gm.visit("stock-shop", shop.id), shop.buying(gm, "<i>item").response]
    forms.append(gm.get(gm.url("preview-days"), {"days": 7}))
    home.advance(7)
    seen = home.pages(gm)
    assert [id for id in ids if f'id="record-{id}"' not in seen] == []
    assert "&lt;i&gt;reason" in seen
    everything = seen + home.pages(player) + "".join(form.text for form in forms)
    assert [name for name in (*WRITTEN, "keep", "text", "note", "item", "reason") if f"<i>{name}" in everything] == []


def test_what_a_record_points_at_can_be_struck_out(home, gm, player, brannoch):
    home.fund(5)
    home.move("party", brannoch.piece, 1)
    town, gate = home.add("settlement", "Town", tier=1), home.add("component", "Gate")
    road, shop = home.add("route", "Road", start=town), home.add("shop", "Smithy", at=town)
    Store(home, id=shop).stock("Nails", price=1).buying(player, "Nails").save(way="party")
    (asked,) = waiting(home)
    home.govern(town)
    home.govern(home.add("realm", "March", settlements=[town], routes=[road]))
    home.build("Mending", rebuilds=gate, adds="staff", fights_as="spearman")
    home.add("office", "Warden", holder=brannoch.piece)
    home.add("quest", "Wolves")
    home.add("route", "Track", end=town)
    assert "Smithy" in gm.command("delete-record", town).text
    assert gm.command("delete-record", "stronghold").status_code == 400
    for id in (shop, town, road, gate):
        assert gm.command("delete-record", id).status_code < 300
    home.campaign.catalogue.filter(slug="spearman").delete()
    brannoch.delete()
    home.advance(7)
    assert all("March" in home.pages(visitor) for visitor in (gm, player))
    assert "no longer there" in gm.command("approve-request", asked).text
    gm.command("decline-request", asked)
    home.act("stronghold", "defend")
    for id in home.all_records:
        home.edit(id, cause="Tidying")


def test_the_threat_and_notes_never_reach_a_player(home, gm, player, spectator):
    host = home.add("threat", "Grey Host", text="Hill clans", stages="Smoke\nRaids\nSiege", gm_note="Hush, a lich")
    town = home.add("settlement", "Town", gm_note="Hush, a traitor")
    home.edit(town, gm_note="Hush, two traitors")
    home.edit(host, pace=6)
    gm.command("delete-record", home.add("threat", "Red Plague"))
    home.advance(7)
    secrets = ["Grey Host", "Hill clans", "Smoke", "Raids", "Hush", "Red Plague", "Unopposed days"]

    def known_to(visitor):
        seen = home.pages(visitor)
        return [secret for secret in secrets if secret in seen]

    assert (known_to(gm), known_to(player), known_to(spectator)) == (secrets, [], [])
    assert player.visit("edit-record", town).status_code == player.visit("preview-days").status_code == 403
    home.edit(host, revealed="on")
    home.edit(host, pace=5)
    assert known_to(player) == ["Grey Host", "Hill clans", "Smoke"]


def test_another_campaigns_records_are_out_of_reach(home, other_gm):
    quest = home.add("quest", "Wolves")
    home.fund(1)
    for route in (("act", quest, "failed"), ("edit-record", quest), ("take-back", home.campaign.acts.last().key)):
        assert other_gm.command(*route).status_code == 404


def test_an_empty_page_says_so_and_sums_name_their_currency(home, player):
    assert "Nothing here yet" in words(player.visit("authority"))
    home.add("quest", "Wolves", reward=25)
    assert "Reward for each 25 silver" in words(player.visit("authority"))
    assert "Nothing here yet" not in words(player.visit("authority"))
