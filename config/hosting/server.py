"""Runs waitress, with limits that fit the machine and the proxy's word on who each visitor is."""

import gc
import socket
import sys
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import waitress
from waitress.proxy_headers import proxy_headers_middleware

MAX_BODY = 16 * 1024 * 1024  # past this the server stops reading, before Django can give its friendlier refusal
MOST_CONNECTIONS = 500
THREADS = 44  # 8 more than the three queues of armybuilder/core/turns.py can hold
FILES_A_THREAD = 3  # SQLite's database, its log and its index
FILES_A_CONNECTION = 3  # its socket, and a long request and reply that have spilt to disk
OTHER_FILES = 32
_MAPPED = "::ffff:"  # how a dual-stack proxy writes an IPv4 address


def serve(application: WSGIApplication, listener: socket.socket, trusted_proxy: str) -> None:
    # Pricing a unit's options makes thousands of short-lived objects. Collecting after every 700 is 4% of a click.
    gc.set_threshold(50_000)
    # After each query, a click waits this long for a costly request to let it run again. Python's own is 5 ms.
    sys.setswitchinterval(0.0005)
    waitress.serve(
        behind_proxy(application, trusted_proxy),
        sockets=[listener],
        ident="Muster",
        threads=THREADS,
        max_request_body_size=MAX_BODY,
        connection_limit=connection_limit(_most_open_files()),
        asyncore_use_poll=sys.platform == "linux",
        clear_untrusted_proxy_headers=False,  # behind_proxy does
        _quiet=True,
    )


def behind_proxy(application: WSGIApplication, trusted_proxy: str) -> WSGIApplication:
    """Waitress's own handling, which alone would cut ::ffff:1.2.3.4 to ::ffff, taking the rest for a port."""
    handled: WSGIApplication = proxy_headers_middleware(
        application,
        trusted_proxy=trusted_proxy or None,
        trusted_proxy_headers={"x-forwarded-for", "x-forwarded-proto"},
    )

    def with_plain_addresses(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "HTTP_X_FORWARDED_FOR" in environ:
            hops = [hop.strip().lower() for hop in environ["HTTP_X_FORWARDED_FOR"].split(",")]
            environ["HTTP_X_FORWARDED_FOR"] = ",".join(hop.removeprefix(_MAPPED) if "." in hop else hop for hop in hops)
        return handled(environ, start_response)

    return with_plain_addresses


def connection_limit(open_files: int) -> int:
    spare = open_files - THREADS * FILES_A_THREAD - OTHER_FILES
    return max(8, min(MOST_CONNECTIONS, spare // FILES_A_CONNECTION))


def _most_open_files() -> int:
    """It is raised as far as is needed and allowed, since macOS starts a program with 256."""
    wanted = 2_048
    if sys.platform == "win32":
        return wanted
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed != resource.RLIM_INFINITY and allowed < wanted:
        allowed = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, ceiling))
    return wanted if allowed == resource.RLIM_INFINITY else allowed
