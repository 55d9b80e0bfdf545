"""The static files that a device holds, and a name for the release that they belong to."""

from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.template import engines
from django.templatetags.static import static

HTMX = "django_htmx/htmx-2.min.js"


@dataclass(frozen=True)
class Release:
    name: str
    files: tuple[str, ...]  # their addresses
    has_hashed_files: bool  # so that what is at an address never changes


@cache
def current_release() -> Release:
    """A site that runs from git changes between version numbers, so the name comes from the files themselves."""
    static_folder = Path(settings.STATICFILES_DIRS[0])
    static_files = _files_in(static_folder)
    templates = _files_in(Path(engines["django"].dirs[0]))
    names = [HTMX, *(file.relative_to(static_folder).as_posix() for file in static_files)]
    addresses = tuple(static(name) for name in names)

    digest = sha256(f"{settings.VERSION} {addresses}".encode())
    for file in [*static_files, *templates]:
        digest.update(file.read_bytes())
    return Release(digest.hexdigest()[:12], addresses, has_hashed_files=not static(HTMX).endswith(HTMX))


def _files_in(folder: Path) -> list[Path]:
    """Without hidden files and editors' backups, which collectstatic leaves out too."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return sorted(file for file in files if not file.name.startswith(".") and not file.name.endswith("~"))
