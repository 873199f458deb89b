import pytest

from campaigns.live.fragments import Feed


def feed(items):
    return Feed.of("lines", "log", list(items))


@pytest.mark.parametrize(
    ("earlier", "now", "added"),
    [
        ("ab", "abcd", "cd"),
        ("abc", "cde", "de"),
        ("abc", "ab", ""),
        ("abc", "acd", ""),
        ("bc", "abcd", ""),
        ("abc", "xyz", ""),
        ("", "ab", ""),
    ],
)
def test_a_feed_sends_only_what_is_new_unless_anything_else_has_changed(earlier, now, added):
    assert "".join(feed(now).since(feed(earlier))) == added
