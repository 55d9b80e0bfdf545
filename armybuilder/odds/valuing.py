"""The fair price of a whole army, or of each troop type of a book."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from armybuilder.games.legions.starter_troops import starter_yardstick
from armybuilder.sharing.snapshots import Snapshot, choices_in
from rules.engine.legions.army import stands_of
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.odds.dice import TooMuchWork
from rules.engine.legions.pricing import unit_price
from rules.engine.legions.stand import Stand
from rules.engine.legions.value.appraisal import Appraisal, Verdict, appraise, verdict_on
from rules.engine.messages import Text

MOST_CAUSES = 20  # on one page, since each takes a rating for every choice of its unit


@dataclass(frozen=True)
class ArmyValue:
    """Its totals count every copy."""

    units: list[Appraisal]
    unrated: list[Stand]  # with too many dice for the odds. They count at their price.

    @cached_property
    def points(self) -> int:
        return self._unrated_points + sum(unit.points * unit.stand.design.copies for unit in self.units)

    @cached_property
    def fair_points(self) -> int:
        return self._unrated_points + sum(unit.fair_points * unit.stand.design.copies for unit in self.units)

    @property
    def _unrated_points(self) -> int:
        return sum(unit_price(stand) * stand.design.copies for stand in self.unrated)

    @property
    def verdict(self) -> Verdict:
        return verdict_on(self.points, self.fair_points) if self.points else Verdict.FAIR

    @property
    def units_with_causes(self) -> list[tuple[Appraisal, Text]]:
        """Only those that are furthest from fair have their cause worked out."""
        furthest_first = sorted(self.units, key=lambda unit: -abs(unit.fair_points - unit.points))
        not_fair = [unit for unit in furthest_first if unit.verdict is not Verdict.FAIR]
        explained = not_fair[:MOST_CAUSES]
        return [(unit, unit.cause if unit in explained else "") for unit in self.units]

    @property
    def bargains(self) -> list[Text]:
        return list(dict.fromkeys(unit.stand.name for unit in self.units if unit.verdict is Verdict.BARGAIN))

    @property
    def not_modelled(self) -> list[Text]:
        names = [name for unit in self.units for name in unit.not_modelled]
        return list(dict.fromkeys([*names, *(stand.name for stand in self.unrated)]))


def army_value(stands: Iterable[Stand]) -> ArmyValue:
    units = []
    unrated = []
    for stand in stands:
        try:
            units.append(appraise(stand, starter_yardstick()))
        except TooMuchWork:
            unrated.append(stand)
    return ArmyValue(units, unrated)


def snapshot_value(snapshot: Snapshot) -> ArmyValue | None:
    """None for another game, and for format 1, which stored no choices."""
    choices = choices_in(snapshot)
    if choices is None or not isinstance(choices.catalogue, Catalogue):
        return None
    return army_value(stands_of(choices.design, choices.catalogue))
