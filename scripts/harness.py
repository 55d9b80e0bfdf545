"""A real server on loopback, and a player who talks to it as the browser does. For benchmarks and fault runs."""

import gzip
import http.client
import json
import os
import re
import secrets
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

ROOT = Path(__file__).resolve().parent.parent
LAUNCHER = (sys.executable, "-m", "config.hosting.launcher")


def clean_environment(settings: Mapping[str, object]) -> dict[str, str]:
    """Without the caller's own Muster settings, so that nothing here can touch a real site."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("MUSTER_", "DATABASE_URL", "DJANGO_"))}
    return kept | {name: str(value) for name, value in settings.items() if value}


class Server(NamedTuple):
    process: "subprocess.Popen[str]"
    port: int


@contextmanager
def serving(settings: Mapping[str, object], command: Sequence[str] = LAUNCHER, cwd: Path = ROOT) -> Iterator[Server]:
    arguments, environment = [*command, "--no-browser", "--port", "0"], clean_environment(settings)
    with subprocess.Popen(arguments, cwd=cwd, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            ports = (re.search(r"running at http://127.0.0.1:(\d+)", line) for line in process.stdout or ())
            if not (found := next(filter(None, ports), None)):
                raise RuntimeError("The server did not start.")
            yield Server(process, int(found[1]))
        finally:
            process.kill()


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes  # as it was sent

    @property
    def text(self) -> str:
        return (gzip.decompress(self.body) if self.headers["Content-Encoding"] == "gzip" else self.body).decode()


class Player:
    def __init__(self, port: int, headers: Mapping[str, str] = {}) -> None:
        self.cookies = {"muster_guest": secrets.token_hex(24), "csrftoken": secrets.token_hex(16)}
        self.headers = dict(headers)
        self.connect(port)

    def connect(self, port: int) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)

    def ask(self, path: str, form: Mapping[str, Any] | None = None) -> Reply:
        """A POST if there is a form."""
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies["csrftoken"],
            "Content-Type": "application/x-www-form-urlencoded",
            "Accept-Encoding": "gzip",
            **self.headers,
        }
        body = None if form is None else urlencode(form, doseq=True).encode()
        self.connection.request("GET" if form is None else "POST", path, body, headers)
        response = self.connection.getresponse()
        self.cookies |= dict(line.split(";")[0].split("=", 1) for line in response.headers.get_all("Set-Cookie", []))
        return Reply(response.status, response.headers, response.read())

    def import_army(self, army: Mapping[str, Any]) -> str:
        """Returns its address."""
        text = json.dumps(army)
        digest = re.findall(r'name="confirm" value="(\w+)"', self.ask("/import/", {"text": text}).text)[0]
        return self.ask("/import/", {"text": text, "confirm": digest}).headers["Location"]

    def units_of(self, army: str) -> list[str]:
        return sorted(
            set(re.findall(rf'href="({army}units/\d+/)"', self.ask(army).text)),
            key=lambda path: int(path.split("/")[-2]),
        )

    def export(self, army: str) -> Any:
        return json.loads(self.ask(f"{army}export/?format=json&download").text)


class Tab:
    """A unit's designer, open."""

    def __init__(self, player: Player, unit: str) -> None:
        self.player, self.unit, self.turn, self.held = player, unit, 0, dict[str, str]()
        page = player.ask(unit).text
        self.tab, self.version = re.findall(r'data-tab="(\w+)" data-version="(\d+)"', page)[0]
        self.take_in(page)

    def save(self, **fields: Any) -> Reply:
        self.turn += 1
        held = " ".join(map(":".join, self.held.items()))
        stamp = {"tab": self.tab, "turn": self.turn, "version": self.version, "held": held, "fields": list(fields)}
        return self.player.ask(f"{self.unit}save/", {**stamp, **fields})

    def take_in(self, html: str) -> None:
        self.held |= dict(re.findall(r'id="(r-[\w-]+)" data-digest="(\w+)"', html))
