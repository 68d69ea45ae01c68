"""Run in a new network namespace: uses every feature, and prints what the kernel counted of attempts to get out."""

import json
import socket
import subprocess
import sys
from pathlib import Path

from benchmarks.scratch import own_companion
from companion_server.client import Client
from tests.server.every_request import CROSS, EVERY_REQUEST, PHONE, PLUS


def attempts():
    """Packets for which there was no route, and datagrams, which a look-up at a resolver on loopback would be."""
    lines = [line.split() for line in Path("/proc/net/snmp").read_text().splitlines()]
    counts = {
        names[0].rstrip(":") + name: value
        for names, values in zip(lines[::2], lines[1::2], strict=True)
        for name, value in zip(names, values, strict=False)
    }
    if (ipv6 := Path("/proc/net/snmp6")).exists():
        counts.update(line.split() for line in ipv6.read_text().splitlines())
    watched = ("IpOutNoRoutes", "Ip6OutNoRoutes", "UdpOutDatagrams", "Udp6OutDatagrams")
    return sum(int(counts.get(name, 0)) for name in watched)


def use_every_feature(folder):
    for file in PHONE, PLUS, CROSS:
        (folder / file.name).with_suffix(".svg").write_bytes(file.data)
    for command in (
        "check phone.svg --report check.html",
        "rate plus.svg --function add",
        "compare plus.svg cross.svg --report set.html",
        "tip Archive",
    ):
        glyphwise = [sys.executable, "-m", "companion_server.cli"]
        subprocess.run([*glyphwise, *command.split()], cwd=folder, stdout=subprocess.DEVNULL, check=True)
    with own_companion() as (settings, _), Client(settings) as client:
        for request in EVERY_REQUEST:
            client.ask(request)


if __name__ == "__main__":
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    # One datagram from a socket to itself shows that this kernel counts at all.
    with socket.socket(type=socket.SOCK_DGRAM) as own:
        own.bind(("127.0.0.1", 0))
        own.sendto(b"", own.getsockname())
    control = attempts()
    use_every_feature(Path(sys.argv[1]))
    print(json.dumps({"control": control, "attempts": attempts() - control}))
