"""The top of the designer: race, category and size, and the stat line with its buttons."""

from typing import NamedTuple

from armybuilder.designer.chips import Chip, on_offer, price_tag, priced
from armybuilder.designer.fields import SIZES, size_changes, size_of
from rules.legions.limits import SHARES
from rules.legions.options import Scales
from rules.legions.stand import Stand
from rules.legions.stats import STATS, Stat


class RaceOption(NamedTuple):
    key: str
    label: str
    line: str  # its stats, which the stat buttons count from before the reply comes
    selected: bool


class Troops(NamedTuple):
    races: list[RaceOption]
    categories: list[tuple[str, str, bool]]
    sizes: list[Chip]


class Step(NamedTuple):
    by: int
    price: str  # empty if the stat can go no further
    warning: str


class StatBox(NamedTuple):
    key: str
    label: str
    short: str
    limits: tuple[int, int]
    own: int | None
    shown: str = "–"
    note: str = "no bow"
    way_back: str = ""
    steps: tuple[Step, ...] = ()


def troops(scales: Scales) -> Troops:
    design, catalogue = scales.stand.design, scales.stand.catalogue
    races = []
    for race in on_offer(catalogue.races.values(), [design.race]):
        selected = race.key == design.race
        points = 0 if selected else scales.weigh(race=race.key).per_stand
        label = race.name if selected else f"{race.name} ({price_tag(points) if points else 'same'})"
        races.append(RaceOption(race.key, label, " ".join(map(str, race.line.values())), selected))
    sizes = []
    for size, label in SIZES.items():
        chip = Chip("size", size, label, size == size_of(design), type="radio")
        if not chip.checked:
            effect = scales.weigh(**size_changes(design, size))
            chip = priced(chip, effect)._replace(
                price="", tip=f"{price_tag(effect.per_unit).capitalize()} for the unit."
            )
        sizes.append(chip)
    return Troops(races, [(key, share.label, key == design.category) for key, share in SHARES.items()], sizes)


def stat_boxes(scales: Scales) -> list[StatBox]:
    return [_stat_box(scales, stat) for stat in STATS.values()]


def _stat_box(scales: Scales, stat: Stat) -> StatBox:
    stand, key = scales.stand, stat.key
    own = stand.design.stats.get(key)
    box = StatBox(key, stat.label, stat.short, (stat.lowest, stat.highest), own)
    if key not in stand.line:
        return box
    source = "mount" if key == "move" and stand.mount else "race"
    better = -1 if stat.is_roll else 1
    return box._replace(
        shown=stat.show(stand.line[key]),
        note=f"{stand.base[key]} + {stand.bonuses[key]}" if key in stand.bonuses else source,
        way_back="" if own is None else f"{source} {stat.show(stand.guideline(key))}",
        steps=(_step(scales, stat, -better), _step(scales, stat, better)),
    )


def _step(scales: Scales, stat: Stat, by: int) -> Step:
    stand: Stand = scales.stand
    value = stand.base[stat.key] + by
    if not stat.lowest <= value <= stat.highest:
        return Step(by, "", "")
    effect = scales.weigh(stats={**stand.design.stats, stat.key: value})
    return Step(by, price_tag(effect.per_stand), " ".join(effect.breaches.values()))
