"""The exact chance of every total of a written formula."""

from collections import Counter
from functools import lru_cache
from math import comb

from rules.engine.errors import Malformed
from rules.engine.notation import MAX_EXPLOSIONS, Term

MAX_WORK = 400_000


class _Sums:
    """Tallies of the ways to each total. It gives up before anyone would notice the wait."""

    def __init__(self) -> None:
        self.work = 0

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > MAX_WORK:
            raise Malformed("Those are too many dice to work out their chances. Use fewer, or smaller ones.")

    def added(self, one: Counter[int], other: Counter[int]) -> Counter[int]:
        self.spend(len(one) * len(other))
        tally: Counter[int] = Counter()
        for total, ways in one.items():
            for more, its_ways in other.items():
                tally[total + more] += ways * its_ways
        return tally

    def kept(self, term: Term, die: Counter[int]) -> Counter[int]:
        """Takes the faces best first, and chooses how many dice show each."""
        throws = Counter({(0, 0): 1})
        for face in sorted(die, reverse=not term.lowest):
            self.spend(len(throws) * (term.number + 1))
            earlier, throws = throws, Counter()
            for (placed, total), ways in earlier.items():
                for count in range((left := term.number - placed) + 1):
                    counted = max(0, min(count, term.keep - placed))
                    throws[placed + count, total + face * counted] += ways * comb(left, count) * die[face] ** count
        return Counter({total: ways for (placed, total), ways in throws.items() if placed == term.number})

    def of(self, term: Term) -> Counter[int]:
        if not term.sides:
            return Counter([term.number])
        die, tally = _die(term), Counter([0])
        if term.keep:
            return self.kept(term, die)
        for _ in range(term.number):
            tally = self.added(tally, die)
        return tally


def _die(term: Term) -> Counter[int]:
    last = MAX_EXPLOSIONS * term.explodes
    return Counter(
        {
            times * term.sides + face: term.sides ** (last - times)
            for times in range(last + 1)
            for face in range(1, term.sides + (times == last))
        }
    )


@lru_cache(maxsize=32)
def ways_of(*terms: Term) -> Counter[int]:
    """
    >>> ways_of(Term(1, 2, 6))[7]
    6
    """
    sums, tally = _Sums(), Counter([0])
    for term in terms:
        tally = sums.added(tally, Counter({term.sign * total: ways for total, ways in sums.of(term).items()}))
    return tally
