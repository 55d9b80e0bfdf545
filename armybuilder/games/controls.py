"""The controls that any game's form is made of. templates/builder/controls.html draws each.

A reply must never move a control. So a section has the same controls, labels and rules whatever is chosen, and only a
control's price and its note, which have their room kept, may follow the player's choices.
"""

import json
import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from rules.engine.messages import Message, Text, figure
from rules.engine.text import signed

FREE = Message("free")
PRICED_STEPS = 12  # each way from a stepper's value; past those, its price waits for the reply


class Change(NamedTuple):
    """What a tap adds to each figure on the page. The script adds these, and works out no price itself."""

    stand: int = 0
    unit: int = 0
    army: int = 0  # for all of the unit's copies

    def __str__(self) -> str:
        return json.dumps(self)


class Note(NamedTuple):
    """One short line under a control. A warning is of a problem that choosing it would make."""

    text: Text = ""
    tone: Literal["soft", "warning", "problem"] = "soft"


def element_id(*parts: str) -> str:
    return re.sub(r"\W", "-", "-".join(part for part in parts if part))


def price_tag(points: int, chosen: bool = False) -> Text:
    """`points` is what a tap would add. What is chosen already shows what it costs, which a tap would save."""
    if not points:
        return FREE
    if chosen and points < 0:
        return figure(-points)
    return signed(-points if chosen else points)


class Option(NamedTuple):
    """A checkbox or a radio button: a row with its rule and its price in view."""

    field: str
    key: str
    label: Text
    chosen: bool
    rule: Text = ""
    price: Text = ""
    change: Change | None = None
    note: Note = Note()
    is_radio: bool = False
    is_locked: bool = False  # the note says why
    is_retired: bool = False
    mark: Text = ""  # whose invention it is
    former_names: tuple[str, ...] = ()  # its section's search finds it by these too
    moves_category: bool = False  # so the meters wait for the reply
    rivals: tuple[str, ...] = ()  # the keys of the checkboxes that choosing it unticks
    reveals: tuple["Control", ...] = ()  # shown beneath it while it is chosen

    @property
    def partial(self) -> str:
        return "builder/controls.html#option"

    @property
    def id(self) -> str:
        return element_id(self.field, self.key)

    @property
    def rival_ids(self) -> str:
        return " ".join(element_id(self.field, key) for key in self.rivals)


class Swatch(NamedTuple):
    """A radio button that shows an icon or a colour. With neither, it leaves the choice to Muster."""

    field: str
    key: str
    label: Text
    chosen: bool
    is_colour: bool = False

    @property
    def partial(self) -> str:
        return "builder/controls.html#swatch"

    @property
    def id(self) -> str:
        return element_id(self.field, self.key)


class Stepper(NamedTuple):
    """A whole number between minus and plus buttons, with the price of each value that is near."""

    field: str
    label: Text
    value: int
    lowest: int
    highest: int
    key: str = ""
    rule: Text = ""
    note: Note = Note()
    first_priced: int = 0
    changes: tuple[Change, ...] = ()  # on going to each value, from `first_priced` up
    usual: int | None = None  # the value that its reset button goes back to, if it has one
    is_locked: bool = False
    is_retired: bool = False

    @property
    def partial(self) -> str:
        return "builder/controls.html#stepper"

    @property
    def id(self) -> str:
        return element_id(self.field, self.key)

    @property
    def changes_json(self) -> str:
        return json.dumps(dict(enumerate(self.changes, start=self.first_priced)), separators=(",", ":"))

    @property
    def price_down(self) -> Text:
        return self._price_of(self.value - 1)

    @property
    def price_up(self) -> Text:
        return self._price_of(self.value + 1)

    def _price_of(self, value: int) -> Text:
        place = value - self.first_priced
        if not 0 <= place < len(self.changes):
            return ""
        points = next(filter(None, self.changes[place]), 0)
        return signed(points) if points else ""

    def priced(self, change_to: Callable[[int], Change], steps: int = PRICED_STEPS) -> "Stepper":
        values = range(max(self.lowest, self.value - steps), min(self.highest, self.value + steps) + 1)
        return self._replace(first_priced=values.start, changes=tuple(map(change_to, values)))


class Box(NamedTuple):
    """Somewhere to type. It needs a TextField, unless it is for a number."""

    field: str
    label: Text
    value: str | int | None
    kind: Literal["words", "lines", "number"] = "words"
    key: str = ""
    placeholder: Text = ""
    rule: Text = ""
    note: Note = Note()
    row: str = ""  # the id of the row that it is in
    is_locked: bool = False  # the note says why

    @property
    def partial(self) -> str:
        return "builder/controls.html#cell" if self.row else "builder/controls.html#box"

    @property
    def id(self) -> str:
        return element_id(self.row, self.field, self.key)

    @property
    def text(self) -> str:
        return "" if self.value is None else str(self.value)


class Menu(NamedTuple):
    """A drop-down in a row, for a choice that has no price."""

    field: str
    label: Text
    chosen: str
    choices: tuple[tuple[str, Text], ...]
    row: str

    @property
    def partial(self) -> str:
        return "builder/controls.html#menu"

    @property
    def id(self) -> str:
        return element_id(self.row, self.field)


class Row(NamedTuple):
    id: str
    cells: tuple[Box | Menu, ...]
    removal: Change | None = None

    @property
    def element_id(self) -> str:
        return element_id("row", self.id)


NEW_ROW = "NEWROW"  # stands for the id in the blank row, until the script gives it one


class Rows(NamedTuple):
    """The controls of a RowList."""

    field: str
    rows: tuple[Row, ...]
    blank: Row
    add_label: Text
    remove_label: Text

    @property
    def partial(self) -> str:
        return "builder/controls.html#rows"


class Link(NamedTuple):
    """A row that leads to another page."""

    id: str
    label: Text
    address: str

    @property
    def partial(self) -> str:
        return "builder/controls.html#link"


Control = Option | Swatch | Stepper | Box | Menu | Rows | Link


class Heading(NamedTuple):
    title: Text
    hint: Text

    @property
    def partial(self) -> str:
        return "builder/section.html#group_heading"


class Group(NamedTuple):
    controls: Sequence[Control]
    title: Text = ""
    hint: Text = ""
    css_class: str = ""

    @property
    def parts(self) -> list[Heading | Control]:
        return [Heading(self.title, self.hint), *self.controls]


SWATCHES = "swatches"  # the class of a group of them
LONG_SECTION = 15  # controls that are read; with more than this, it has a search box


class SummaryLine(NamedTuple):
    key: str
    title: Text
    summary: Text
    points: int
    has_problem: bool

    @property
    def partial(self) -> str:
        return "builder/section.html#summary_line"


class Section(NamedTuple):
    """One line of a unit's summary, and the controls that it opens."""

    key: str
    title: Text
    groups: Sequence[Group]
    summary: Text = ""
    points: int = 0
    remark: Text = ""  # it stands last, where it can move nothing

    @property
    def controls(self) -> list[Control]:
        return [control for group in self.groups for control in group.controls]

    @property
    def is_long(self) -> bool:
        return sum(len(group.controls) for group in self.groups if group.css_class != SWATCHES) > LONG_SECTION

    @property
    def summary_line(self) -> SummaryLine:
        noted = (control for control in self.controls if isinstance(control, (Option, Stepper, Box)))
        has_problem = any(control.note.tone == "problem" for control in noted)
        return SummaryLine(self.key, self.title, self.summary, self.points, has_problem)
