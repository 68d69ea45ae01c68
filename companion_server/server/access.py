"""Who may do what. Any web page can reach a port on localhost, so only a secret tells our clients from the rest.

The key is in the user's own copies of the plugins, and allows everything. A browser never gets it: its link holds a
ticket, which it trades for a pass. A pass is signed with the key rather than stored, so it outlives a restart.

Any program can take the port, too, so each client first has us prove that we know its secret.
"""

import hmac
import secrets
import time
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from companion_server.protocol.proof import proof_of

TICKET_LIFE_S = 60
PASS_LIFE_S = 12 * 3600
MAX_TICKETS = 16

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
FIGMA_ORIGIN = "null"


@dataclass(frozen=True)
class Caller:
    pass_: str | None = field(default=None, repr=False)
    """The browser's pass. None for a holder of the key."""


class Invitation(NamedTuple):
    ticket: str
    pass_: str
    expires_s: float


def _same(offered: str, secret: str) -> bool:
    return offered.isascii() and hmac.compare_digest(offered, secret)


class Access:
    def __init__(self, key: str, port: int) -> None:
        self._key = key
        self._port = port
        self._invitations: deque[Invitation] = deque(maxlen=MAX_TICKETS)
        self.hosts = {f"{name}:{port}" for name in LOOPBACK_NAMES}
        self._own_origins = {f"http://{host}" for host in self.hosts}
        self.socket_origins = {None, FIGMA_ORIGIN, *self._own_origins}

    def is_key(self, secret: str) -> bool:
        return _same(secret, self._key)

    def proof(self, challenge: str, claim: str) -> str:
        """`claim` is a ticket or a pass without its signature, and empty for the key."""
        return proof_of(self._signed(claim) if claim else self._key, self._port, challenge)

    def invite(self) -> Invitation:
        # A ticket has the form of a pass that has expired, so that we can prove ourselves to the holder of either.
        ticket, pass_ = self._new_pass(expires_s=0), self._new_pass(int(time.time()) + PASS_LIFE_S)
        invitation = Invitation(ticket, pass_, time.time() + TICKET_LIFE_S)
        self._invitations.append(invitation)
        return invitation

    def admit(self, secret: str, origin: str | None) -> Caller | None:
        """Who holds the secret, if anyone. A ticket is used up. Tickets and passes count only from our own page."""
        if self.is_key(secret):
            return Caller()
        if origin not in self._own_origins:
            return None
        pass_ = self._redeem(secret) or secret
        return Caller(pass_) if self._is_pass(pass_) else None

    def _redeem(self, ticket: str) -> str | None:
        for invitation in self._invitations:
            if _same(ticket, invitation.ticket) and time.time() < invitation.expires_s:
                self._invitations.remove(invitation)
                return invitation.pass_
        return None

    def _new_pass(self, expires_s: int) -> str:
        return self._signed(f"{secrets.token_urlsafe(12)}.{expires_s}")

    def _signed(self, claim: str) -> str:
        return f"{claim}.{hmac.digest(self._key.encode(), claim.encode(errors='replace'), 'sha256').hex()}"

    def _is_pass(self, secret: str) -> bool:
        claim = secret.rpartition(".")[0]
        return secret.isascii() and _same(secret, self._signed(claim)) and time.time() < int(claim.partition(".")[2])
