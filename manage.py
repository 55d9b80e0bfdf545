#!/usr/bin/env python3
"""Django's command line. Run with a Python that lacks Django, it uses the project's own environment."""

import os
import subprocess
import sys
from importlib.util import find_spec


def main() -> None:
    if not all(find_spec(package) for package in ("django", "django_htmx", "template_partials", "pydantic")):
        from scripts.environment import prepare

        sys.exit(subprocess.call([prepare("requirements.txt"), *sys.argv]))

    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
