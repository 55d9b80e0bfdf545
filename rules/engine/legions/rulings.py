"""Muster's rulings, which players can read and the bill links to."""

import tomllib
from dataclasses import dataclass

from rules.engine import DATA
from rules.engine.messages import Text, shipped

RULINGS_FILE = DATA / "rulings.toml"


@dataclass(frozen=True, slots=True)
class Ruling:
    key: str
    title: Text
    book: Text  # what the book says
    muster: Text  # and what Muster does


def _read_rulings() -> dict[str, Ruling]:
    tables = tomllib.loads(RULINGS_FILE.read_text(encoding="utf-8"))
    return {
        key: Ruling(key, title=shipped(table["title"]), book=shipped(table["book"]), muster=shipped(table["muster"]))
        for key, table in tables.items()
    }


RULINGS = _read_rulings()
