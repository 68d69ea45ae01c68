"""How the companion shows that it knows a client's secret, before the client sends that secret or a design."""

import hmac

PROOF_PATH = "/proof"


def proof_of(secret: str, port: int, challenge: str) -> str:
    """The prefix keeps it from being a pass's signature. The port keeps a stranger from relaying another port's."""
    return hmac.digest(f"proof:{secret}".encode(), f"{port}:{challenge}".encode(errors="replace"), "sha256").hex()
