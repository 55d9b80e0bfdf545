"""One option of the designer, with what it would add to this stand and why it might be a problem."""

from collections.abc import Iterable
from typing import TypeVar

from armybuilder.games.chips import Chip
from rules.engine.legions.entries import Entry
from rules.engine.legions.options import OptionPricer, PriceChange
from rules.engine.messages import Text, joined
from rules.engine.text import signed

EntryT = TypeVar("EntryT", bound=Entry)

MAGE_LEVELS = range(1, 6)  # which are the levels of spells and scrolls too


def price_tag(points: int) -> str:
    return signed(points) if points else "free"


def tip_for(entry: Entry) -> Text:
    """What it does, and where it comes from."""
    source = "Custom." if entry.custom else f"(p. {entry.page})"
    retired = "Retired." if entry.retired else ""
    return joined(" ", [entry.reminder, source, retired])


def on_offer(entries: Iterable[EntryT], held: Iterable[str | None]) -> list[EntryT]:
    """A retired entry stays on the menu of a unit that has it."""
    held_keys = set(held)
    return [entry for entry in entries if not entry.retired or entry.key in held_keys]


def with_price(chip: Chip, change: PriceChange, per_unit: bool = False) -> Chip:
    points = change.per_unit if per_unit else change.per_stand
    return chip._replace(price=price_tag(points), points=points, warning=change.warning)


def priced_choice(chip: Chip, pricer: OptionPricer, **changes: object) -> Chip:
    """`changes` are the fields of the design that choosing it would set. What is chosen already shows no price."""
    if chip.checked:
        return chip
    return with_price(chip, pricer.price_change(**changes))


def priced_list_entry(
    chip: Chip, pricer: OptionPricer, field: str, kept: tuple[str, ...], per_unit: bool = False
) -> Chip:
    """For a key of the design's list `field`. `kept` is what stays in that list if the chip is chosen.

    One that is chosen already shows the problems that taking it off would end.
    """
    if chip.checked:
        held = getattr(pricer.stand.design, field)
        without_it = tuple(key for key in held if key != chip.value)
        return chip._replace(warning=pricer.problems_fixed_by(**{field: without_it}))
    with_it = (*kept, chip.value)
    return with_price(chip, pricer.price_change(**{field: with_it}), per_unit)
