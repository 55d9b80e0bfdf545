"""Download everything: all that one player has stored, as a zip. Its files are in English, whoever asks."""

import io
import json
from collections.abc import Iterator
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib.auth.models import User
from django.utils import translation

from armybuilder.accounts.belongings import BELONGINGS, File
from armybuilder.models import Owner


def zip_everything(owner: Owner | None, user: User | None) -> bytes:
    """A guest has no `user`, and someone who has never stored anything has no `owner`."""
    content = io.BytesIO()
    taken: set[str] = set()
    with translation.override(None), ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for file in _files(owner, user):
            path = _free_path(file.path, taken)
            taken.add(path.casefold())
            archive.writestr(path, file.text)
    return content.getvalue()


def _files(owner: Owner | None, user: User | None) -> Iterator[File]:
    if owner:
        for belonging in BELONGINGS:
            yield from belonging.files(owner)
    if user:
        account = {"username": user.username, "email": user.email, "joined": str(user.date_joined)}
        yield File("account.json", json.dumps(account))


def _free_path(wanted: str, taken: set[str]) -> str:
    """The path, with a number if it is taken. Letter case is ignored, as Windows and macOS ignore it."""
    original = PurePosixPath(wanted)
    path = wanted
    number = 1
    while path.casefold() in taken:
        number += 1
        path = str(original.with_stem(f"{original.stem} ({number})"))
    return path
