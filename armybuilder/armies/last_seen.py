"""The prices and entries that an army had at its last write. They serve only to tell that the rules have changed.

They are stored in `Army.receipt`. One from an earlier release has no entries and no notices.
"""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from functools import cache
from typing import NamedTuple, NotRequired, TypedDict

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from armybuilder.armies.loading import LoadedArmy
from armybuilder.models import Army
from rules.engine.entry_rows import FrozenEntry
from rules.engine.messages import Text
from rules.engine.roster import Card

FORMAT = 1

_NOTICES = TypeAdapter(list[Text])


class UnitPrice(NamedTuple):
    points: int
    per_stand: int | None
    problem_codes: list[str]


class SeenEntry(TypedDict):
    name: str
    summary: str
    retired: bool
    figures: Mapping[str, object]  # by field; those that are zero, off or empty are left out


class LastSeen(TypedDict):
    format: int
    revision: str
    total: int
    legal: bool
    units: dict[str, UnitPrice]  # by id; JSON keeps each as a list
    entries: NotRequired[dict[str, SeenEntry]]  # by SECTION/KEY
    notices: NotRequired[object]  # the changes before that write which nobody has dismissed
    unseen: NotRequired[str]  # in place of those, from an earlier release


def noted(loaded: LoadedArmy, notices: Sequence[Text]) -> LastSeen:
    cards = zip(loaded.units, loaded.roster.cards, strict=True)
    return LastSeen(
        format=FORMAT,
        revision=loaded.revision,
        total=loaded.roster.total,
        legal=loaded.roster.legal,
        units={str(unit.pk): price_of(card) for unit, card in cards},
        entries=entries_of(loaded),
        notices=_NOTICES.dump_python(list(notices), mode="json"),
    )


def notices_of(army: Army) -> list[Text]:
    if army.receipt.get("unseen"):
        return [army.receipt["unseen"]]
    return _NOTICES.validate_python(army.receipt.get("notices", []))


def is_from_another_revision(army: Army, revision: str) -> bool:
    """False for an army that is only now being made."""
    return bool(army.receipt) and army.receipt["revision"] != revision


def price_of(card: Card) -> UnitPrice:
    codes = sorted(problem.code for problem in card.problems)
    return UnitPrice(card.points, card.answer.get("points_per_stand"), codes)


def entries_of(loaded: LoadedArmy) -> dict[str, SeenEntry]:
    in_play = loaded.game.entries_in_play(loaded.design, loaded.catalogue)
    return {f"{section}/{entry.key}": seen_entry(entry) for section, entry in in_play}


def seen_entry(entry: FrozenEntry) -> SeenEntry:
    every_figure = {name: getattr(entry, name) for name in _figure_names(type(entry))}
    figures = to_jsonable_python({name: value for name, value in every_figure.items() if value not in (0, ())})
    return SeenEntry(name=entry.name, summary=entry.summary, retired=entry.retired, figures=figures)


@cache
def _figure_names(kind: type[FrozenEntry]) -> list[str]:
    return [field.name for field in fields(kind) if field.compare and field.name != "key"]
