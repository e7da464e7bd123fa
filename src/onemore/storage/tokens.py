"""Tokens, which open a table, and their digests, which only tell one when it is shown."""

import os
import re

SEAT_TOKEN = 32
"""Characters. The tokens that formats 1 and 2 wrote into their files are shorter."""


def new_token(length: int = 24) -> str:
    import secrets  # only the live table needs it

    return secrets.token_urlsafe(length)[:length]


def new_id() -> str:
    """Tells one campaign from another, and is no secret."""
    return os.urandom(8).hex()


def digest(token: str) -> str:
    from hashlib import sha256

    return f"sha256-{sha256(token.encode(errors='surrogatepass')).hexdigest()}"


def is_digest(text: str) -> bool:
    return bool(re.fullmatch("sha256-[0-9a-f]{64}", text))
