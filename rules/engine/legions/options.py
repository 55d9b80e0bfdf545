"""What one more choice would do to a stand: its price, and the rules that it would break."""

from collections import Counter
from dataclasses import dataclass

from rules.engine.legions.design import Design
from rules.engine.legions.legality import breaches
from rules.engine.legions.pricing import price_of
from rules.engine.legions.stand import Stand, build_stand
from rules.engine.messages import Text, joined


@dataclass(slots=True)
class PriceChange:
    per_stand: int
    per_unit: int
    breaches: dict[str, Text]  # the new ones, by code

    @property
    def warning(self) -> Text:
        return joined(" ", self.breaches.values())


class OptionPricer:
    """Prices a change to one stand by pricing the changed design in full, so a shown price cannot drift."""

    def __init__(self, stand: Stand) -> None:
        self.stand = stand
        self._price = price_of(stand)
        found = breaches(stand)
        self._messages = dict(found)
        self._breach_counts = Counter(code for code, _ in found)

    def price_change(self, **changes: object) -> PriceChange:
        """`changes` are Design fields, and are trusted to be valid."""
        return self.price_change_to(self.stand.design.model_copy(update=changes))

    def price_change_to(self, design: Design) -> PriceChange:
        changed = self._stand_of(design)
        found = breaches(changed)
        codes = [code for code, _ in found]
        price = price_of(changed)
        return PriceChange(
            per_stand=price.per_stand - self._price.per_stand,
            per_unit=price.per_unit - self._price.per_unit,
            breaches={code: message for code, message in found if codes.count(code) > self._breach_counts[code]},
        )

    def problems_fixed_by(self, **changes: object) -> Text:
        """The problems that these changes, which take a choice away, would end or ease."""
        if not self._breach_counts:
            return ""
        changed = self._stand_of(self.stand.design.model_copy(update=changes))
        left = Counter(code for code, _ in breaches(changed))
        return joined(" ", (self._messages[code] for code in self._breach_counts - left))

    def _stand_of(self, design: Design) -> Stand:
        return build_stand(design, self.stand.catalogue, self.stand.lift_caps)
