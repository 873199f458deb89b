"""Random keys, for rows whose ids a page mustn't show."""

import secrets


def new_key() -> str:
    return secrets.token_hex(6)
