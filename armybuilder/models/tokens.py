"""The random parts of addresses."""

import secrets

_TOKEN_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"


def new_slug() -> str:
    """Names a row in an address. It opens nothing by itself."""
    return secrets.token_hex(6)


def new_token() -> str:
    """128 random bits, in letters and digits, so that no chat program takes the end of a link for punctuation."""
    return "".join(secrets.choice(_TOKEN_LETTERS) for _ in range(26))
