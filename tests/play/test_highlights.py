"""The card of what a player did and suffered, and what tokens show."""

import re
from types import SimpleNamespace

from msgspec.structs import replace

from play.fights import highlights
from play.fights.foes import as_foe
from rules.common.descriptions import Description
from rules.common.documents import plain
from rules.engine.events import Change, Line, Working
from tests.play.tables import Table, foe

NAMES = ["Hild", "Osric", "Bandit", "Bandit captain"]


def cards(*lines, own="Hild", at_once=False):
    entries = [
        SimpleNamespace(key=str(place), mark=1 if at_once else place, sender_id=None, for_players=plain(line))
        for place, line in enumerate(lines)
    ]
    moments = highlights.Reading(entries, False, set(NAMES)).moments_of({own})
    return [highlights.highlight(lines, {own}) for lines in moments]


def rolled(who, *faces):
    return Working(who, "Roll", sum(faces), [str(face) for face in faces], 6)


def card_on(page):
    return page.split('id="highlights"')[1].split("</section>")[0]


def hits_on(page):
    return re.findall(r'class="token-hit.*<text>(.*)</text>', page)


def test_a_blow_is_one_card_even_where_its_lines_leave_out_who_struck_it():
    (card,) = cards(
        Line("Hild uses Heavy Swing on Bandit captain.", changes=[Change("Hild", "Stamina", 9, 7)]),
        Line("The Damage Pool is 9.", working=[rolled("Hild", 4, 5)]),
        Line("Bandit captain Blocks with 2: 7 gets through.", tone="hit", working=[rolled("Bandit captain", 2)]),
        Line("Bandit captain dies.", tone="grave"),
        Line("Bandit flees.", tone="grave"),
        Line("Round 4", tone="heading"),
    )
    assert card.sentences == [
        "Hild uses Heavy Swing on Bandit captain.",
        "Bandit captain Blocks with 2: 7 gets through.",
        "Bandit captain dies.",
    ]
    assert [roll.who for roll in card.rolls] == ["Hild", "Bandit captain"]
    assert (card.tone, card.changes) == ("grave", [Change("Hild", "Stamina", 9, 7)])


def test_what_befalls_others_makes_no_card():
    order = Line("The Presses are rolled.", working=[rolled(name, 3) for name in NAMES])
    assert not cards(order, Line("Osric wounds Bandit.", tone="hit"), Line("Hild closes with Bandit."))
    blast = [Line("Bandit burns Hild, Osric."), *(Line(f"{name} is hurt.", tone="hit") for name in ("Hild", "Osric"))]
    assert cards(*blast)[0].sentences == ["Bandit burns Hild, Osric.", "Hild is hurt."]
    assert len(cards(*blast, own="Bandit")[0].sentences) == 3


def test_of_many_things_in_one_command_a_wound_is_what_stays():
    parries = [Line(f"Hild fends off {name}.", working=[rolled("Hild", 6)]) for name in ("Osric", "Bandit captain")]
    assert cards(Line("Hild wounds Bandit.", tone="hit"), *parries, at_once=True)[-1].sentences == [
        "Hild wounds Bandit."
    ]


def test_a_card_lasts_to_the_end_of_the_next_round():
    blow, round = Line("Hild wounds Bandit.", tone="hit"), Line("Round", tone="heading")
    assert cards(blow, round)
    assert not cards(blow, round, round)


def test_harm_shows_on_the_card_and_the_token_until_it_is_undone(duel, player, spectator):
    duel.rule("harm", whom=duel.piece(player), damage=3, direct="on", fatigue=0, lingering=0)
    page = duel.page(player)
    assert "Health 12 → <b>9</b>" in card_on(page)
    assert hits_on(page) == ["−3"]
    assert 'class="health" d="M-.3 .3h0.45"' in page
    assert "highlight-" not in card_on(duel.page(spectator))
    duel.undo()
    page = duel.page(player)
    assert "Health" not in card_on(page)
    assert not hits_on(page)


def test_tokens_tell_players_neither_a_foes_figures_nor_of_a_masked_or_hidden_boss(gm, player, seeded):
    boss = replace(foe("bandit", (3, 2)), description=Description(is_boss=True))
    masked = replace(boss, id="masked", name="Duke", at=(5, 5), alias="Hood")
    hidden = replace(boss, id="hidden", name="Lurker", at=(9, 5), hidden=True)
    table = Table(gm, {player: ("brannoch", (2, 2))}, boss, masked, hidden)
    for id in (boss.id, hidden.id):
        table.rule("harm", whom=id, damage=2, direct="on", fatigue=0, lingering=0)
    theirs, gms = table.page(player), table.page(gm)
    assert hits_on(gms) == ["−2", "−2"]
    assert hits_on(theirs) == ["Hit"]
    assert sorted(re.findall(r'class="token-name.*>(.*)</text>', theirs)) == ["Bandit", "Brannoch", "Hood"]
    assert [len(re.findall(r'class="token [^"]*boss', page)) for page in (theirs, gms)] == [1, 3]
    assert [page.count('class="health"') for page in (theirs, gms)] == [1, 4]


def test_a_boss_is_still_one_after_its_stat_block_is_edited():
    boss = replace(foe("bandit", (3, 2)), description=Description(is_boss=True))
    assert as_foe(boss).description == boss.description
