import pytest

from tests.play.tables import Table, foe


@pytest.fixture
def duel(gm, player, seeded):
    """Pip's Brannoch toe to toe with a bandit, stopped at the declarations. Opening Order is rolled."""
    return Table(gm, {player: ("brannoch", (2, 2))}, foe("bandit", (3, 2))).until("declare")
