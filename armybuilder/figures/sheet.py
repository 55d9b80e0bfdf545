"""A page's lines as a form: taking what was posted, and the boxes to draw afterwards."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.http import HttpRequest, QueryDict

from armybuilder.core.access import owner_of
from armybuilder.figures import services
from armybuilder.figures.forms import LineForm, as_seen
from armybuilder.figures.lines import Line
from armybuilder.figures.services import ChangedElsewhere, Recount
from rules.engine.figures import Owned, Stock
from rules.engine.messages import Message, Text

LABELS = {"owned": Message("Owned"), "painted": Message("Painted"), "per_stand": Message("A stand")}


class Box(NamedTuple):
    name: str
    label: Text
    text: str
    placeholder: int
    error: Text


class Row(NamedTuple):
    line: Line
    was: str
    boxes: list[Box]


@dataclass
class Unsaved:
    """A line that was refused. It is drawn again as it was typed."""

    seen: Owned
    texts: dict[str, str]
    errors: dict[str, Text] = field(default_factory=dict)


def take(request: HttpRequest, lines: list[Line]) -> dict[Line, Unsaved]:
    """Saves every sound line that the player changed, and returns the others."""
    unsaved = {}
    recounts = []
    for line in lines:
        form = LineForm(request.POST, prefix=line.id)
        seen = form.seen
        if seen is None:
            continue
        if not form.is_valid():
            errors: dict[str, Text] = {name: str(faults[0]) for name, faults in form.errors.items()}
            unsaved[line] = Unsaved(seen, _texts(request.POST, line), errors)
        elif form.typed(line.blank) != seen:
            recounts.append(Recount(line, seen, form.typed(line.blank)))

    refusals = services.record(owner_of(request), recounts) if recounts else {}
    for line, seen, _typed in recounts:
        if refusal := refusals.get(line.troop_type):
            if isinstance(refusal, ChangedElsewhere):  # the player has now been told, so the next save goes through
                seen = seen._replace(**{refusal.field: refusal.stored})
            unsaved[line] = Unsaved(seen, _texts(request.POST, line), {refusal.field: refusal.reason})
    return unsaved


def has_lost_a_line(posted: QueryDict, lines: list[Line]) -> bool:
    """Whether the page that posted had a troop type which has since left its book or its army."""
    posted_ids = {name.removesuffix("-was") for name in posted if name.endswith("-was")}
    return not posted_ids <= {line.id for line in lines}


def rows_of(lines: list[Line], stock: Stock, unsaved: dict[Line, Unsaved]) -> list[Row]:
    return [_row(line, stock.get(line.troop_type, line.blank), unsaved.get(line)) for line in lines]


def _row(line: Line, stored: Owned, unsaved: Unsaved | None) -> Row:
    boxes = []
    for name, label in LABELS.items():
        if name == "per_stand" and not line.has_stands:
            continue
        number, usual = getattr(stored, name), getattr(line.blank, name)
        # A box at its usual number is left empty, so that there is nothing to delete before typing.
        saved_text = "" if number == usual else str(number)
        text = unsaved.texts[name] if unsaved else saved_text
        error = unsaved.errors.get(name, "") if unsaved else ""
        boxes.append(Box(f"{line.id}-{name}", label, text, usual, error))
    return Row(line, as_seen(unsaved.seen if unsaved else stored), boxes)


def _texts(posted: QueryDict, line: Line) -> dict[str, str]:
    return {name: posted.get(f"{line.id}-{name}", "") for name in LABELS}
