"""The launcher's socket, and the addresses at which it can be reached."""

import errno
import os
import socket
import sys
from ipaddress import ip_address

import ifaddr

EVERY_INTERFACE = ("0.0.0.0", "::")


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sys.exit(f"Port {port} is busy: Muster may be running already. Stop that, or add --port {port + 1}.")
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        sys.exit(f"Cannot serve on {host}, port {port}: {cause}. Try another --host or --port.")


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses on its networks, those most like a home network's first."""
    found = [ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [str(address) for address in found if not address.is_loopback and not address.is_link_local]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))
