#!/usr/bin/env python3
"""Sets Muster up and serves it: python3 scripts/start.py [--port N] [--host H] [--no-browser]"""

import os
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)

from scripts.environment import ROOT, hand_over, prepare

if __name__ == "__main__":
    python = prepare("requirements.txt")
    os.environ["PYTHONPATH"] = str(ROOT)
    # -P keeps the folder that it is started from off the path, where a config.py would hide Muster's.
    hand_over([python, "-P", "-m", "config.hosting.launcher", *sys.argv[1:]])
