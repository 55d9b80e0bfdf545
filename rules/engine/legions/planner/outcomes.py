"""A solution as changes to an army, checked by the engine that prices every army."""

from collections import defaultdict
from typing import NamedTuple

from rules.engine.documents import MAX_UNITS
from rules.engine.figures import needs_of
from rules.engine.legions.design import Design
from rules.engine.legions.planner.brief import Brief
from rules.engine.legions.planner.model import Fielded
from rules.engine.legions.planner.variants import Variant
from rules.engine.messages import Message, Text, all_of, plural, with_semicolons
from rules.engine.roster import Roster


class Edit(NamedTuple):
    """What happens to one of the army's units. Copies that are changed in different ways become separate units."""

    place: int
    becomes: tuple[Design, ...]  # none if it is removed
    words: Text
    points: int  # gained by the army


class Outcome(NamedTuple):
    name: Text
    edits: list[Edit]
    added: list[Design]
    units: list[Design]  # the whole army, afterwards
    after: Roster


def outcome_of(name: Text, fielded: Fielded, brief: Brief, before: Roster) -> Outcome | None:
    """None if it is not legal after all, since a solver's sums are not exact."""
    by_place: dict[int | None, Fielded] = defaultdict(dict)
    for variant, copies in fielded.items():
        by_place[variant.place][variant] = copies

    edits = []
    kept: list[Design] = []
    split_off: list[Design] = []
    for place, unit in enumerate(brief.army.units):
        forms = by_place[place]
        words = _words(forms, unit.copies)
        becomes = _designs(forms) if words else [unit]
        kept += becomes[:1]
        split_off += becomes[1:]
        if words:
            points = sum(variant.points * copies for variant, copies in forms.items())
            edits.append(Edit(place, tuple(becomes), words, points - before.cards[place].total))

    added = _designs(by_place[None])
    units = [*kept, *split_off, *added]
    after = brief.priced(units)
    if not after.legal or len(units) > MAX_UNITS or lacks_figures(brief, units):
        return None
    return Outcome(name, edits, added, units, after)


def lacks_figures(brief: Brief, units: list[Design]) -> bool:
    return brief.stock is not None and any(need.to_buy for need in needs_of(units, brief.stock))


def _designs(forms: Fielded) -> list[Design]:
    return [variant.design.changed(copies=copies) for variant, copies in forms.items()]


def _words(forms: Fielded, copies_before: int) -> Text:
    """Blank if nothing is changed."""
    if not forms:
        return Message("remove it")
    parts: list[Text] = []
    if dropped := copies_before - sum(forms.values()):
        parts.append(plural("drop a copy", "drop %(count)s copies", dropped))
    for variant, copies in forms.items():
        if variant.changes and len(forms) == 1:
            parts.append(_changes(variant))
        elif variant.changes:
            wording = plural("%(changes)s on one copy", "%(changes)s on %(count)s copies", copies)
            parts.append(wording.with_values(changes=_changes(variant)))
    return with_semicolons(parts)


def _changes(variant: Variant) -> Text:
    return all_of(change.words for change in variant.changes)
