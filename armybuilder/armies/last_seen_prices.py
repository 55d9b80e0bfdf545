"""The prices that an army had at its last write. They serve only to tell its owner that the rules have changed.

They are stored in `Army.receipt`.
"""

from typing import NamedTuple, TypedDict

from armybuilder.armies.loading import LoadedArmy
from armybuilder.models import Army
from rules.engine.messages import Message, Text, all_of, joined, plural
from rules.engine.roster import Card
from rules.engine.text import signed

FORMAT = 1
MOST_NAMED = 6  # units in one notice


class UnitPrice(NamedTuple):
    points: int
    per_stand: int | None
    problem_codes: list[str]


class LastSeenPrices(TypedDict):
    format: int
    revision: str
    total: int
    legal: bool
    units: dict[str, UnitPrice]  # by id; JSON keeps each as a list
    unseen: str  # a change of rules that this very write would otherwise have hidden


def noted(loaded: LoadedArmy, unseen: str = "") -> LastSeenPrices:
    cards = zip(loaded.units, loaded.roster.cards, strict=True)
    return LastSeenPrices(
        format=FORMAT,
        revision=loaded.revision,
        total=loaded.roster.total,
        legal=loaded.roster.legal,
        units={str(unit.pk): _price_of(card) for unit, card in cards},
        unseen=unseen,
    )


def is_from_another_revision(army: Army, revision: str) -> bool:
    """False for an army that is only now being made."""
    return bool(army.receipt) and army.receipt["revision"] != revision


def rules_have_changed(loaded: LoadedArmy) -> bool:
    return bool(_changes(loaded, in_the_past=False))


def unseen_change(loaded: LoadedArmy) -> str:
    """What has changed, in words to store and show after the write that is about to be made."""
    return str(_changes(loaded, in_the_past=True))


def rules_notice(loaded: LoadedArmy) -> Text:
    changes = _changes(loaded, in_the_past=False)
    if changes:
        return Message("The rules changed: %(changes)s.", changes=changes)
    unseen = loaded.army.receipt["unseen"]
    if unseen:
        return Message("Before your last edit the rules changed: %(changes)s.", changes=unseen)
    return ""


def _price_of(card: Card) -> UnitPrice:
    codes = sorted(problem.code for problem in card.problems)
    return UnitPrice(card.points, card.answer.get("points_per_stand"), codes)


def _changes(loaded: LoadedArmy, in_the_past: bool) -> Text:
    """How today's prices and legality differ from those last seen, or "" if they do not."""
    parts = [_total_change(loaded, in_the_past), *_unit_changes(loaded), _legality_change(loaded, in_the_past)]
    return joined("; ", parts)


def _total_change(loaded: LoadedArmy, in_the_past: bool) -> Text:
    old, new = loaded.army.receipt["total"], loaded.roster.total
    if old == new or loaded.roster.tally:
        return ""
    if in_the_past:
        return Message("%(old)s became %(new)s", old=old, new=new)
    return Message("%(old)s is now %(new)s", old=old, new=new)


def _legality_change(loaded: LoadedArmy, in_the_past: bool) -> Text:
    legal = loaded.roster.legal
    if loaded.army.receipt["legal"] == legal:
        return ""
    if in_the_past and legal:
        return Message("it became legal")
    if in_the_past:
        return Message("it became illegal")
    if legal:
        return Message("it is now legal")
    return Message("it is now illegal")


def _unit_changes(loaded: LoadedArmy) -> list[Text]:
    last_seen = loaded.army.receipt["units"]
    changes = [
        _unit_change(card, UnitPrice(*last_seen[str(unit.pk)]))
        for unit, card in zip(loaded.units, loaded.roster.cards, strict=True)
        if str(unit.pk) in last_seen
    ]
    distinct = [change for change in dict.fromkeys(changes) if change]
    if len(distinct) <= MOST_NAMED:
        return distinct
    more = plural("and %(count)s more", "and %(count)s more", len(distinct) - MOST_NAMED)
    return [*distinct[:MOST_NAMED], more]


def _unit_change(card: Card, old: UnitPrice) -> Text:
    new = _price_of(card)
    per_stand = (new.per_stand or 0) - (old.per_stand or 0)
    per_unit = new.points - old.points - per_stand * card.pieces
    parts: list[Text] = []
    if per_stand:
        parts.append(Message("%(points)s a stand", points=signed(per_stand)))
    if per_unit:
        parts.append(Message("%(points)s a unit", points=signed(per_unit)))
    if set(new.problem_codes) - set(old.problem_codes):
        parts.append(Message("has a new problem"))
    elif new.problem_codes != old.problem_codes:
        parts.append(Message("has lost a problem"))
    if not parts:
        return ""
    return Message("%(unit)s %(changes)s", unit=card.name, changes=all_of(parts))
