#!/usr/bin/env python3
"""Formats the code, the templates, the CSS and the scripts, and then lints and type-checks them.

python3 scripts/lint.py [--check]
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)

from scripts.environment import ROOT, prepare

MAX_LINE_LENGTH = 120
STYLES = "static/css/**/*.css"
SCRIPTS = "static/js/**/*.js"
CSS_OPTIONS = ["--indent-size=2", "--end-with-newline", "--space-around-combinator"]


def passes(tools: Path, name: str, *arguments: str) -> bool:
    environment = os.environ | {"DENO_NO_UPDATE_CHECK": "1"}
    return subprocess.call([tools / name, *arguments], cwd=ROOT, env=environment) == 0


def format_styles(tools: Path, only_check: bool) -> bool:
    """css-beautify has no way to check a file, so this compares what it prints with the file."""
    all_formatted = True
    for path in sorted(ROOT.glob(STYLES)):
        formatted = subprocess.check_output([tools / "css-beautify", *CSS_OPTIONS, path])
        if formatted == path.read_bytes():
            continue
        if only_check:
            print(f"{path.relative_to(ROOT)} is not formatted")
            all_formatted = False
        else:
            path.write_bytes(formatted)
    return all_formatted


def format_scripts(tools: Path, only_check: bool) -> bool:
    """Deno is here only for its formatter, which understands the nested template literals of the battle page."""
    options = ["--quiet", f"--line-width={MAX_LINE_LENGTH}", *(["--check"] if only_check else [])]
    return passes(tools, "deno", "fmt", *options, SCRIPTS)


def lines_are_short() -> bool:
    """The formatters leave a long line alone where a break could change the page. That takes a person."""
    all_short = True
    for pattern in ["templates/**/*.html", STYLES, SCRIPTS]:
        for path in sorted(ROOT.glob(pattern)):
            for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
                if len(line) > MAX_LINE_LENGTH:
                    print(f"{path.relative_to(ROOT)}:{number} is longer than {MAX_LINE_LENGTH} characters")
                    all_short = False
    return all_short


def main() -> int:
    parser = argparse.ArgumentParser(description="Format, lint and type-check Muster.")
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if formatting would")
    only_check = parser.parse_args().check
    tools = Path(prepare("requirements-dev.txt")).parent

    results = {
        "ruff check": passes(tools, "ruff", "check", "--no-fix" if only_check else "--fix"),
        "ruff format": passes(tools, "ruff", "format", *(["--check"] if only_check else [])),
        "djlint": passes(tools, "djlint", "templates", *(["--check"] if only_check else ["--reformat", "--warn"])),
        "css-beautify": format_styles(tools, only_check),
        "deno fmt": format_scripts(tools, only_check),
        "line lengths": lines_are_short(),
        "import-linter": passes(tools, "lint-imports", "--no-logo"),
        "mypy": passes(tools, "mypy"),
    }
    failed = [name for name, passed in results.items() if not passed]
    print(f"Failed: {', '.join(failed)}" if failed else "Every check passed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
