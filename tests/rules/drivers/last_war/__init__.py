"""The Last War's cases. Each module holds the procedures of one part of the game."""

from tests.rules.drivers.last_war import careers, commerce, dying, fighting
from tests.rules.drivers.script import compare

PROCEDURES = careers.PROCEDURES | commerce.PROCEDURES | fighting.PROCEDURES | dying.PROCEDURES


def run(case):
    compare(lambda: PROCEDURES[case["procedure"]](case), case["expect"])
