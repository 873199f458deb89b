import json
from random import Random

import pytest
from django.utils.safestring import SafeString

from campaigns.live import fragments
from campaigns.live.patches import patch
from tests.pushes import patched


@pytest.mark.parametrize("seed", range(20))
def test_patches_rebuild_whatever_the_region_becomes(seed):
    random, texts, old = Random(seed), {}, ""
    lines = ["", "</li>", "x", *[f"<li>line number {number}" for number in range(12)]]
    for _ in range(40):
        new = "\n".join(random.choices(lines, k=random.randrange(15)))
        assert patched(texts, json.dumps({"regions": {"log": patch(old, new)}})) == {"log": new}
        old = new


def test_a_log_that_grows_at_its_end_is_sent_only_its_new_lines():
    old, new = ("\n".join(f"<li>line {number}</li>" for number in range(first, first + 60)) for first in (0, 2))
    assert patch(old, new) == [[2, 58], "<li>line 60</li>", "<li>line 61</li>"]


def test_the_cache_holds_only_so_many_bytes_and_keeps_what_is_in_use():
    made = []

    def get(name):
        return fragments.cached(name, lambda: made.append(name) or SafeString("x" * (fragments.MOST_BYTES // 5)))

    for name in "abcdaeab":
        get(name)
    assert "".join(made) == "abcdeb"
