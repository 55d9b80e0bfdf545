"""Everything that one player has stored, as a zip of files that Muster can read again."""

import io
import json
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib.auth.models import User

from armybuilder.armies.loading import LoadedArmy
from armybuilder.exchange.downloads import file_name
from armybuilder.exchange.formats.text import roster_text
from armybuilder.games.army_file import write_army_file
from armybuilder.models import Battle, FrozenRoster
from armybuilder.sharing.snapshots import in_english_format, roster_in


def _files(
    armies: Iterable[LoadedArmy], frozen: Iterable[FrozenRoster], battles: Iterable[Battle], user: User | None
) -> Iterator[tuple[str, str]]:
    for loaded in armies:
        folder = "bin" if loaded.army.binned else "lists" if loaded.roster.is_list else "armies"
        yield f"{folder}/{file_name(loaded.roster.name, 'json')}", write_army_file(loaded.design, loaded.catalogue)
    for kept in frozen:
        roster = roster_in(kept.snapshot)
        text = f"Frozen on {kept.created:%Y-%m-%d at %H:%M} UTC, at /f/{kept.token}/\n\n{roster_text(roster)}"
        yield f"frozen/{kept.created:%Y-%m-%d} {file_name(roster.name, 'txt')}", text
    for battle in battles:
        record = {"armies": [in_english_format(side) for side in battle.armies], "taps": battle.taps}
        yield (
            f"battles/{battle.created:%Y-%m-%d} {file_name(battle.title, 'json')}",
            json.dumps(record, ensure_ascii=False),
        )
    if user:
        yield (
            "account.json",
            json.dumps({"username": user.username, "email": user.email, "joined": str(user.date_joined)}),
        )


def archive(
    armies: Iterable[LoadedArmy], frozen: Iterable[FrozenRoster], battles: Iterable[Battle], user: User | None
) -> bytes:
    taken: set[str] = set()
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as zipped:
        for name, text in _files(armies, frozen, battles, user):
            wanted = path = PurePosixPath(name)
            for serial in range(2, len(taken) + 3):
                if str(path).casefold() not in taken:  # Windows and macOS ignore case
                    break
                path = wanted.with_stem(f"{wanted.stem} ({serial})")
            taken.add(str(path).casefold())
            zipped.writestr(str(path), text)
    return content.getvalue()
