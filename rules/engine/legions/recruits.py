"""The prices at which one troop type can be fielded. Finish my army chooses among them."""

from collections.abc import Iterator
from itertools import combinations, islice

from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, Design
from rules.engine.legions.legality import breaches
from rules.engine.legions.pricing import MANA_PRICE, carried_price, stand_price
from rules.engine.legions.stand import build_stand
from rules.engine.legions.upgrades import Menu, Upgrade

Mix = tuple[Upgrade, ...]  # taken together by one unit


class Recruit:
    """One troop type, with the plainest mix of upgrades found so far for each price."""

    def __init__(self, unit: Design, army: ArmyDesign, catalogue: Catalogue) -> None:
        assert unit.from_list
        self.unit = unit
        self.menu = Menu(unit.from_list.troop_type, catalogue)
        self.offers = self.menu.offers()
        self.copies_in_army = sum(other.copies for other in army.units if _troop_type(other) == _troop_type(unit))
        self.mix_by_price: dict[int, Mix] = {}
        self._lift_caps = army.lift_caps
        self._unpriced_mixes = _smallest_first(self.offers)

    def price_more_mixes(self, how_many: int, most_prices: int) -> None:
        """Goes on from where the last call stopped."""
        for offers in islice(self._unpriced_mixes, how_many):
            for price, mix in self._prices_with(offers):
                if len(self.mix_by_price) < most_prices:
                    self.mix_by_price.setdefault(price, mix)

    def has_room_after(self, earlier_copies: int) -> bool:
        """Whether the army has yet to field the unit that comes after so many, and its book allows that one."""
        limit = self.menu.troop.limit
        return earlier_copies >= self.copies_in_army and (limit is None or earlier_copies < limit)

    def design_with(self, mix: Mix) -> Design:
        design = self.unit
        for upgrade in mix:
            design = self.menu.take(design, upgrade)
        return design

    def complexity_at(self, price: int) -> int:
        """How much a unit at this price differs from the plain troop type."""
        # A magic item counts for more, since its price is a house rule.
        return sum(4 if upgrade.field == "items" else 1 for upgrade in self.mix_by_price[price])

    def _prices_with(self, mix: Mix) -> Iterator[tuple[int, Mix]]:
        """The price of each size, and of each amount of mana, with these upgrades. None if they are not legal."""
        design = self.design_with(mix)
        one_displaced_another = not all(self.menu.has(design, upgrade) for upgrade in mix)
        if one_displaced_another:
            return
        stand = build_stand(design, self.menu.catalogue, self._lift_caps)
        if breaches(stand):
            return

        troop = self.menu.troop
        per_stand = stand_price(stand)
        carried = carried_price(stand)
        for stands in troop.allowed_stands:
            resized = mix if stands == troop.stands else (*mix, Upgrade("stands", amount=stands))
            yield per_stand * stands + carried, resized
        if design.mage and troop.upgrades.mana:
            for mana in range(design.mage.mana + 1, stand.mana_cap + 1):
                added_mana = MANA_PRICE * (mana - design.mage.mana)
                yield per_stand + carried + added_mana, (*mix, Upgrade("mana", amount=mana))


def _smallest_first(offers: list[Upgrade]) -> Iterator[Mix]:
    for size in range(len(offers) + 1):
        yield from combinations(offers, size)


def _troop_type(unit: Design) -> tuple[str, str] | None:
    return unit.from_list.identity if unit.from_list else None
