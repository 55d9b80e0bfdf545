"""Publishing an edition, following a book, and the site's library. Each function is one transaction."""

from django.db import transaction
from django.db.models import F, Q, QuerySet

from armybuilder.armies import entry_uses, summaries
from armybuilder.armies.editor import locked
from armybuilder.armies.loading import LoadedArmy, load
from armybuilder.core.errors import Refused
from armybuilder.models import Army, Edition, Owner, PublishedBook, Unit
from rules.catalogue import hold_catalogue
from rules.engine.books import MAX_EDITIONS, inventions_of
from rules.engine.messages import Message, in_english
from rules.engine.searching import Search, without_accents

MAX_FOLLOWED = 200  # by one player

Offer = PublishedBook.Offer


@transaction.atomic
def publish(draft: Army, note: str = "") -> Edition:
    """A draft that is just as it was last published gives that edition, so a second tap makes no other."""
    hold_catalogue()
    draft = locked(draft)
    loaded = load(draft)
    if not loaded.units and not draft.inventions:
        raise Refused(Message("There is nothing in it yet. Add a troop type or an invention first."))
    draft.summary = summaries.to_store(loaded, rules_changed=draft.summary.get("rules_changed", False))
    draft.save(update_fields=["summary"])

    identity = {"key": draft.book_key, "slug": draft.slug, "game": draft.game, "is_starter": bool(draft.starter)}
    book, _is_new = PublishedBook.objects.get_or_create(draft=draft, defaults=identity)
    if book.digest == draft.summary["digest"]:
        return book.editions.get(number=book.latest)
    if book.latest >= MAX_EDITIONS:
        raise Refused(Message("A book can have %(most)s editions. Go on in a copy of it.", most=MAX_EDITIONS))

    book.latest += 1
    book.digest = draft.summary["digest"]
    if book.offer == Offer.APPROVED:
        book.offer = Offer.WAITING  # the library goes on showing the edition that was approved
    book.save()
    edition = book.editions.create(number=book.latest, note=note, rows=_fixed_copy(loaded))
    if book.is_starter:
        approve(book)
    return edition


def _fixed_copy(loaded: LoadedArmy) -> Army:
    """Written straight to its rows, since nobody will edit it and its prices are the draft's."""
    draft = loaded.army
    summary = {**draft.summary, "rules_changed": False}
    rows = Army.objects.create(game=draft.game, document=draft.document, inventions=draft.inventions, summary=summary)
    Unit.objects.bulk_create(
        Unit(army=rows, position=position, document=troop_type.model_dump(mode="json"))
        for position, troop_type in enumerate(loaded.design.units)
    )
    entry_uses.add_uses(rows, rows.units.all())
    entry_uses.note_uses_of_inventions(rows, inventions_of(loaded.design))
    return rows


# Following


@transaction.atomic
def follow(book: PublishedBook, player: Owner) -> None:
    draft = book.draft
    is_open = draft and not draft.binned and (draft.share_token or book.listed)
    if not is_open and not book.followers.contains(player):
        raise Refused(Message("Its author has closed this book to new followers. You can still copy this edition."))
    if player.followed.exclude(pk=book.pk).count() >= MAX_FOLLOWED:
        raise Refused(Message("You can follow %(most)s books. Stop following one first.", most=MAX_FOLLOWED))
    book.followers.add(player)


@transaction.atomic
def stop_following(book: PublishedBook, player: Owner) -> None:
    book.followers.remove(player)
    PublishedBook.objects.delete_abandoned()


# The library


def offer_to_library(book: PublishedBook) -> None:
    PublishedBook.objects.filter(pk=book.pk).exclude(offer=Offer.APPROVED).update(offer=Offer.WAITING)


def take_from_library(book: PublishedBook, offer: str = Offer.NONE) -> None:
    PublishedBook.objects.filter(pk=book.pk).update(offer=offer, listed=None, words="")


def approve(book: PublishedBook, number: int | None = None) -> None:
    """Lists the edition that the admin has seen, which is the newest unless one is given."""
    number = number or book.latest
    offer = Offer.APPROVED if number == book.latest else Offer.WAITING
    words = _words_of(book.editions.get(number=number).rows)
    PublishedBook.objects.filter(pk=book.pk).update(offer=offer, listed=number, words=words)


def _words_of(rows: Army) -> str:
    """Its name and story, its troop types with their races and gear, and its inventions."""
    roster = load(rows).roster
    of_cards = (text for card in roster.cards for text in (card.name, card.subtitle, *card.gear))
    texts = [roster.name, roster.game, roster.notes, *of_cards, *(term.label for term in roster.inventions)]
    return without_accents(" ".join(dict.fromkeys(map(in_english, texts))))


def library(query: str = "") -> QuerySet[Edition]:
    """The listed edition of each book that has every word. The starter books come first."""
    books = PublishedBook.objects.filter(listed__gt=0, draft__isnull=False, draft__binned=None)
    for spellings in Search(query).words:
        any_spelling = Q()
        for spelling in spellings:
            any_spelling |= Q(words__contains=spelling)
        books = books.filter(any_spelling)
    listed = Edition.objects.filter(book__in=books, number=F("book__listed")).select_related("book", "rows")
    return listed.defer("book__words", "rows__inventions").order_by("-book__is_starter", "book_id")
