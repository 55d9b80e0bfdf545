#!/usr/bin/env python3
"""Sets up and runs the tests, less those marked slow. Arguments go to pytest instead, and then nothing is left out:

python3 scripts/test.py tests/rules -x
"""

import os
import subprocess
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)

from scripts.environment import ROOT, prepare

USUAL_ARGUMENTS = ["-m", "not slow", "--numprocesses=auto", "--maxprocesses=4"]
NO_BROWSER = f"""
{"!" * 100}
NO BROWSER: Chromium was not found and could not be installed, so THE BROWSER TESTS DID NOT RUN.
Install Chromium or Chrome, or set MUSTER_CHROMIUM to its path, and run this again.
{"!" * 100}
"""


def have_browser(python: str) -> bool:
    def found() -> bool:
        return subprocess.call([python, "-m", "scripts.chromium"], cwd=ROOT) == 0

    if found():
        return True
    print("No Chromium found. Installing Playwright's...", flush=True)
    return subprocess.call([python, "-m", "playwright", "install", "chromium"]) == 0 and found()


def main() -> int:
    python = prepare("requirements-dev.txt")
    pytest = [python, "-m", "pytest", *(sys.argv[1:] or USUAL_ARGUMENTS)]
    if have_browser(python):
        return subprocess.call(pytest, cwd=ROOT)
    status = subprocess.call([*pytest, "-m", "not browser"], cwd=ROOT)
    print(NO_BROWSER, file=sys.stderr)
    return status or (1 if os.environ.get("CI") else 0)


if __name__ == "__main__":
    sys.exit(main())
