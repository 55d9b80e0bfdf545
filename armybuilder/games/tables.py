"""The tables that a game's reference pages are made of."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.engine.messages import Text


@dataclass(frozen=True)
class Row:
    anchor: str
    name: Text
    cells: tuple[object, ...]
    text: Text = ""
    source: Text = ""
    ruling: str = ""


@dataclass(frozen=True)
class Table:
    """With no columns it is shown as cards, each headed by its cells."""

    title: Text
    columns: tuple[Text, ...]
    rows: list[Row]
    note: Text = ""


def reminders(title: Text, rules: Iterable[tuple[Text, Text]], note: Text = "") -> Table:
    return Table(title, (), [Row("", name, (), text) for name, text in rules], note)
