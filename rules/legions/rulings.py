"""Muster's rulings, which players can read and the bill links to."""

import tomllib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Ruling:
    key: str
    title: str
    book: str
    muster: str


_FILE = Path(__file__).parent.parent / "data" / "rulings.toml"
RULINGS = {key: Ruling(key, **fields) for key, fields in tomllib.loads(_FILE.read_text(encoding="utf-8")).items()}
