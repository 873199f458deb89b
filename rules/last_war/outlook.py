from collections.abc import Iterator

from rules.common.scene import Chart
from rules.last_war.board import War


def matchup(board: War) -> Iterator[Chart]:
    raise NotImplementedError
