"""Which troop types each page counts: a book's, an army's, or those whose book the player no longer has."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from hashlib import sha256

from armybuilder.armies.loading import LoadedArmy
from armybuilder.editions.shelf import Book
from armybuilder.models import OwnedFigures, Owner
from rules.engine.books import BookTroopType, origin_of
from rules.engine.documents import MAX_NAME
from rules.engine.figures import Owned, TroopKey, none_owned, troop_type_of
from rules.engine.messages import Message, Text, in_english

MOST_LINES = 400  # on one page: each posts four fields, and Django takes 2,000
NO_LONGER_IN_BOOK = Message("No longer in the book")


@dataclass(frozen=True)
class Line:
    """One troop type on a page of counts."""

    troop_type: TroopKey
    book_name: str
    name: str
    heading: Text  # of the lines that it stands among
    blank: Owned  # what it shows until something is recorded
    has_stands: bool = True
    icon: str = ""
    category: str = ""

    @property
    def id(self) -> str:
        """Safe in HTML, whatever a file has used for keys."""
        return "t" + sha256(ascii(self.troop_type).encode()).hexdigest()[:12]


def lines_of_book(book: Book, loaded: LoadedArmy, owner: Owner | None) -> list[Line]:
    """Under their categories, and then any that the player counted and the book has since dropped."""
    book_key = book.provenance.book
    lines = [
        Line(
            (book_key, troop_type.key),
            book.provenance.list,
            in_english(card.name)[:MAX_NAME],
            meter.label,
            none_owned(troop_type),
            troop_type.has_stands,
            card.icon,
            card.category,
        )
        for meter in loaded.roster.meters
        for troop_type, card in zip(loaded.design.units, loaded.roster.cards, strict=True)
        if card.category == meter.category and isinstance(troop_type, BookTroopType)
    ]
    if owner and owner.has_figures:
        rows = owner.figures.filter(book_key=book_key, owned__gt=0).order_by("troop_name")
        lines += [_line_of_row(row, NO_LONGER_IN_BOOK) for row in rows]
    return _each_once(lines)


def lines_of_army(loaded: LoadedArmy) -> list[Line]:
    """They come from the army's own copies, so they need no book."""
    lines = []
    for unit, card in zip(loaded.design.units, loaded.roster.cards, strict=True):
        key, origin = troop_type_of(unit), origin_of(unit)
        if key and origin:
            troop_type = origin.troop_type
            lines.append(
                Line(
                    key,
                    book_name=origin.list,
                    name=troop_type.name,
                    heading=origin.list,
                    blank=none_owned(troop_type),
                    has_stands=troop_type.has_stands,
                    icon=card.icon,
                    category=card.category,
                )
            )
    return _each_once(sorted(lines, key=lambda line: line.book_name))


def lines_without_a_book(owner: Owner | None, book_keys: Collection[str]) -> list[Line]:
    """What the player has counted for any book but these."""
    if owner is None or not owner.has_figures:
        return []
    rows = owner.figures.filter(owned__gt=0).exclude(book_key__in=book_keys).order_by("book_name", "troop_name")
    return _each_once(_line_of_row(row, row.book_name) for row in rows)


def _line_of_row(row: OwnedFigures, heading: Text) -> Line:
    blank = Owned(owned=0, painted=0, per_stand=row.per_stand)
    return Line((row.book_key, row.troop_key), row.book_name, row.troop_name, heading, blank)


def _each_once(lines: Iterable[Line]) -> list[Line]:
    first_of_each: dict[TroopKey, Line] = {}
    for line in lines:
        first_of_each.setdefault(line.troop_type, line)
    return list(first_of_each.values())[:MOST_LINES]
