"""What makes one legal army better than another: the costs that the program minimises."""

from collections.abc import Callable
from typing import NamedTuple

from rules.engine.legions.army import stand_in
from rules.engine.legions.planner.model import Model, count_of, identity
from rules.engine.legions.planner.solver import Row
from rules.engine.legions.planner.variants import Variant
from rules.engine.legions.pricing import unit_price
from rules.engine.messages import Message, Text

# What each thing costs. Only their sizes beside one another matter.
CHANGE = 10  # one unit added or removed, or one change to a unit that the army has
CORRECTION = 2  # so that putting a unit right is preferred to removing it
UPGRADE = 4  # on a new unit
HOUSE_RULE = 8  # more, for a magic item
REPEAT = 3  # for a second unit of a troop type, and twice over for each after that
HERO_REPEAT = 12
NO_HERO = 25
POINT_REMOVED = 1 / 200
POINT_OFF_THEME = 1 / 60

FAST_MOVE = 7
TOUGH_PROTECTION = 7


class Theme(NamedTuple):
    """A kind of unit that a proposal spends more on."""

    name: Text
    suits: Callable[[Variant], bool]


def _shoots(variant: Variant) -> bool:
    return bool(variant.stand.missiles or variant.stand.machines)


def _is_fast(variant: Variant) -> bool:
    return variant.stand.line["move"] >= FAST_MOVE or "flying" in variant.stand.traits


def _is_tough(variant: Variant) -> bool:
    return variant.stand.line["protection"] >= TOUGH_PROTECTION


def _is_common(variant: Variant) -> bool:
    return variant.design.category == "common"


THEMES = (
    Theme(Message("More shooting"), _shoots),
    Theme(Message("Fast"), _is_fast),
    Theme(Message("Tough"), _is_tough),
    Theme(Message("More rank and file"), _is_common),
)


def costs_in(model: Model, theme: Theme | None) -> dict[int, float]:
    """Adds the columns that count removals, repeats and the want of a hero."""
    costs = model.sum_of(lambda variant: _effort(variant) + _off_theme(variant, theme))
    costs |= _removals(model, theme)
    costs |= _repeats(model)
    costs |= _want_of_a_hero(model)
    return costs


def _effort(variant: Variant) -> int:
    house_rules = HOUSE_RULE * sum(change.is_house_rule for change in variant.changes)
    if variant.place is None:
        return CHANGE + UPGRADE * len(variant.changes) + house_rules
    return sum(CORRECTION if change.is_correction else CHANGE for change in variant.changes) + house_rules


def _off_theme(variant: Variant, theme: Theme | None) -> float:
    return variant.points * POINT_OFF_THEME if theme and not theme.suits(variant) else 0


def _removals(model: Model, theme: Theme | None) -> dict[int, float]:
    brief = model.brief
    # What is removed counts as off the theme too, so that no theme gains by tearing down what the player chose.
    for_a_point = POINT_REMOVED + (POINT_OFF_THEME if theme else 0)
    forms = model.columns_by(lambda variant: variant.place)
    costs = {}
    for place, unit in enumerate(brief.army.units):
        removed = model.add_column(unit.copies)
        model.require(Row(count_of([*forms.get(place, []), removed]), least=unit.copies, most=unit.copies))
        costs[removed] = CHANGE + for_a_point * unit_price(stand_in(brief.army, unit, brief.catalogue))
    return costs


def _repeats(model: Model) -> dict[int, float]:
    """Those that the army has already are free."""
    costs: dict[int, float] = {}
    for troop_type, columns in model.columns_by(lambda variant: identity(variant.design)).items():
        is_hero = model.variants[columns[0]].design.category == "heroes"
        for free in (1, 2):
            beyond = model.add_column(max(model.highest[column] for column in columns))
            model.require(Row({**count_of(columns), beyond: -1}, most=max(free, model.held[troop_type])))
            costs[beyond] = HERO_REPEAT if is_hero else REPEAT
    return costs


def _want_of_a_hero(model: Model) -> dict[int, float]:
    """A new army gets one, and an army that has one keeps one. A player who chose to have none is left alone."""
    units = model.brief.army.units
    if units and all(unit.category != "heroes" for unit in units):
        return {}
    is_wanting = model.add_column(1)
    heroes = model.columns_by(lambda variant: variant.design.category).get("heroes", [])
    model.require(Row(count_of([*heroes, is_wanting]), least=1))
    return {is_wanting: NO_HERO}
