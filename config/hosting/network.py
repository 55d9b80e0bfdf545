"""The launcher's socket, and the addresses at which it can be reached."""

import errno
import os
import re
import socket
import subprocess
import sys
from ipaddress import ip_address

import ifaddr

EVERY_INTERFACE = ("0.0.0.0", "::")

# For each system, the command that prints its routes, and what a default one looks like.
_ROUTE_TABLES = {
    "linux": (["cat", "/proc/net/route"], r"^(?P<adapter>\S+)\t0{8}(?:\t\S+){4}\t(?P<metric>\d+)\t0{8}"),
    "darwin": (["route", "-n", "get", "default"], r"interface: (?P<adapter>\S+)"),
    "win32": (["route", "print", "-4"], r"^ *0\.0\.0\.0 +0\.0\.0\.0 +\S+ +(?P<adapter>[\d.]+) +(?P<metric>\d+)"),
}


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
    """This computer's IPv4 addresses on its networks: the default route's first, and then any like a home network's."""
    default = default_route()
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and not ip_address(ip.ip).is_loopback and not ip_address(ip.ip).is_link_local:
                is_default = default in (adapter.name, ip.ip)
                ranked.append((not is_default, not ip.ip.startswith("192.168."), not ip.ip.startswith("10."), ip.ip))
    return [address for *_rank, address in sorted(ranked)]


def default_route(platform: str = sys.platform) -> str | None:
    """The name of its adapter, or on Windows its address. The system's table is read, so nothing is sent anywhere."""
    command, pattern = _ROUTE_TABLES.get(platform, _ROUTE_TABLES["darwin"])
    try:
        table = subprocess.check_output(command, text=True, errors="replace", timeout=5, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.SubprocessError):
        return None
    routes = [found.groupdict() for found in re.finditer(pattern, table, re.MULTILINE)]
    best = min(routes, key=lambda route: int(route.get("metric", 0)), default=None)
    return best["adapter"] if best else None
