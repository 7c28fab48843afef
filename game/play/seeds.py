"""Seeds for battles and fields that nobody has chosen one for."""

import secrets

_BITS = 31


def fresh_seed() -> int:
    return secrets.randbits(_BITS)
