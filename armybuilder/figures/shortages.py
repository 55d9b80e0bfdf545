"""What an army is short of. It is a note for its player, and never a part of its roster."""

from dataclasses import dataclass

from armybuilder.armies.loading import LoadedArmy
from rules.engine.figures import Need, Stock, needs_of, troop_type_of
from rules.engine.messages import Text


@dataclass(frozen=True)
class Shortages:
    needs: list[Need]
    not_counted: list[Text]  # the names of the units that are from no book

    @property
    def to_buy(self) -> list[Need]:
        return [need for need in self.needs if need.to_buy]

    @property
    def to_paint(self) -> list[Need]:
        return [need for need in self.needs if need.to_paint]

    @property
    def figures_to_buy(self) -> int:
        return sum(need.to_buy for need in self.needs)

    @property
    def figures_to_paint(self) -> int:
        return sum(need.to_paint for need in self.needs)


def shortages_of(army: LoadedArmy, stock: Stock) -> Shortages:
    units = zip(army.design.units, army.roster.cards, strict=True)
    not_counted = [card.name for unit, card in units if troop_type_of(unit) is None]
    return Shortages(needs_of(army.design.units, stock), not_counted)


def note_for(army: LoadedArmy, stock: Stock) -> Shortages | None:
    """None until the player has counted part of one of the army's books: it would only say that they own nothing."""
    counted_books = {book_key for book_key, _troop_key in stock}
    troop_types = filter(None, map(troop_type_of, army.design.units))
    if stock and any(book_key in counted_books for book_key, _troop_key in troop_types):
        return shortages_of(army, stock)
    return None
