from rules.engine.errors import Refused
from rules.engine.pool import Pool


class Dice:
    """A case's dice, typed in as a player would. Every listed face must be used, and no other."""

    def __init__(self, listed):
        self.left = {key: list(faces) for key, faces in listed.items()}

    def take(self, key, count):
        faces = self.left.get(key, [])
        assert len(faces) >= count, f"the case lists no dice for {key}"
        self.left[key] = faces[count:]
        return tuple(faces[:count])

    def throw(self, key, source):
        """As many faces as a pool takes, explosions included."""
        return self.take(key, source.length(self.left.get(key, [])) if isinstance(source, Pool) else source.count)

    def assert_spent(self):
        assert {key: faces for key, faces in self.left.items() if faces} == {}, "dice were left over"


def compare(play, expect):
    """Only what `expect` lists is compared."""
    try:
        result = play()
    except Refused as refusal:
        assert expect == {"refused": True}, f"refused: {refusal}"  # noqa: PT017
    else:
        assert listed(result, expect) == expect


def listed(result, expect):
    nested = lambda key: isinstance(expect[key], dict) and key != "loss"  # noqa: E731
    return {key: listed(result[key], expect[key]) if nested(key) else result.get(key) for key in expect}
