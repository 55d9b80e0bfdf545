"""An update in words: what would change for each unit and each invention."""

from collections.abc import Iterator
from typing import NamedTuple

from armybuilder.editions.updates import Update
from rules.engine.books import origin_of
from rules.engine.documents import UnitDesign
from rules.engine.messages import Message, Text, all_of, joined
from rules.engine.roster import Card, labelled


class UnitChange(NamedTuple):
    before: Card
    after: Card
    words: Text

    @property
    def points(self) -> int:
        return self.after.total - self.before.total


class InventionChange(NamedTuple):
    name: Text
    before: Text  # blank for a new one, or for one that has been renamed
    after: Text


def unit_changes(update: Update) -> list[UnitChange]:
    army = update.before
    changes = []
    for unit, design, before, after in zip(
        army.units, army.design.units, army.roster.cards, update.after.cards, strict=True
    ):
        words = [*_on_the_card(before, after), *_in_the_book(design, update.units.get(unit.pk, design))]
        if words or before.total != after.total:
            changes.append(UnitChange(before, after, joined(" ", words)))
    return changes


def invention_changes(update: Update) -> list[InventionChange]:
    before = {term.label: term.text for term in update.before.roster.inventions}
    return [
        InventionChange(term.label, before.get(term.label, ""), term.text)
        for term in update.after.inventions
        if before.get(term.label) != term.text
    ]


def _on_the_card(before: Card, after: Card) -> Iterator[Text]:
    if before.name != after.name:
        yield Message("It is now called %(name)s.", name=after.name)
    if before.category != after.category:
        yield Message("It moves to another category.")
    if before.subtitle != after.subtitle:
        yield Message("It is now: %(subtitle)s.", subtitle=after.subtitle)
    for old, new in zip(before.stats, after.stats, strict=False):
        if old != new:
            yield labelled(new.label, Message("%(old)s becomes %(new)s.", old=old.text, new=new.text))
    if before.members != after.members:
        yield Message("The figures of its models change.")

    gained = [gear for gear in after.gear if gear not in before.gear]
    lost = [gear for gear in before.gear if gear not in after.gear]
    if gained:
        yield Message("It gains %(gear)s.", gear=all_of(gained))
    if lost:
        yield Message("It loses %(gear)s.", gear=all_of(lost))

    reworded = {term.label for term in after.inventions if term not in before.inventions}
    changed = [term.label for term in before.inventions if term.label in reworded]
    if changed:
        yield Message("The rules change for %(inventions)s.", inventions=all_of(changed))
    for departure in after.departures:
        if departure not in before.departures:
            yield labelled(Message("It would depart from its book"), departure)
    yield from (problem.message for problem in after.problems if problem not in before.problems)


def _in_the_book(before: UnitDesign, after: UnitDesign) -> Iterator[Text]:
    old, new = origin_of(before), origin_of(after)
    if old is None:
        return
    if new is None:
        yield Message("The book no longer has %(name)s. It stays, as a unit of your own.", name=old.troop_type.name)
        return
    if old.troop_type.limit != new.troop_type.limit:
        limit = new.troop_type.limit
        yield Message("It is now limited to 0-%(most)s.", most=limit) if limit else Message("It is no longer limited.")
    offers = type(new.troop_type).model_fields.keys() - type(after).model_fields.keys() - {"key", "limit"}
    if any(getattr(old.troop_type, field) != getattr(new.troop_type, field) for field in offers):
        yield Message("Its upgrades on offer change.")
