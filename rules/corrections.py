"""Reads rules/data/corrections.toml, which says how they work."""

import tomllib
from collections.abc import Mapping

from pydantic import BaseModel, TypeAdapter

from rules.engine import DATA
from rules.engine.entry_rows import Row


class EntryCorrection(BaseModel):
    section: str
    keys: tuple[str, ...] = ()
    was: Row


class ListCorrection(BaseModel):
    list: str
    was: Mapping[str, Row]


Correction = EntryCorrection | ListCorrection

_FILE = tomllib.loads((DATA / "corrections.toml").read_text(encoding="utf-8"))
CORRECTIONS = TypeAdapter(list[Correction]).validate_python(_FILE["corrections"])
