"""Says what an admin's changes to the catalogue have done to an army, from what it had at its last write."""

from collections.abc import Iterator, Mapping

from django.utils import translation

from armybuilder.armies import last_seen
from armybuilder.armies.last_seen import SeenEntry, UnitPrice
from armybuilder.armies.loading import LoadedArmy
from rules.engine.messages import Message, Text, all_of, plural, shipped
from rules.engine.roster import Card
from rules.engine.text import signed
from rules.models import ALL_MODELS

MOST_UNITS_NAMED = 6  # for one change
MOST_LINES = 100  # of a notice that nobody dismisses; the oldest go first


def rules_notice(loaded: LoadedArmy) -> list[Text]:
    """A sentence for each change that has not been dismissed, oldest first."""
    lines = last_seen.notices_of(loaded.army)
    if last_seen.is_from_another_revision(loaded.army, loaded.revision):
        lines += _entry_changes(loaded)
    if loaded.army.receipt:  # a new release can correct a price too
        lines += [*_unit_changes(loaded), *_army_changes(loaded)]
    return lines[-MOST_LINES:]


# Entries


def _entry_changes(loaded: LoadedArmy) -> Iterator[Text]:
    seen = loaded.army.receipt.get("entries")
    for place, entry in last_seen.entries_of(loaded).items():
        section, _slash, key = place.partition("/")
        before = _as_shipped(loaded, section, key) if seen is None else seen.get(place)
        if before:
            yield from _changes_to(section, before, entry)


def _as_shipped(loaded: LoadedArmy, section: str, key: str) -> SeenEntry | None:
    """For an army that was last written by a release which noted no entries."""
    entry = getattr(loaded.game.catalogue(None), section).get(key)
    return last_seen.seen_entry(entry) if entry else None


def _changes_to(section: str, before: SeenEntry, now: SeenEntry) -> Iterator[Message]:
    name = now["name"]
    if before["name"] != name:
        yield Message("%(former)s is now called %(entry)s.", former=before["name"], entry=name)
    if now["retired"] and not before["retired"]:
        yield Message("%(entry)s is retired. What has it keeps it.", entry=name)
    if before["retired"] and not now["retired"]:
        yield Message("%(entry)s is on offer again.", entry=name)
    yield from _changed_figures(section, name, before["figures"], now["figures"])
    if before["summary"] != now["summary"] and now["summary"]:
        yield Message("The rule of %(entry)s now reads: %(rule)s", entry=name, rule=now["summary"])


def _changed_figures(
    section: str, entry: str, before: Mapping[str, object], now: Mapping[str, object]
) -> Iterator[Message]:
    for field in {**before, **now}:
        old, new = before.get(field, 0), now.get(field, 0)
        if old == new or (old == [] and new == 0):  # an empty list is left out now, and once was not
            continue
        figure = _label_of(section, field)
        if new is True:
            yield Message("%(entry)s: “%(figure)s” now applies.", entry=entry, figure=figure)
        elif old is True:
            yield Message("%(entry)s: “%(figure)s” no longer applies.", entry=entry, figure=figure)
        elif isinstance(old, int) and isinstance(new, int):
            wording = Message("%(entry)s: %(figure)s went from %(old)s to %(new)s.")
            yield wording.with_values(entry=entry, figure=figure, old=old, new=new)
        else:
            yield Message("%(entry)s: “%(figure)s” changed.", entry=entry, figure=figure)


def _label_of(section: str, field: str) -> Text:
    """As the admin's form has it. A notice is stored, so its label has to wait for its reader."""
    column = next(column for column in ALL_MODELS[section]._meta.fields if column.name == field)
    with translation.override(None):
        return shipped(str(column.verbose_name))


# What that did to the army


def _unit_changes(loaded: LoadedArmy) -> list[Text]:
    seen = loaded.army.receipt["units"]
    changes: list[Text] = []
    for unit, card in zip(loaded.units, loaded.roster.cards, strict=True):
        if str(unit.pk) in seen:
            changes += _changes_to_unit(card, UnitPrice(*seen[str(unit.pk)]))
    distinct = list(dict.fromkeys(changes))
    if len(distinct) <= MOST_UNITS_NAMED:
        return distinct
    more = len(distinct) - MOST_UNITS_NAMED
    return [
        *distinct[:MOST_UNITS_NAMED],
        plural("There is %(count)s more change to a unit.", "There are %(count)s more changes to units.", more),
    ]


def _changes_to_unit(card: Card, old: UnitPrice) -> Iterator[Message]:
    new = last_seen.price_of(card)
    if new == old:
        return
    per_stand = (new.per_stand or 0) - (old.per_stand or 0)
    per_unit = new.points - old.points - per_stand * card.pieces
    prices: list[Text] = []
    if per_stand:
        prices.append(Message("%(points)s a stand", points=signed(per_stand)))
    if per_unit:
        prices.append(Message("%(points)s a unit", points=signed(per_unit)))
    if prices:
        yield Message("The price of %(unit)s changed by %(points)s.", unit=card.name, points=all_of(prices))
    if set(new.problem_codes) - set(old.problem_codes):
        yield Message("There is a new problem with %(unit)s.", unit=card.name)
    elif new.problem_codes != old.problem_codes:
        yield Message("A problem with %(unit)s has gone.", unit=card.name)


def _army_changes(loaded: LoadedArmy) -> Iterator[Message]:
    roster, seen = loaded.roster, loaded.army.receipt
    if seen["total"] != roster.total and not roster.tally:
        yield Message("The total went from %(old)s to %(new)s.", old=seen["total"], new=roster.total)
    if roster.legal and not seen["legal"]:
        yield Message("That made it legal.")
    if seen["legal"] and not roster.legal:
        yield Message("That made it illegal.")
