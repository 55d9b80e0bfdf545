"""One option of the designer, with what it would add to this stand and why it might be a problem."""

from collections.abc import Iterable
from typing import TypeVar

from armybuilder.games.chips import Chip
from rules.engine.legions.entries import Entry
from rules.engine.legions.options import OptionPricer, PriceChange
from rules.engine.text import signed

AnyEntry = TypeVar("AnyEntry", bound=Entry)


def price_tag(points: int) -> str:
    return signed(points) if points else "free"


def priced(chip: Chip, effect: PriceChange | None, per_unit: bool = False) -> Chip:
    """`effect` is None for an option that is already chosen."""
    if effect is None:
        return chip
    points = effect.per_unit if per_unit else effect.per_stand
    return chip._replace(price=price_tag(points), points=points, warning=effect.warning)


def explained(entry: Entry) -> str:
    source = "Custom." if entry.custom else f"(p. {entry.page})"
    return f"{entry.reminder} {source}{' Retired.' if entry.retired else ''}".strip()


def on_offer(entries: Iterable[AnyEntry], held: Iterable[str | None]) -> list[AnyEntry]:
    """A retired entry stays on the menu of a unit that has it."""
    keys = set(held)
    return [entry for entry in entries if not entry.retired or entry.key in keys]


def list_chip(chip: Chip, pricer: OptionPricer, field: str, kept: tuple[str, ...], per_unit: bool = False) -> Chip:
    """A chip for one of the design's lists. `kept` is what stays in the list if it is chosen."""
    if not chip.checked:
        return priced(chip, pricer.price_change(**{field: (*kept, chip.value)}), per_unit)
    held = getattr(pricer.stand.design, field)
    return chip._replace(warning=pricer.problems_fixed_by(**{field: tuple(key for key in held if key != chip.value)}))
