import os
import re
import socket
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from config import __version__
from config.hosting import launcher
from scripts.harness import serving

fetch = build_opener(ProxyHandler({})).open


def test_a_first_start_sets_everything_up_and_a_second_keeps_it(tmp_path):
    with serving({"MUSTER_DATA_DIR": tmp_path}) as server:
        home = f"http://127.0.0.1:{server.port}/"
        setup = [server.process.stdout.readline() for _ in range(3)][-1].strip()
        assert fetch(f"{home}healthz").status == 200
        assert b"Lizardman" in fetch(f"{home}reference/races/").read()
        style = re.search(r"static/css/base\.\w{12}\.css", fetch(home).read().decode())[0]
        assert "immutable" in fetch(home + style).headers["Cache-Control"]
        assert b"Create the admin" in fetch(setup).read()
        with pytest.raises(HTTPError) as missing:
            fetch(f"{home}nowhere/")
        assert b"URLconf" not in missing.value.read()

    def kept():
        return (tmp_path / "secret-key").read_text(), (tmp_path / "static/staticfiles.json").stat().st_mtime_ns

    first = kept()
    with serving({"MUSTER_DATA_DIR": tmp_path}) as server:
        assert fetch(f"http://127.0.0.1:{server.port}/").status == 200
    assert kept() == first


def test_it_says_its_version_and_makes_no_site(muster, tmp_path):
    result = muster({"MUSTER_DATA_DIR": tmp_path / "site"}, "--version")

    assert result.stdout == f"Muster {__version__}\n"
    assert not (tmp_path / "site").exists()


def test_a_busy_port_gets_a_plain_message(muster):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = muster({}, "--no-browser", "--port", port)
    assert result.returncode == 1
    assert len(result.stderr.splitlines()) == 1
    assert result.stderr.startswith(f"Port {port} is busy")


def test_serving_on_every_interface_puts_the_network_address_in_links(monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(launcher, "network_addresses", lambda: ["192.0.2.7"])
    assert launcher._announce_addresses("0.0.0.0", 8000) == "http://127.0.0.1:8000"
    assert os.environ["MUSTER_PUBLIC_URL"] == "http://192.0.2.7:8000"
    assert "192.0.2.7" in os.environ["MUSTER_ALLOWED_HOSTS"]
