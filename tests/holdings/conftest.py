import pytest

from tests.characters.conftest import brannoch, dice, maren
from tests.holdings.stewards import Steward

__all__ = ["brannoch", "dice", "maren"]


@pytest.fixture
def home(gm):
    return Steward(gm)
