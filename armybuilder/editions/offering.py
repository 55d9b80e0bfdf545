"""The inventions that a designer offers: those of the books that its player owns or follows, and the army's own."""

from collections.abc import Iterator
from dataclasses import dataclass

from armybuilder.armies.loading import LoadedArmy
from armybuilder.armies.rules_in_force import RulesInForce, rules_in_force
from armybuilder.editions.shelf import Book, as_draft, as_edition, as_the_army_has_it, drafts_of, followed_by
from armybuilder.games.game import AnyGame, Feature
from armybuilder.games.registry import BOOKS
from armybuilder.games.unit_form import Invented
from armybuilder.models import Owner
from rules.engine.books import Invention, inventions_of, keys_within, with_new_keys
from rules.engine.messages import Message, in_context

MOST_OFFERED = 1_000  # past these, the books that were changed longest ago are left out
YOURS = in_context("armies and books", "Yours")


@dataclass(frozen=True)
class Offer:
    rules: RulesInForce
    own_books: frozenset[str]  # the keys of those that the player can edit, with a blank for the one that is open

    def described(self) -> dict[str, Invented]:
        return {key: self._describe(invention) for key, invention in self.rules.inventions.items()}

    def _describe(self, invention: Invention) -> Invented:
        source = invention.from_list
        if (source.book if source else "") in self.own_books:
            return Invented(YOURS, can_be_edited=True)
        return Invented(source.list if source else Message("This army's"), can_be_edited=False)


def offer_for(player: Owner | None, game: AnyGame, revision: str, army: LoadedArmy | None = None) -> Offer:
    """What an army already uses stays as the army has it, until the army moves to a later edition."""
    on_offer: dict[str, object] = {}
    own_books = {""} if army and army.army.is_book else set()
    for book in _books(player, game, army):
        if len(on_offer) + len(book.rows.inventions) > MOST_OFFERED:
            break
        inventions = book.stored_inventions()
        if army and army.army.is_book:  # which would get its own copy, under another key
            inventions = with_new_keys(inventions, keys_within(army.army.book_key, inventions))
        elif book.is_own:
            own_books.add(book.provenance.book)
        on_offer = inventions | on_offer

    if army:
        held = army.army.inventions
        on_offer = held | on_offer | {key: held[key] for key in inventions_of(army.design)}
    return Offer(rules_in_force(game, revision, on_offer), frozenset(own_books))


def _books(player: Owner | None, game: AnyGame, army: LoadedArmy | None) -> Iterator[Book]:
    """Those that have inventions. They are read one by one, so that the limit bounds the work."""
    if player is None or not player.has_books or Feature.INVENTING not in game.features:
        return
    key = BOOKS[game.key].key
    for draft in drafts_of(player).filter(game=key).exclude(inventions={}).iterator(chunk_size=4):
        if army is None or draft != army.army:
            yield as_draft(draft)
    for edition in followed_by(player).exclude(rows__inventions={}).iterator(chunk_size=4):
        book = as_edition(edition)
        if army is None:
            yield book
        elif book.slug != army.army.slug:
            yield as_the_army_has_it(book, army.design)
