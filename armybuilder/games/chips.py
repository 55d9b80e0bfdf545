"""An option of a unit's form, as any game offers it."""

from typing import NamedTuple

from rules.engine.messages import Text


class Chip(NamedTuple):
    name: str
    value: str
    label: Text
    checked: bool
    price: Text = ""
    points: int = 0
    warning: Text = ""
    tip: Text = ""
    type: str = "checkbox"
    folded: bool = False  # hidden until the row is opened, unless chosen
    family: str = ""  # ticking one unticks the rest of its family
    move: int | None = None  # a mount's, which the stat buttons count from
    sets: str = ""  # an upgrade's: the controls that ticking and unticking it set, as JSON
    serial: int = 0  # tells apart the chips of an item that can be had twice


class ChipRow(NamedTuple):
    chips: list[Chip]
    hint: Text = ""
