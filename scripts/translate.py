#!/usr/bin/env python3
"""Updates, compiles and checks the translations: python3 scripts/translate.py [LANGUAGE ...]"""

import os
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)

from scripts.environment import ROOT, hand_over, prepare

if __name__ == "__main__":
    python = prepare("requirements-dev.txt")
    os.chdir(ROOT)
    hand_over([python, "-m", "scripts.translations", *sys.argv[1:]])
