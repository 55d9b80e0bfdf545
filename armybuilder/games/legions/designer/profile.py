"""The top of the designer: race, category and size, and the stat line with its buttons."""

from typing import NamedTuple

from armybuilder.games.chips import Chip
from armybuilder.games.legions.designer.chips import on_offer, price_tag, priced
from armybuilder.games.legions.designer.fields import SIZES, size_changes, size_of
from rules.engine.legions.limits import SHARES
from rules.engine.legions.options import OptionPricer
from rules.engine.legions.stand import Stand
from rules.engine.legions.stats import STATS, Stat
from rules.engine.messages import Text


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
    warning: Text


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


def troops(pricer: OptionPricer) -> Troops:
    design, catalogue = pricer.stand.design, pricer.stand.catalogue
    races = []
    for race in on_offer(catalogue.races.values(), [design.race]):
        selected = race.key == design.race
        points = 0 if selected else pricer.price_change(race=race.key).per_stand
        label = race.name if selected else f"{race.name} ({price_tag(points) if points else 'same'})"
        races.append(RaceOption(race.key, label, " ".join(map(str, race.line.values())), selected))
    sizes = []
    for size, label in SIZES.items():
        chip = Chip("size", size, label, size == size_of(design), type="radio")
        if not chip.checked:
            effect = pricer.price_change(**size_changes(design, size))
            chip = priced(chip, effect)._replace(
                price="", tip=f"{price_tag(effect.per_unit).capitalize()} for the unit."
            )
        sizes.append(chip)
    return Troops(races, [(key, str(share.label), key == design.category) for key, share in SHARES.items()], sizes)


def stat_boxes(pricer: OptionPricer) -> list[StatBox]:
    return [_stat_box(pricer, stat) for stat in STATS.values()]


def _stat_box(pricer: OptionPricer, stat: Stat) -> StatBox:
    stand, key = pricer.stand, stat.key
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
        steps=(_step(pricer, stat, -better), _step(pricer, stat, better)),
    )


def _step(pricer: OptionPricer, stat: Stat, by: int) -> Step:
    stand: Stand = pricer.stand
    value = stand.base[stat.key] + by
    if not stat.lowest <= value <= stat.highest:
        return Step(by, "", "")
    effect = pricer.price_change(stats={**stand.design.stats, stat.key: value})
    return Step(by, price_tag(effect.per_stand), effect.warning)
