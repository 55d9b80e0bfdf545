"""What one more choice would do to a stand: its price, and the rules that it would break."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from rules.legions.design import Design
from rules.legions.legality import breaches
from rules.legions.pricing import carried_price, stand_price
from rules.legions.stand import Stand, build_stand


@dataclass(slots=True)
class Effect:
    per_stand: int
    per_unit: int
    breaches: dict[str, str]  # the new ones, by code


def _with(design: Design, changes: dict[str, Any]) -> Design:
    """A copy whose fields can be read, and no more. It takes a third of the time of `model_copy`."""
    other = object.__new__(type(design))
    object.__setattr__(other, "__dict__", design.__dict__ | changes)
    return other


class Scales:
    """Weighs changes to one stand by pricing the changed design in full, so a shown price cannot drift."""

    def __init__(self, stand: Stand) -> None:
        self.stand = stand
        self._stand_price = stand_price(stand)
        self._unit_price = self._stand_price * stand.design.stands + carried_price(stand)
        self._messages = dict(found := breaches(stand))
        self._breaches = Counter(code for code, _ in found)

    def blame(self, **changes: Any) -> str:
        """The problems that these changes, which take a choice away, would ease."""
        if not self._breaches:
            return ""
        other = build_stand(_with(self.stand.design, changes), self.stand.catalogue, self.stand.lift_caps)
        return " ".join(self._messages[code] for code in self._breaches - Counter(code for code, _ in breaches(other)))

    def weigh(self, **changes: Any) -> Effect:
        """`changes` are Design fields, and are trusted to be valid."""
        return self.weigh_design(_with(self.stand.design, changes))

    def weigh_design(self, design: Design) -> Effect:
        other = build_stand(design, self.stand.catalogue, self.stand.lift_caps)
        price = stand_price(other)
        unit_price = price * design.stands + carried_price(other)
        new = self._new_among(found) if (found := breaches(other)) else {}
        return Effect(price - self._stand_price, unit_price - self._unit_price, new)

    def _new_among(self, found: list[tuple[str, str]]) -> dict[str, str]:
        codes = [code for code, _ in found]
        return {code: message for code, message in found if codes.count(code) > self._breaches.get(code, 0)}
