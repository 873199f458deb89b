import pytest

from campaigns.live.fragments import Feed, Shelf


def feed(items):
    return Feed.of("lines", "log", list(items), 4)


@pytest.mark.parametrize(
    ("earlier", "now", "added"),
    [
        ("ab", "abcd", "cd"),
        ("abcd", "cdef", "ef"),
        ("abc", "bcd", ""),
        ("abc", "ab", ""),
        ("abc", "acd", ""),
        ("bc", "abcd", ""),
        ("abc", "xyz", ""),
        ("", "ab", ""),
    ],
)
def test_a_feed_sends_only_what_is_new_unless_anything_else_has_changed(earlier, now, added):
    assert "".join(feed(now).since(feed(earlier))) == added


def test_the_shelf_holds_only_so_many_bytes_and_keeps_what_is_in_use():
    shelf = Shelf(35_000)
    for key in (b"a", b"b", b"c", b"d", b"e"):
        shelf.put(key, "x" * 10_000)
        shelf.get(b"a")
    assert [key for key in (b"a", b"b", b"c", b"d", b"e") if shelf.get(key)] == [b"a", b"d", b"e"]
