"""The tables that a game's reference pages are made of."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.engine.messages import Text
from rules.engine.roster import Term


@dataclass(frozen=True)
class Row:
    anchor: str  # for links to it, or ""
    name: Text
    cells: tuple[object, ...]
    text: Text = ""
    source: Text = ""  # its place in the book
    ruling: str = ""  # the key of our ruling on it
    former_names: tuple[str, ...] = ()  # a search finds it by these too


@dataclass(frozen=True)
class Table:
    """With no columns it is shown as cards, each headed by its cells."""

    title: Text
    columns: tuple[Text, ...]
    rows: list[Row]
    note: Text = ""


def reminders(title: Text, rules: Iterable[Term], note: Text = "") -> Table:
    """A table of rules that are only a name and its text."""
    rows = [Row(anchor="", name=rule.label, cells=(), text=rule.text) for rule in rules]
    return Table(title, columns=(), rows=rows, note=note)
