"""Six clients at the same instant, through two processes. These run on whichever database the suite does."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from campaigns.accounts.signing_in import new_seat
from campaigns.models import Role
from holdings import treasury
from tests.faults.remotes import Remote
from tests.forms import OpenForm


@pytest.fixture
def six(server, group):
    """Each may do anything, so that only the race decides."""
    seats = [new_seat(group.campaign, f"GM {number}", Role.GM) for number in range(6)]
    with server.twin() as port:
        group.everyone += map(Remote, seats, [server.port, port] * 3)
        yield group.everyone[-6:]


def race(orders):
    """Whether each was taken, or else its status."""
    together = Barrier(len(orders))

    def send(order):
        together.wait(30)
        return "taken" if (response := order()).is_success else response.status_code

    with ThreadPoolExecutor(len(orders)) as threads:
        return list(threads.map(send, orders))


def editing(six, hero, key):
    """Gives a way for each to save the same form, which they all opened before any of them saved it."""
    opened = OpenForm(six[0], six[0].url("edit-section", hero.pk, key)).values
    return lambda remote, changes: remote.order("edit-section", hero.pk, key, **opened | changes)


def test_one_prompt_takes_one_answer(group, six):
    for moves in range(1, 6):
        token = group.resolver.live.prompts[0].token
        results = race([remote.order("answer", group.fight_id, token=token) for remote in six])
        assert (results.count("taken"), results.count(409), group.moves) == (1, 5, moves)
    group.assert_sheets_agree()


def test_one_figure_of_a_sheet_takes_one_edit_and_the_rest_are_asked(group, six):
    hero = group.campaign.characters.first()
    save = editing(six, hero, "vitals")
    results = race([save(remote, {"sheet.vitals.health": 1 + number}) for number, remote in enumerate(six)])
    assert (results.count("taken"), results.count(422), group.moves) == (1, 5, 1)
    assert group.campaign.characters.get(pk=hero.pk).sheet.health == 1 + results.index("taken")
    group.assert_sheets_agree()


def test_changes_to_different_parts_of_a_sheet_all_stand(group, six):
    hero = group.campaign.characters.first()
    vitals, gift = editing(six, hero, "vitals"), {"source": "world", "destination": hero.piece, "reason": "A gift"}
    orders = [
        vitals(six[0], {"sheet.vitals.health": 3}),
        vitals(six[1], {"sheet.vitals.fatigue": 1}),
        *[remote.order("transfer", coins=10**place, **gift) for place, remote in enumerate(six[2:])],
    ]
    assert race(orders) == ["taken"] * 6
    after = group.campaign.characters.get(pk=hero.pk)
    assert (after.sheet.health, after.sheet.vitals.fatigue, after.profile.purse) == (3, 1, hero.profile.purse + 1111)
    group.assert_sheets_agree()


def test_one_purse_pays_only_what_it_holds(group, six):
    purse, lines = treasury.purse(group.campaign), group.campaign.ledger.count()
    price = purse // 3 + 1
    spending = {"source": "party", "destination": "world", "coins": price, "reason": "A horse"}
    results = race([remote.order("transfer", **spending) for remote in six])
    assert (results.count("taken"), results.count(400)) == (2, 4)
    assert list(group.campaign.ledger.order_by("pk").values_list("coins", flat=True)[lines:]) == [price, price]
    assert treasury.purse(group.campaign) == purse - 2 * price


def test_one_payment_sent_six_times_at_once_counts_once(group):
    purse = treasury.purse(group.campaign)
    order = group.gm.order("transfer", source="party", destination="world", coins=1, reason="A toll")
    assert race([order] * 6) == ["taken"] * 6
    assert treasury.purse(group.campaign) == purse - 1
