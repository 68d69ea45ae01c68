"""Takes the port, on loopback alone."""

import errno
import socket
from contextlib import ExitStack

from companion_server.core.errors import CHOOSE_ANOTHER_PORT, GlyphwiseError, PortTakenError

_NO_IPV6 = (errno.EAFNOSUPPORT, errno.EADDRNOTAVAIL)


def listen(port: int) -> list[socket.socket]:
    """`localhost` may mean either address, so a stranger on one of them could be taken for us."""
    with ExitStack() as opened:
        listeners = []
        for family, address in (socket.AF_INET, "127.0.0.1"), (socket.AF_INET6, "::1"):
            try:
                listeners.append(opened.enter_context(socket.create_server((address, port), family=family)))
            except OSError as error:
                if family == socket.AF_INET6 and error.errno in _NO_IPV6:
                    continue
                if error.errno == errno.EADDRINUSE:
                    raise PortTakenError(port) from error
                if error.errno == errno.EACCES:
                    forbidden = f"This system does not let us use port {port}; {CHOOSE_ANOTHER_PORT}."
                    raise GlyphwiseError(forbidden) from error
                raise GlyphwiseError(f"Port {port} cannot be opened: {error.strerror}.") from error
        opened.pop_all()
        return listeners
