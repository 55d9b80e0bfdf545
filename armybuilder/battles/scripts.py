"""The modules of the battle's page.

Left to itself, a browser learns of each module only from the one that imports it, which is one slow reply after
another. The page names them all, so that they are fetched together.
"""

from functools import cache
from pathlib import Path

from django.conf import settings

_OF_OTHER_PAGES = ("start.js", "begun_here.js")
_SHARED = ("vendor/lit-html.js", "js/outbox.js", "js/requests.js", "js/words.js", "js/device/ages.js")


@cache
def battle_modules() -> tuple[str, ...]:
    """By their names among the static files."""
    static_folder = Path(settings.STATICFILES_DIRS[0])
    own = (path for path in sorted(static_folder.glob("js/battle/**/*.js")) if path.name not in _OF_OTHER_PAGES)
    return (*_SHARED, *(path.relative_to(static_folder).as_posix() for path in own))
