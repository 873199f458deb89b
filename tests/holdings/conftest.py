import pytest

from tests.characters.conftest import battle, brannoch, dice, maren, party_of
from tests.holdings.stewards import Steward

__all__ = ["battle", "brannoch", "dice", "maren", "party_of"]


@pytest.fixture
def home(gm):
    return Steward(gm)
