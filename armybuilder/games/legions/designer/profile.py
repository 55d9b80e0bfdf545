"""The top of the designer: race, category and size, and the stat line with its buttons."""

from typing import NamedTuple

from armybuilder.games.chips import Chip
from armybuilder.games.legions.designer.chips import on_offer, price_tag
from armybuilder.games.legions.designer.fields import SIZES, size_changes, size_of
from rules.engine.legions.entries import Race
from rules.engine.legions.limits import SHARES
from rules.engine.legions.options import OptionPricer
from rules.engine.legions.stats import STATS, Stat
from rules.engine.messages import Text
from rules.engine.text import signed


class RaceOption(NamedTuple):
    key: str
    label: str
    line: str  # its stats, which the stat buttons count from before the reply comes
    selected: bool


class CategoryOption(NamedTuple):
    key: str
    label: Text
    selected: bool


class Troops(NamedTuple):
    races: list[RaceOption]
    categories: list[CategoryOption]
    sizes: list[Chip]


class StatButton(NamedTuple):
    raises: bool  # whether it makes the stat better
    by: int  # what it adds to the figure: a better roll is a lower one
    price: str = ""  # empty if the stat can go no further
    warning: Text = ""


class StatBox(NamedTuple):
    """The defaults are those of a missile stat that the stand does not have."""

    key: str
    label: str
    short: str
    lowest: int
    highest: int
    own: int | None  # the player's own value, if any
    shown: str = "–"
    note: str = "no bow"
    way_back: str = ""  # what the stat would be without its own value
    buttons: tuple[StatButton, ...] = ()


def troops(pricer: OptionPricer) -> Troops:
    design = pricer.stand.design
    races = on_offer(pricer.stand.catalogue.races.values(), held=[design.race])
    return Troops(
        races=[_race_option(pricer, race) for race in races],
        categories=[CategoryOption(key, share.label, selected=key == design.category) for key, share in SHARES.items()],
        sizes=[_size_chip(pricer, size) for size in SIZES],
    )


def _race_option(pricer: OptionPricer, race: Race) -> RaceOption:
    line = " ".join(str(value) for value in race.line.values())
    if race.key == pricer.stand.design.race:
        return RaceOption(race.key, race.name, line, selected=True)
    points = pricer.price_change(race=race.key).per_stand
    difference = signed(points) if points else "same"
    return RaceOption(race.key, f"{race.name} ({difference})", line, selected=False)


def _size_chip(pricer: OptionPricer, size: str) -> Chip:
    """Its price is for the whole unit, unlike its neighbours', and so stands in its tip."""
    design = pricer.stand.design
    chip = Chip("size", size, SIZES[size], checked=size == size_of(design), type="radio")
    if chip.checked:
        return chip
    change = pricer.price_change(**size_changes(design, size))
    tip = f"{signed(change.per_unit)} for the unit." if change.per_unit else "Free for the unit."
    return chip._replace(tip=tip, warning=change.warning)


def stat_boxes(pricer: OptionPricer) -> list[StatBox]:
    return [_stat_box(pricer, stat) for stat in STATS.values()]


def _stat_box(pricer: OptionPricer, stat: Stat) -> StatBox:
    stand, key = pricer.stand, stat.key
    own = stand.design.stats.get(key)
    box = StatBox(key=key, label=stat.label, short=stat.short, lowest=stat.lowest, highest=stat.highest, own=own)
    if key not in stand.line:
        return box

    source = "mount" if key == "move" and stand.mount else "race"
    return box._replace(
        shown=stat.show(stand.line[key]),
        note=f"{stand.base[key]} + {stand.bonuses[key]}" if key in stand.bonuses else source,
        way_back="" if own is None else f"{source} {stat.show(stand.guideline(key))}",
        buttons=(_stat_button(pricer, stat, raises=False), _stat_button(pricer, stat, raises=True)),
    )


def _stat_button(pricer: OptionPricer, stat: Stat, raises: bool) -> StatButton:
    stand = pricer.stand
    better = -1 if stat.is_roll else 1
    by = better if raises else -better
    value = stand.base[stat.key] + by
    if not stat.lowest <= value <= stat.highest:
        return StatButton(raises, by)
    change = pricer.price_change(stats={**stand.design.stats, stat.key: value})
    return StatButton(raises, by, price=price_tag(change.per_stand), warning=change.warning)
