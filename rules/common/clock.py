"""A campaign's clock counts minutes from the midnight that begins day 1."""

HOUR = 60
DAY = 24 * HOUR
MAX_CLOCK = 2**31 - 1
"""A little over 4,000 years."""


def day_of(clock: int) -> int:
    return clock // DAY + 1


def time_of(clock: int) -> str:
    """
    >>> time_of(DAY + 6 * HOUR + 5)
    '06:05'
    """
    return f"{clock % DAY // HOUR:02}:{clock % HOUR:02}"
