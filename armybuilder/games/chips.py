"""An option of a unit's form, as any game offers it. builder/parts/chip.html draws one."""

from typing import Literal, NamedTuple

from rules.engine.messages import Text, joined


class Chip(NamedTuple):
    """A checkbox or a radio button, with its label and its price."""

    name: str  # the control's
    value: str
    label: Text
    checked: bool
    price: Text = ""  # as it is shown
    points: int = 0  # the same, as a number
    warning: Text = ""  # the problem that choosing it would make, or has made
    tip: Text = ""
    type: Literal["checkbox", "radio"] = "checkbox"
    folded: bool = False  # hidden until the row is opened, unless chosen
    family: str = ""  # ticking one unticks the rest of its family
    move: int | None = None  # a mount's, which the stat buttons count from
    sets: str = ""  # an upgrade's: the controls that ticking and unticking it set, as JSON
    serial: int = 0  # tells apart the chips of an item that can be had twice

    @property
    def description(self) -> Text:
        """What tips.js shows, and a screen reader reads."""
        if not self.warning:
            return self.tip
        return joined(" ", [self.tip, "⚠", self.warning])


class ChipRow(NamedTuple):
    chips: list[Chip]
    hint: Text = ""
