"""Muster's own words, where they are stored as a player's would be.

Those are the notes in the sample armies and starter books, and the names that stand in for a battle's missing ones.
They are stored in English, and read in a reader's language for as long as nobody rewords them.
"""

import json
from functools import cache

from rules.engine import DATA
from rules.engine.messages import Message, Text

THE_ENEMY = Message("The enemy")

_STAND_INS = {name.code: name for name in (Message("Unnamed army"), THE_ENEMY)}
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


def name_as_read(name: str) -> Text:
    return _STAND_INS.get(name, name)
