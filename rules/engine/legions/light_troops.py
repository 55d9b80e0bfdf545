"""Light troops have half the figures, so the book halves their attacks, shots and wounds (p. 34)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from rules.engine.legions.design import Design
from rules.engine.legions.entries import Race

DesignT = TypeVar("DesignT", bound=Design)

HALVED_STATS = ("attacks", "missile_attacks", "wounds")


@dataclass(frozen=True)
class Halving:
    race: Race
    full: Mapping[str, int]  # the own values that the unit had of those stats, before it was light troops

    @property
    def halves(self) -> dict[str, int]:
        """Rounded up."""
        return {key: (self.full.get(key, self.race.line[key]) + 1) // 2 for key in HALVED_STATS}

    def is_done(self, design: Design) -> bool:
        return all(design.stats.get(key, self.race.line[key]) == half for key, half in self.halves.items())

    def done(self, design: DesignT) -> DesignT:
        return self._with(design, self.halves)

    def undone(self, design: DesignT) -> DesignT:
        return self._with(design, self.full)

    def _with(self, design: DesignT, values: Mapping[str, int]) -> DesignT:
        others = {key: value for key, value in design.stats.items() if key not in HALVED_STATS}
        own = {key: value for key, value in values.items() if value != self.race.line[key]}
        return design.changed(stats=others | own)
