import re

from campaigns.models import Campaign
from tests.campaigns.visitors import Visitor
from tests.play.tables import Table, foe


def card_of(page, name):
    return next(card for card in re.findall(r'<li id="card-.*?</li>', page, re.DOTALL) if f"<b>{name}</b>" in card)


def test_a_hidden_foe_changes_nothing_on_a_players_page(gm, player, seeded):
    """The same pause, with and without a lurker within a move of the player."""
    table = Table(gm, {player: ("brannoch", (2, 2))}, foe("risen-dead", (15, 7)), foe("cutthroat", (5, 2), hidden=True))
    lurker = table.foes[1]
    table.rule("veil", whom=lurker, hiding="still")
    with_lurker = table.until("segment", table.piece(player)).stage(player)
    assert "Cutthroat" in table.stage(gm)
    for key, data in (
        ("harm", {"whom": lurker, "damage": 1, "fatigue": 1, "lingering": 0}),
        ("remove", {"who": lurker}),
    ):
        table.rule(key, **data)
        assert table.stage(player) == with_lurker
    table.undo()
    assert "takes back" not in table.stage(player)
    assert "Cutthroat" not in player.visit("log").text + player.visit("transcript", table.id).text


def test_a_move_stops_short_at_someone_hidden_and_reveals_them(gm, player, seeded):
    table = Table(gm, {player: ("brannoch", (2, 2))}, foe("risen-dead", (15, 7)), foe("cutthroat", (6, 2), hidden=True))
    table.rule("veil", whom=table.foes[1], hiding="still")
    hero = table.until("segment", table.piece(player)).piece(player)
    table.answer(player, hero, {"0": "move", "0/move": "8:2"})
    assert table.board.fighters[hero].at == (5, 2)
    assert "Cutthroat comes out of hiding." in table.texts(gm=False)


def test_a_hidden_archer_is_seen_only_as_it_shoots(gm, player, seeded):
    table = Table(gm, {player: ("brannoch", (0, 0))}, foe("risen-dead", (15, 7)), foe("poacher", (15, 0), hidden=True))
    table.until("dodge")
    assert "Poacher aims at Brannoch." in table.texts()
    assert [text for text in table.texts(gm=False) if "Poacher" in text] == ["Poacher comes out of hiding."]


def test_the_gm_chooses_figures_a_word_or_nothing(duel, player):
    duel.rule("figure", who=duel.foes[0], figure="vitals.health", value=3)
    seen = {}
    for shows in ("figures", "word", "nothing"):
        duel.rule("veil", whom=duel.foes[0], shows=shows)
        card = card_of(duel.page(player), "Bandit")
        seen[shows] = "Health" in card, "Wounded" in card, 'class="odds"' in duel.page(player)
    assert seen == {"figures": (True, True, True), "word": (False, True, False), "nothing": (False, False, False)}


def test_the_gm_can_open_the_odds(duel, player):
    duel.rule("open_odds", open="on")
    assert re.search(r"Clash \d+%, hit \d+%", duel.page(player))
    assert "Health" not in card_of(duel.page(player), "Bandit")


def test_a_false_name_is_all_that_players_get(gm, player, seeded):
    table = Table(gm, {player: ("brannoch", (2, 2))}, foe("footpad", (3, 2), alias="Beggar")).until("declare")
    assert "Beggar (Footpad)" in table.page(gm)
    table.until(None)
    assert "Beggar" in table.page(player)
    assert "Footpad" not in table.page(player) + player.visit("log").text + player.visit("transcript", table.id).text


def test_view_as_shows_the_gm_what_one_player_gets(duel, gm, player, friend):
    def regions(page):
        # The GM's looking doesn't make the player present.
        page = re.sub('<span class="presence.*?</span>', "", page)
        return re.search(r'<section class="order-pane".*?<section class="map-pane"', page, re.DOTALL)[0], re.search(
            r'<div id="prompt".*?<div id="log".*?</ol>', page, re.DOTALL
        )[0]

    assert regions(duel.page(gm, **{"as": player.member.pk})) == regions(duel.page(player))
    assert regions(duel.page(player, **{"as": gm.member.pk})) == regions(duel.page(player))
    player.command("chat", text="/w Quill between us")
    assert "between us" in duel.page(player)
    assert "between us" not in duel.page(gm, **{"as": player.member.pk})


def test_the_big_screen_shows_no_secret_and_its_link_can_be_revoked(gm, player, seeded):
    table = Table(
        gm, {player: ("brannoch", (2, 2))}, foe("bandit", (3, 2)), foe("poacher", (15, 7), hidden=True)
    ).until("declare")
    player.command("chat", text="/w GM a whisper")
    assert player.command("big-screen-link").status_code == 403
    link = re.search(r'value="http://testserver(/screen/[^"]+)"', gm.command("big-screen-link").text)[1]
    page = Visitor().get(link).text
    assert "Health" not in card_of(page, "Bandit")
    assert [secret for secret in ("Poacher", table.foes[1], "a whisper", "data-prompt") if secret in page] == []
    gm.command("big-screen-link", revoke="")
    assert Visitor().get(link).status_code == 404
    assert Campaign.objects.get().screen_token == ""


def test_the_odds_page_keeps_the_bestiary_from_players(duel, gm, player):
    query = {"one": duel.piece(player), "other": "foe:bandit"}
    assert "Bandit Presses Brannoch" in gm.get(gm.url("odds"), query).text
    assert "Bandit" not in player.get(player.url("odds"), query).text


def test_view_as_keeps_a_declaration_sealed_from_the_gm(duel, gm, player):
    duel.answer(player, duel.piece(player))
    assert "War Cry" in duel.page(player)
    assert "War Cry" not in duel.page(gm, **{"as": player.member.pk})


def test_a_foes_modifier_and_a_newcomers_number_give_nothing_away(gm, player, seeded):
    table = Table(
        gm, {player: ("brannoch", (2, 2))}, foe("bandit", (3, 2)), foe("poacher", (15, 7), hidden=True)
    ).until("declare")
    told = len(table.texts(gm=False))
    table.rule("situation", who=table.foes[0], modifier=3)
    table.send(gm, "bring-in", foe="poacher", count=1)
    assert table.texts(gm=False)[told:] == ["Poacher joins the fight.", "The Opening Order is rolled."]


def test_an_aim_is_broken_off_when_its_target_hides(gm, player, seeded):
    table = Table(gm, {player: ("ysolde", (0, 0))}, foe("risen-dead", (15, 0)), foe("slinger", (15, 7)))
    hero = table.until("segment", table.piece(player)).piece(player)
    table.answer(player, hero, {"0": "aim", "0/aim": table.foes[0]})
    table.rule("veil", whom=table.foes[0], hiding="still")
    assert table.until("segment", hero).board.fighters[hero].task is None
