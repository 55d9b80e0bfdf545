import os
import secrets
import subprocess

import psycopg
import pytest

from scripts.harness import LAUNCHER, ROOT, clean_environment


@pytest.fixture
def muster():
    def run(site, *arguments):
        command = [*LAUNCHER, *map(str, arguments)]
        return subprocess.run(command, cwd=ROOT, env=clean_environment(site), capture_output=True, text=True)

    return run


@pytest.fixture
def site(tmp_path):
    """The settings of an empty site, on PostgreSQL if the tests are running on that."""
    if not (url := os.environ.get("MUSTER_TEST_POSTGRES")):
        yield {"MUSTER_DATA_DIR": tmp_path / "site"}
        return
    name = f"site_{secrets.token_hex(6)}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        yield {"MUSTER_DATA_DIR": tmp_path / "site", "DATABASE_URL": f"{url.rpartition('/')[0]}/{name}"}
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")
