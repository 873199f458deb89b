"""Names that a GM has given to things. Apart from `wording`, which a map's obstacles can't import."""


def in_a_sentence(name: str) -> str:
    """The name that a GM gave to something. One that has its own article reads on, and any other is quoted.

    >>> [in_a_sentence(name) for name in ("A chest", "The Red Idol", "Anvil")]
    ['a chest', 'the Red Idol', '“Anvil”']
    """
    return name[0].lower() + name[1:] if name.startswith(("A ", "An ", "The ")) else f"“{name}”"
