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
from typing import NamedTuple
from urllib.parse import urlencode

ROOT = Path(__file__).resolve().parent.parent
LAUNCHER = (sys.executable, "-m", "config.hosting.launcher")


def clean_environment(settings: Mapping[str, object]) -> dict[str, str]:
    """Without the caller's own Muster settings, so that nothing here can touch a real site."""
    musters_own = ("MUSTER_", "DATABASE_URL", "DJANGO_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(musters_own)}
    kept.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of the many starts would compile all of Muster again
    return kept | {name: str(value) for name, value in settings.items() if value}


class Server(NamedTuple):
    process: "subprocess.Popen[str]"
    port: int


@contextmanager
def serving(settings: Mapping[str, object], command: Sequence[str] = LAUNCHER, cwd: Path = ROOT) -> Iterator[Server]:
    arguments = [*command, "--no-browser", "--port", "0"]
    environment = clean_environment(settings)
    with subprocess.Popen(arguments, cwd=cwd, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(process, _announced_port(process))
        finally:
            process.kill()


def _announced_port(process: "subprocess.Popen[str]") -> int:
    for line in process.stdout or ():
        if found := re.search(r"running at http://127.0.0.1:(\d+)", line):
            return int(found[1])
    raise RuntimeError("The server did not start.")


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes  # as it was sent

    @property
    def text(self) -> str:
        if self.headers["Content-Encoding"] == "gzip":
            return gzip.decompress(self.body).decode()
        return self.body.decode()


class Player:
    def __init__(self, port: int, headers: Mapping[str, str] = {}) -> None:
        self.cookies = {"muster_guest": secrets.token_hex(24), "csrftoken": secrets.token_hex(16)}
        self.headers = dict(headers)
        self.connect(port)

    def connect(self, port: int) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)

    def ask(self, path: str, form: Mapping[str, object] | None = None, headers: Mapping[str, str] = {}) -> Reply:
        """A POST if there is a form."""
        body = None if form is None else urlencode(form, doseq=True).encode()
        return self._send(path, body, {"Content-Type": "application/x-www-form-urlencoded", **headers})

    def upload(self, path: str, name: str, text: str) -> Reply:
        """As a form's `file`."""
        boundary = secrets.token_hex(16)
        heading = f'Content-Disposition: form-data; name="file"; filename="{name}"'
        body = f"--{boundary}\r\n{heading}\r\n\r\n{text}\r\n--{boundary}--\r\n"
        return self._send(path, body.encode(), {"Content-Type": f"multipart/form-data; boundary={boundary}"})

    def _send(self, path: str, body: bytes | None, headers: Mapping[str, str]) -> Reply:
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies["csrftoken"],
            "Accept-Encoding": "gzip",
            **self.headers,
            **headers,
        }
        self.connection.request("GET" if body is None else "POST", path, body, headers)
        response = self.connection.getresponse()
        for line in response.headers.get_all("Set-Cookie", []):
            name, _, value = line.split(";")[0].partition("=")
            self.cookies[name] = value
        return Reply(response.status, response.headers, response.read())

    def import_army(self, army: Mapping[str, object]) -> str:
        """Returns its address."""
        text = json.dumps(army)
        preview = self.ask("/import/", {"text": text}).text
        digest = re.findall(r'name="confirm"\s+value="(\w+)"', preview)[0]
        return self.ask("/import/", {"text": text, "confirm": digest}).headers["Location"]

    def units_of(self, army: str) -> list[str]:
        """Their addresses, oldest first."""
        unit_ids = {int(found) for found in re.findall(rf'href="{army}units/(\d+)/"', self.ask(army).text)}
        return [f"{army}units/{unit_id}/" for unit_id in sorted(unit_ids)]

    def export(self, army: str) -> str:
        """Its army file."""
        return self.ask(f"{army}export/?format=json&download").text


class Tab:
    """A unit's designer, open. It posts commands as static/js/outbox.js does."""

    def __init__(self, player: Player, unit: str) -> None:
        self.player = player
        self.unit = unit

    def send(self, **values: object) -> Reply:
        """Sets a field of the unit."""
        return self.post(f"{self.unit}set/", **values)

    def post(self, address: str, **values: object) -> Reply:
        """A command with a new id, unless it is given one."""
        headers = {"HX-Request": "true", "HX-Current-URL": self.unit}
        return self.player.ask(address, {"id": secrets.token_hex(10), **values}, headers)
