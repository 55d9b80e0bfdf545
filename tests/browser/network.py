"""A network that a test can break: a loopback proxy in front of the live server.

Playwright's own offline mode and routes do not cover all that a service worker fetches, and cannot hang.

    with Network(live_server.url) as network:
        page = new_page(base_url=network.url, service_workers="allow")
        network.stop()
"""

import threading
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

WORKING = "working"
STOPPED = "stopped"
HANGING = "hanging"


class Network:
    """`requests` has each that a browser has made, as "GET /path/", whether or not it was answered."""

    def __init__(self, server_url):
        self.requests = []
        self._server = urlsplit(server_url)
        self._state = WORKING  # or the status that a gateway answers with
        self._delays = {}
        self._at_the_server = 0  # requests
        self._changed = threading.Condition()
        self._proxy = _Proxy(("127.0.0.1", 0), _Handler)
        self._proxy.network = self
        # A cookie belongs to a host whatever its port, so the live server's are sent here too.
        self.url = f"http://{self._server.hostname}:{self._proxy.server_port}"

    def __enter__(self):
        threading.Thread(target=self._proxy.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_error):
        self.stop()
        with self._changed:  # so that no request is still using the database when it is reset
            self._changed.wait_for(lambda: self._at_the_server == 0)
        self._proxy.shutdown()
        self._proxy.server_close()

    def stop(self):
        """Every request fails at once."""
        self._become(STOPPED)

    def hang(self):
        """Every request is taken and never answered. It fails when the network next changes."""
        self._become(HANGING)

    def answer_with(self, status):
        """As a gateway does when Muster is not running behind it."""
        self._become(status)

    def restart(self):
        self._become(WORKING)

    def delay(self, path, seconds):
        """Requests for this path take that much longer."""
        self._delays[path] = seconds

    def _become(self, state):
        with self._changed:
            self._state = state
            self._changed.notify_all()

    def _answer(self, method, address, headers, body):
        """The status, headers and body, or None for a connection that is dropped."""
        self.requests.append(f"{method} {address}")
        with self._changed:
            delay = self._delays.get(urlsplit(address).path, 0)
            self._changed.wait_for(lambda: self._state != WORKING, timeout=delay)
            if self._state == HANGING:
                self._changed.wait_for(lambda: self._state != HANGING)
                return None
            if self._state == STOPPED:
                return None
            if self._state != WORKING:
                return self._state, [("Content-Type", "text/plain")], b"The gateway found no server."
            self._at_the_server += 1
        try:
            with closing(HTTPConnection(self._server.netloc)) as connection:
                connection.request(method, address, body, headers)
                reply = connection.getresponse()
                return reply.status, reply.getheaders(), reply.read()
        finally:
            with self._changed:
                self._at_the_server -= 1
                self._changed.notify_all()


class _Proxy(ThreadingHTTPServer):
    request_queue_size = 64  # a browser opens more connections at once than the usual 5


class _Handler(BaseHTTPRequestHandler):
    def handle(self):
        with suppress(ConnectionError):  # the browser gave up first
            super().handle()

    def relay(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.network._answer(self.command, self.path, dict(self.headers), sent or None)
        if answer is None:
            return
        status, headers, body = answer
        self.send_response_only(status)
        for name, value in headers:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_HEAD = do_POST = relay
