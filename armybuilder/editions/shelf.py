"""The books that a player can build from: their own, those that they follow, and the site's starter books."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import QuerySet

from armybuilder.armies.claims import provenance_of
from armybuilder.armies.loading import title_of
from armybuilder.models import Army, Edition, Owner, PublishedBook, latest_editions
from rules.engine.books import DRAFT, Provenance, inventions_of, origin_of
from rules.engine.documents import ArmyDocument
from rules.engine.messages import Text, in_english


@dataclass(frozen=True)
class Book:
    """A book as somebody builds from it. Its authors have the draft, and everybody else has an edition."""

    slug: str  # names it in an address
    rows: Army
    provenance: Provenance
    is_own: bool

    @property
    def title(self) -> Text:
        return title_of(self.rows)

    def stored_inventions(self) -> dict[str, object]:
        """As an army stores its copies of them."""
        from_list = self.provenance.model_dump(mode="json", exclude_defaults=True)
        return {key: {**invention, "from_list": from_list} for key, invention in self.rows.inventions.items()}


def as_draft(draft: Army) -> Book:
    """While it is just as it was last published, it counts as that edition."""
    published: PublishedBook | None = getattr(draft, "published", None)
    number = published.latest if published and published.digest == draft.summary.get("digest") else DRAFT
    provenance = Provenance(
        list=in_english(title_of(draft)),
        starter=bool(draft.starter),
        book=draft.book_key,
        edition=number,
        checked=number != DRAFT,
    )
    return Book(draft.slug, draft, provenance, is_own=True)


def as_edition(edition: Edition) -> Book:
    return Book(edition.book.slug, edition.rows, provenance_of(edition), is_own=False)


def source_of(rows: Army) -> Provenance:
    """For a draft or an edition."""
    edition: Edition | None = getattr(rows, "edition", None)
    return provenance_of(edition) if edition else as_draft(rows).provenance


def drafts_of(owner: Owner | None) -> QuerySet[Army]:
    """The last changed comes first. Filter them by their game."""
    held = owner.held.filter(binned=None) if owner else Army.objects.none()
    return held.select_related("published").defer("receipt", "published__words").order_by("-updated")


def followed_by(owner: Owner | None) -> QuerySet[Edition]:
    """The newest edition of each, unless it is a starter book that has been retired."""
    editions = latest_editions().filter(book__followers=owner) if owner else Edition.objects.none()
    return editions.exclude(book__is_starter=True, book__draft__binned__isnull=False).defer("book__words")


def starter_editions() -> QuerySet[Edition]:
    return latest_editions().filter(book__is_starter=True, book__draft__binned=None).defer("book__words")


@dataclass(frozen=True)
class Shelf:
    own: list[Book]
    followed: list[Book]
    starters: list[Book]

    @property
    def books(self) -> list[Book]:
        return [*self.own, *self.followed, *self.starters]

    def find(self, slug: str) -> Book | None:
        return next((book for book in self.books if book.slug == slug), None)

    def source_of(self, copy: Provenance) -> Book | None:
        """A unit of format 1 knows its book only by name."""
        for book in self.books:
            if copy.book == book.provenance.book:
                return book
            could_be = not copy.book and (book.provenance.starter if copy.starter else book.is_own)
            if could_be and copy.list == book.provenance.list:
                return book
        return None


def shelf_of(owner: Owner | None, *games: str) -> Shelf:
    """`games` are keys of the registry's books. No book stands on it twice."""
    own = [as_draft(draft) for draft in drafts_of(owner).filter(game__in=games).defer("inventions")]
    seen = {book.slug for book in own}

    def others(editions: QuerySet[Edition]) -> list[Book]:
        found = editions.filter(book__game__in=games).defer("rows__inventions")
        # Asked to sort by id, SQLite would read every book.
        books = [as_edition(edition) for edition in sorted(found, key=lambda edition: edition.book_id)]
        books = [book for book in books if book.slug not in seen]
        seen.update(book.slug for book in books)
        return books

    return Shelf(own, followed=others(followed_by(owner)), starters=others(starter_editions()))


def provenances_in(army: ArmyDocument) -> Iterator[Provenance]:
    """Of its units, and then of its inventions."""
    copies = [*map(origin_of, army.units), *(invention.from_list for invention in inventions_of(army).values())]
    return (copy for copy in copies if copy)


def as_the_army_has_it(book: Book, army: ArmyDocument) -> Book:
    """An army stays on its edition of somebody else's book, so what it adds comes from that one too."""
    key = book.provenance.book
    number = max((copy.edition for copy in provenances_in(army) if copy.book == key and copy.checked), default=DRAFT)
    if book.is_own or number in (DRAFT, book.provenance.edition):
        return book
    edition = Edition.objects.select_related("book", "rows").filter(book__key=key, number=number).first()
    return as_edition(edition) if edition else book
