from random import Random

import icepool
import pytest

from rules.engine.bag import Bag, Token
from rules.engine.errors import Malformed
from rules.engine.odds import chances, totals
from rules.engine.pool import Pool
from rules.engine.rolls import Modifier, Roll

POOLS = [
    Pool((size,), explodes, twice=twice)
    for size in (2, 3, 6, 12)
    for explodes, twice in [(0, ""), (1, ""), (2, ""), (0, "higher"), (1, "higher"), (1, "lower")]
]


def rolled(pool):
    return Roll("ada", "test", "Test", pool)


@pytest.mark.parametrize("pool", POOLS, ids=str)
def test_what_a_die_came_to_can_be_typed_in(pool):
    random = Random(1)
    for _ in range(300):
        faces = pool.draw(random)
        boxes, (chain,) = [str(face) for face in faces[: len(pool.boxes())]], pool.chains(faces)
        boxes[faces.index(chain[0])] = str(sum(chain))
        pool.check(typed := pool.read(boxes))
        assert (pool.value(typed), pool.has_exploded(typed)) == (pool.value(faces), pool.has_exploded(faces))


@pytest.mark.parametrize(
    ("pool", "boxes", "message"),
    [
        (Pool((6,), 1), ["6"], "explodes"),
        (Pool((6,), 1), ["12"], "explodes"),
        (Pool((6,), 2), ["5"], "explodes"),
        (Pool((6,)), ["7"], "can't show 7"),
        (Pool((6,), 1), ["six"], "isn't a face"),
        (Pool((6, 8)), ["1"], "needs 2 dice"),
    ],
)
def test_an_impossible_throw_is_refused(pool, boxes, message):
    with pytest.raises(Malformed, match=message):
        pool.check(pool.read(boxes))


def test_an_explosion_can_be_typed_as_its_parts():
    assert Pool((6,), 1).read(["6+6, 3"]) == (6, 6, 3)


def test_only_the_kept_face_explodes_and_the_lowest_is_dropped_after_explosions():
    assert Pool((8,), 1, twice="lower").length([8, 3, 5]) == 2
    assert Pool((8,), 1, twice="higher").value((3, 8, 5)) == 13
    assert Pool((4, 4), 1, drops_lowest=True).layout((4, 1, 3)) == ([4, 4, 4], [2])


@pytest.mark.parametrize(
    ("pool", "die"),
    [
        (Pool((6, 8), 1), icepool.d6.explode(depth=12) + icepool.d8.explode(depth=12)),
        (Pool((4,), 2), icepool.d4.explode([3, 4], depth=25)),
        (Pool((2,), 2), icepool.d2.explode(depth=25)),
        (Pool((6, 6, 6), 1, drops_lowest=True), icepool.d6.explode(depth=10).highest(3, 2)),
        (Pool((10,), twice="lower", flat=1), icepool.d10.lowest(2) + 1),
    ],
    ids=lambda value: str(value) if isinstance(value, Pool) else "",
)
def test_totals_agree_with_icepool(pool, die):
    ours = totals(rolled(pool))
    assert [ours.get(total, 0) for total in die] == pytest.approx([float(p) for p in die.probabilities()], abs=1e-5)


def test_totals_add_rolls_and_their_modifiers():
    bonus = Roll("ada", "more", "More", Pool((), flat=1), (Modifier("Aim", 2, ""),))
    assert totals(rolled(Pool((2,))), bonus) == {4: 0.5, 5: 0.5}


def test_a_bag_is_read_by_its_tokens_and_counts_like_ones_together():
    bag = Bag(2, (Token(1), Token(1), Token(1), Token(2, "M")))
    assert bag.show(bag.read(["2m", "1"])) == ["2M", "1"]
    assert chances(lambda draw: draw.total, rolled(bag)) == {2: 0.5, 3: 0.5}
    with pytest.raises(Malformed, match="no more “2M”"):
        bag.read(["2M", "2M"])
