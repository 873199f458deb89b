"""The ways in which a request is refused."""


class Refused(Exception):
    """A request that changes nothing. The message is written for whoever made it."""


class Malformed(Refused):
    """The request can't be read at all."""


class Unreadable(Malformed):
    """Stored state can't be opened: it is damaged, or a newer version saved it."""


class Illegal(Refused):
    """The request is clear, and the rules forbid it."""


class Stale(Refused):
    """The request was made from a screen that has since moved on."""
