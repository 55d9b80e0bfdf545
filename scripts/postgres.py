"""Runs a command beside a throwaway PostgreSQL on loopback, whose URL it finds in MUSTER_TEST_POSTGRES.

python3 scripts/postgres.py python3 scripts/test.py -m "not browser"
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def _programs() -> Path:
    """The folder that holds initdb: the one on the path, or else Debian's newest."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not debians:
        sys.exit("PostgreSQL's initdb was not found. Install the PostgreSQL server, and run this again.")
    return debians[-1].parent


@contextmanager
def throwaway_postgres() -> Iterator[str]:
    user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it refuses to run as root
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory(prefix="muster-postgres-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program: str, *arguments: str) -> None:
            command = [str(_programs() / program), "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--username=muster", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        run("pg_ctl", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}", "--wait", "start")
        try:
            yield f"postgres://muster@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "--mode=immediate", "--wait", "stop")


if __name__ == "__main__":
    with throwaway_postgres() as url:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "MUSTER_TEST_POSTGRES": url}))
