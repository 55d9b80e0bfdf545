"""Makes the project's environment in .venv and keeps it up to date. Needs nothing but Python."""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
CONSTRAINTS = ROOT / "constraints.txt"  # the versions that CI tests
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(requirements: str) -> str:
    """Installs a requirements file unless that is done already, and returns the environment's Python."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs on whatever Python the user has)
        sys.exit(f"Muster needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    made = VENV / ".made"
    if not (made.exists() and PYTHON.exists()):
        _step("Making a Python environment in .venv", [sys.executable, "-m", "venv", "--clear", str(VENV)])
        made.touch()
    lists = [*sorted(ROOT.glob("requirements*.txt")), CONSTRAINTS]
    wanted = hashlib.sha256(b"".join(path.read_bytes() for path in lists)).hexdigest()
    stamp = VENV / f".installed-{requirements}"
    if not stamp.exists() or stamp.read_text() != wanted:
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        _step(f"Installing {requirements}", [*pip, "-r", str(ROOT / requirements), "-c", str(CONSTRAINTS)])
        stamp.write_text(wanted)
    return str(PYTHON)


def _step(doing: str, command: list[str]) -> None:
    print(f"{doing}...", file=sys.stderr, flush=True)
    if subprocess.call(command, stdout=sys.stderr):
        sys.exit(f"{doing} failed; the cause is above. Mend it and run this again.")


def hand_over(command: list[str]) -> NoReturn:
    """Becomes the command, so that stopping this process stops it. Windows can only wait for it."""
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(subprocess.call(command))
