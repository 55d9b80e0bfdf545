"""One option of the designer, with what it would add to this stand and why it might be a problem."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from rules.legions.entries import Entry
from rules.legions.options import Effect, Scales
from rules.text import signed

AnyEntry = TypeVar("AnyEntry", bound=Entry)


class Chip(NamedTuple):
    name: str
    value: str
    label: str
    checked: bool
    price: str = ""
    points: int = 0
    warning: str = ""
    tip: str = ""
    type: str = "checkbox"
    folded: bool = False  # hidden until the row is opened, unless chosen
    family: str = ""  # ticking one unticks the rest of its family
    move: int | None = None  # a mount's, which the stat buttons count from
    sets: str = ""  # an upgrade's: the controls that ticking and unticking it set, as JSON
    serial: int = 0  # tells apart the chips of an item that can be had twice


class ChipRow(NamedTuple):
    chips: list[Chip]
    hint: str = ""


def price_tag(points: int) -> str:
    return signed(points) if points else "free"


def priced(chip: Chip, effect: Effect | None, per_unit: bool = False) -> Chip:
    """`effect` is None for an option that is already chosen."""
    if effect is None:
        return chip
    points = effect.per_unit if per_unit else effect.per_stand
    return chip._replace(price=price_tag(points), points=points, warning=" ".join(effect.breaches.values()))


def explained(entry: Entry) -> str:
    source = "Custom." if entry.custom else f"(p. {entry.page})"
    return f"{entry.reminder} {source}{' Retired.' if entry.retired else ''}".strip()


def on_offer(entries: Iterable[AnyEntry], held: Iterable[str | None]) -> list[AnyEntry]:
    """A retired entry stays on the menu of a unit that has it."""
    keys = set(held)
    return [entry for entry in entries if not entry.retired or entry.key in keys]


def list_chip(chip: Chip, scales: Scales, field: str, kept: tuple[str, ...], per_unit: bool = False) -> Chip:
    """A chip for one of the design's lists. `kept` is what stays in the list if it is chosen."""
    if not chip.checked:
        return priced(chip, scales.weigh(**{field: (*kept, chip.value)}), per_unit)
    held = getattr(scales.stand.design, field)
    return chip._replace(warning=scales.blame(**{field: tuple(key for key in held if key != chip.value)}))
