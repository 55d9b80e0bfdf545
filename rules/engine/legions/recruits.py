"""The prices at which one troop type can be fielded. Finish my army chooses among them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations, islice
from typing import NamedTuple

from rules.engine.legions.army import stand_in
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, Design
from rules.engine.legions.pack_limits import Likeness, dearest_allowed, likeness
from rules.engine.legions.pack_rules import all_breaches
from rules.engine.legions.pricing import MANA_PRICE, carried_price, stand_price
from rules.engine.legions.stand import Stand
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
        self.prices_by_likeness: dict[Likeness, list[int]] = {}
        self._army = army
        self._dearest = dearest_allowed(army.rule_pack, army.limit_in_force)
        self._unpriced_mixes = _smallest_first(self.offers)

    def price_more_mixes(self, how_many: int, most_prices: int) -> None:
        """Goes on from where the last call stopped."""
        for offers in islice(self._unpriced_mixes, how_many):
            stand = self._legal_stand_with(offers)
            if stand is None:
                continue
            for price, mix in self._prices_of(stand, offers):
                is_too_dear = self._dearest is not None and price > self._dearest
                if len(self.mix_by_price) < most_prices and price not in self.mix_by_price and not is_too_dear:
                    self.mix_by_price[price] = mix
                    self.prices_by_likeness.setdefault(likeness(stand), []).append(price)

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

    def _legal_stand_with(self, mix: Mix) -> Stand | None:
        design = self.design_with(mix)
        one_displaced_another = not all(self.menu.has(design, upgrade) for upgrade in mix)
        if one_displaced_another:
            return None
        stand = stand_in(self._army, design, self.menu.catalogue)
        return None if all_breaches(stand) else stand

    def _prices_of(self, stand: Stand, mix: Mix) -> Iterator[tuple[int, Mix]]:
        """The price of each size, and of each amount of mana, with these upgrades."""
        design, troop = stand.design, self.menu.troop
        per_stand = stand_price(stand)
        carried = carried_price(stand)
        for stands in troop.allowed_stands:
            resized = mix if stands == troop.stands else (*mix, Upgrade("stands", amount=stands))
            yield per_stand * stands + carried, resized
        if design.mage and troop.upgrades.mana:
            for mana in range(design.mage.mana + 1, stand.mana_cap + 1):
                added_mana = MANA_PRICE * (mana - design.mage.mana)
                yield per_stand + carried + added_mana, (*mix, Upgrade("mana", amount=mana))


class RoomForAlike(NamedTuple):
    """A rule pack's most units that are alike, and what the army has already."""

    most: int
    in_army: Counter[Likeness]

    def deal(self, vacancies: Mapping[Recruit, int]) -> dict[Recruit, list[list[int]]]:
        """The prices that each vacancy of each recruit may take, so that no choice among them has too many alike.

        Each likeness goes to no more vacancies than it has room. They take turns, so every vacancy gets some.
        """
        dealt = self.in_army.copy()
        prices: dict[Recruit, list[list[int]]] = {each: [[] for _ in range(count)] for each, count in vacancies.items()}
        for turn in range(max(vacancies.values(), default=0)):
            for recruit, count in vacancies.items():
                for first, (alike, its_prices) in enumerate(recruit.prices_by_likeness.items()):
                    if turn < count and dealt[alike] < self.most:
                        dealt[alike] += 1
                        prices[recruit][(first + turn) % count] += its_prices
        return prices


def _smallest_first(offers: list[Upgrade]) -> Iterator[Mix]:
    for size in range(len(offers) + 1):
        yield from combinations(offers, size)


def _troop_type(unit: Design) -> tuple[str, str] | None:
    return unit.from_list.identity if unit.from_list else None
