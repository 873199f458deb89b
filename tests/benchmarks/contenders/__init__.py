"""For each system, `contenders(system)` yields the perks, Techniques or spells that `choices` compares."""

from typing import NamedTuple


class Contender(NamedTuple):
    id: str
    group: str
    """Those of one group are rivals: a character who could take one could take any."""
    sheet: dict
    """Of a character who knows this and none of its rivals. In a group, the sheets differ in nothing else."""
    without: dict
    """The same character, knowing none."""
