import pytest

from tests.play.tables import Table, foe


@pytest.mark.parametrize(("count", "label"), [(2, "Declare for both"), (3, "Declare for all 3")])
def test_the_button_of_a_batch_counts_in_plain_words(gm, player, count, label):
    foes = [foe("bandit", (3, row)) for row in range(1, count + 1)]
    table = Table(gm, {player: ("brannoch", (2, 2))}, *foes).until("declare")
    assert label in table.page(gm)
