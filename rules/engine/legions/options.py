"""What one more choice would do to a stand: its price, and the rules that it would break."""

from collections import Counter
from dataclasses import dataclass

from rules.engine.legions.design import Design
from rules.engine.legions.pack_rules import all_breaches
from rules.engine.legions.pricing import price_of
from rules.engine.legions.stand import Stand, build_stand, with_bonus
from rules.engine.legions.stats import STATS
from rules.engine.messages import Text


@dataclass(slots=True)
class PriceChange:
    per_stand: int
    per_unit: int
    breaches: dict[str, Text]  # the new ones, by code
    eased: list[str]  # the codes of the problems that it would end or lessen


class OptionPricer:
    """Prices a change to one stand by pricing the changed design in full, so a shown price cannot drift."""

    def __init__(self, stand: Stand) -> None:
        self.stand = stand
        self._price = price_of(stand)
        self._breach_counts = Counter(code for code, _ in all_breaches(stand))

    def price_change(self, **changes: object) -> PriceChange:
        """`changes` are Design fields, and are trusted to be valid."""
        return self.price_change_to(self.stand.design.model_copy(update=changes))

    def price_alone(self, **changes: object) -> PriceChange:
        """Without looking for problems."""
        return self._priced(self._built(self.stand.design.model_copy(update=changes)))

    def price_change_to(self, design: Design) -> PriceChange:
        changed = self._built(design)
        change = self._priced(changed)
        found = all_breaches(changed)
        if found or self._breach_counts:
            counts = Counter(code for code, _ in found)
            change.breaches = {code: message for code, message in found if counts[code] > self._breach_counts[code]}
            change.eased = [code for code, count in self._breach_counts.items() if counts[code] < count]
        return change

    def _built(self, design: Design) -> Stand:
        return build_stand(design, self.stand.catalogue, self.stand.lift_caps, self.stand.pack)

    def _priced(self, changed: Stand) -> PriceChange:
        price = price_of(changed)
        return PriceChange(price.per_stand - self._price.per_stand, price.per_unit - self._price.per_unit, {}, [])

    def stat_change(self, key: str, own_value: int) -> int:
        """For each stand. A stat's price depends on no other's, so this need not price the whole design."""
        stand = self.stand
        value = with_bonus(key, own_value, stand.bonuses.get(key, 0), stand.lift_caps)
        return STATS[key].cost(value) - STATS[key].cost(stand.line[key])
