"""Muster's rulings, which players can read and the bill links to."""

import tomllib
from dataclasses import dataclass

from rules.engine import DATA


@dataclass(frozen=True, slots=True)
class Ruling:
    key: str
    title: str
    book: str
    muster: str


_FILE = DATA / "rulings.toml"
RULINGS = {key: Ruling(key, **fields) for key, fields in tomllib.loads(_FILE.read_text(encoding="utf-8")).items()}
