"""The sentences in the sample armies and starter books.

They are stored as any player's notes are, in English, and so is a copy of them. They read in a reader's language for
as long as nobody rewords them.
"""

import json
from functools import cache

from rules.engine import DATA
from rules.engine.messages import Message, Text

_WORDED_KEYS = ("notes", "summary")


@cache
def shipped_notes() -> frozenset[str]:
    found: set[str] = set()

    def collect(table: dict[str, object]) -> None:
        found.update(str(table[key]) for key in _WORDED_KEYS if table.get(key))

    for path in [*DATA.glob("samples/*.json"), *DATA.glob("lists/*.json")]:
        json.loads(path.read_bytes(), object_hook=collect)
    return frozenset(found)


def as_read(notes: str) -> Text:
    """Muster's own sentence can be translated. A player's stays as typed."""
    return Message(notes) if notes in shipped_notes() else notes
